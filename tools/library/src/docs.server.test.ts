import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { Cluster, has, ISOLINE, put, scratch } from '@isoline/testing';

const blocksOf = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/^```(\w+)\n(.*?)^```/gms)].map(([, language, code]) => ({
    language,
    code,
  }));

/** A folder in which `isoline` is both a command and a package, and `examples` is at hand. */
function project() {
  const folder = scratch();
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  const links = {
    'node_modules/isoline': '.',
    'node_modules/.bin/isoline': ISOLINE,
    'node_modules/@types': 'node_modules/@types',
    examples: 'examples',
  };
  for (const [link, target] of Object.entries(links))
    symlinkSync(resolve(target), join(folder, link));
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('ISOLINE_'));
  const env = {
    ...Object.fromEntries(inherited),
    PATH: `${folder}/node_modules/.bin:${process.env.PATH}`,
  };
  const run = (program, words, more = {}) =>
    promisify(execFile)(program, words, {
      cwd: folder,
      env: { ...env, ...more },
      maxBuffer: 1 << 26,
    }).catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
  return { folder, run };
}

test.each([
  'own-problems',
  'variables',
  'constraints',
  'objectives',
  'neutrality',
  'strategies',
  'islands',
])('every example of docs/%s.md runs, in order', async (page) => {
  const { folder, run } = project();
  const outputs = [];
  for (const { language, code } of blocksOf(`docs/${page}.md`)) {
    const name = /^(?:#|\/\/) (\S+\.\w+)\n/.exec(code)?.[1];
    if (name) put(folder, name, code);
    else if (language === 'sh')
      outputs.push((await run('bash', ['-euo', 'pipefail', '-c', code])).stdout);
  }
  expect(outputs.length).toBeGreaterThan(1);
  expect(outputs).not.toContain('');
});

describe('docs/library.md', () => {
  const { folder, run } = project();
  const files = blocksOf('docs/library.md')
    .filter(({ language }) => language === 'ts')
    .map(({ code }, index) => put(folder, `example-${index}.mts`, code).replace('.mts', '.mjs'));
  const compile = (...names) =>
    run(process.execPath, [
      resolve('node_modules/typescript/bin/tsc'),
      ...'--strict --target es2022 --module nodenext --types node'.split(' '),
      ...names,
    ]);

  test('compiles under strict TypeScript, and every example runs', async () => {
    await compile(...files.map((file) => file.replace('.mjs', '.mts')));
    const outputs = [];
    for (const file of files) outputs.push((await run(process.execPath, [file])).stdout);
    expect(outputs).toEqual([
      expect.stringMatching(/bowl at (2\.0|1\.99)/),
      `${'1'.repeat(40)}\n`,
      expect.stringMatching(/^1 /),
      expect.stringContaining('services add outliers 127.0.0.1:'),
    ]);
  });

  (has("the lab's example on a cluster", 'nats-server', 'mongod') ? test : test.skip)(
    "the lab's example runs on a cluster too",
    async () => {
      const cluster = await Cluster.start();
      try {
        await run(process.execPath, [files[2]], cluster.terminal.env);
        expect(await cluster.terminal.json('ls')).toMatchObject([
          { status: 'finished' },
          { status: 'finished', strategy: 'extrema' },
        ]);
      } finally {
        await cluster.stop();
      }
    },
  );

  test('its types catch a wrong spec and a wrong variable', async () => {
    const wrong = `import { openLab, optimize } from 'isoline';
      await (await openLab()).submit({ problem: { kind: 'nkp', n: 60, k: 12 } });
      await optimize({ variables: { on: { type: 'boolean' } }, fitness: ({ variables }) => variables.on });`;
    await expect(compile(put(folder, 'wrong.mts', wrong))).rejects.toThrow(
      /'p' is missing.*'boolean' is not assignable/s,
    );
  });

  test('its types infer lists, null and conditions, and give bits only to bit strings', async () => {
    const program = `import { askTell, type Candidate, optimize, type Summary } from 'isoline';
      type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
      const variables = {
        depth: { type: 'choice', values: [null, 3] },
        flags: { type: 'boolean', size: 2 },
        tour: { type: 'permutation', size: 5 },
        gain: { type: 'real', min: 0, max: 1, when: { depth: [3] } },
      } as const;
      const fitness = ({ variables: { gain = 0 } }: Candidate<typeof variables>) => ({ fitness: gain });
      const result = await optimize({ variables, fitness, start: [{ depth: null, flags: [true, false], tour: [] }] });
      const summary: Summary = result;
      true satisfies Same<typeof result.best.variables, {
        readonly depth: null | 3; readonly flags: readonly boolean[]; readonly tour: readonly number[]; readonly gain?: number;
      }>;
      // @ts-expect-error
      result.best.genome;
      // @ts-expect-error
      await optimize({ variables, fitness: ({ bits }) => bits[0] });
      // @ts-expect-error
      await optimize({ variables, fitness, start: [{ depth: 4, flags: [], tour: [] }] });
      const first = ({ genome, bits }: Candidate) => genome.length + bits[0];
      (await optimize({ bits: 8, fitness: first })).best.genome.length;
      await optimize({ variables: { on: { type: 'boolean' } }, encoding: 'gray', fitness: first });
      (await askTell({ variables: { x: { type: 'real', min: 0, max: 1, bits: 4 } } }).ask()).map(first);`;
    expect((await compile(put(folder, 'types.mts', program))).stdout).toBe('');
  });

  test('importing the library loads no server library', async () => {
    const program = `import 'isoline'; import { createRequire } from 'node:module'; console.log(JSON.stringify(Object.keys(createRequire(import.meta.url).cache)));`;
    expect(
      JSON.parse((await run(process.execPath, [put(folder, 'load.mjs', program)])).stdout),
    ).toEqual([]);
  });
});
