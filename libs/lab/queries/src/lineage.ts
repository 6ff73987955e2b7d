import { islandAt, NOBODY } from '@isoline/core';
import type { History } from '@isoline/history';
import type { Descent, Lineage, Migration } from '@isoline/lab';
import { playThrough } from '@isoline/replay';
import { descentOf } from './descent';
import { agesIn, FormerMembers } from './former-members';

/** Every step is listed up to this depth. Beyond it, so many of the steps to new heights, and so many evenly in time. */
const LISTED = 2000;

/** An individual, and the listed ones among its ancestors. Lines that die out are collected as garbage. */
interface Link {
  readonly descent: Descent & { readonly parent: number };
  readonly listedBefore: Link | undefined;
  readonly isListed: boolean;
  readonly neutral: number;
  readonly better: number;
  readonly worse: number;
  readonly topMerit: number;
  readonly heights: number;
  /** Of the individual and its ancestors. */
  readonly migrations: Migrations | undefined;
}

interface Migrations {
  readonly count: number;
  /** The latest that is listed, with a link to those before. */
  readonly listed: LinkedMigration;
}

interface LinkedMigration extends Migration {
  readonly before: LinkedMigration | undefined;
}

const depthOf = ({ neutral, better, worse }: Link): number => neutral + better + worse;

/** The best individual's ancestry, through the nearer parent of each birth. */
export async function lineageOf(history: History): Promise<Lineage> {
  const bestAt = (await history.last()).standing.best?.evaluation ?? 0;
  const spanOf = ({ evaluation }: { evaluation: number }): number =>
    Math.floor((LISTED * evaluation) / bestAt);
  let best: Link | undefined;
  const ages = await agesIn(history);
  const steps = playThrough(history, bestAt, (population) => {
    const former = new FormerMembers<Link>(population, ages);
    const { rows, childRows, offspring, sign } = population;
    const byRow = new Array<Link | undefined>(population.genomes.rows).fill(undefined);
    population.copyListeners.push((member, place) => {
      const link = byRow[rows[member]]!;
      const { count = 0, listed: before } = link.migrations ?? {};
      const migration = {
        depth: depthOf(link),
        evaluation: population.evaluations,
        generation: population.generation,
        from: islandAt(population, member).island!,
        to: islandAt(population, place).island!,
        before,
      };
      const isListed = count < LISTED || spanOf(migration) > spanOf(before!);
      const migrations = { count: count + 1, listed: isListed ? migration : before! };
      byRow[rows[place]] = migration.from === migration.to ? link : { ...link, migrations };
    });
    return {
      before(child) {
        const descent = descentOf(population, child, former);
        const parent =
          descent.parent === NOBODY
            ? undefined
            : (former.at(descent.parent)?.note ?? byRow[rows[descent.parent]]);
        former.beforeBirth(child, (row) => byRow[row]);
        const {
          neutral = 0,
          better = 0,
          worse = 0,
          topMerit = -Infinity,
          heights = 0,
        } = parent ?? {};
        const merit = sign * offspring.fitness[child];
        const isEarly = neutral + better + worse < LISTED;
        const isHeight = !isEarly && merit > topMerit && heights < LISTED;
        const link = (byRow[childRows[child]] = {
          descent,
          listedBefore: parent?.isListed ? parent : parent?.listedBefore,
          isListed: isEarly || isHeight || spanOf(descent) > spanOf(parent!.descent),
          neutral: neutral + +(descent.change === 'neutral'),
          better: better + +(descent.change === 'better'),
          worse: worse + +(descent.change === 'worse'),
          topMerit: Math.max(topMerit, merit),
          heights: heights + +isHeight,
          migrations: parent?.migrations,
        });
        if (descent.evaluation === bestAt) best = link;
      },
    };
  });
  for await (const _ of steps);

  const listed = [];
  for (let link = best; link; link = link.listedBefore) {
    const { parent: _, ...descent } = link.descent;
    listed.push({ depth: depthOf(link), ...descent });
  }
  const { neutral = 0, better = 0, worse = 0 } = best ?? {};
  const lineage = { counts: { neutral, better, worse }, steps: listed.reverse() };
  return best?.descent.island === undefined ? lineage : withMigrations(lineage, best.migrations);
}

function withMigrations({ counts, steps }: Lineage, all: Migrations | undefined): Lineage {
  const migrations: Migration[] = [];
  for (let link = all?.listed; link; link = link.before) {
    const { before: _, ...migration } = link;
    migrations.push(migration);
  }
  return {
    counts: { ...counts, migrations: all?.count ?? 0 },
    steps,
    migrations: migrations.reverse(),
  };
}
