import {
  about,
  CROSSOVERS,
  MAX_ISLANDS,
  MAX_MEMBERS,
  optional,
  SAMPLERS,
  share,
  whole,
} from '@isoline/core';
import { strategies } from '@isoline/selection';
import * as z from 'zod/mini';
import { REPLACEMENTS, SCHEMES, TOPOLOGIES } from '../settings';

const tournamentStrategies = [...strategies.values()]
  .filter(({ defaults }) => defaults.sampler === 'tournament')
  .map(({ name }) => name);

const param = z.union([
  z.number(),
  z.string(),
  z.boolean(),
  z.null(),
  z.array(z.unknown()),
  z.record(z.string(), z.unknown()),
]);

const selection = z.strictObject({
  strategy: optional(
    `Gives each eligible member a weight: ${[...strategies.keys()].join(', ')}, a JavaScript or Python file, or on a cluster a registered service. Default: fitness.`,
    z.string().check(z.minLength(1), z.maxLength(1000)),
  ),
  params: optional(
    "The strategy's own settings, by name. A swap to another strategy leaves them behind.",
    z.record(z.string(), param),
  ),
  threshold: optional(
    'A member is eligible within (1 − threshold)·|best| of the best member. Default: 1 for extrema, else none.',
    z.union([share(), z.literal('none')]),
  ),
  sampler: optional(
    `Draws parents by weight. Default: tournament for ${tournamentStrategies.join(', ')}, else roulette.`,
    z.enum(SAMPLERS),
  ),
  tournamentSize: optional(
    'How many distinct members meet in a tournament. Default: 2.',
    whole(1, MAX_MEMBERS),
  ),
});

const islands = z.strictObject({
  count: about(
    'The population is divided among so many islands. It cannot change once the run has started.',
    whole(1, MAX_ISLANDS),
  ),
  topology: optional(
    'In a ring each island sends migrants to the next; in full, to all the others. Default: ring.',
    z.enum(TOPOLOGIES),
  ),
  every: optional('Generations from one migration to the next. Default: 10.', whole(1)),
  migrants: optional(
    "So many of an island's best are copied to each neighbour, in place of its worst. Default: 1.",
    whole(0, MAX_MEMBERS),
  ),
  selection: optional(
    "The islands take these in turn. What one leaves out is the run's.",
    z.array(selection).check(z.minLength(1), z.maxLength(MAX_ISLANDS)),
  ),
});

const crossover = z.strictObject({
  kind: optional('Default: one-point for bits, and sbx for other variables.', z.enum(CROSSOVERS)),
  rate: optional('The chance that a child has two parents. Default: 1.', share()),
});

const mutation = z.strictObject({
  perBit: optional('The chance that each bit of a child flips. Default: 1/n.', share()),
  perVariable: optional(
    'The chance that each native variable of a child mutates. Default: one over their number.',
    share(),
  ),
});

const operators = z.strictObject({
  onePoint: optional('The chance of a one-point crossover. Default: 0.1.', share()),
  twoPoint: optional('The chance of a two-point crossover. Default: 0.1.', share()),
  transfer: optional('The chance of a transfer. Default: 0.02.', share()),
  rearrangement: optional(
    'For each base: of a translocation, of a large deletion, and of a duplication. Default: 0.0001.',
    z.number().check(z.gte(0), z.lte(0.01)),
  ),
  point: optional(
    'For each base: of a switch, of an insertion, and of a deletion. Default: 0.001.',
    z.number().check(z.gte(0), z.lte(0.1)),
  ),
});

export const gaSchema = z.object({
  scheme: optional('How children enter the population. Default: steady-state.', z.enum(SCHEMES)),
  replacement: optional(
    'Whom a steady-state child replaces. Default: tournament.',
    z.enum(REPLACEMENTS),
  ),
  elites: optional(
    'How many of the best survive each generational step. Default: 0.',
    whole(0, MAX_MEMBERS),
  ),
  selection: optional('Threshold, then strategy, then sampler.', selection),
  islands: optional('Parts of the population that breed apart, and exchange migrants.', islands),
  crossover: optional('How two parents make a child.', crossover),
  mutation: optional('What changes a child after crossover.', mutation),
  operators: optional(
    "What varies RBF-Gene's genomes, in place of crossover and mutation.",
    operators,
  ),
});
