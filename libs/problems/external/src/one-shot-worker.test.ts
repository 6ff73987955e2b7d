import { existsSync } from 'node:fs';
import { scratch } from '@isoline/testing';
import { OneShotWorker } from './one-shot-worker';

async function ask(script, result?, seconds?) {
  const wordsFor = (_, dir) => ['sh', '-c', script, 'sh', dir];
  const worker = new OneShotWorker({ wordsFor, folder: scratch(), result });
  return (await worker.ask([{ variables: {} }], seconds))[0];
}

test.each([
  ['echo 1; echo " 2.5 "; echo', undefined, { fitness: 2.5, log: '1\n 2.5' }],
  [`printf '{"fitness": 1, "constraints": [2]}'`, undefined, { fitness: 1, constraints: [2] }],
  ['cat; echo 3', undefined, { fitness: 3 }],
  ['echo "  loss: 9"; echo "  loss: 1e-3"; echo done', '^ +loss: (\\S+)$', { fitness: 0.001 }],
  ['echo "took 4 s" >&2', 'took (\\d+)', { fitness: 4 }],
  [
    'echo 1; echo why >&2; exit 3',
    undefined,
    { cause: 'it exited with status 3', stderr: '1\nwhy' },
  ],
  ['echo 1; echo done', undefined, { cause: expect.stringMatching(/"done", is not .* --result/) }],
  ['true', undefined, { cause: 'it printed nothing to standard output' }],
  ['echo loss: high', 'loss: (.*)', { cause: expect.stringContaining('found "high"') }],
  ['echo 1', 'loss: (.*)', { cause: expect.stringContaining('nothing in its output matches') }],
])('`%s` with the pattern %s gives %j', async (script, pattern, result) =>
  expect(await ask(script, pattern)).toMatchObject(result),
);

test('each point has an empty folder of its own, which is removed afterwards', async () => {
  const script = 'echo "$1"; ls -A "$1" | wc -l; touch "$1/out"';
  const results = await Promise.all([ask(script), ask(script)]);
  const folders = results.map(({ log }) => log.split('\n')[0]);
  expect(results).toMatchObject([{ fitness: 0 }, { fitness: 0 }]);
  expect([new Set(folders).size, folders.some(existsSync)]).toEqual([2, false]);
});

test('a program that times out is ended', async () =>
  expect(await ask('sleep 100', undefined, 0.2)).toMatchObject({
    cause: 'it timed out after 0.2 s',
  }));
