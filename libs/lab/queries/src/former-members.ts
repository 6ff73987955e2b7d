import { Closes, NOBODY, type Population, type Score } from '@isoline/core';
import { arrivalIn, type History } from '@isoline/history';

/** By evaluation, for each asynchronous birth: how many others came between its proposal and it. */
type Ages = ReadonlyMap<number, number>;

export async function agesIn(history: History): Promise<Ages> {
  const ages = new Map<number, number>();
  for await (const { commit } of history.read()) {
    const age = arrivalIn(commit)?.age;
    if (age) ages.set(commit.standing.evaluations, age);
  }
  return ages;
}

interface FormerMember<Note> {
  readonly place: number;
  /** The birth that took its place, or that closed with the migration that did. */
  readonly until: number;
  readonly genome: Uint8Array;
  readonly score: Score;
  readonly note: Note | undefined;
}

/**
 * An asynchronous birth names its parents by their places, which others may have taken while it was
 * evaluated. This keeps those who have left, for as long as a child of theirs can still arrive.
 */
export class FormerMembers<Note = never> {
  private readonly gone: FormerMember<Note>[] = [];
  private readonly maxAge: number;

  constructor(
    private readonly population: Population,
    private readonly ages: Ages,
  ) {
    this.maxAge = [...ages.values()].reduce((max, age) => Math.max(max, age), 0);
  }

  /** Who had a place when the next child was proposed, unless that member still has it. */
  at(place: number): FormerMember<Note> | undefined {
    const { evaluations } = this.population;
    const age = this.ages.get(evaluations + 1);
    if (!age) return undefined;
    const proposedAt = evaluations - age;
    return this.gone.find((own) => own.place === place && own.until > proposedAt);
  }

  /** To be called before each child is admitted. `noteOf` gives what to keep with the member in a row. */
  beforeBirth(child: number, noteOf?: (row: number) => Note | undefined): void {
    const { population, gone, maxAge } = this;
    const { genomes, rows, offspring, evaluations } = population;
    if (maxAge === 0) return;
    const taken = offspring.places[child] === NOBODY ? [] : [offspring.places[child]];
    if (offspring.closes[child] !== Closes.Nothing)
      offspring.moves.forEachMember((_, place) => taken.push(place));
    while (gone.length > 0 && gone[0].until <= evaluations - maxAge) gone.shift();
    for (const place of taken)
      gone.push({
        place,
        until: evaluations + 1,
        genome: genomes.toBytes(rows[place]),
        score: population.memberScore(place),
        note: noteOf?.(rows[place]),
      });
  }
}
