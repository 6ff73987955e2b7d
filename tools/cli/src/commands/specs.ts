import { createInterface } from 'node:readline';
import { InputError } from '@isoline/core';
import { GenomeError } from '@isoline/lab';
import { assign, jsonSchema } from '@isoline/spec';
import type { Command } from 'commander';
import { type SetOption, setOption } from '../options';
import { readFiles, readSpec } from '../read-files';
import { act, notify, printLine } from '../session';

/** Genomes go to the lab in parts of about this many characters. */
const PART = 1 << 20;

export function addSpecCommands(program: Command): void {
  act<SetOption>(
    program
      .command('evaluate')
      .description(
        "give the fitness of genomes or of variables as JSON, read one a line from standard input, on a spec's problem",
      )
      .argument('<spec>', 'a YAML or JSON file')
      .addOption(setOption('replace a value of the spec')),
    [
      'isoline show last --json | jq -r .best.genome | isoline evaluate examples/extrema.yaml --set seed=7',
      'isoline show last --json | jq -c .best.variables | isoline evaluate isoline.yaml',
    ],
    async ({ lab, options, print }, file) => {
      const source = await readSpec(file, options.set);
      const files = await readFiles(file, [source.value]);
      const { seed } = await source.locating((spec) => lab.evaluate(spec, [], files));
      const given = source.value as { seed?: number; problem: { seed?: number } };
      if ((given.problem.seed ?? given.seed) === undefined)
        notify(`The spec has no seed, so one was drawn: ${seed}`);
      if (process.stdin.isTTY)
        notify('Type genomes or JSON objects of variables, one a line, and then Ctrl-D.');

      const spec = assign(given, { 'problem.seed': seed });
      const results: (number | number[])[][] = [];
      for await (const { genomes, lines } of readGenomes()) {
        const { fitness, objectives } = await lab
          .evaluate(spec, genomes, files)
          .catch((error: unknown) => {
            throw error instanceof GenomeError
              ? new InputError(`Standard input, line ${lines[error.index]}: ${error.detail}`)
              : error;
          });
        results.push(objectives ?? fitness);
      }
      await print(results.flat(), (fitness) => fitness.join('\n'));
    },
  );

  act(
    program.command('schema').description("print the spec's JSON Schema, for editors"),
    ['isoline schema > isoline.schema.json'],
    () => printLine(JSON.stringify(jsonSchema(), null, 2)),
  );
}

async function* readGenomes(): AsyncGenerator<{ genomes: string[]; lines: number[] }> {
  let part = { genomes: [] as string[], lines: [] as number[] };
  let [line, size] = [0, 0];
  for await (const text of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    line++;
    if (text.trim() === '') continue;
    part.genomes.push(text.trim());
    part.lines.push(line);
    if ((size += text.length) < PART) continue;
    yield part;
    [part, size] = [{ genomes: [], lines: [] }, 0];
  }
  yield part;
}
