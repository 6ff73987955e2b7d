import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { InputError, messageOf } from '@isoline/core';
import { ADDRESS, type Destination } from '@isoline/grpc';
import { nearest } from '@isoline/spec';
import * as z from 'zod/mini';

export const PORTS = {
  gateway: 7400,
  runner: 7401,
  landscape: 7402,
  evaluation: 7403,
  selection: 7404,
  telemetry: 7405,
} as const;
export type ServiceName = keyof typeof PORTS;

/** A text that passes a test, or else is refused with the message. */
const text = (isValid: (value: string) => boolean, message: string) =>
  z.string().check(z.refine(isValid, message));
const address = (service?: ServiceName) =>
  z._default(
    text((value) => value.split(',').every((one) => ADDRESS.test(one)), 'must be HOST:PORT'),
    service ? `127.0.0.1:${PORTS[service]}` : '',
  );
const url = (pattern: RegExp, fallback: string) =>
  z._default(z.string().check(z.regex(pattern, `must be a URL such as ${fallback}`)), fallback);
function wholeNumber(fallback: number, max: number) {
  const isValid = (value: string): boolean => /^[1-9]\d*$/.test(value) && Number(value) <= max;
  const digits = text(isValid, `must be a whole number from 1 to ${max}`);
  return z._default(z.pipe(digits, z.transform(Number)), fallback);
}
const file = z.optional(
  z.pipe(
    z.string(),
    z.transform((path, context) => {
      try {
        return readFileSync(path);
      } catch (error) {
        context.issues.push({
          code: 'custom',
          input: path,
          message: `names a file that cannot be read: ${messageOf(error)}`,
        });
        return z.NEVER;
      }
    }),
  ),
);

/** Each key is an environment variable, after `ISOLINE_`. */
const schema = z.object({
  LISTEN: address(),
  TOKEN: z.optional(
    z.string().check(z.regex(/^[!-~]+$/, 'must be printable ASCII without spaces')),
  ),
  TLS_CERT: file,
  TLS_KEY: file,
  TLS_CA: file,
  MONGODB_URL: url(/^mongodb(\+srv)?:\/\/./, 'mongodb://127.0.0.1:27017'),
  MONGODB_DATABASE: z._default(
    z.string().check(z.regex(/^[\w-]{1,63}$/, 'must be letters, digits, - and _')),
    'isoline',
  ),
  NATS_URL: url(/^(nats|tls):\/\/./, 'nats://127.0.0.1:4222'),
  NATS_CA: file,
  LANDSCAPE_ADDRESS: address('landscape'),
  EVALUATION_ADDRESS: address('evaluation'),
  SELECTION_ADDRESS: address('selection'),
  TELEMETRY_ADDRESS: address('telemetry'),
  LEASE_SECONDS: wholeNumber(10, 3600),
  SILENCE_SECONDS: wholeNumber(4, 3600),
  RUNNER_RUNS: wholeNumber(256, 100_000),
  RUNNER_MEGABYTES: wholeNumber(2048, 10_000_000),
  RUNNER_THREADS: wholeNumber(Math.min(availableParallelism(), 8), 1024),
  RUNNER_STALL_MS: wholeNumber(1000, 3_600_000),
  SWEEP_RUNS: wholeNumber(256, 100_000),
  QUERY_THREADS: wholeNumber(8, 1024),
  LOG_LEVEL: z._default(
    z.enum(['debug', 'info', 'warn', 'error'], 'must be debug, info, warn or error'),
    'info',
  ),
});

export type ServiceSettings = z.infer<typeof schema>;

/** A service may inherit them, and ignores them. */
const COMMAND_LINE_VARIABLES = [
  'STORE',
  'SERVER',
  'DEBUG',
  'SERVICE_TOKEN',
  'TLS',
  'SCRATCH',
  'DATA',
];

/** An error names the variable and never its value, which may be a secret. */
export function readSettings(
  service: ServiceName,
  env: NodeJS.ProcessEnv,
): { settings: ServiceSettings; warnings: string[] } {
  const given = Object.entries(env).flatMap(([name, value]) =>
    name.startsWith('ISOLINE_') && value ? [[name.slice(8), value]] : [],
  );
  const { data, error } = schema.safeParse(Object.fromEntries(given));
  if (error)
    throw new InputError(
      error.issues.map(({ path, message }) => `ISOLINE_${String(path[0])} ${message}.`).join('\n'),
    );
  if (!data.TLS_CERT !== !data.TLS_KEY)
    throw new InputError('ISOLINE_TLS_CERT and ISOLINE_TLS_KEY go together.');
  if (service === 'gateway' && !data.TOKEN)
    throw new InputError('The gateway needs a token. Set ISOLINE_TOKEN to a long random text.');

  const known = Object.keys(schema.shape);
  const warnings = given
    .filter(([name]) => !known.includes(name) && !COMMAND_LINE_VARIABLES.includes(name))
    .map(
      ([name]) => `ISOLINE_${name} is not a setting. Did you mean ISOLINE_${nearest(name, known)}?`,
    );
  return { settings: { ...data, LISTEN: data.LISTEN || `127.0.0.1:${PORTS[service]}` }, warnings };
}

/** The services of a cluster share their token, and either all use TLS or none does. */
export const builtInDestination = (
  address: string,
  { TOKEN, TLS_CA, TLS_CERT, SILENCE_SECONDS }: ServiceSettings,
): Destination => ({
  address,
  token: TOKEN,
  tls: TLS_CA ?? TLS_CERT !== undefined,
  silenceSeconds: SILENCE_SECONDS,
});

/** Every text that must not reach a log. */
export function secretsIn({ TOKEN, MONGODB_URL, NATS_URL }: ServiceSettings): string[] {
  const inUrls = [MONGODB_URL, NATS_URL].flatMap(
    (url) => /:\/\/(?:[^/@:]*:)?([^/]+)@/.exec(url)?.[1] ?? [],
  );
  return [...(TOKEN ? [TOKEN] : []), ...inUrls];
}
