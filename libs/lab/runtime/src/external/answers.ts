import type { Answered } from '@isoline/contracts';
import type { Measurement } from '@isoline/external';
import type { Commit, History } from '@isoline/history';

/** Answers for candidates that are not yet born, so that none is asked for twice. */
export class Answers {
  private readonly known = new Map<number, Measurement & { checksum: number }>();

  /** Those for births that were not committed, unless the evaluator has changed since. A fork asks anew. */
  static async recall(history: History): Promise<Answers> {
    const answers = new Answers();
    const beforeBirthsOf = ({ standing: { evaluations } }: Commit): Promise<Commit> =>
      history.lastBefore((standing) => standing.evaluations >= evaluations);
    // An answer can have gone ahead of the last commit of births, and be for none of them.
    const after = await beforeBirthsOf(await beforeBirthsOf(await history.last()));
    for await (const { commit } of history.read({ after })) {
      for (const { kind } of commit.events) {
        if (kind.$case === 'answered') answers.add(kind.value);
        if (
          kind.$case === 'forked' ||
          (kind.$case === 'consulted' && kind.value.role === 'evaluator')
        )
          answers.known.clear();
      }
    }
    return answers;
  }

  add({ evaluations, checksums, fitness, constraints, objectives }: Answered): void {
    const width = objectives.length / evaluations.length;
    const count = constraints.length / evaluations.length;
    evaluations.forEach((evaluation, index) =>
      this.known.set(evaluation, {
        checksum: checksums[index],
        fitness: fitness[index],
        constraints: constraints.slice(index * count, (index + 1) * count),
        objectives: objectives.slice(index * width, (index + 1) * width),
      }),
    );
  }

  /** A swap can make another genome of the same evaluation. */
  find(evaluation: number, checksum: number): Measurement | undefined {
    const found = this.known.get(evaluation);
    return found?.checksum === checksum ? found : undefined;
  }

  forgetBefore(evaluation: number): void {
    for (const known of this.known.keys()) if (known < evaluation) this.known.delete(known);
  }
}
