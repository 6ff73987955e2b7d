import { InputError, IsolineError, UnavailableError } from '@isoline/core';
import type { Lab, Listed, SettingValues, Story } from '@isoline/lab';
import { differencesAmong } from '@isoline/listing';
import { describeChange, rounded } from '@isoline/report';
import { leavesOf } from '@isoline/spec';
import { rowOf } from '../row';
import { runView } from '../run-view';
import { reworded } from '../wording';
import type { Overlay, Removal } from './views';

/** For more, it is quicker to list the whole store. */
const MAX_READ_SINGLY = 200;
const MAX_CHANGES = 20;

export const findingTasks = { profiles, overlay, remove };

/** By id. A run that is gone, or cannot be read, has none. */
async function profiles(lab: Lab, ids: readonly string[]) {
  const listed =
    ids.length > MAX_READ_SINGLY
      ? await lab.list({ profiles: true })
      : (
          await Promise.all(ids.map((run) => lab.list({ run, profiles: true }).catch(ifGone)))
        ).flat();
  return Object.fromEntries(listed.map(({ id, profile }) => [id, profile]));
}

function ifGone(error: unknown): Listed[] {
  if (error instanceof InputError) return [];
  throw error;
}

async function overlay(lab: Lab, names: readonly string[]): Promise<Overlay> {
  const runs = await Promise.all(
    names.map(async (run) => {
      const [{ profile, ...summary }] = await lab.list({ run, profiles: true });
      const story = summary.runs ? null : (await runView(lab, summary.id)).story;
      return {
        row: rowOf(summary),
        settings: { ...profile?.settings, ...profile?.sweep?.factors, ...(story && restOf(story)) },
        story: story && { improvements: story.improvements, objectives: story.objectives },
      };
    }),
  );
  const differences = differencesAmong(runs.map(({ settings }) => ({ profile: { settings } })));
  return { runs, differing: [...new Set(differences.flatMap(Object.keys))].sort() };
}

/** What a profile, which is made for one line, leaves out or only counts. */
function restOf({ spec, changes }: Story): SettingValues {
  const { variables } = spec.problem as { variables?: object };
  const described = changes
    .slice(0, MAX_CHANGES)
    .map((change) => `${describeChange(change)} after ${rounded(change.at)}`);
  if (changes.length > MAX_CHANGES) described.push('…');
  return {
    ...Object.fromEntries(leavesOf({ problem: { variables: variables ?? {} } })),
    ...(changes.length > 0 && { changes: described.join('; ') }),
    ...(spec.start && { start: spec.start }),
  };
}

/** One that cannot be deleted does not keep the others. One that is gone already counts as deleted. */
async function remove(lab: Lab, ids: readonly string[]): Promise<Removal> {
  const [removed, failures]: string[][] = [[], []];
  for (const id of ids) {
    try {
      // Only an id will do: a prefix or `last` may mean another run than the one that was confirmed.
      const found = await lab.resolve(id).catch((error: unknown) => (ifGone(error), undefined));
      if (found !== undefined && found !== id) throw new InputError(`${id} is not a whole id.`);
      if (found) await lab.remove(id);
      removed.push(id);
    } catch (error) {
      if (!(error instanceof IsolineError) || error instanceof UnavailableError) throw error;
      failures.push(reworded(error.message));
    }
  }
  return { removed, failures };
}
