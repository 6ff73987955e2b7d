import { algorithmOf, algorithms, type Settings } from '@isoline/algorithms';
import { type Instance, spaceOf } from '@isoline/landscapes';
import { refuse } from './issues';
import type { Setup } from './setup';

/** A step cannot be interrupted, and to sort so many members into fronts can take a second. */
const MAX_POPULATION = 20_000;

/** Throws `SpecError` if these settings cannot serve a problem with several objectives. */
export function checkObjectives({ problem, population }: Setup, settings: Settings): void {
  const { objectives } = spaceOf(problem);
  if (!objectives) return;
  if (!algorithmOf(settings).allowsObjectives) {
    const able = [...algorithms.values()].filter(({ allowsObjectives }) => allowsObjectives);
    refuse(
      ['algorithm'],
      `is ${settings.algorithm}, which searches for one objective, and the problem has ${objectives.length}. These take several: ${able.map(({ name }) => name).join(', ')}.`,
    );
  }
  if (population > MAX_POPULATION)
    refuse(
      ['population'],
      `must be at most ${MAX_POPULATION} with several objectives, and is ${population}.`,
    );
}

/** A hypervolume means nothing outside its run while the run chooses its own reference point. */
export function requireReference(problem: Instance, purpose: string): void {
  const { objectives, reference } = spaceOf(problem);
  if (objectives && !reference)
    refuse(
      ['problem', 'reference'],
      `is missing, and ${purpose} needs it from the start. Give the worst value of any interest for each of ${objectives.map(({ name }) => name).join(', ')}.`,
    );
}

/** Throws `SpecError` if a study's cells would measure the same problem against different reference points. */
export function checkSharedReference(problems: readonly Instance[]): void {
  const references = new Map<string, string>();
  for (const problem of problems) {
    const { reference } = spaceOf(problem);
    if (!reference) continue;
    const key = JSON.stringify({ ...problem, reference: undefined });
    if ((references.get(key) ?? reference.join()) !== reference.join())
      refuse(
        ['sweep', 'vary'],
        'gives one problem several reference points, so its hypervolumes could not be compared.',
      );
    references.set(key, reference.join());
  }
}
