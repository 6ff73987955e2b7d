import { type Genomes, LASTING_FAILURES, RunFailure } from '@isoline/core';
import { BitGenomes, textOfPoint } from '@isoline/encodings';
import { isFailure, type Measurement, type Pool } from '@isoline/external';
import { bestIn } from '@isoline/history';
import { spaceOf } from '@isoline/landscapes';
import type { Run } from '../run';
import { candidatesIn } from './candidates';

/** How often the best is evaluated again: on a resume, on the way, at the end, and at the end where fitness is known to be noisy. */
const REPEATS = { resumed: 1, early: 2, last: 3, noisy: 8 };
/** Sums that threads add up in another order differ by about this share. */
const TOLERANCE = 1e-9;

/**
 * Evaluates the best again now and then, so that no lucky draw passes for it, and no budget is spent
 * on an evaluator that has changed. These calls are no evaluations of the run.
 */
export class NoiseCheck {
  private nextAt: number;
  /** Someone has resumed or forked the run, and its evaluator has not been checked since. */
  private isResumed: boolean;

  constructor(
    private readonly run: Run,
    private readonly pool: Pool,
  ) {
    const { evaluations, bestAt } = run.population;
    const { commands, forkedAt } = run.state;
    this.nextAt = Math.max(1, 16 * evaluations);
    this.isResumed = bestAt > 0 && [commands.at(-1)?.at, forkedAt].includes(evaluations);
  }

  /**
   * On a resume, after the first step, and then whenever the evaluations have grown sixteenfold,
   * unless the user has said whether there is noise.
   */
  async checkIfDue(): Promise<void> {
    const { population, engine } = this.run;
    const { evaluations, bestAt } = population;
    if (engine.settings.noisy !== undefined || bestAt === 0) return;
    if (this.isResumed) return this.check(REPEATS.resumed);
    if (evaluations < this.nextAt) return;
    this.nextAt = Math.max(256, 16 * evaluations);
    await this.check(REPEATS.early);
  }

  async checkAtEnd(): Promise<void> {
    const { noisy } = this.run.engine.settings;
    // A front has no one point whose mean would stand for it.
    if (noisy && this.run.population.front) return;
    if (noisy !== false) await this.check(noisy ? REPEATS.noisy : REPEATS.last);
  }

  /** In row 0: the point that the search takes for the best, which no lucky draw has made so. */
  private recommended(): Genomes | undefined {
    const point = this.run.engine.recommend();
    if (!point) return undefined;
    const genomes = spaceOf(this.run.setup.problem).encoding(1);
    genomes.fromText(0, genomes instanceof BitGenomes ? point.join('') : textOfPoint(point));
    return genomes;
  }

  private async check(times: number): Promise<void> {
    const { run } = this;
    const { genomes, bestRow, offspring } = run.population;
    const { noisy = false, evaluation: policy } = run.engine.settings;
    const known = bestIn(run.population);
    // Under constraints only an evaluated point is known to be feasible.
    const recommended = noisy && offspring.constraintCount === 0 ? this.recommended() : undefined;
    const [best] = candidatesIn(
      run.setup.problem,
      recommended ?? genomes,
      Int32Array.of(recommended ? 0 : bestRow),
    );
    const again: Measurement[] = [];
    await this.pool.work({
      candidates: [best.candidate],
      queue: new Array<number>(times).fill(0),
      timeoutSeconds: policy!.timeout,
      onResults(_, results) {
        for (const result of results) {
          if (isFailure(result)) run.noteFailure(best.text(), result);
          else again.push(typeof result === 'number' ? { fitness: result } : result);
        }
      },
    });
    const [fitness, ...fresh] = [known, ...again].map((own) => valuesOf(own)[0]);
    if (again.length > 0)
      run.noteRecheck({ fitness, again: fresh }, noisy, recommended?.toBytes(0));
    const unlike = again.map((own) => differenceOf(known, own)).find(Boolean);

    if (noisy || unlike === undefined) return void (this.isResumed = false);
    // Further values tell a change from noise.
    if (times === REPEATS.resumed) return this.check(REPEATS.last);
    if (this.isResumed && again.every((own) => !differenceOf(again[0], own)))
      throw new RunFailure(
        `The evaluator has changed: the run's best point gave ${unlike}, so the values that the run has recorded no longer hold, and no new point was evaluated. Restore the evaluator and what it reads, or start a new run; optimize --start-from begins with the best points of this one. If the difference does not matter, resume with --set noisy=false.`,
      );
    throw new RunFailure(
      `${LASTING_FAILURES.noise}: the same genome gave ${unlike}, so the best so far may be a lucky draw. Start again with noisy: true (for optimize, --noisy), or give the evaluator a fixed seed. If the difference does not matter, resume with --set noisy=false.`,
    );
  }
}

const isClose = (value: number, known: number): boolean =>
  !(Math.abs(value - known) > TOLERANCE * Math.abs(known));

const valuesOf = ({ fitness, objectives = [], constraints = [] }: Measurement): number[] => [
  ...(objectives.length > 0 ? objectives : [fitness]),
  ...constraints,
];

/** The first value of a fresh answer that is not as it was. */
function differenceOf(known: Measurement, fresh: Measurement): string | undefined {
  const [before, now] = [valuesOf(known), valuesOf(fresh)];
  const index = before.findIndex((value, at) => !isClose(now[at], value));
  if (index < 0) return undefined;
  const count = known.objectives?.length ?? 0;
  const constraint = index - Math.max(1, count);
  const name = constraint >= 0 ? `constraints[${constraint}]` : count > 0 && `objectives[${index}]`;
  return `${before[index]} and then ${now[index]}${name ? ` for ${name}` : ''}`;
}
