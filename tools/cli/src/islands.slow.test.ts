import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { put, Terminal } from '@isoline/testing';

const terminal = new Terminal();
const { folder } = terminal;
const specWith = (...strategies: string[]) => ({
  problem: { kind: 'onemax', n: 200 },
  population: 18,
  selection: { threshold: 'none', sampler: 'roulette' },
  islands: { count: 3, every: 2, selection: strategies.map((strategy) => ({ strategy })) },
  stop: { evaluations: 400 },
  seed: 3,
});
const builtIn = put(folder, 'built-in.json', specWith('extrema', 'uniform', 'rank'));

test('islands under JavaScript, built-in and Python strategies have the digest of their built-in twins', async () => {
  put(folder, 'far.mjs', 'export default (members) => members.squaredDistancesToCentroid;');
  put(folder, 'ranked.py', 'def weigh(population):\n    return population.ranks\n');
  const own = put(folder, 'own.json', specWith('far.mjs', 'uniform', 'ranked.py'));
  const { id, status, digest } = await terminal.json('run', own);
  expect([status, digest]).toEqual(['finished', (await terminal.json('run', builtIn)).digest]);
  expect(await terminal.json('verify', id)).toMatchObject({ ok: true, method: 'fold' });
});

test("an asynchronous island is weighed by its own strategy, a user's as its built-in twin", async () => {
  put(folder, 'ones.mjs', "export default ({ genome }) => genome.replaceAll('0', '').length;");
  put(folder, 'far.mjs', 'export default (members) => members.squaredDistancesToCentroid;');
  const digestWith = async (...strategies: string[]) => {
    const spec = put(folder, 'async.json', {
      ...specWith(...strategies),
      problem: { kind: 'module', file: 'ones.mjs', n: 200 },
      evaluation: { async: true },
      stop: { evaluations: 100 },
    });
    const { status, digest } = await terminal.json('run', spec, '--workers', '1');
    expect(status).toBe('finished');
    return digest;
  };
  const digest = await digestWith('extrema', 'rank');
  expect(await digestWith('far.mjs', 'rank')).toBe(digest);
  expect(await digestWith('extrema', 'uniform')).not.toBe(digest);
});

test('a swap of a strategy that no island takes says so', async () => {
  const { id } = await terminal.json('run', builtIn);
  const fork = (...more: string[]) =>
    terminal.run('fork', id, '--at', '50', '--set', 'selection.strategy=rank', ...more);
  const warning = 'selection.strategy has no effect in the swap after evaluation 50.';
  expect((await fork()).stderr).toContain(warning);
  expect((await terminal.json('show', 'last')).warnings).toEqual([
    expect.stringContaining(warning),
  ]);
  expect((await fork('--set', 'islands.selection=[{}]')).stderr).not.toContain('no effect');
});

test('with several objectives, the table of islands has no column for a fitness', async () => {
  const { id } = await terminal.json('run', builtIn, '--set', 'problem={kind: zdt, function: 1}');
  expect((await terminal.run('show', id)).stdout).toMatch(/^ISLAND +DIVERSITY +STRATEGY$/m);
});

test('the charts of more futures than there are colours keep the control', async () => {
  const { id } = await terminal.json('run', builtIn);
  const vary = ['--vary', 'islands.every=1,3,4,5,6,7,8,9', '--replicates', '1'];
  const sweep = await terminal.json('fork', id, '--at', '300', ...vary);
  await terminal.run('report', sweep.id, '--out', 'futures.html');
  const charts = readFileSync(join(folder, 'futures.html'), 'utf8').match(/<svg.*?<\/svg>/gs)!;
  expect(charts.length).toBeGreaterThan(2);
  for (const chart of charts) expect(chart).toContain('>control<');
});

test('the lineage, the export and the report say where the ancestors lived', async () => {
  const { id } = await terminal.json('run', builtIn);
  const { steps, migrations } = await terminal.json('lineage', id);
  const [founder, best] = [steps[0], steps.at(-1)];
  expect(migrations.length).toBeGreaterThan(1);
  expect((await terminal.run('lineage', id)).stdout).toContain(
    `${migrations.length} migrations, from island ${founder.island} to island ${best.island}.`,
  );

  const { stdout } = await terminal.run('export', id, '--rows', 'evaluations', '--format', 'csv');
  const rows = stdout.split(/\r?\n/).map((line) => line.split(','));
  expect(rows[best.evaluation][rows[0].indexOf('island')]).toBe(String(best.island));

  await terminal.run('report', id, '--out', 'report.html');
  const report = readFileSync(join(folder, 'report.html'), 'utf8');
  expect(report).toContain('The diversity within each island');
  expect(report).toContain(
    `began on island ${founder.island}, migrated ${migrations.length} times`,
  );
});

test('a sweep over the settings of islands makes other runs, and names only what differs', async () => {
  const vary = ['--vary', 'islands.migrants=0,2', '--vary', 'islands.topology=ring,full'];
  const { id } = await terminal.json('sweep', builtIn, ...vary, '--runs', '2');
  const digests = [];
  for (const run of [1, 2, 3, 4])
    digests.push((await terminal.json('show', `${id}.${run}`)).digest);
  // Without migrants the topology makes no difference.
  expect(digests.map((digest) => digests.indexOf(digest))).toEqual([0, 0, 2, 3]);
  expect((await terminal.json('compare', id)).differing).toEqual([
    'islands.topology',
    'islands.migrants',
  ]);
  expect(await terminal.json('verify', id)).toMatchObject({ ok: true });
});
