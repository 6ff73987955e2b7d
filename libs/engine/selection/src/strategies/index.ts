import type { Strategy } from '@isoline/core';
import { ageFitness } from './age-fitness';
import { boltzmann } from './boltzmann';
import { epsilonLexicase } from './epsilon-lexicase';
import { exponential } from './exponential';
import { extrema } from './extrema';
import { fitness } from './fitness';
import { fitnessUniform } from './fitness-uniform';
import { lexicase } from './lexicase';
import { novelty } from './novelty';
import { pareto } from './pareto';
import { rank } from './rank';
import { sharing } from './sharing';
import { truncation } from './truncation';
import { uniform } from './uniform';

export const strategies: ReadonlyMap<string, Strategy> = new Map(
  [
    extrema,
    fitness,
    rank,
    exponential,
    uniform,
    truncation,
    boltzmann,
    sharing,
    novelty,
    fitnessUniform,
    ageFitness,
    lexicase,
    epsilonLexicase,
    pareto,
  ].map((strategy) => [strategy.name, strategy]),
);
