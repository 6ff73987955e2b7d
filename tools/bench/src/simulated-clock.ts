import type { Ticket } from '@isoline/algorithms';
import { NO_PARAMS, type Population } from '@isoline/core';
import { createLandscape, instanceOf, spaceOf } from '@isoline/landscapes';
import { Engine } from '@isoline/loop';
import { populationOf } from '@isoline/replay';
import { strategies } from '@isoline/selection';
import { planOf, widenForWorkers } from '@isoline/spec';

/** A built-in problem, which is searched as if it were a user's own. */
export interface Task {
  readonly problem: { readonly kind: string; readonly n: number } & Record<string, unknown>;
  readonly target: number;
  readonly evaluations: number;
  readonly spec: { readonly algorithm: string } & Record<string, unknown>;
}

interface Timing {
  /** In medians of one evaluation's time. Infinity if the target was missed. */
  readonly time: number;
  readonly evaluations: number;
}

/** Log-normal with σ = 1, from a linear congruential generator. */
function durations(seed: number): () => number {
  let state = seed;
  const fraction = (): number =>
    ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) + 0.5) / 2 ** 32;
  return () => Math.exp(Math.sqrt(-2 * Math.log(fraction())) * Math.cos(2 * Math.PI * fraction()));
}

/** The time to the target with so many workers, on a clock that only evaluations move. */
export function simulate(task: Task, workers: number, isAsync: boolean, seed: number): Timing {
  const instance = instanceOf(task.problem as never, seed, new Uint8Array());
  const landscape = createLandscape(instance, new Uint8Array());
  const { direction, variables } = spaceOf(instance);
  const space = variables ? { variables: variables.declared } : { n: task.problem.n };
  const spec = {
    ...task.spec,
    problem: { kind: 'function', name: 'fitness', direction, ...space },
    evaluation: { async: isAsync },
    stop: { target: task.target, evaluations: task.evaluations },
    seed,
  };
  const plan = planOf(widenForWorkers(spec, workers).spec);
  const population = populationOf(plan.setup);
  const engine = new Engine(population, plan, { limit: (_, to) => to, onBirths() {} });
  const weigh = (): Float64Array | undefined => {
    const choice = engine.awaitedStrategy();
    return choice && strategies.get(choice.strategy)!.weigh(population, NO_PARAMS, {});
  };
  const evaluate = ({ offspring, genomes, childRows }: Population): void => {
    for (let child = offspring.from; child < offspring.to; child++)
      offspring.fitness[child] = landscape.evaluate(genomes, childRows[child]);
    engine.accept();
  };

  const duration = durations(seed);
  const pending: { ticket: Ticket; endsAt: number }[] = [];
  let time = 0;
  while (engine.stopReason === undefined) {
    const search = engine.asynchronous;
    if (search) {
      while (pending.length < workers && search.canIssue)
        pending.push({ ticket: search.issue(weigh()), endsAt: time + duration() });
      const { ticket, endsAt } = pending.sort((one, other) => other.endsAt - one.endsAt).pop()!;
      time = endsAt;
      search.arrive(ticket);
      engine.propose(1);
    } else {
      engine.propose(Infinity, weigh());
      const freeAt = new Array<number>(workers).fill(time);
      for (let child = population.offspring.from; child < population.offspring.to; child++)
        freeAt[freeAt.indexOf(Math.min(...freeAt))] += duration();
      time = Math.max(...freeAt);
    }
    evaluate(population);
  }
  return {
    time: engine.stopReason === 'target' ? time : Infinity,
    evaluations: population.evaluations,
  };
}
