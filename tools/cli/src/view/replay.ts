import { algorithms } from '@isoline/algorithms';
import type { Replay, Verdict } from '@isoline/lab';
import { describeScore } from './front';
import { describeSelection } from './run';
import { assignments, count, figure, printable, table } from './text';

/** In parts, since the genomes can take hundreds of megabytes. */
export function* describeReplay(replay: Replay): Generator<string> {
  const { evaluations, generation, selection, islands, helixAge, population, algorithm } = replay;
  const when =
    generation === null
      ? 'the first population is not yet complete'
      : `generation ${count(generation)} is the last complete one`;
  const selections = islands
    ? islands.map((own, island) => `Selection on island ${island}: ${describeSelection(own)}`)
    : [`Selection: ${describeSelection(selection)}`];
  const search = algorithms.get(algorithm)?.usesStrategy
    ? `; ${when}.\n${selections.join('\n')}`
    : `.\nAlgorithm: ${printable(algorithm)}`;
  yield `After evaluation ${count(evaluations)}${search}${helixAge === null ? '' : `\nHelix age: ${helixAge.toFixed(3)}`}\n`;
  const hasConstraints = population.some(({ violation }) => violation !== undefined);
  const figures = population.map(({ fitness, objectives, violation, bornAt, island }) => [
    ...(islands ? [String(island)] : []),
    describeScore({ fitness, objectives }),
    ...(hasConstraints ? [violation === undefined ? '' : figure(violation)] : []),
    count(bornAt),
  ]);
  const headings = [
    ...(islands ? ['ISLAND'] : []),
    population.some(({ objectives }) => objectives) ? 'OBJECTIVES' : 'FITNESS',
    ...(hasConstraints ? ['VIOLATION'] : []),
    'BORN AT',
  ];
  const lines = table([headings, ...figures], [...headings.keys()]).split('\n');
  yield `${lines[0]}  ${population[0]?.variables ? 'VARIABLES' : 'GENOME'}`;
  for (const [place, { genome, variables }] of population.entries())
    yield `${lines[place + 1]}  ${printable(variables ? assignments(variables) : genome!)}`;
}

export function describeVerdict({ digest, method, firstDifference }: Verdict): string {
  if (firstDifference) {
    const { sequence, evaluation, message } = firstDifference;
    return printable(
      `The history is damaged. It differs first in commit ${sequence}, at evaluation ${count(evaluation)} or soon after: ${message}.`,
    );
  }
  const how = {
    rerun: 'Every birth was made again from the seed, and agrees.',
    order:
      'Every birth was made again from the seed and the recorded answers, in their order, and agrees.',
    fold: 'The recorded births give the recorded results.',
  }[method];
  return `The history is sound. ${how}\nDigest ${digest}`;
}
