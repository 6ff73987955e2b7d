import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Cluster, has, put, Terminal, until } from '@isoline/testing';

const MODULE =
  'export default ({ variables: { x, y } }) => ({ objectives: [x, x * x - y], constraints: [0.1 - x] });';
const VARIABLES = { x: { type: 'real', min: 0, max: 1 }, y: { type: 'real', min: 0, max: 1 } };
const OBJECTIVES = { cost: 'minimize', '<yield>': 'maximize' };
const DTLZ = {
  problem: { kind: 'dtlz', function: 2, objectives: 4, n: 5 },
  population: 12,
  changes: [
    { at: 30, set: { 'selection.strategy': 'lexicase' } },
    { at: 60, set: { algorithm: 'nsga2' } },
    { at: 100, set: { algorithm: 'chebyshev' } },
  ],
  stop: { evaluations: 120 },
  seed: 1,
};

function prepared(terminal: Terminal, spec: object = DTLZ): Terminal {
  put(terminal.folder, 'f.mjs', MODULE);
  put(terminal.folder, 'variables.json', JSON.stringify(VARIABLES));
  put(terminal.folder, 'spec.json', JSON.stringify(spec));
  return terminal;
}

async function reportOf(terminal: Terminal): Promise<string> {
  await terminal.json('report', 'last', '--out', 'report.html');
  return readFileSync(join(terminal.folder, 'report.html'), 'utf8');
}

test('optimize finds a front, which is exported, drawn and started from', async () => {
  const terminal = prepared(new Terminal());
  const optimize = (...words: string[]) =>
    terminal.json(
      ...'optimize --module f.mjs --variables variables.json --constraints 1 --seed 1'.split(' '),
      ...['--objectives', 'cost:min,<yield>:max', ...words],
    );
  const { id, hypervolume, front } = await optimize('--evaluations', '60');
  const found = await terminal.json('front', id);
  expect(found).toMatchObject({ hypervolume, reference: front.reference });
  for (const { variables, objectives } of found.points)
    expect(objectives).toEqual([variables.x, variables.x * variables.x - variables.y]);
  expect(
    (await terminal.run('export', id, '--rows', 'evaluations', '--format', 'csv')).stdout,
  ).toMatch(/^evaluation,cost,<yield>,x,y,constraints\[0\],/);
  expect(await reportOf(terminal)).toContain('&#60;yield&#62; against cost');

  await optimize('--evaluations', '1', '--start-from', id);
  expect((await terminal.json('front', 'last')).points).toMatchObject([
    { variables: found.points[0].variables },
  ]);
  expect(await terminal.run('front', id, '--reference', '1,2,3')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a number for each of cost, <yield>'),
  });
}, 120_000);

test('a report draws four objectives in parallel coordinates, a line for each point', async () => {
  const terminal = prepared(new Terminal());
  await terminal.json('run', 'spec.json');
  const { points } = await terminal.json('front', 'last');
  const lines = (await reportOf(terminal)).match(
    /<path d="M[\d. ]+(L[\d. ]+){3}" data-id="\d+"\/>/g,
  );
  expect(lines).toHaveLength(points.length);
}, 120_000);

test('compare tests hypervolumes against each other only where they share a reference point', async () => {
  const vary = { 'problem.function': [1, 2], population: [10, 20] };
  const terminal = prepared(new Terminal(), { ...DTLZ, sweep: { runs: 3, vary } });
  await terminal.json('sweep', 'spec.json', '--workers', '1');
  const [runs, byPopulation, byFunction] = await Promise.all([
    terminal.json('ls', 'last'),
    terminal.json('compare', 'last', '--by', 'population'),
    terminal.json('compare', 'last', '--by', 'problem.function'),
  ]);
  const lastCell = runs.filter((_, index) => index % 4 === 3);
  expect(byPopulation.cells[3].meanBest).toBeCloseTo(
    lastCell.reduce((sum, { hypervolume }) => sum + hypervolume / 3, 0),
    12,
  );
  expect([byPopulation.contrasts.length, byFunction.contrasts.length]).toEqual([2, 0]);
}, 120_000);

(has('several objectives on a cluster', 'nats-server', 'mongod') ? test : test.skip)(
  "a cluster gives the embedded digest and front, for a built-in problem and for a user's service",
  async () => {
    const problem = { variables: VARIABLES, objectives: OBJECTIVES, constraints: 1 };
    const own = (keys: object) => ({ ...DTLZ, problem: { ...problem, ...keys } });
    const resultsOf = async (terminal: Terminal, spec: object) => {
      const { id, digest, hypervolume, front } = await prepared(terminal, spec).json(
        'run',
        'spec.json',
      );
      const moment = [id, '--at', '99'];
      const past = await Promise.all([
        terminal.json('front', ...moment),
        terminal.json('replay', ...moment),
      ]);
      return { digest, hypervolume, front, past };
    };
    const cluster = await Cluster.start();
    const host = prepared(new Terminal(undefined, { ISOLINE_LISTEN: '127.0.0.1:0' }));
    const service = host.start(['serve', 'evaluation', '--module', 'f.mjs']);
    try {
      expect(await resultsOf(cluster.terminal, DTLZ)).toEqual(
        await resultsOf(new Terminal(), DTLZ),
      );
      const { address } = JSON.parse(await until(() => service.output.stdout));
      await cluster.terminal.json('services', 'add', 'f', address);
      expect(await resultsOf(cluster.terminal, own({ kind: 'service', name: 'f' }))).toEqual(
        await resultsOf(new Terminal(), own({ kind: 'module', file: 'f.mjs' })),
      );
    } finally {
      service.child.kill();
      await cluster.stop();
    }
  },
  240_000,
);
