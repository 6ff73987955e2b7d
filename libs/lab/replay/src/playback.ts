import { algorithmOf } from '@isoline/algorithms';
import type { Payload } from '@isoline/contracts';
import { type BirthListener, IsolineError, type Population } from '@isoline/core';
import {
  arrivalIn,
  BirthReader,
  type Commit,
  DamageError,
  type History,
  RecordedScores,
} from '@isoline/history';
import { problemViewOf } from '@isoline/landscapes';
import {
  type Checkpoint,
  type Engine,
  ENGINE_VERSION,
  LocalDriver,
  type Timeline,
} from '@isoline/loop';
import { strategies } from '@isoline/selection';
import { hasRules, isRepeatable, possibleSettings } from '@isoline/spec';
import { engineOf, localDriverOf, readData } from './parts';
import type { RunState } from './state';

/** A run's history, and a population to bring its births into. */
export interface ReplayContext {
  readonly history: History;
  readonly state: RunState;
  readonly population: Population;
  readonly timeline: Timeline;
  readonly listener: BirthListener;
  /** What the search remembered when the population was as it is now. */
  readonly checkpoint?: Checkpoint;
}

/** A way to bring births into a population. */
export interface Playback {
  /** Plays a commit's births, or those until `isThere`. */
  play(commit: Commit, payload: Payload, isThere?: () => boolean): void;
  /** The engine that made them again, if one did. It can go on from there. */
  readonly engine?: Engine;
}

/** The cheapest way: folds the births where the history has them, and makes them again where it has not. */
export const playbackOn = async (context: ReplayContext): Promise<Playback> =>
  context.state.setup.history === 'full' ? folding(context) : rerunning(context);

/** Applies the recorded births. It calls no fitness function, strategy or algorithm. */
export function folding(context: ReplayContext): Playback {
  const { history, state, population, timeline } = context;
  const listener = hasRules(state) ? applyingRules(context) : context.listener;
  return {
    play({ sequence, standing }, { births }, isThere) {
      // A phase ends its commit, so none begins among the births.
      timeline.enterPhases();
      if (population.evaluations === standing.evaluations) return;
      if (!births) throw new DamageError(history.id, sequence, 'its births are missing');
      const reader = new BirthReader(births);
      history.decoding(sequence, () => {
        while (population.evaluations < standing.evaluations && !isThere?.())
          reader.play(population, listener);
      });
    },
  };
}

/** Firings follow from the births, so a fold finds them as the engine does. */
const applyingRules = ({ population, timeline, listener }: ReplayContext): BirthListener => ({
  limit: (from, to) => listener.limit(from, to),
  onBirths(from, to) {
    timeline.applyRules(population, to, listener);
    listener.onBirths(from, to);
  },
});

/** Makes the births again from the seed, with the landscape and the strategies. */
export async function rerunning(context: ReplayContext): Promise<Playback> {
  const { history, state } = context;
  const { setup } = state;
  if (!possibleSettings(state).every((settings) => isRepeatable(setup, settings)))
    throw new DamageError(history.id, 0, 'it kept no births, and they do not follow from its seed');
  const data = await readData(history.store, history.id, setup);
  return new Rerun(context, (engine) => localDriverOf(engine, setup, data));
}

/**
 * Gives a search its memory back: folds the births up to where it took over, unless there is a checkpoint,
 * and takes it through the rest with the recorded scores, in their recorded order. So this too calls no fitness function.
 */
export function recalling(context: ReplayContext, takeover: number): Playback {
  const { history, population } = context;
  const fold = folding(context);
  const recorded = new RecordedScores(population);
  const hasTakenOver = (): boolean =>
    population.evaluations >= takeover && population.waiting === 0;
  const createDriver = (engine: Engine): LocalDriver =>
    new LocalDriver(engine, recorded, strategies, problemViewOf(context.state.setup.problem));
  let rerun = context.checkpoint && new Rerun(context, createDriver);
  return {
    get engine() {
      return rerun?.engine;
    },
    play(commit, payload, isThere) {
      recorded.load(payload.births);
      if (!rerun) fold.play(commit, payload, () => hasTakenOver() || isThere?.() === true);
      if (population.evaluations === commit.standing.evaluations || isThere?.()) return;
      rerun ??= new Rerun(context, createDriver);
      history.decoding(commit.sequence, () => rerun!.play(commit, payload, isThere));
    },
  };
}

/** Where this release would not make the births that a run's did: what made them. */
export function otherVersionIn({ engineVersion, phases }: RunState): string | undefined {
  if (engineVersion !== ENGINE_VERSION) return `engine version ${engineVersion}`;
  const other = phases
    .flatMap(({ settings }) => [
      settings,
      ...(settings.rules ?? []).flatMap(({ set: { algorithm }, version }) =>
        typeof algorithm === 'string' ? [{ algorithm, version }] : [],
      ),
    ])
    .find((used) => (used.version ?? 1) !== algorithmOf(used).version);
  return other && `${other.algorithm} version ${other.version ?? 1}`;
}

class Rerun implements Playback {
  readonly engine: Engine;
  private driver: LocalDriver | undefined;

  /** @param createDriver Called at the first birth, since a landscape can take long to build. */
  constructor(
    private readonly context: ReplayContext,
    private readonly createDriver: (engine: Engine) => LocalDriver,
  ) {
    const { history, state, population, listener, timeline, checkpoint } = context;
    const version = otherVersionIn(state);
    if (version)
      throw new IsolineError(
        `That needs the births of run ${history.id} to be made again. They were made by ${version}, which this Isoline does not have.`,
      );
    this.engine = engineOf(state, population, listener, { timeline, checkpoint });
  }

  play(commit: Commit, _payload: Payload, isThere?: () => boolean): void {
    const { history, population } = this.context;
    const { sequence, standing } = commit;
    const arrival = arrivalIn(commit);
    while (population.evaluations < standing.evaluations && !isThere?.()) {
      const before = population.evaluations;
      if (arrival) this.engine.asynchronous?.repeat(arrival);
      this.driver ??= this.createDriver(this.engine);
      this.driver.advance(isThere ? 1 : standing.evaluations - before);
      if (population.evaluations === before)
        throw new DamageError(history.id, sequence, 'it has more births than its search can make');
    }
  }
}
