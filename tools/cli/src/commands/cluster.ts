import type { Registration } from '@isoline/contracts';
import { InputError } from '@isoline/core';
import type { ServiceName } from '@isoline/service-host';
import { Argument, type Command, InvalidArgumentError, Option } from 'commander';
import type { UpOptions } from '../cluster/up';
import { wholeFrom } from '../options';
import { type EvaluatorOptions, withEvaluatorOptions } from '../external/evaluator-options';
import { act, clusterOf, withExamples } from '../session';
import { count, table } from '../view/text';
import { addTokenCommands } from './tokens';

const SERVICES: readonly ServiceName[] = [
  'gateway',
  'runner',
  'landscape',
  'evaluation',
  'selection',
  'telemetry',
];

export function addClusterCommands(program: Command): void {
  const up = program
    .command('up')
    .description('start NATS, MongoDB and every service on loopback, and keep them running')
    .option('--replicas <service=n>', 'so many processes of a service; may repeat', parseReplicas)
    .option(
      '--port <p>',
      "the gateway's port (default: the same free one each time)",
      wholeFrom(1, 65535),
    )
    .addOption(new Option('--nats <url>', 'use this NATS server').env('ISOLINE_NATS_URL'))
    .addOption(new Option('--mongodb <url>', 'use this MongoDB server').env('ISOLINE_MONGODB_URL'));
  withExamples(up, ['isoline up --replicas runner=2']).action(async () => {
    await (await import('../cluster/up')).up(up.optsWithGlobals<UpOptions>());
  });

  const serve = withEvaluatorOptions(program.command('serve'))
    .description(
      'start one service, set by environment variables; "evaluation" can serve your own --command or --module, and "selection" a --module in JavaScript or Python',
    )
    .addArgument(new Argument('<service>').choices(SERVICES));
  withExamples(serve, [
    'ISOLINE_LISTEN=127.0.0.1:7404 isoline serve selection',
    "isoline serve evaluation --command 'python3 sim.py' --workers 8",
    'isoline serve selection --module mine.py',
  ]).action(async (name: ServiceName, options: EvaluatorOptions) => {
    // Each service is a program of its own, which nothing imports.
    if (Object.keys(options).length === 0)
      await import(new URL(`services/${name}.js`, import.meta.url).href);
    else if (name === 'evaluation')
      await (await import('../external/serve-evaluator')).serveExternal(options);
    else if (name === 'selection')
      await (await import('../external/serve-strategy')).serveStrategyFile(options);
    else throw new InputError('These options are for "isoline serve evaluation".');
  });

  addRegistryCommands(
    withExamples(
      program
        .command('services')
        .description("register users' strategy and evaluator services with a cluster"),
      ['isoline services add rarity localhost:50051'],
    ),
  );

  addTokenCommands(program);

  act(
    program
      .command('rebuild')
      .description("drop a cluster's read models, and make them again from the record"),
    ['isoline rebuild --server localhost:7400'],
    async (session) =>
      session.print(
        await clusterOf(session).rebuild(),
        ({ runs }) => `Read ${count(runs)} runs and sweeps again.`,
      ),
  );
}

function addRegistryCommands(services: Command): void {
  act<{ role?: string; tls?: boolean }>(
    services
      .command('add')
      .description(
        'register a service by name; its token, if it has one, is read from ISOLINE_SERVICE_TOKEN',
      )
      .argument('<name>')
      .argument('<host:port>', 'as the runners reach it')
      .addOption(
        new Option('--role <role>', 'register it without asking it what it is').choices([
          'strategy',
          'evaluator',
        ]),
      )
      .option('--tls', 'it speaks TLS'),
    [
      'isoline services add rarity localhost:50051',
      'isoline swap last --set selection.strategy=rarity',
    ],
    async (session, name, address) => {
      const { role, tls } = session.options;
      const service = await clusterOf(session).addService({
        name,
        address,
        role,
        tls,
        token: process.env.ISOLINE_SERVICE_TOKEN,
      });
      await session.print(service, (added) => describeServices([added]));
    },
  );
  act(
    services.command('ls').description('list the registered services'),
    ['isoline services ls'],
    async (session) => session.print(await clusterOf(session).services(), describeServices),
  );
  act(
    services
      .command('rm')
      .description('forget a service; its runs wait until they are swapped')
      .argument('<name>'),
    ['isoline services rm rarity'],
    async (session, name) => {
      await clusterOf(session).removeService(name);
      await session.print({ name }, () => `Removed ${name}.`);
    },
  );
}

const describeServices = (services: readonly Registration[]): string =>
  services.length === 0
    ? 'No services yet. Register one: isoline services add NAME HOST:PORT'
    : table([
        ['NAME', 'ROLE', 'ADDRESS', 'VERSION'],
        ...services.map(({ name, role, address, version }) => [name, role, address, version]),
      ]);

function parseReplicas(text: string, replicas: UpOptions['replicas'] = {}): UpOptions['replicas'] {
  const [name, number = ''] = text.split('=');
  if (!SERVICES.includes(name as ServiceName))
    throw new InvalidArgumentError(`Write it as runner=2, with one of ${SERVICES.join(', ')}.`);
  return { ...replicas, [name]: wholeFrom(1, 64)(number) };
}
