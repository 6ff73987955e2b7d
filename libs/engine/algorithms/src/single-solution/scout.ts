import { type Edits, optional, whole } from '@isoline/core';
import { lowestOne } from '@isoline/encodings';
import * as z from 'zod/mini';
import { defineAlgorithm } from '../algorithm';
import { asyncScout } from './async-scout';
import type { ScoutSettings, Step, Steps } from './scout-evaluator';
import { scoutFrom } from './scouting';
import { singleSolutionConflicts, SingleSolutionSearch } from './single-solution-search';

/** Of batch × loci. A step cannot be interrupted, and so many take about a second to plan. */
const MAX_LOCI_A_STEP = 50_000_000;

/** Climbs by single flips, drifts over the loci found neutral, and perturbs the best when both stall. */
export const scout = defineAlgorithm({
  name: 'scout',
  version: 1,
  schema: z.object({
    cache: optional(
      'How many of the latest genomes scout remembers. Default: 1000000.',
      whole(1, 10_000_000),
    ),
    patches: optional(
      'Whether scout searches one variable or stretch of loci anew before it perturbs the best. Default: false.',
      z.boolean(),
    ),
  }),
  usesStrategy: false,
  hasMemory: true,
  needsBits: true,
  resolve: ({ cache = 1_000_000, patches = false }, { fields }): ScoutSettings => ({
    cache,
    patches,
    ...(fields && { fields }),
  }),
  sizeOf: () => 1,
  *validate(space, settings, size) {
    yield* singleSolutionConflicts(space, settings, size);
    if (settings.batch * space.loci > MAX_LOCI_A_STEP)
      yield {
        path: ['batch'],
        complaint: `must be at most ${Math.floor(MAX_LOCI_A_STEP / space.loci)} for scout on ${space.loci} bits, and is ${settings.batch}.`,
      };
    if (settings.noisy)
      yield {
        path: ['noisy'],
        complaint:
          'is true, and scout evaluates no genome twice, so it would trust a lucky draw. Start a run with algorithm: ga.',
      };
  },
  create: (population, settings, takeover) => new Scout(population, settings, takeover),
  asyncOptimizer: asyncScout,
});

/** Each step is planned as the one before is accepted, so a change of settings reaches the step after next. */
class Scout extends SingleSolutionSearch<ScoutSettings> {
  isExhausted = false;
  private steps: Steps<void> | undefined;
  private step: Step | undefined;

  protected children(): number {
    if (!this.steps) this.begin();
    return this.step!.genomes.length;
  }

  protected flip(child: number, edits: Edits): void {
    const { words, width } = this.genomes;
    const start = this.population.rows[this.incumbent] * width;
    const genome = this.step!.genomes[child];
    for (let word = 0; word < genome.length; word++) {
      for (let rest = genome[word] ^ words[start + word]; rest; rest &= rest - 1)
        edits.push((word << 5) | lowestOne(rest));
    }
  }

  protected acceptanceThreshold(): number {
    return this.step!.acceptanceThreshold;
  }

  protected override learn(): void {
    const { offspring, sign, evaluations } = this.population;
    this.planStep(
      evaluations + offspring.to - offspring.from,
      this.step!.genomes.map((_, child) => sign * offspring.fitness[child]),
    );
  }

  private begin(): void {
    const { rows, merit, evaluations } = this.population;
    const { words, width, loci } = this.genomes;
    const start = rows[this.incumbent] * width;
    const genome = words.slice(start, start + ((loci + 31) >> 5));
    this.steps = scoutFrom({ genome, merit: merit[this.incumbent] }, loci, this);
    this.planStep(evaluations, []);
  }

  private planStep(evaluations: number, merits: number[]): void {
    this.random.seek(evaluations + 1);
    const next = this.steps!.next(merits);
    if (next.done) this.isExhausted = true;
    else this.step = next.value;
  }
}
