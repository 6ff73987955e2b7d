import type { Strategy } from '@isoline/core';
import { extrema } from './extrema';
import { fitness } from './fitness';
import { rank } from './rank';
import { uniform } from './uniform';

export const strategies: ReadonlyMap<string, Strategy> = new Map(
  [extrema, fitness, rank, uniform].map((strategy) => [strategy.name, strategy]),
);
