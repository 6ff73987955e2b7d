import { algorithms } from '@isoline/algorithms';
import type { Spec } from '@isoline/contracts';
import { about, MAX_MEMBERS, optional, whole } from '@isoline/core';
import { families } from '@isoline/landscapes';
import * as z from 'zod/mini';
import { validate } from './validate';
/** In one sweep. */
export const MAX_RUNS = 1_000_000;
export const MAX_START = 1000;
const MAX_CHANGES = 10_000;
const MAX_RULES = 100;

const [firstFamily, ...otherFamilies] = families;

const evaluation = z.strictObject({
  timeout: optional(
    'Seconds for one evaluation. Default: no limit.',
    z.number().check(z.gt(0), z.lte(2_000_000)),
  ),
  retries: optional('How often a failed evaluation is tried again. Default: 1.', whole(0, 100)),
  onFailure: optional(
    'Then stop resumably, or rank the genome last and go on. Default: stop.',
    z.enum(['stop', 'worst']),
  ),
  async: optional(
    'A worker that finishes gets the next point at once, and the order of the answers is recorded. Default: false.',
    z.boolean(),
  ),
});

const stop = z.strictObject({
  evaluations: optional(
    'Default: 100000, where no limit of evaluations, generations or seconds is given.',
    whole(1),
  ),
  generations: optional('Generations after the first population.', whole(0)),
  target: optional('Stops at the first fitness that is at least as good.', z.number()),
  optimum: optional(
    "Stops at the problem's optimum, where that is known. Default: true.",
    z.boolean(),
  ),
  stagnation: optional('Stops after so many evaluations without a new best.', whole(1)),
  helix: optional(
    "Stops when the double helix's age reaches ½, or when it is old, after 3/p generations.",
    z.enum(['half', 'old']),
  ),
  seconds: optional('Time spent running, summed over resumes.', z.number().check(z.gt(0))),
});

const set = about(
  'Values by dotted path, such as selection.strategy.',
  z.record(z.string(), z.unknown()),
);

const rule = z.strictObject({
  when: about(
    'One condition, which is looked at as each step closes.',
    z.strictObject({
      stagnation: optional(
        'So many evaluations have passed without a new best. It applies once until the next.',
        whole(1),
      ),
      improved: optional('The step has found a new best.', z.literal(true)),
      diversityBelow: optional(
        'A generation ends with the mean distance between two members below this. For bit strings, in bits.',
        z.number().check(z.gt(0)),
      ),
      helix: optional(
        'A generation ends with the double helix at least so old: an age, half (½), mature (after 1/(2p) generations) or old (after 3/p).',
        z.union([z.enum(['mature', 'half', 'old']), z.number().check(z.gt(0), z.lte(1))]),
      ),
    }),
  ),
  set,
});

/** The keys that can change while a run goes on. */
export const settingsSchema = z.strictObject({
  algorithm: optional('Default: ga.', z.enum([...algorithms.keys()])),
  ...Object.fromEntries(
    [...algorithms.values()].flatMap(({ schema }) => Object.entries(schema.shape)),
  ),
  batch: optional(
    'Candidates proposed at once, by a steady-state GA, netcrawler or scout. Default: 1.',
    whole(1, MAX_MEMBERS),
  ),
  noisy: optional(
    'Whether the same genome can get another fitness. Left out, a few repeated calls check that it cannot.',
    z.boolean(),
  ),
  evaluation: optional(
    'How your own evaluator is called, and what happens when it fails.',
    evaluation,
  ),
  rules: optional(
    'Swaps that the run makes itself, as often as they apply.',
    z.array(rule).check(z.maxLength(MAX_RULES)),
  ),
  seed: optional('Decides every random draw. Left out, it is drawn, printed and stored.', whole(0)),
});

const change = z.strictObject({
  at: about('The change applies after so many evaluations.', whole(0)),
  set,
});

export const sweepSchema = z.strictObject({
  runs: optional('Runs in each cell.', whole(1, MAX_RUNS)),
  vary: optional(
    'There is a cell for every combination. Each entry is a dotted path with a list of values, or a name with a map from labels to values by path.',
    z.record(z.string(), z.unknown()),
  ),
});

export const specSchema = about(
  'A run of Isoline.',
  z.strictObject({
    $schema: optional('Where an editor finds this schema.', z.string()),
    problem: about(
      'What is optimised.',
      z.discriminatedUnion('kind', [
        firstFamily.schema,
        ...otherFamilies.map(({ schema }) => schema),
      ]),
    ),
    population: optional(
      'Default: 100. A run that starts with netcrawler or scout has one individual.',
      whole(1, MAX_MEMBERS),
    ),
    helix: optional(
      'Gives each genome a hidden strand, to measure age. It changes no birth. Default: only where a stop or a rule reads it.',
      z.boolean(),
    ),
    ...settingsSchema.shape,
    algorithm: optional(
      'With auto, it is chosen from the space, the budget and the noise. Default: ga.',
      z.enum(['auto', ...algorithms.keys()]),
    ),
    start: optional(
      'Points, or genomes as text, which are evaluated first.',
      z
        .array(z.union([z.string(), z.record(z.string(), z.unknown())]))
        .check(z.maxLength(MAX_START)),
    ),
    changes: optional('Swaps planned ahead.', z.array(change).check(z.maxLength(MAX_CHANGES))),
    stop: optional('The run ends at the first of these.', stop),
    history: optional(
      'full keeps every birth; summary keeps the rest, and replays by running again. Default: full.',
      z.enum(['full', 'summary']),
    ),
    placement: optional(
      'On a cluster, services sends every step through the services; inline has the runner call built-in parts itself. The digest is the same. Default: services, or inline for a sweep of built-in parts.',
      z.enum(['services', 'inline']),
    ),
    sweep: optional('Makes the spec a study, for `isoline sweep`.', sweepSchema),
  }),
);

/** What the user gave, with no defaults filled in. `npm run generate` makes it from the schema, as plain types with its texts. */
export type { Spec };
export type GivenSettings = Omit<
  Spec,
  | 'problem'
  | 'population'
  | 'helix'
  | 'start'
  | 'changes'
  | 'stop'
  | 'history'
  | 'placement'
  | 'sweep'
>;
/** Values by dotted path. Null takes a key away. */
export type Assignments = Readonly<Record<string, unknown>>;

export const jsonSchema = (): z.core.JSONSchema.JSONSchema => ({
  title: 'Spec',
  ...z.toJSONSchema(specSchema, { target: 'draft-7' }),
});

export const seedSchema = z.object({ seed: whole(0) });

/** The algorithms' keys are in the schema, but only the generated type knows them. */
export const validSpec = (value: unknown): Spec => validate(specSchema, value) as Spec;
