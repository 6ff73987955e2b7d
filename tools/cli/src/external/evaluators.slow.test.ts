import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { put, Terminal } from '@isoline/testing';

const SEARCH = ['--variables', 'v.yaml', '--algorithm', 'de', '--evaluations', '30', '--seed', '1'];
const MORE = ['--set', 'stop.evaluations=40'];

function project() {
  const terminal = new Terminal();
  const { folder } = terminal;
  put(folder, 'v.yaml', 'x: { type: real, min: -5, max: 5 }');
  mkdirSync(join(folder, 'model'));
  put(folder, 'model/shift', '1');
  put(
    folder,
    'sim.py',
    `import json, sys
for line in sys.stdin:
    request = json.loads(line)
    open("calls", "a").write(line)
    if "chatty" in sys.argv: print(0.5); print("mesh", request["variables"]["x"])
    value = request["variables"]["x"] + float(open("model/shift").read())
    print(json.dumps({"id": request["id"], "fitness": value}), flush=True)
`,
  );
  const calls = () => readFileSync(join(folder, 'calls'), 'utf8').split('\n').length - 1;
  const optimize = (...words) => terminal.json('optimize', ...SEARCH, ...words);
  return { terminal, folder, calls, optimize };
}

test('--command, --ids and --each give one digest, and the logs are kept', async () => {
  const { terminal, optimize } = project();
  const { digest } = await optimize('--command', 'python3 sim.py');
  const each = `awk 'BEGIN { printf "f = %.17g\\nbye\\n", {x} + 1 }'`;
  expect(await optimize('--each', each, '--result', 'f = (\\S+)')).toMatchObject({ digest });
  expect(await optimize('--command', 'python3 sim.py chatty', '--ids')).toMatchObject({ digest });
  const { stdout } = await terminal.run('export', 'last', '--rows=evaluations', '--format=jsonl');
  const rows = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rows.map(({ log }) => Number(log.replace('0.5\nmesh ', '')))).toEqual(
    rows.map(({ variables }) => variables.x),
  );
});

test('resume finds a changed simulator before it spends anything, and goes on once it is restored', async () => {
  const { terminal, folder, calls, optimize } = project();
  await optimize('--command', 'python3 sim.py');
  const before = calls();
  put(folder, 'model/shift', '2');
  const { status, stderr } = await terminal.run('resume', 'last', ...MORE);
  expect([status, calls() - before]).toEqual([1, 4]);
  expect(stderr).toContain('The evaluator has changed');
  expect(stderr).not.toContain('is noisy');
  put(folder, 'model/shift', '1');
  expect(await terminal.json('resume', 'last')).toMatchObject({ evaluations: 40 });
});

test('a change in problem.files is named, with how to go on after a harmless one', async () => {
  const { terminal, folder, optimize } = project();
  await optimize('--command', 'python3 sim.py', '--set', 'problem.files=[model]');
  writeFileSync(join(folder, 'model', '.swp'), '');
  await terminal.json('resume', 'last', '--set', 'stop.evaluations=35');
  appendFileSync(join(folder, 'model/shift'), '\n');
  expect(await terminal.run('resume', 'last', ...MORE)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/has changed .* in model\. .* a comment, give --trust/),
  });
  expect(await terminal.json('resume', 'last', ...MORE, '--trust')).toMatchObject({
    evaluations: 40,
  });
  const missing = ['--command', 'python3 sim.py', '--set', 'problem.files=[nothing]'];
  expect(await terminal.run('optimize', ...SEARCH, ...missing)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('there is no such file'),
  });
});

test.each([
  ['out of step', `while read -r line; do echo 1; done; echo 2`, 'more numbers', 2],
  ['noisy', `while read -r line; do echo $((n += 1)); done`, 'is noisy', 1],
  ['without a fitness', `while read -r line; do echo nan; done`, 'Every evaluation', 1],
])('resume is not advised for a run that is %s', async (_, script, cause, resumed) => {
  const { terminal } = project();
  const evaluator = ['--command', `sh -c '${script}'`, '--on-failure', 'worst'];
  const { stderr } = await terminal.run('optimize', ...SEARCH, ...evaluator);
  expect(stderr).toContain(cause);
  expect(stderr).not.toContain('isoline resume');
  expect((await terminal.run('resume', 'last')).status).toBe(resumed);
});
