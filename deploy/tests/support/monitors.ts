import { resolve } from 'node:path';
import { put, scratch } from '@isoline/testing';
import { freePort, LOOPBACK, Program } from './programs';

export const ALERTS = resolve('deploy/observability/alerts.yaml');

const freeAddress = async (): Promise<string> => `${LOOPBACK}:${await freePort()}`;

async function get<Data>(url: string): Promise<Data> {
  const response = await fetch(url, { headers: { connection: 'close' } });
  const body = await response.text();
  if (!response.ok) throw new Error(`${url}: ${body}`);
  return (JSON.parse(body) as { data: Data }).data;
}

/** Each would otherwise listen on every interface. */
const JAEGER_PORTS = [
  'admin.http.host-port',
  'collector.grpc-server.host-port',
  'collector.http-server.host-port',
  'collector.zipkin.host-port',
  'http-server.host-port',
  'processor.jaeger-binary.server-host-port',
  'processor.jaeger-compact.server-host-port',
  'processor.zipkin-compact.server-host-port',
  'query.grpc-server.host-port',
  'query.http-server.host-port',
];

interface JaegerTrace {
  spans: { operationName: string; processID: string }[];
  processes: Record<string, { serviceName: string }>;
}

/** The version that conda-forge has is older than OTLP, and takes spans as Zipkin does. */
export async function startJaeger() {
  const addresses: Record<string, string> = {};
  for (const flag of JAEGER_PORTS) addresses[flag] = await freeAddress();
  const flags = Object.entries(addresses).map(([flag, address]) => `--${flag}=${address}`);
  const program = new Program(['jaeger-all-in-one', ...flags], { JAEGER_DISABLED: 'true' });
  const api = `http://${addresses['query.http-server.host-port']}/api`;
  await program.passes(() => get(`${api}/services`));
  return {
    program,
    zipkin: `http://${addresses['collector.zipkin.host-port']}/api/v2/spans`,
    /** Each as its service and its name. */
    async spansOf(traceId: string): Promise<string[]> {
      const traces = await get<JaegerTrace[]>(`${api}/traces/${traceId}`).catch(() => []);
      return traces.flatMap(({ spans, processes }) =>
        spans.map((span) => `${processes[span.processID].serviceName} ${span.operationName}`),
      );
    },
  };
}

export interface Series {
  metric: Record<string, string>;
  value: [number, string];
}

export async function startPrometheus(targets: readonly string[]) {
  const [folder, address] = [scratch(), await freeAddress()];
  const config = put(folder, 'prometheus.yaml', {
    global: { scrape_interval: '1s' },
    rule_files: [ALERTS],
    scrape_configs: [{ job_name: 'isoline', static_configs: [{ targets }] }],
  });
  const program = new Program([
    'prometheus',
    `--config.file=${config}`,
    `--storage.tsdb.path=${folder}/data`,
    `--web.listen-address=${address}`,
  ]);
  const query = async (expression: string): Promise<Series[]> =>
    (
      await get<{ result: Series[] }>(
        `http://${address}/api/v1/query?query=${encodeURIComponent(expression)}`,
      )
    ).result;
  await program.passes(() => query('up'));
  return { program, query };
}
