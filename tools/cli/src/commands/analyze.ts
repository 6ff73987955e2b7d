import type { Command } from 'commander';
import { type SetOption, setOption, wholeFrom } from '../options';
import { readFiles, readSpec } from '../read-files';
import { act } from '../session';
import { describeAnalysis } from '../view/analysis';

export function addAnalyzeCommand(program: Command): void {
  act<SetOption & { samples?: number; sampleSeed?: number }>(
    program
      .command('analyze')
      .description("measure the neutrality, ruggedness and peaks of a spec's landscape")
      .argument('<spec>', 'a YAML or JSON file')
      .addOption(setOption('replace a value of the spec'))
      .option(
        '--samples <n>',
        'measure so many random genomes (default: every genome of a small space, else up to 20000)',
        wholeFrom(0),
      )
      .option(
        '--sample-seed <s>',
        "decides which genomes those are (default: the problem's seed)",
        wholeFrom(0),
      ),
    [
      'isoline analyze examples/extrema.yaml --set seed=1',
      'isoline analyze examples/maxsat.yaml --json | jq .peaks',
    ],
    async ({ lab, options, print }, file) => {
      const source = await readSpec(file, options.set);
      const files = await readFiles(file, [source.value]);
      const { samples, sampleSeed: seed } = options;
      const analysis = await source.locating((spec) => lab.analyze(spec, { samples, seed }, files));
      await print(analysis, describeAnalysis);
    },
  );
}
