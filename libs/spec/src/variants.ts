import type { Phase, Settings } from '@isoline/algorithms';
import type { Variant } from '@isoline/loop';

import { type GivenSettings, settingsSchema, type Spec } from './schema';
import { settingsOf } from './settings';
import type { Setup } from './setup';
import { changed } from './strategy';
import { isMap } from './values';

/** The keys of a spec that can change while a run goes on. */
export const givenSettingsOf = (spec: Spec): GivenSettings =>
  Object.fromEntries(
    Object.entries(spec).filter(([key]) => Object.hasOwn(settingsSchema.shape, key)),
  );

/** A run's variants, each worked out once, so that a firing costs a look-up. */
export function variantsOf(setup: Setup, spec: Spec): (given?: string) => Variant {
  const known = new Map<string, Variant>();
  return function variantOf(given = sortedJson(givenSettingsOf(spec))): Variant {
    if (known.has(given)) return known.get(given)!;
    const keys = JSON.parse(given) as GivenSettings;
    const next = new WeakMap<object, Variant>();
    let settings: Settings | undefined;
    const variant = {
      given,
      get settings() {
        return (settings ??= settingsOf({ ...keys, seed: keys.seed ?? spec.seed! }, setup));
      },
      after(change: Pick<Phase, 'set'>) {
        if (!next.has(change))
          next.set(change, variantOf(sortedJson(changed(keys, change.set ?? {}))));
        return next.get(change)!;
      },
    };
    known.set(given, variant);
    return variant;
  };
}

/** The same text in whatever order the keys were set. Rules stay as they are, since the order of a `set` matters. */
const sortedJson = (given: unknown): string => JSON.stringify(sorted(given));

const sorted = (value: unknown): unknown =>
  isMap(value)
    ? Object.fromEntries(
        Object.keys(value)
          .sort()
          .map((key) => [key, sorted(value[key])]),
      )
    : value;
