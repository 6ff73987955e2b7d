import {
  type Answer,
  type Candidate,
  type EvaluationResult,
  type FitnessFunction,
  resultOf,
} from '@isoline/external';
import type { Call } from './connection';

/** For the first one or more of the candidates. An exception is that of the one after the answers. */
interface Reply {
  readonly answers: readonly unknown[];
  readonly exception?: { readonly message: string; readonly traceback: string };
}

/** The client makes the bits from the genome. */
export const sendable = ({ genome, variables }: Partial<Candidate>): object => ({
  genome,
  variables,
});

/** Python programs return objectives as a sequence, and DEAP's do so even for one. */
export const answerOf = (value: unknown): Answer =>
  (Array.isArray(value)
    ? value.length === 1
      ? value[0]
      : { objectives: value }
    : value) as Answer;

/**
 * A function in the client's process.
 * @param isSerial Whether the client makes one call after another, so that quick ones can share a round trip.
 */
export function remoteFunction(call: Call, name: string, isSerial: boolean): FitnessFunction {
  const ask = (candidates: readonly Candidate[]): Promise<Reply> =>
    call.request('evaluate', { name, candidates: candidates.map(sendable) });

  async function one(candidate: Candidate): Promise<Answer> {
    const { answers, exception } = await ask([candidate]);
    if (exception)
      throw Object.assign(new Error(exception.message), { stack: exception.traceback });
    return answerOf(answers[0]);
  }

  async function several(candidates: readonly Candidate[]): Promise<EvaluationResult[]> {
    const { answers, exception } = await ask(candidates);
    const results = answers.map((answer) => resultOf(answerOf(answer)));
    if (!exception) return results;
    return [...results, { cause: `it threw: ${exception.message}`, stderr: exception.traceback }];
  }

  return isSerial ? Object.assign(one, { several }) : one;
}
