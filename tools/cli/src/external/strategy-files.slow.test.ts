import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Population, SelectionServiceDefinition } from '@isoline/contracts';
import { connect, packDoubles, unpackDoubles } from '@isoline/grpc';
import { PAPER, put, Terminal, until } from '@isoline/testing';

const SPEC = { ...PAPER, population: 20, stop: { evaluations: 300 } };

function folderWith(files, spec = SPEC, env = {}) {
  const terminal = new Terminal(undefined, env);
  for (const [name, text] of Object.entries({ ...files, 'spec.json': JSON.stringify(spec) }))
    put(terminal.folder, name, text);
  const words = (strategy, ...sets) => [
    ...['run', 'spec.json'],
    ...[`selection.strategy=${strategy}`, ...sets].flatMap((set) => ['--set', set]),
  ];
  return { terminal, words, read: (name) => readFileSync(join(terminal.folder, name), 'utf8') };
}

const isAlive = (pid) =>
  existsSync(`/proc/${pid}`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'latin1'));

test('extrema in Python, from the genomes, has the digest of the built-in, whatever it prints', async () => {
  const { terminal, words } = folderWith({
    'far.py': `
def weigh(population):
    print("{", population.evaluations, "\\udc80")
    size, rows = population.size, [[int(bit) for bit in genome] for genome in population.genomes]
    sums = [sum(column) for column in zip(*rows)]
    return (sum((size * bit - total) ** 2 for bit, total in zip(row, sums)) * (1 / size**2) for row in rows)
`,
  });
  const { digest } = await terminal.json(...words('extrema'));
  const { stdout, stderr } = await terminal.run(...words('far.py'), '--json');
  expect(JSON.parse(stdout)).toMatchObject({ status: 'finished', digest });
  expect(stderr).toContain('{ 299');
  expect(await terminal.json('verify', 'last')).toMatchObject({ ok: true, method: 'fold' });
});

test('both languages see the same fields and params, which a sweep varies and a swap leaves behind', async () => {
  const { terminal, words, read } = folderWith(
    {
      'seen.py': `import json
log = open("python.log", "w")
class Weights(list):
    def tolist(self): return [float(weight) for weight in self]
def weigh(population, power=1):
    fields = [population.size, population.evaluations, population.merits, population.ranks, population.ages, population.points]
    print(json.dumps([*fields, power]), file=log)
    return Weights(str(rank**power) for rank in population.ranks)
`,
      'seen.mjs': `import { appendFileSync } from 'node:fs';
export default ({ size, evaluations, merits, ranks, ages, points }, { power = 1 }) => {
  appendFileSync('node.log', JSON.stringify([size, evaluations, [...merits], [...ranks], [...ages], points, power]) + '\\n');
  return ranks.map((rank) => rank ** power);
};`,
    },
    { problem: { kind: 'sphere', n: 2 }, population: 4, seed: 1, stop: { evaluations: 30 } },
  );
  const logOf = async (strategy, name) => {
    await terminal.json(...words(strategy, 'selection.params.power=2'));
    return read(name).trim().split('\n').map(JSON.parse);
  };
  const seen = await logOf('seen.py', 'python.log');
  expect(seen).toEqual(await logOf('seen.mjs', 'node.log'));
  const [size, evaluations, , , ages, points, power] = seen[0];
  expect([size, evaluations, ages, power]).toEqual([4, 4, [3, 2, 1, 0], 2]);
  const { population } = await terminal.json('replay', 'last', '--at', '4');
  expect(points).toEqual(population.map(({ variables }) => variables));

  const fork = await terminal.json('fork', 'last', '--at', '4', '--set', 'selection.strategy=rank');
  expect(fork.digest).toBe((await terminal.json(...words('rank'))).digest);

  const sweep = await terminal.json(
    ...['sweep', 'spec.json', '--runs', '1', '--workers', '1'],
    ...['--vary', 'selection.params.power=1,3', '--vary', 'selection.strategy=seen.py,seen.mjs'],
  );
  const digests = await Promise.all(
    [1, 2, 3, 4].map(async (run) => (await terminal.json('show', `${sweep.id}.${run}`)).digest),
  );
  expect(digests).toEqual([digests[0], digests[0], digests[2], digests[2]]);
  expect(digests[0]).not.toBe(digests[2]);
});

test('an exception gives its line and traceback, and the mended file resumes only on the word of the user', async () => {
  const source = (divisor) =>
    `def weigh(population):\n    assert 1 / (${divisor})\n    return population.ranks\n`;
  const { terminal, words } = folderWith({ 'mine.py': source('population.evaluations - 50') });
  const { status, stderr } = await terminal.run(...words('mine.py'));
  expect(status).toBe(1);
  expect(stderr).toMatch(/ZeroDivisionError at line 2[^]*Traceback[^]*mine\.py", line 2, in weigh/);
  expect(stderr).not.toContain('strategy_host');
  put(terminal.folder, 'mine.py', source('1'));
  expect((await terminal.run('resume', 'last')).stderr).toMatch(/has changed.*--trust/);
  const { digest } = await terminal.json('resume', 'last', '--trust');
  expect(digest).toBe((await terminal.json(...words('rank'))).digest);
});

test.each([
  ['def weigh(population:\n', /SyntaxError at line 1/],
  ['weights = 1', /must define a function weigh/],
  ['def weigh(p): return p.merit', /has no merit\. It has size, merits,/],
  ['def weigh(p): pass', /must return a list of weights, and returned None/],
  ['def weigh(p): return p.genomes', /Each of its weights must be a number/],
  ['def weigh(p): return [1]', /1 weights where 20/],
  ['import os\ndef weigh(p): os._exit(3)', /Python exited with status 3/],
])('%j fails the run, and says why', async (source, message) => {
  const { terminal, words } = folderWith({ 'mine.py': source });
  expect(await terminal.run(...words('mine.py'))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});

test('a missing Python is named', async () => {
  const { terminal, words } = folderWith({ 'mine.py': '' }, SPEC, { ISOLINE_PYTHON: './none' });
  expect((await terminal.run(...words('mine.py'))).stderr).toContain('There is no program ./none');
});

test.each(['SIGINT', 'SIGKILL'])(
  'a strategy that hangs ends with the command, at %s',
  async (signal) => {
    const { terminal, words } = folderWith({
      'stuck.py':
        'import os, time\ndef weigh(p):\n    print(f"<{os.getpid()}>")\n    time.sleep(99)',
    });
    const { child, output, ended } = terminal.start(words('stuck.py'));
    await until(() => /<\d+>/.test(output.stderr));
    child.kill(signal);
    await ended;
    await until(() => !isAlive(/<(\d+)>/.exec(output.stderr)[1]));
  },
);

test.each([
  [
    'old.py',
    'def weigh(p, plus): return [age + plus + int(g, 2) for age, g in zip(p.ages, p.genomes)]',
  ],
  [
    'old.mjs',
    'export default (p, { plus }) => p.ages.map((age, at) => age + plus + parseInt(p.genomes[at], 2))',
  ],
])('serve selection serves %s to callers that come at once', async (name, source) => {
  const { terminal } = folderWith({ [name]: source }, SPEC, { ISOLINE_LISTEN: '127.0.0.1:0' });
  const { child, output, ended } = terminal.start(['serve', 'selection', '--module', name]);
  await until(() => output.stdout.includes('\n'));
  const { address, version } = JSON.parse(output.stdout);
  const client = connect(SelectionServiceDefinition, 'It', { address });
  const ask = async (plus) => {
    const population = {
      merits: packDoubles(new Float64Array(2)),
      genomes: { count: 2, loci: 1, data: Uint8Array.of(plus % 2, 0), lengths: [] },
      bornAt: packDoubles(Float64Array.of(1, 7)),
      evaluations: 10,
      params: JSON.stringify({ plus }),
    };
    const populations = [{ ...Population.decode(new Uint8Array()), ...population }];
    return [
      ...unpackDoubles((await client.weigh({ strategy: 'old', populations })).weights[0].values),
    ];
  };
  try {
    expect(version).toBe(createHash('sha256').update(source).digest('hex'));
    expect(await Promise.all([100, 201, 300].map(ask))).toEqual([
      [109, 103],
      [211, 204],
      [309, 303],
    ]);
  } finally {
    client.close();
    child.kill();
  }
  expect((await ended).status).toBe(0);
});

test('serve selection refuses a file that cannot be loaded', async () => {
  const { terminal } = folderWith({ 'bad.py': 'import no_such_module' });
  expect(await terminal.run('serve', 'selection', '--module', 'bad.py')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('ModuleNotFoundError at line 1'),
  });
});
