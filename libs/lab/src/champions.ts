import type { Witness } from '@isoline/core';
import type { History } from '@isoline/history';
import type { Champion } from './lab';
import { populationOf } from './parts';
import { playbackOf, readLedger } from './replayer';

/** Plays the history as far as its best individual. */
export async function* championsOf(history: History): AsyncGenerator<Champion> {
  const last = await history.last();
  const ledger = await readLedger(history, last);
  const population = populationOf(ledger.setup);
  const found: Champion[] = [];
  const witness: Witness = {
    reach: (_from, to) => to,
    born() {
      const { bestAt, evaluations, sign, bestMerit, genomes, bestRow } = population;
      if (bestAt === evaluations)
        found.push({
          fitness: sign * bestMerit,
          genome: genomes.toText(bestRow),
          evaluation: bestAt,
        });
    },
  };
  const play = await playbackOf(population, witness, history, ledger);
  for await (const { commit, entry } of history.read({ payloads: true })) {
    if (population.evaluations >= (last.standing.best?.evaluation ?? 0)) return;
    play(commit, history.decodePayload(commit.sequence, entry));
    yield* found.splice(0);
  }
}
