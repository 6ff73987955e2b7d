import { type Evaluator, evaluatorOf, type Landscape, type Strategy } from '@isoline/core';
import type { Engine } from './engine';

/** So many at a time stay in the processor's cache from conception to record. */
const CANDIDATES = 128;

/** The tight synchronous loop, for a landscape and strategies in this process. */
export class LocalDriver {
  private readonly evaluator: Evaluator;

  constructor(
    private readonly engine: Engine,
    landscape: Landscape,
    private readonly strategies: ReadonlyMap<string, Strategy>,
  ) {
    this.evaluator = evaluatorOf(landscape, engine.population);
  }

  /** Goes on for so many births, or until the run stops. */
  advance(births: number): void {
    const { engine, evaluator } = this;
    const { population } = engine;
    const end = population.evaluations + births;
    let strategy: Strategy | undefined;
    while (engine.stopReason === undefined && population.evaluations < end) {
      const awaited = engine.awaitedStrategy();
      if (awaited !== undefined && awaited !== strategy?.name)
        strategy = this.strategies.get(awaited);
      const weights = awaited === undefined ? undefined : strategy!.weigh(population);
      engine.propose(Math.min(CANDIDATES, end - population.evaluations), weights);
      evaluator.evaluate();
      engine.accept();
    }
  }
}
