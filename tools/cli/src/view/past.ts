import type { Replay, Verdict } from '@isoline/lab';
import { describeSelection } from './run';
import { assignments, count, figure, printable, table } from './text';

export function describeReplay({
  evaluations,
  generation,
  selection,
  helixAge,
  population,
}: Replay): string {
  const when =
    generation === null
      ? 'the first population is not yet complete'
      : `generation ${count(generation)} is the last complete one`;
  const rows = population.map(({ genome, variables, fitness, bornAt }) => [
    fitness === null ? 'failed' : figure(fitness),
    count(bornAt),
    variables ? assignments(variables) : genome,
  ]);
  return `After evaluation ${count(evaluations)}; ${when}.\nSelection: ${describeSelection(selection)}${helixAge === null ? '' : `\nHelix age: ${helixAge.toFixed(3)}`}\n\n${table([['FITNESS', 'BORN AT', 'GENOME'], ...rows], [0, 1])}`;
}

export function describeVerdict({ digest, method, firstDifference }: Verdict): string {
  if (firstDifference) {
    const { sequence, evaluation, message } = firstDifference;
    return printable(
      `The history is damaged. It differs first in commit ${sequence}, at evaluation ${count(evaluation)} or soon after: ${message}.`,
    );
  }
  const how =
    method === 'rerun'
      ? 'Every birth was made again from the seed, and agrees.'
      : 'The recorded births give the recorded results.';
  return `The history is sound. ${how}\nDigest ${digest}`;
}
