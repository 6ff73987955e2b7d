import { type Commit, type Sampled, type Standing, Status } from '@isoline/contracts';
import { sweepOf } from '@isoline/history';
import type { Gauge } from './sdk/gauges';

/** Each is up to five series, so this bounds the label `run`. */
export const MAX_RUNS = 32;
/** A run that is removed, or whose runner dies, makes no last commit, so its series expire. */
export const EXPIRY_MS = 120_000;

interface ActiveRun {
  standing: Standing;
  updatedAt: number;
  sample?: Sampled;
  neutralShare?: number;
}

const MEASURES: [name: string, description: string, (run: ActiveRun) => number | undefined][] = [
  [
    'best_fitness',
    'The best fitness so far.',
    ({ standing }) => (standing.front ? undefined : standing.best?.fitness),
  ],
  [
    'mean_fitness',
    'The mean fitness at the latest sample.',
    ({ standing, sample }) => (standing.front ? undefined : sample?.mean),
  ],
  [
    'hypervolume',
    'Of the front so far, where there are several objectives.',
    ({ standing }) => standing.front?.hypervolume,
  ],
  [
    'diversity',
    'The mean distance between two members at the latest sample.',
    ({ sample }) => sample?.diversity,
  ],
  [
    'neutral_share',
    'Of the latest births, the share that were exactly as fit as their mothers.',
    ({ neutralShare }) => neutralShare,
  ],
  [
    'helix_age',
    'The share of bits in which the two strands agree.',
    ({ standing }) => standing.helixAge,
  ],
];

/** Gauges of the first few runs that are running. A sweep's runs are too many and too brief to be series. */
export class ActiveRuns {
  private readonly runs = new Map<string, ActiveRun>();

  recordCommit(id: string, { standing, events }: Commit): void {
    if (!standing || standing.runs || sweepOf(id)) return;
    if (standing.status !== Status.RUNNING) return void this.runs.delete(id);
    const known = this.runs.get(id);
    if (!known && this.runs.size >= MAX_RUNS) return;
    const run = { ...known, standing, updatedAt: performance.now() };
    if (known && standing.evaluations > known.standing.evaluations) {
      const neutral = standing.neutralBirths - known.standing.neutralBirths;
      // Births count as neutral only when their step closes, which can be in a later commit.
      run.neutralShare = Math.min(1, neutral / (standing.evaluations - known.standing.evaluations));
    }
    for (const { kind } of events) if (kind?.$case === 'sampled') run.sample = kind.value;
    this.runs.set(id, run);
  }

  gauges(): Gauge[] {
    for (const [id, { updatedAt }] of this.runs)
      if (performance.now() - updatedAt > EXPIRY_MS) this.runs.delete(id);
    return MEASURES.map(([name, description, measure]) => ({
      name: `isoline.run.${name}`,
      description,
      points: [...this.runs].flatMap(([id, run]) => {
        const value = measure(run);
        return value === undefined ? [] : [{ value, attributes: { run: id } }];
      }),
    }));
  }
}
