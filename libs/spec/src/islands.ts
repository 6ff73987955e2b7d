import { isDeepStrictEqual } from 'node:util';
import { algorithmOf, neighboursIn, selectionsIn, type Settings } from '@isoline/algorithms';
import { nameOf, refuse, SpecError, type ValidationIssue } from './issues';
import type { Assignments, GivenSettings, Spec } from './schema';
import type { Setup } from './setup';
import { changed } from './strategy';
import { valueAt } from './values';

const MAX_NAMED = 3;

/**
 * Throws `SpecError` if a run cannot have its islands under these settings. Each is then checked as a
 * population of its own, which has the size of the smallest; so is the population of a run without islands.
 */
export function checkIslands(
  setup: Setup,
  settings: Settings,
  checkPopulation: (setup: Setup, settings: Settings) => void,
): void {
  const { islands } = settings;
  const [count, first] = [islands?.count ?? 1, setup.islands ?? 1];
  if (count !== first)
    refuse(
      ['islands', 'count'],
      `cannot change once a run has started, and this one started with ${first === 1 ? 'no islands' : first}.`,
    );
  if (!islands) return checkPopulation(setup, settings);
  if (!algorithmOf(settings).allowsIslands)
    refuse(
      ['algorithm'],
      `is ${settings.algorithm}, which cannot have islands. Set algorithm: ga, or start a run without them.`,
    );

  const population = Math.floor(setup.population / count);
  const smallest = `with a population of ${setup.population} on ${count} islands, the smallest has ${population}`;
  if (population < 2)
    refuse(['islands', 'count'], `is too large: an island needs 2 members, and ${smallest}.`);
  const arrivals = islands.migrants * neighboursIn(islands);
  if (arrivals >= population)
    refuse(
      ['islands', 'migrants'],
      `is too large: each island takes in ${arrivals} and must keep a member of its own, and ${smallest}.`,
    );

  selectionsIn(settings).forEach((selection, index) => {
    try {
      checkPopulation({ ...setup, population }, { ...settings, selection });
    } catch (error) {
      if (!(error instanceof SpecError)) throw error;
      throw new SpecError(error.issues.map((issue) => onIsland(issue, settings, index)));
    }
  });
}

/** Says which of a spec's swaps and rules set a strategy that no island takes. */
export function idleSwapsIn(spec: Spec): string[] {
  const idle = new Set<string>();
  let settings = spec as GivenSettings;
  for (const { at, set } of [{ at: 0, set: {} }, ...(spec.changes ?? [])]) {
    const isIdle = (own: Assignments): boolean => {
      if (!('selection.strategy' in own)) return false;
      const { islands } = changed(settings, own) as GivenSettings;
      return islands?.selection?.slice(0, islands.count).every(({ strategy }) => strategy) === true;
    };
    if (isIdle(set)) idle.add(`the swap after evaluation ${at}`);
    settings = changed(settings, set) as GivenSettings;
    const { rules = [] } = settings;
    if (rules.some((rule) => 'islands.selection' in rule.set || 'islands' in rule.set)) continue;
    rules.forEach((rule, index) => isIdle(rule.set) && idle.add(`rules[${index}]`));
  }
  if (idle.size === 0) return [];
  return [
    `Every island names its own strategy, so selection.strategy has no effect in ${[...idle].slice(-MAX_NAMED).join(' and ')}. Set islands.selection, whose entries take the run's strategy where they name none.`,
  ];
}

/** Points an issue with a selection at the island's entry, unless the island has that key from the run. */
function onIsland(issue: ValidationIssue, settings: Settings, index: number): ValidationIssue {
  const { path, message } = issue;
  const [own, run] = [selectionsIn(settings)[index], settings.selection];
  const key = String(path[1]);
  const isInherited =
    own.strategy === run.strategy && isDeepStrictEqual(valueAt(own, key), valueAt(run, key));
  if (path[0] !== 'selection' || isInherited) return issue;
  const entry = ['islands', 'selection', index];
  return {
    path: [...entry, ...path.slice(1)],
    message: message.replaceAll(/(?<=^| )selection(?=\.)/g, nameOf(entry)),
  };
}
