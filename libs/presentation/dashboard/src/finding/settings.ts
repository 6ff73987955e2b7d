import { formatAmong } from '@isoline/charts';
import type { Profile } from '@isoline/lab';
import { differencesAmong, hasColumn } from '@isoline/listing';
import { shortened } from '@isoline/report';
import { labelOf } from '@isoline/statistics';

const MAX_SETTINGS = 8;
const MAX_LENGTH = 80;
/** A longer number was worked out, as a rate of 1/24 is, and nobody typed it. */
const MAX_EXACT_LENGTH = 12;

/** For each, in words: a sweep's factors, and then the settings in which they differ. */
export function describeSettingsOf(profiles: readonly (Profile | undefined)[]): string[][] {
  const differences = differencesAmong(
    profiles.map((profile) => ({ profile })),
    hasColumn,
  );
  function describe([path, value]: [string, unknown]): string {
    const text = labelOf(value);
    if (typeof value !== 'number' || Number.isInteger(value) || text.length <= MAX_EXACT_LENGTH)
      return `${path} = ${text}`;
    return `${path} ≈ ${formatAmong(differences.map((own) => Number(own[path])))(value)}`;
  }
  return profiles.map((profile, at) => {
    const factors = Object.entries(profile?.sweep?.factors ?? {});
    const texts = [
      ...factors.map(([name, levels]) => `${name} = ${levels.map(labelOf).join(', ')}`),
      ...Object.entries(differences[at]).map(describe),
    ].map((text) => shortened(text, MAX_LENGTH));
    const rest = texts.splice(MAX_SETTINGS).length;
    return rest > 0 ? [...texts, `and ${rest} more`] : texts;
  });
}
