import type { Descent, Lineage, Plateaus } from '@isoline/lab';
import type { Command } from 'commander';
import { act } from '../session';
import { count, figure, table } from '../view/text';

/** Of a long lineage, the text shows so many steps; `--json` has the rest. */
const SHOWN = 60;

export function addNeutralityCommands(program: Command): void {
  act(
    program
      .command('plateaus')
      .description(
        "list a run's epochs: how long each lasted, how far the population drifted, and the birth that escaped",
      )
      .argument('<run>'),
    ['isoline plateaus last'],
    async ({ lab, print }, run) => print(await lab.plateaus(run), describePlateaus),
  );
  act(
    program
      .command('lineage')
      .description("trace the best individual's ancestry, each step neutral, better or worse")
      .argument('<run>'),
    ['isoline lineage last'],
    async ({ lab, print }, run) => print(await lab.lineage(run), describeLineage),
  );
}

const originOf = ({ change, distance, isCrossed }: Descent): string =>
  change === 'founder'
    ? 'a founder'
    : `${isCrossed ? 'crossed' : 'mutated'}, ${figure(distance)} from its ${isCrossed ? 'nearer ' : ''}parent`;

function describePlateaus({ count: all, epochs }: Plateaus): string {
  if (all === 0) return 'The run has no best individual yet.';
  const rows = epochs.map(({ fitness, from, length, centroidTravel, escape }) => [
    figure(fitness),
    count(from),
    count(length),
    centroidTravel?.toFixed(2) ?? '',
    escape ? `birth ${count(escape.evaluation)}: ${originOf(escape)}` : 'none yet',
  ]);
  const note =
    epochs.length < all
      ? `\nThese are the ${count(epochs.length)} longest of ${count(all)} epochs.`
      : '';
  return (
    table([['FITNESS', 'FROM', 'LENGTH', 'CENTROID MOVED', 'ESCAPE'], ...rows], [0, 1, 2, 3]) + note
  );
}

function describeLineage({ counts: { neutral, better, worse }, steps }: Lineage): string {
  if (steps.length === 0) return 'The run has no best individual yet.';
  const telling =
    steps.length <= SHOWN ? steps : steps.filter(({ change }) => change !== 'neutral');
  const shown = telling.filter(
    (_, index) => index % Math.ceil(telling.length / SHOWN) === 0 || index === telling.length - 1,
  );
  const rows = shown.map((step) => [
    count(step.depth),
    count(step.evaluation),
    step.fitness === null ? 'failed' : figure(step.fitness),
    step.change,
    originOf(step),
  ]);
  const all = neutral + better + worse;
  return [
    table([['STEP', 'BORN AT', 'FITNESS', 'CHANGE', 'ORIGIN'], ...rows], [0, 1, 2]),
    `\n${count(all)} steps from a founder: ${count(neutral)} neutral, ${count(better)} better, ${count(worse)} worse.${shown.length <= all ? ' Some are left out here; --json has more.' : ''}`,
  ].join('\n');
}
