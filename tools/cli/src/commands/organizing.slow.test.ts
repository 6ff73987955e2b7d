import { put, Terminal } from '@isoline/testing';

test("ls shows a sweep's factors and a fork's own settings, filters by them, and rm takes several", async () => {
  const terminal = new Terminal();
  const spec = { problem: { kind: 'nk', n: 20, k: 2 }, population: 10, stop: { evaluations: 50 } };
  const study = { ...spec, sweep: { runs: 1, vary: { 'problem.k': [2, 3] } } };
  const file = put(terminal.folder, 'study.json', study);
  await terminal.json('sweep', file, '--workers', '1', '--name', 'ks', '--tag', 't');
  await terminal.json('fork', 'ks.2', '--at', '20', '--set', 'crossover.rate=0.5');

  const [, sweep, fork] = (await terminal.run('ls')).stdout.split('\n');
  expect(sweep).toMatch(/ks .*nk n=20 .*problem\.k=2,3/);
  expect(fork).toContain('crossover.rate=0.5');
  expect(await terminal.json('ls', '--tag', 't', '--where', 'problem.k=3')).toMatchObject([
    { name: null, tags: ['t'], problem: { k: 3 } },
  ]);

  expect((await terminal.run('rm', 'ks', 'no such run')).status).toBe(2);
  await terminal.json('rm', 'ks', 'last');
  expect(await terminal.json('ls')).toEqual([]);
});
