import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, until } from '@isoline/testing';
import { CommandWorker } from './command-worker';
import { BitCandidate } from './worker';

const workers = [];
afterEach(() => Promise.allSettled(workers.splice(0).map((worker) => worker.close())));

function workerOf(script, folder = scratch(), hasIds = false) {
  workers.push(new CommandWorker(['sh', '-c', script], folder, hasIds));
  return workers.at(-1);
}
const eachLine = (script) => `while read -r line; do ${script}; done`;
const askOne = async (worker, seconds?, genome = '1') =>
  (await worker.ask([BitCandidate.of(genome)], seconds))[0];

test('a request is a line of JSON, with variables only where there are some', async () => {
  const folder = scratch();
  const worker = workerOf(eachLine('echo "$line" >> requests; echo $((n += 1))'), folder);
  const candidates = [BitCandidate.of('01'), BitCandidate.of('10', { x: 1.5 })];
  // A program gets one genome until it has shown that it flushes.
  expect([await worker.ask(candidates), await worker.ask(candidates)]).toEqual([[1], [2, 3]]);
  expect(readFileSync(join(folder, 'requests'), 'utf8')).toBe(
    '{"id":1,"genome":"01"}\n{"id":2,"genome":"01"}\n{"id":3,"genome":"10","variables":{"x":1.5}}\n',
  );
});

test.each([
  ['echo " -1.5E2 "', -150],
  ['echo; echo .5', 0.5],
  ['echo -0', 0],
  ['echo nan', { cause: 'it answered NaN', stderr: '' }],
  ['echo -inf', { cause: 'it answered -Infinity', stderr: '' }],
  [`echo '{"error": "diverged"}'`, { cause: 'diverged', stderr: '' }],
  ['echo hello', { cause: expect.stringMatching(/the stray line "hello".* --ids/), stderr: '' }],
  ['echo why >&2; exit 3', { cause: 'it exited with status 3 before it answered', stderr: 'why' }],
])('the answer of `%s` is %j', async (script, result) =>
  expect(await askOne(workerOf(eachLine(script)))).toEqual(result),
);

test('a program that times out is killed with its children, and started again for the next genome', async () => {
  const folder = scratch();
  const worker = workerOf(
    eachLine('case $line in *0*) sleep 100 & echo $! > pid; wait;; esac; echo 7'),
    folder,
  );
  expect(await askOne(worker)).toBe(7);
  expect(await askOne(worker, 1, '0')).toMatchObject({ cause: 'it timed out after 1 s' });
  const status = `/proc/${Number(readFileSync(join(folder, 'pid'), 'utf8'))}/status`;
  await until(() => !existsSync(status) || readFileSync(status, 'utf8').includes('zombie'), 20);
  expect(await askOne(worker)).toBe(7);
});

test('a number too many fails the run, even if it comes as the program ends', async () => {
  const worker = workerOf(`${eachLine('echo 1')}; echo 2`);
  expect(await askOne(worker)).toBe(1);
  await expect(worker.close()).rejects.toThrow('more numbers than it was given genomes, such as 2');
});

test('a program that answers only when its input ends is told to flush', async () => {
  expect(await askOne(workerOf('cat > /dev/null; echo 1'), 0.3)).toMatchObject({
    cause: expect.stringMatching(/timed out after 0.3 s, and then answered .* must flush/),
  });
});

test('a program that is not there fails the run, and no genome', async () => {
  const worker = new CommandWorker(['./missing'], scratch());
  await expect(askOne(worker)).rejects.toThrow('Cannot run ./missing: there is no such program.');
});

test("a program does not inherit a cluster's secrets", async () => {
  const env = { ISOLINE_TOKEN: '1', ISOLINE_NATS_URL: '2', ISOLINE_DATA: '3' };
  const replaced = jest.replaceProperty(process, 'env', { ...process.env, ...env });
  const worker = workerOf(eachLine('echo $ISOLINE_TOKEN$ISOLINE_NATS_URL$ISOLINE_DATA'));
  expect(await askOne(worker).finally(() => replaced.restore())).toBe(3);
});

test.each([
  ['exec >&-; sleep 100', 'it closed its output before it answered'],
  ['exec <&-; sleep 100', 'it closed its input before it answered'],
  ['cat /dev/zero', 'it printed a line of over 65536 characters before it answered'],
])('`%s` fails without a timeout, at the first request or a later one', async (script, cause) => {
  const later = workerOf(`read -r line; echo 1; sleep 0.3; ${script}`);
  expect(await askOne(later)).toBe(1);
  expect(await Promise.all([askOne(workerOf(script)), askOne(later)])).toEqual([
    { cause, stderr: '' },
    { cause, stderr: '' },
  ]);
});

describe('with ids', () => {
  const withIds = (script) => workerOf(script, scratch(), true);
  const answer = (id) => `echo "{\\"id\\": ${id}, \\"fitness\\": ${id}0}"`;
  const candidates = ['00', '01', '10'].map((genome) => BitCandidate.of(genome));

  test("all other output is the evaluation's log", async () => {
    const others = `echo 7; echo "$line"; ${answer('$((n - 1))')}; echo '{"fitness": 1}'`;
    const worker = withIds(
      eachLine(`: $((n += 1)); ${others}; echo warning $n >&2; printf '5%%\\r'; ${answer('${n}')}`),
    );
    for (const id of [1, 2]) {
      const log = `7\n{"id":${id},"genome":"1"}\n{"id": ${id - 1}, "fitness": ${id - 1}0}\n{"fitness": 1}\n5%\nwarning ${id}`;
      expect(await askOne(worker)).toEqual({ fitness: 10 * id, constraints: [], log });
    }
    await worker.close();
  });

  test('answers may come in any order', async () => {
    const worker = withIds(
      `read -r a; ${answer(1)}; read -r a; read -r a; read -r a; ${[4, 2, 3].map(answer).join(';')}; cat`,
    );
    await worker.ask(candidates);
    expect((await worker.ask(candidates)).map(({ fitness }) => fitness)).toEqual([20, 30, 40]);
  });

  test('a program whose answers do not count is told their form, and is not waited for', async () => {
    const glued = withIds(`read -r a; ${answer(1)}; read -r a; printf ...; ${answer(2)}; cat`);
    await askOne(glued);
    expect(await Promise.all([askOne(withIds(eachLine('echo 5'))), askOne(glued)])).toEqual([
      { cause: expect.stringContaining('such as {"id": 1, "fitness"'), stderr: '5' },
      {
        cause: expect.stringContaining('a line of its own'),
        stderr: expect.stringMatching(/^\.\.\./),
      },
    ]);
  });

  test('only the end of a long log is kept', async () => {
    const { log } = await askOne(withIds(eachLine(`seq 100000; ${answer(1)}`)));
    expect([log.length <= 2000, log.endsWith('99999\n100000')]).toEqual([true, true]);
  });
});
