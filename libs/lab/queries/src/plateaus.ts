import { FAILED, type Genomes, type Population } from '@isoline/core';
import type { History, Improvement } from '@isoline/history';
import type { Descent, Epoch, Plateaus } from '@isoline/lab';
import { spaceOf } from '@isoline/landscapes';
import { playThrough, readState } from '@isoline/replay';
import { descentOf } from './descent';
import { agesIn, FormerMembers } from './former-members';

const LISTED = 1000;

type Span = Pick<Epoch, 'fitness' | 'from' | 'length'>;

export async function plateausOf(history: History): Promise<Plateaus> {
  const last = await history.last();
  const { encoding } = spaceOf((await readState(history, last)).setup.problem);
  const { count, spans } = await longestSpans(history, last.standing.evaluations);
  const epochs: Epoch[] = [];
  const ages = await agesIn(history);
  const steps = playThrough(history, last.standing.evaluations, (population) => {
    const former = new FormerMembers(population, ages);
    const centroid = new Centroid(population, encoding(2 * population.size));
    let escape: Descent | null = null;
    let span: Span | undefined = spans[0];
    const advance = (): void => {
      const { evaluations } = population;
      if (span && evaluations === span.from + span.length) {
        epochs.push({
          ...span,
          centroidTravel: centroid.travel(),
          escape: population.bestAt > span.from ? escape : null,
        });
        span = spans[epochs.length];
      }
      if (!span || evaluations < span.from) return;
      // An epoch that began among the founders is measured from the first population.
      if (
        evaluations === span.from ||
        (population.generation === 0 && population.generationAt === evaluations)
      )
        centroid.mark();
      if (span.length === 0) advance();
    };
    return {
      before(child) {
        if (span && population.evaluations + 1 === span.from + span.length) {
          const { parent: _, ...descent } = descentOf(population, child, former);
          escape = descent;
        }
        former.beforeBirth(child);
      },
      after: advance,
    };
  });
  for await (const _ of steps);
  return { count, epochs };
}

/** A history has an event for only some rises of a hypervolume, so those are found again from the births. */
async function* improvementsOf(history: History): AsyncGenerator<Improvement, void> {
  const { front, best } = (await history.last()).standing;
  if (!front) return void (yield* history.improvements());
  const found: Improvement[] = [];
  const steps = playThrough(history, best?.evaluation ?? 0, (population) => ({
    after() {
      const { bestAt, evaluations, bestMerit } = population;
      if (bestAt === evaluations && bestMerit !== FAILED)
        found.push({ evaluation: bestAt, fitness: bestMerit });
    },
  }));
  for await (const _ of steps) yield* found.splice(0);
}

async function longestSpans(
  history: History,
  evaluations: number,
): Promise<{ count: number; spans: Span[] }> {
  const longest = (spans: Span[]): Span[] =>
    spans.sort((one, other) => other.length - one.length).slice(0, LISTED);
  let [count, spans, open] = [0, [] as Span[], undefined as Omit<Span, 'length'> | undefined];
  for await (const { evaluation, fitness } of improvementsOf(history)) {
    if (open) spans.push({ ...open, length: evaluation - open.from });
    if (spans.length > 2 * LISTED) spans = longest(spans);
    open = { fitness, from: evaluation };
    count++;
  }
  if (open) spans.push({ ...open, length: evaluations - open.from });
  return { count, spans: longest(spans).sort((one, other) => one.from - other.from) };
}

/**
 * Measures how far a centroid moves from distances alone, so that it works for any encoding. With
 * S the sum of squared distances within a set, ‖μA − μB‖² = (S(A ∪ B) − 2·S(A) − 2·S(B)) / 2P².
 */
class Centroid {
  private readonly rows: Int32Array;

  constructor(
    private readonly population: Population,
    private readonly both: Genomes,
  ) {
    this.rows = new Int32Array(both.rows).map((_, row) => row);
  }

  mark(): void {
    this.copyTo(0);
  }

  travel(): number | null {
    const { size, isFounded, generationAt, generation, evaluations } = this.population;
    if (!isFounded || (generation === 0 && generationAt === evaluations && size > 1)) return null;
    this.copyTo(size);
    const square =
      (this.spread(0, 2 * size) - 2 * this.spread(0, size) - 2 * this.spread(size, 2 * size)) /
      (2 * size * size);
    return Math.sqrt(Math.max(0, square));
  }

  private copyTo(first: number): void {
    const { genomes, rows } = this.population;
    rows.forEach((row, place) => this.both.fromBytes(first + place, genomes.toBytes(row)));
  }

  private spread(from: number, to: number): number {
    const sums = new Float64Array(to - from);
    this.both.sumDistances(this.rows.subarray(from, to), sums);
    return sums.reduce((sum, own) => sum + own, 0);
  }
}
