import { note, type Section, tableOf } from './document';
import { describeChange } from './fitness-plot';
import type { RunContext } from './run-context';
import { rounded } from './wording';

const LISTED = 20;

/** The latest swaps and firings. */
export function changesSection({ story: { changes, firings } }: RunContext): Section | undefined {
  if (changes.length === 0) return undefined;
  const all = firings + changes.filter(({ rules }) => !rules).length;
  const table = tableOf(
    changes.slice(-LISTED),
    [
      ['Made by', ({ rules }) => rules?.map((rule) => `rules[${rule}]`).join(', ') ?? 'a swap'],
      ['Change', describeChange],
    ],
    [['After evaluation', ({ at }) => rounded(at)]],
  );
  const sampled = all > changes.length ? ' The charts mark an even sample of the firings.' : '';
  const rest = note(
    `The last ${LISTED} of ${rounded(all)}; "isoline export --rows changes" gives them all.${sampled}`,
  );
  return { title: 'Changes', blocks: all > LISTED ? [table, rest] : [table] };
}
