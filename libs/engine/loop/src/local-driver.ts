import { type Evaluator, NO_PARAMS, type ProblemView, type Strategy } from '@isoline/core';
import type { Engine } from './engine';

/** So many at a time stay in the processor's cache from their edits to their record. */
const CANDIDATES = 128;

/** The tight synchronous loop, for an evaluator and strategies in this process. */
export class LocalDriver {
  constructor(
    private readonly engine: Engine,
    readonly evaluator: Evaluator,
    private readonly strategies: ReadonlyMap<string, Strategy>,
    private readonly problem: ProblemView = {},
  ) {}

  /** Whether the next proposal needs nothing from elsewhere. */
  get canAdvance(): boolean {
    const awaited = this.engine.awaitedStrategy();
    return awaited === undefined || this.strategies.has(awaited.strategy);
  }

  /** Goes on for so many births, or until the run stops, its rules fire, or it awaits a strategy that is not here. */
  advance(births: number): void {
    const { engine, evaluator, problem } = this;
    const { population, timeline } = engine;
    const { latest } = timeline;
    const end = population.evaluations + births;
    let strategy: Strategy | undefined;
    while (engine.stopReason === undefined && population.evaluations < end) {
      const awaited = engine.awaitedStrategy();
      if (awaited !== undefined && awaited.strategy !== strategy?.name) {
        strategy = this.strategies.get(awaited.strategy);
        if (!strategy) return;
      }
      const weights =
        awaited &&
        strategy!.weigh(awaited.members ?? population, awaited.params ?? NO_PARAMS, problem);
      if (!engine.propose(Math.min(CANDIDATES, end - population.evaluations), weights)) continue;
      evaluator.evaluate();
      engine.accept();
      if (timeline.latest !== latest) return;
    }
  }
}
