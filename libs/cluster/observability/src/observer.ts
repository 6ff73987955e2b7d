import { setTimeout } from 'node:timers/promises';
import { messageOf } from '@isoline/core';
import { exportersOf, type Identity, type Signal } from './configuration';
import type { Metrics } from './sdk/metrics';
import { type SpanOptions, errorTypeOf, type Trace, type Tracing } from './trace';

/** The longest that a service's last export holds up its exit. */
const CLOSE_TIMEOUT_MS = 2000;

type Pipeline = Tracing | Metrics;

/** What this process exports. A signal is set once it has been started, if the environment asks for it. */
class Observer {
  tracing: Tracing | undefined;
  metrics: Metrics | undefined;
  countCall: Metrics['countCall'] | undefined;
  private readonly starts = new Map<Signal, Promise<void>>();
  private readonly pipelines: Pipeline[] = [];
  private identity: Identity = {
    name: 'isoline',
    isService: false,
    warn: (message) => void process.stderr.write(`${message}\n`),
  };

  get isExporting(): boolean {
    return this.pipelines.length > 0;
  }

  async startService(name: string, warn: Identity['warn']): Promise<void> {
    this.identity = { name: `isoline-${name}`, isService: true, warn };
    await Promise.all([this.startTracing(), this.startMetrics()]);
  }

  /** A service's thread exports its own spans. The service has the metrics, and is told of the thread's calls. */
  startThread(
    name: string,
    warn: Identity['warn'],
    countCall?: Metrics['countCall'],
  ): Promise<void> {
    this.identity = { name: `isoline-${name}`, isService: true, warn };
    this.countCall = countCall;
    return this.startTracing();
  }

  startTracing(): Promise<void> {
    return this.start('TRACES', async (exporters) => {
      const { openTracing } = await import('#otel-sdk');
      return (this.tracing = openTracing(exporters, this.identity));
    });
  }

  startMetrics(): Promise<void> {
    return this.start('METRICS', async (exporters) => {
      const { Metrics } = await import('#otel-sdk');
      const metrics = await Metrics.open(exporters, this.identity);
      this.countCall = (...call) => metrics.countCall(...call);
      return (this.metrics = metrics);
    });
  }

  /** Exports what is buffered. A process that runs out of work does this by itself. */
  async close(): Promise<void> {
    const closing = Promise.allSettled(
      this.pipelines.splice(0).map((pipeline) => pipeline.close()),
    );
    await (this.identity.isService
      ? Promise.race([closing, setTimeout(CLOSE_TIMEOUT_MS, undefined, { ref: false })])
      : closing);
  }

  /** Once for each signal. A wrong setting disables that signal with a warning, and never fails a run. */
  private start(signal: Signal, open: (exporters: string[]) => Promise<Pipeline>): Promise<void> {
    const attempt = async (): Promise<void> => {
      const exporters = exportersOf(signal);
      if (exporters.length === 0) return;
      try {
        if (this.pipelines.push(await open(exporters)) === 1)
          process.once('beforeExit', () => void this.close());
      } catch (error) {
        this.identity.warn(`No ${signal.toLowerCase()} are exported. ${messageOf(error)}`);
      }
    };
    if (!this.starts.has(signal)) this.starts.set(signal, attempt());
    return this.starts.get(signal)!;
  }
}

export const observer = new Observer();

/** Runs the action within a span, if this process traces. */
export async function traced<Result>(
  name: string,
  options: SpanOptions,
  action: (trace: Trace | undefined) => Promise<Result>,
): Promise<Result> {
  await observer.startTracing();
  const span = observer.tracing?.start(name, options);
  try {
    const result = await action(span?.trace);
    span?.end();
    return result;
  } catch (error) {
    span?.end(errorTypeOf(error));
    throw error;
  }
}
