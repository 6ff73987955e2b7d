import type { Edits } from '@isoline/core';
import * as z from 'zod/mini';
import { defineAlgorithm } from '../algorithm';
import type { Settings } from '../settings';
import { asyncNetcrawler } from './async-netcrawler';
import { singleSolutionConflicts, SingleSolutionSearch } from './single-solution-search';

/** Barnett's (2001) netcrawler: flip one bit, and keep the child if it is no worse. */
export const netcrawler = defineAlgorithm({
  name: 'netcrawler',
  version: 1,
  schema: z.object({}),
  usesStrategy: false,
  hasMemory: false,
  needsBits: true,
  resolve: () => ({}),
  sizeOf: () => 1,
  validate: singleSolutionConflicts,
  create: (population, settings, takeover) => new Netcrawler(population, settings, takeover),
  asyncOptimizer: asyncNetcrawler,
});

class Netcrawler extends SingleSolutionSearch {
  private batch = this.settings.batch;

  override configure(settings: Settings, ofStep: Settings): void {
    super.configure(settings, ofStep);
    this.batch = ofStep.batch;
  }

  protected children(): number {
    return this.batch;
  }

  protected flip(child: number, edits: Edits): void {
    const { evaluations, waiting } = this.population;
    edits.push(this.random.seek(evaluations - waiting + child + 1).below(this.genomes.loci));
  }

  protected acceptanceThreshold(): number {
    return this.population.merit[this.incumbent];
  }

  protected override learn(): void {
    this.batch = this.settings.batch;
  }
}
