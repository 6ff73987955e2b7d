import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { until } from '@isoline/testing';
import { LOOPBACK } from './programs';

type Pairs = { key: string; value: Record<string, unknown> }[];
type Attributes = Record<string, unknown>;

interface SentSpan {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  attributes: Pairs;
  events: { name: string; attributes: Pairs }[];
  links: { traceId: string; spanId: string }[];
  status: { code: number };
}

interface Sent {
  resourceSpans?: { resource: { attributes: Pairs }; scopeSpans: { spans: SentSpan[] }[] }[];
  resourceMetrics?: { scopeMetrics: { metrics: Metric[] }[] }[];
}

export interface Span extends Omit<SentSpan, 'attributes' | 'events'> {
  resource: Attributes;
  attributes: Attributes;
  events: { name: string; attributes: Attributes }[];
}

interface Metric {
  name: string;
  sum?: { dataPoints: { asDouble: number }[] };
}

const attributesOf = (pairs: Pairs): Attributes =>
  Object.fromEntries(pairs.map(({ key, value }) => [key, Object.values(value)[0]]));

/** Takes OTLP over HTTP, and reads it where it is JSON. */
export class Receiver {
  readonly requests: { path?: string; type?: string; key?: unknown; body: string }[] = [];
  readonly spans: Span[] = [];
  readonly metrics: Metric[] = [];
  /** Then it takes a request and never answers. */
  isMute = false;

  private readonly server = createServer((request, response) => {
    const { url: path, headers } = request;
    text(request).then(
      (body) => {
        this.requests.push({ path, type: headers['content-type'], key: headers['x-key'], body });
        if (this.isMute) return;
        if (headers['content-type'] === 'application/json') this.read(JSON.parse(body) as Sent);
        response.end();
      },
      () => response.destroy(),
    );
  });

  static async start(): Promise<Receiver> {
    const receiver = new Receiver();
    await once(receiver.server.listen(0, LOOPBACK), 'listening');
    return receiver;
  }

  get url(): string {
    return `http://${LOOPBACK}:${(this.server.address() as AddressInfo).port}`;
  }

  /** What makes a process export to it, soon and patiently. */
  get env(): NodeJS.ProcessEnv {
    return {
      OTEL_EXPORTER_OTLP_ENDPOINT: this.url,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_EXPORTER_OTLP_TIMEOUT: '30000',
      OTEL_BSP_SCHEDULE_DELAY: '200',
    };
  }

  trace(id: string | null): Span[] {
    return this.spans.filter(({ traceId }) => traceId === id);
  }

  /** Waits for a span of that trace. */
  span(id: string | null, isWanted: (span: Span) => boolean): Promise<Span> {
    return until(() => this.trace(id).find(isWanted));
  }

  async stop(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  private read({ resourceSpans = [], resourceMetrics = [] }: Sent): void {
    for (const { resource, scopeSpans } of resourceSpans) {
      for (const span of scopeSpans.flatMap(({ spans }) => spans))
        this.spans.push({
          ...span,
          resource: attributesOf(resource.attributes),
          attributes: attributesOf(span.attributes),
          events: span.events.map(({ name, attributes }) => ({
            name,
            attributes: attributesOf(attributes),
          })),
        });
    }
    for (const { scopeMetrics } of resourceMetrics)
      this.metrics.push(...scopeMetrics.flatMap(({ metrics }) => metrics));
  }
}
