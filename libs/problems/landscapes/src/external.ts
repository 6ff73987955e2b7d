import { about, type Conflict, optional, whole } from '@isoline/core';
import * as z from 'zod/mini';
import { conflictOfTemplate } from './command-template';
import { defineFamily, type Space } from './family';
import { MAX_LOCI, maximizedBits, seedKey } from './keys';
import {
  conflictOfObjectives,
  type DeclaredObjectives,
  objectivesKey,
  referenceKey,
  withObjectives,
} from './objectives/declaration';
import { conflictOfVariables } from './variables/conflicts';
import { graySpace } from './variables/gray';
import { nativeSpace } from './variables/native';
import { type Variables, variablesSchema } from './variables/schema';

// Users' own problems. They have no landscape: their evaluators are called from outside the engine.

interface ExternalProblem extends DeclaredObjectives {
  readonly n?: number;
  readonly variables?: Variables;

  readonly encoding?: 'native' | 'gray';
  readonly constraints?: number;
}

const keys = {
  n: optional('The number of bits in a genome, where there are no variables.', whole(1, MAX_LOCI)),
  variables: optional('By name: real, integer, boolean, choice or permutation.', variablesSchema),
  encoding: optional(
    'Of the variables. Default: native, unless the spec asks for something that only bits have.',
    z.enum(['native', 'gray']),
  ),
  constraints: optional(
    'How many constraints each answer has. One is met at or below 0. Default: 0.',
    whole(0, 1000),
  ),
  direction: optional('Default: maximize.', z.enum(['maximize', 'minimize'])),
  ...objectivesKey,
  ...referenceKey,
  ...seedKey,
};
const text = z.string().check(z.minLength(1));
const name = z.string().check(z.minLength(1), z.maxLength(63));
const folder = optional(
  "Where it runs, and where relative paths start. Default: the spec's folder.",
  text,
);

const files = optional(
  'Further files or folders of code. A run goes on unasked only while they are unchanged.',
  z.array(text).check(z.maxLength(1000)),
);

const conflict = (problem: ExternalProblem): Conflict | undefined =>
  conflictOfGenomes(problem) ?? conflictOfObjectives(problem);

function conflictOfGenomes({ n, variables, encoding }: ExternalProblem): Conflict | undefined {
  if (!variables)
    return n === undefined
      ? { path: ['n'], complaint: 'is missing. Give the number of bits, or problem.variables.' }
      : undefined;
  return n === undefined
    ? conflictOfVariables(variables, encoding === 'gray')
    : { path: ['n'], complaint: 'follows from problem.variables. Leave it out.' };
}

function space(problem: ExternalProblem): Space {
  const { n, variables, encoding, constraints, direction = 'maximize', objectives } = problem;
  const declared = Object.entries(objectives ?? {}).map(([name, own]) => ({
    name,
    direction: own,
  }));
  return {
    ...(variables
      ? (encoding === 'gray' ? graySpace : nativeSpace)(variables)
      : maximizedBits({ n: n! })),
    direction,
    constraints,
    ...(objectives && withObjectives(declared, problem.reference)),
  };
}

const command = defineFamily({
  schema: about(
    'A program that answers each line of JSON with a number or an object, or is run for each point.',
    z.strictObject({
      kind: z.literal('command'),
      command: about(
        'The program and its arguments. No shell reads them.',
        z.array(z.union([z.string(), z.number()])),
      ),
      ids: optional(
        "Only a JSON line with the request's id is an answer, and other output is a log. Default: false.",
        z.boolean(),
      ),
      each: optional(
        'Runs it once for each point, with {name} replaced by the variable and {dir} by a fresh folder.',
        z.boolean(),
      ),
      result: optional(
        'With each: a regular expression whose first group is the answer. Default: the last line.',
        text,
      ),
      folder,
      files,
      ...keys,
    }),
  ),
  conflict(problem) {
    const { command, each, ids, result } = problem;
    if (!command[0])
      return { path: ['command'], complaint: 'must name a program, as [python3, sim.py] does.' };
    if (each && ids)
      return { path: ['ids'], complaint: 'is for a program that stays alive, and each is true.' };
    if (!each && result !== undefined)
      return {
        path: ['result'],
        complaint: 'needs a program that is run for each point (--each).',
      };
    return conflict(problem) ?? (each ? conflictOfTemplate(problem) : undefined);
  },
  space,
});

const inModule = defineFamily({
  schema: about(
    'A JavaScript file that exports a function of { genome, bits, variables }.',
    z.strictObject({
      kind: z.literal('module'),
      file: about('The file.', text),
      folder,
      files,
      ...keys,
    }),
  ),
  conflict,
  space,
});

const service = defineFamily({
  schema: about(
    'An evaluator that the operator of a cluster has registered.',
    z.strictObject({
      kind: z.literal('service'),
      name: about('The name that it is registered under.', name),
      ...keys,
    }),
  ),
  conflict,
  space,
});

const inProcess = defineFamily({
  schema: about(
    'A function that a program gives to the library.',
    z.strictObject({
      kind: z.literal('function'),
      name: about('The name that it is given under.', name),
      ...keys,
    }),
  ),
  conflict,
  space,
});

export const externalFamilies = [command, inModule, service, inProcess] as const;
