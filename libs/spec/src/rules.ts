import type { Phase, Rule, Settings } from '@isoline/algorithms';
import type { Variant } from '@isoline/loop';
import { refuse, SpecError, within } from './issues';
import { type Assignments, settingsSchema, type Spec, specSchema } from './schema';
import type { Setup } from './setup';
import { validate } from './validate';
import { variantsOf } from './variants';

/** Of the different settings that a run's rules can lead to, summed over its phases. */
const MAX_VARIANTS = 10_000;

const SETTABLE = Object.keys(settingsSchema.shape).filter(
  (key) => key !== 'rules' && key !== 'seed',
);

/** A plan, or a run as far as it has come. */
interface Phased {
  readonly setup: Setup;
  readonly spec: Spec;
  readonly phases: readonly Phase[];
}

export const hasRules = ({ phases }: Pick<Phased, 'phases'>): boolean =>
  phases.some(({ settings }) => settings.rules);

/** Every set of settings that can be in force, in the phase with index `from` and after it. */
export function possibleSettings(plan: Phased, from = 0): Settings[] {
  if (!hasRules(plan)) return plan.phases.slice(from).map(({ settings }) => settings);
  const found = new Set<Settings>();
  explore(plan, ({ settings }, phase) => phase >= from && found.add(settings));
  return [...found];
}

/** Throws `SpecError` unless every order in which the rules could fire gives settings that pass `check`. */
export function checkRules(plan: Phased, check: (settings: Settings, phase: number) => void): void {
  if (!hasRules(plan)) return;
  for (const { settings } of plan.phases)
    settings.rules?.forEach((rule, index) => checkRule(rule, index, plan.setup));
  explore(plan, (variant, phase) => {
    validate(settingsSchema, JSON.parse(variant.given));
    check(variant.settings, phase);
  });
}

/** What the rules that fired together set, the later over the earlier. */
export const setByRules = ({ rules = [] }: Settings, fired: readonly number[]): Assignments =>
  Object.fromEntries(fired.flatMap((index) => Object.entries(rules[index]?.set ?? {})));

/** Visits each variant that each phase can have. An issue is laid at the rule that leads to it. */
function explore(
  { setup, spec, phases }: Phased,
  visit: (variant: Variant, phase: number) => void,
): void {
  let variants = new Set([variantsOf(setup, spec)()]);
  let count = 0;
  phases.forEach((phase, index) => {
    const reached = new Set<Variant>();
    const reach = (from: Variant, change: Pick<Phase, 'set'>, rule?: number): void => {
      try {
        const variant = from.after(change);
        if (reached.has(variant)) return;
        visit(variant, index);
        reached.add(variant);
      } catch (error) {
        throw error instanceof SpecError ? blamed(error, change.set!, phase.at, rule) : error;
      }
      if (++count > MAX_VARIANTS)
        refuse(
          ['rules'],
          `can lead to more than ${MAX_VARIANTS} different settings, which is the limit. Let fewer rules set different keys, or plan fewer changes.`,
        );
    };
    for (const variant of variants) reach(variant, phase);
    for (const variant of reached)
      phase.settings.rules?.forEach((rule, own) => reach(variant, rule, own));
    variants = reached;
  });
}

const blamed = ({ issues }: SpecError, set: Assignments, at: number, rule?: number): SpecError =>
  new SpecError(
    issues.map((issue) =>
      rule === undefined
        ? {
            path: ['rules'],
            message: `With what the rules may have set by evaluation ${at}, ${issue.message}`,
          }
        : {
            path: within(['rules', rule, 'set'], set, issue.path),
            message: `Once rules[${rule}] fires, ${issue.message}`,
          },
    ),
  );

function checkRule({ when, set }: Rule, index: number, { helix, population }: Setup): void {
  const path = ['rules', index];
  if (Object.keys(when).length !== 1)
    refuse(
      [...path, 'when'],
      'must have exactly one of stagnation, improved, diversityBelow and helix.',
    );
  if (when.helix !== undefined && !helix)
    refuse([...path, 'when', 'helix'], 'needs a run that started with helix: true.');
  if (when.diversityBelow !== undefined && population === 1)
    refuse(
      [...path, 'when', 'diversityBelow'],
      'needs a population, and this run has one individual.',
    );
  if (Object.keys(set).length === 0)
    refuse([...path, 'set'], 'is empty. Say what to swap, as { selection.strategy: rank } does.');
  for (const key of Object.keys(set))
    if (isFrozen(key.split('.')[0]))
      refuse([...path, 'set', key], `cannot be set by a rule. These can: ${SETTABLE.join(', ')}.`);
}

/** A key that no spec has is left to validation, which names the nearest. */
const isFrozen = (key: string): boolean =>
  Object.hasOwn(specSchema.shape, key) && !SETTABLE.includes(key);
