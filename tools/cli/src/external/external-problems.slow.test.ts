import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { put, Terminal, until } from '@isoline/testing';

const SCOUT = ['--algorithm', 'scout', '--batch', '8', '--set', 'patches=true'];

/** A Python evaluator that logs each call. `body` sees `genome`, `calls` (over all its processes) and `value`. */
function lab(body = '', answer = 'print(value, flush=True)') {
  const terminal = new Terminal(undefined, { PYTHONUNBUFFERED: '' });
  const log = join(terminal.folder, 'calls.log');
  const script = `import json, os, subprocess, sys, time
for line in sys.stdin:
    genome = json.loads(line)["genome"]
    with open("calls.log", "a") as log: log.write(genome + "\\n")
    calls, value = len(open("calls.log").readlines()), genome.count("1")
    ${body}
    ${answer}
`;
  put(terminal.folder, 'sim.py', script);
  const words = (...more) => [
    'optimize',
    '--command',
    'python3 "sim.py"',
    '--bits',
    '24',
    '--evaluations',
    '120',
    '--seed',
    '1',
    ...(more.includes('--algorithm') ? [] : SCOUT),
    ...more,
  ];
  const calls = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : []);
  const events = async (type) =>
    (await terminal.run('watch', 'last', '--json')).stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter((event) => event.type === type);
  return { terminal, words, calls, events };
}

const isAlive = (pid) =>
  existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'latin1'));

let clean;
beforeAll(async () => {
  const { terminal, words } = lab();
  clean = await terminal.json(...words());
});

test('a script and a module, with one worker or many, give one digest; replay and verify call neither', async () => {
  const { terminal, words, calls } = lab();
  expect(await terminal.json(...words('--workers', '5'))).toMatchObject({
    digest: clean.digest,
    best: { fitness: 24 },
  });
  const before = calls().length;
  await terminal.json('replay', 'last', '--at', '50');
  expect(await terminal.json('verify', 'last')).toMatchObject({ ok: true, method: 'fold' });
  expect(calls()).toHaveLength(before);

  put(
    terminal.folder,
    'f.mjs',
    'export const f = async ({ bits }) => { console.log("noise"); return bits.reduce((sum, bit) => sum + bit); };',
  );
  expect(
    await terminal.json('optimize', '--module', 'f.mjs', ...words('--workers', '3').slice(3)),
  ).toMatchObject({ digest: clean.digest });
});

test.each([[[]], [['--javascript']]])(
  'what "init %s" writes runs as it is, from any folder, and shows its variables',
  async (flags) => {
    const terminal = new Terminal();
    await terminal.json('init', 'project', ...flags);
    const { best } = await terminal.json('run', 'project/isoline.yaml', '--set', 'seed=1');
    expect(best.variables).toEqual({
      x: expect.closeTo(1, 2),
      y: expect.closeTo(0.01, 3),
      steps: 7,
      mode: 'smooth',
    });
    expect((await terminal.run('show', 'last')).stdout).toMatch(/mode += smooth/);
    expect((await terminal.run('init', 'project', ...flags)).status).toBe(2);
  },
);

test.each([
  ['NaN', 'value = float("nan")', 'answered NaN'],
  ['infinity', 'value = float("inf")', 'answered Infinity'],
  ['a stray line', 'print("step 1 of 3", flush=True)', 'stray line "step 1 of 3"'],
  ['a crash', 'os._exit(3)', 'exited with status 3'],
  ['a timeout', 'time.sleep(600)', 'timed out after 3 s'],
])(
  '%s is a failed evaluation, recorded with its genome and standard error, and tried again',
  async (_, fault, cause) => {
    const { terminal, words, calls, events } = lab(
      `if calls == 30: print("oh dear", file=sys.stderr, flush=True); time.sleep(0.05); ${fault}`,
    );
    expect(await terminal.json(...words('--timeout', '3'))).toMatchObject({
      digest: clean.digest,
      failures: 1,
    });
    expect(await events('failed')).toMatchObject([
      { genome: calls()[29], stderr: 'oh dear', cause: expect.stringContaining(cause) },
    ]);
  },
);

test('a genome that fails twice stops the run resumably; ranked last, it is never the best and enters no mean', async () => {
  const { terminal, words, events } = lab(
    'if genome.startswith("11"): raise ValueError("unstable")',
  );
  const { status, stderr } = await terminal.run(
    ...words(
      '--minimize',
      '--algorithm',
      'ga',
      '--set',
      'population=10',
      '--set',
      'selection.strategy=rank',
    ),
  );
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/failed 2 times.*ValueError: unstable/s),
  ]);
  const { best, evaluations } = await terminal.json(
    'resume',
    'last',
    '--set',
    'evaluation.onFailure=worst',
  );
  expect([evaluations, best.genome.startsWith('11')]).toEqual([120, false]);
  const sound = (await terminal.json('replay', 'last', '--generation', '0')).population.filter(
    ({ fitness }) => fitness !== null,
  );
  expect(sound.length).toBeLessThan(10);
  expect((await events('sampled'))[0].mean).toBeCloseTo(
    sound.reduce((sum, { fitness }) => sum + fitness, 0) / sound.length,
    9,
  );
});

test('an evaluator that does not flush is told so, and a slow one is not', async () => {
  const [unflushed, slow] = [lab('', 'print(value)'), lab('if calls < 3: time.sleep(2.2)')];
  const [ended, summary] = await Promise.all([
    unflushed.terminal.run(...unflushed.words()),
    slow.terminal.json(...slow.words()),
  ]);
  expect(ended).toMatchObject({ status: 1, stderr: expect.stringContaining('must flush') });
  expect(summary.digest).toBe(clean.digest);
});

test.each([1, 57, 119])('one stray number, at call %i, never passes unnoticed', async (call) => {
  const { terminal, words } = lab(`if calls == ${call}: print(7, flush=True); time.sleep(0.05)`);
  expect(await terminal.run(...words())).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('out of step'),
  });
});

test('a noisy evaluator is caught; declared, it is not left to scout, and its best comes with a fresh mean', async () => {
  const { terminal, words } = lab('value += __import__("random").random()');
  expect(await terminal.run(...words())).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is noisy'),
  });
  const { best, settings } = await terminal.json(
    'show',
    (await terminal.json(...words('--noisy', '--algorithm', 'auto', '--evaluations', '400'))).id,
  );
  expect(settings.algorithm).not.toBe('scout');
  const ones = best.genome.replaceAll('0', '').length;
  expect([Math.floor(best.mean), Math.floor(best.fitness)]).toEqual([ones, ones]);
  expect(best.mean).not.toBe(best.fitness);
});

test('after SIGKILL, resume repeats at most the calls that were in flight', async () => {
  const { terminal, words, calls } = lab('time.sleep(0.02)');
  const spec = ['--set', 'noisy=false', '--workers', '2'];
  const { child, ended } = terminal.start(words(...spec));
  await until(() => calls().length > 45);
  child.kill('SIGKILL');
  await ended;
  expect((await terminal.json('resume', 'last')).digest).toBe(clean.digest);
  expect(calls().length - 120).toBeLessThanOrEqual(2);
});

test('so it does with --async, under a strategy in a file', async () => {
  const { terminal, words, calls } = lab('time.sleep(0.01 * (calls % 4))');
  put(terminal.folder, 'even.mjs', 'export default ({ size }) => new Array(size).fill(1);');
  const ga = [
    '--algorithm',
    'ga',
    '--set',
    'population=10',
    '--set',
    'selection.strategy=even.mjs',
  ];
  const spec = ['--set', 'noisy=false', '--workers', '3', '--async'];
  const { child, ended } = terminal.start(words(...ga, ...spec));
  await until(() => calls().length > 45);
  child.kill('SIGKILL');
  await ended;
  const { evaluations, utilization } = await terminal.json('resume', 'last');
  expect(evaluations).toBe(120);
  expect(calls().length - 120).toBeLessThanOrEqual(3);
  expect(utilization).toBeGreaterThan(0);
  expect(utilization).toBeLessThanOrEqual(1);
  expect(await terminal.json('verify', 'last')).toMatchObject({ ok: true, method: 'fold' });
});

test('answers that come at once outlast a kill too, though their births were not committed', async () => {
  const terminal = new Terminal();
  const program = `import { appendFileSync } from 'node:fs';
import { optimize } from ${JSON.stringify(pathToFileURL(resolve('dist/index.js')).href)};
const [resume] = process.argv.slice(2);
let calls = 0;
function fitness({ bits }) {
  if (!resume && ++calls === 700) process.kill(process.pid, 'SIGKILL');
  appendFileSync('calls.log', '.');
  return bits.reduce((sum, bit) => sum + bit);
}
await optimize({ fitness, bits: 30, algorithm: 'ga', evaluations: 900, noisy: false, store: 'store', resume });`;
  const words = [put(terminal.folder, 'program.mjs', program)];
  const options = { cwd: terminal.folder };
  expect(spawnSync(process.execPath, words, options).signal).toBe('SIGKILL');
  expect(spawnSync(process.execPath, [...words, 'last'], options).status).toBe(0);
  expect(readFileSync(join(terminal.folder, 'calls.log'))).toHaveLength(900);
  expect(await terminal.json('verify', 'last', '--store', 'store')).toMatchObject({ ok: true });
});

test.each(['SIGINT', 'SIGKILL', 'a timeout'])(
  '%s leaves no evaluator behind, nor its children',
  async (ending) => {
    const { terminal, words } = lab(
      'open("pids", "a").write(f"{os.getpid()} {subprocess.Popen([\'sleep\', \'600\']).pid} "); time.sleep(600)',
    );
    const { child, ended } = terminal.start(
      words(...(ending === 'a timeout' ? ['--timeout', '2'] : [])),
    );
    const pids = () =>
      existsSync(join(terminal.folder, 'pids'))
        ? readFileSync(join(terminal.folder, 'pids'), 'utf8').split(' ').filter(Boolean)
        : [];
    await until(() => pids().length >= 2);
    if (ending !== 'a timeout') child.kill(ending);
    expect((await ended).status).toBe({ SIGINT: 130, SIGKILL: null, 'a timeout': 1 }[ending]);
    await until(() => !pids().some(isAlive), 20);
  },
);

test('a script that has changed, or that a bundle names, runs only with --trust', async () => {
  const { terminal, words, calls } = lab();
  await terminal.json(...words());
  await terminal.json('export', 'last', '--format', 'bundle', '--out', 'run.bundle');
  const more = ['--set', 'stop.evaluations=150'];
  const other = ['--store', 'other'];
  const before = calls().length;
  await terminal.json('import', 'run.bundle', ...other);
  await terminal.json('verify', 'last', ...other);
  for (const command of [['resume'], ['fork'], ['fork', '--replicates', '2']])
    expect(await terminal.run(...command, 'last', ...more, ...other)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('came from a bundle'),
    });
  appendFileSync(join(terminal.folder, 'sim.py'), '# changed\n');
  expect(await terminal.run('resume', 'last', ...more)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('has changed'),
  });
  expect(calls()).toHaveLength(before);
  for (const store of [[], other])
    expect((await terminal.json('resume', 'last', ...more, '--trust', ...store)).evaluations).toBe(
      150,
    );
});

test('a module is a strategy in run, fork, swap and sweep, with the digest of its built-in twin', async () => {
  const terminal = new Terminal();
  put(terminal.folder, 'ranking.mjs', 'export default ({ ranks }) => [...ranks];');
  put(terminal.folder, 'a.json', {
    problem: { kind: 'nk', n: 30, k: 2 },
    selection: { sampler: 'roulette' },
    seed: 1,
    stop: { evaluations: 900 },
  });
  const both = (...words) =>
    Promise.all(
      ['ranking.mjs', 'rank'].map(
        async (name) =>
          (await terminal.json(...words, '--set', `selection.strategy=${name}`)).digest,
      ),
    );
  expect(new Set(await both('run', 'a.json')).size).toBe(1);
  const { id } = await terminal.json('run', 'a.json');
  expect(new Set(await both('fork', id, '--at', '333')).size).toBe(1);

  const sweep = await terminal.json(
    'sweep',
    'a.json',
    '--runs',
    '2',
    '--vary',
    'selection.strategy=ranking.mjs,rank',
  );
  const runs = await terminal.json('ls', sweep.id);
  expect([runs[1].digest, runs[3].digest]).toEqual([runs[0].digest, runs[2].digest]);

  const live = await terminal.json('run', 'a.json', '--set', 'stop.evaluations=1e9', '--detach');
  const { at } = await terminal.json('swap', live.id, '--set', 'selection.strategy=ranking.mjs');
  await until(async () => (await terminal.json('show', live.id)).evaluations > at);
  const { digest, evaluations } = await terminal.json('pause', live.id);
  expect(
    (
      await terminal.json(
        'fork',
        live.id,
        '--at',
        String(at),
        '--set',
        'selection.strategy=rank',
        '--set',
        `stop.evaluations=${evaluations}`,
      )
    ).digest,
  ).toBe(digest);
});
