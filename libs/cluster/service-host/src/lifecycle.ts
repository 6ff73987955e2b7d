import { setTimeout } from 'node:timers/promises';
import { InputError, IsolineError, messageOf } from '@isoline/core';
import type { ListenOptions } from '@isoline/grpc';
import { idsOf, observer } from '@isoline/observability';
import pTimeout from 'p-timeout';
import { type Logger, pino } from 'pino';
import { readSettings, secretsIn, type ServiceName, type ServiceSettings } from './settings';

/** A service that has not stopped by then is ended. Its runs are taken over when their leases lapse. */
const STOP_MS = 20_000;

/** What a service is started with. */
export interface ServiceContext {
  readonly settings: ServiceSettings;
  readonly log: Logger;
  readonly listening: ListenOptions;
  /** Aborts when the service is told to stop. */
  readonly signal: AbortSignal;
  /** Closes it when the service stops, the last first. */
  readonly closeOnStop: <Resource extends { close(): unknown }>(resource: Resource) => Resource;
  /** Does it now, and again after each pause, until the service stops. A failure is logged when it is new. */
  readonly repeat: (
    what: string,
    pauseMs: number,
    action: () => Promise<unknown>,
    options?: { whileStopping: boolean },
  ) => void;
}

/** The whole life of a service's process: it starts from the environment, and ends on a signal. */
export async function runService(
  name: ServiceName,
  start: (context: ServiceContext) => Promise<void>,
): Promise<never> {
  try {
    await serve(name, start);
    process.exit(0);
  } catch (error) {
    console.error(error instanceof IsolineError ? error.message : error);
    process.exit(error instanceof InputError ? 2 : 1);
  }
}

async function serve(
  name: ServiceName,
  start: (context: ServiceContext) => Promise<void>,
): Promise<void> {
  const { settings, warnings } = readSettings(name, process.env);
  const log = loggerOf(name, settings);
  for (const warning of warnings) log.warn(warning);
  const stopping = new AbortController();
  const { signal } = stopping;
  const closed = new AbortController();
  const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve));
  for (const event of ['SIGINT', 'SIGTERM']) process.on(event, () => stopping.abort());

  // It closes last, and so exports the spans that end as the rest does.
  const resources: { close(): unknown }[] = [observer];
  await observer.startService(name, (message) => log.warn(message));
  const { LISTEN: address, TOKEN: token, TLS_CERT: certificate, TLS_KEY: key } = settings;
  const context: ServiceContext = {
    settings,
    log,
    signal,
    listening: {
      address,
      token,
      tls: certificate && key && { certificate, key },
      onError: (err, method, trace) => log.error({ err, method, ...idsOf(trace) }, 'A call failed'),
    },
    closeOnStop: (resource) => (resources.push(resource), resource),
    repeat: (what, pauseMs, action, options) =>
      void repeat(log, options?.whileStopping ? closed.signal : signal, what, pauseMs, action),
  };
  try {
    await Promise.race([start(context).then(() => log.info({ address }, 'Ready')), stopped]);
    await stopped;
    log.info('Stopping');
  } finally {
    stopping.abort();
    await pTimeout(closeAll(resources, log), { milliseconds: STOP_MS, message: false });
    closed.abort();
  }
}

async function closeAll(resources: { close(): unknown }[], log: Logger): Promise<void> {
  for (const resource of resources.reverse()) {
    try {
      await resource.close();
    } catch (error) {
      log.warn(`While stopping: ${messageOf(error)}`);
    }
  }
}

async function repeat(
  log: Logger,
  signal: AbortSignal,
  what: string,
  pauseMs: number,
  action: () => Promise<unknown>,
): Promise<void> {
  let lastFailure = '';
  while (!signal.aborted) {
    const failure = await action().then(() => '', messageOf);
    if (failure && failure !== lastFailure && !signal.aborted)
      log.warn(`Cannot ${what}: ${failure}`);
    lastFailure = failure;
    await setTimeout(failure ? Math.max(pauseMs, 500) : pauseMs, undefined, { ref: false });
  }
}

export function loggerOf(service: ServiceName, settings: ServiceSettings): Logger {
  const secrets = secretsIn(settings).map((secret) => JSON.stringify(secret).slice(1, -1));
  return pino({
    level: settings.LOG_LEVEL,
    base: { service, pid: process.pid },
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // A library's error can quote a URL.
    hooks: {
      streamWrite: (line) => secrets.reduce((text, secret) => text.replaceAll(secret, '***'), line),
    },
  });
}
