import { inspect } from 'node:util';
import { finite } from '@isoline/core';

/** Of what an evaluation printed, so many characters are kept, from the end. */
export const MAX_LOG_LENGTH = 2000;

/** @public */
export type Metrics = Readonly<Record<string, number | string | boolean | null>>;

/** An answer with more than a fitness. */
export interface Measurement {
  /** 0 beside objectives. */
  readonly fitness: number;
  readonly objectives?: readonly number[];
  /** Each is met at or below 0. */
  readonly constraints?: readonly number[];
  /** Recorded with the evaluation. They steer no search. */
  readonly metrics?: Metrics;
}

export interface Failure {
  readonly cause: string;
  /** The end of what it printed, beside answers. */
  readonly stderr: string;
}

/** With the end of what a program printed as it measured. */
export type LoggedMeasurement = Measurement & { readonly log?: string };

export type EvaluationResult = number | LoggedMeasurement | Failure;

/** Of an evaluation's metrics, as JSON. */
const MAX_METRICS_LENGTH = 16_384;
const KEYS = ['id', 'fitness', 'objectives', 'constraints', 'metrics', 'error'];

export const isFailure = (result: EvaluationResult): result is Failure =>
  typeof result !== 'number' && 'cause' in result;

export const fitnessOf = (result: number | Measurement): number =>
  typeof result === 'number' ? result : result.fitness;

export function withLog(result: Failure, output: string): Failure;
export function withLog(result: EvaluationResult, output: string): EvaluationResult;
export function withLog(result: EvaluationResult, output: string): EvaluationResult {
  const log = output.trimEnd().slice(-MAX_LOG_LENGTH).toWellFormed();
  if (log === '') return result;
  if (isFailure(result)) return { ...result, stderr: log };
  return { ...(typeof result === 'number' ? { fitness: result } : result), log };
}

export const timedOut = (seconds: number): string => `it timed out after ${seconds} s`;

/** What an evaluator's answer comes to, whatever it is. */
export function resultOf(answer: unknown): EvaluationResult {
  if (typeof answer === 'number')
    return Number.isFinite(answer) ? recordable(answer) : failure(`it answered ${answer}`);
  if (Array.isArray(answer))
    return failure(
      `it returned ${quoted(answer)}, which is not a number. Several objectives are answered as {"objectives": [1.5, 20]}`,
    );
  if (!isAnswer(answer)) return failure(`it returned ${quoted(answer)}, which is not a number`);
  // Many languages write null, or an empty text, for what they leave out.
  const { error } = answer;
  const objectives = listOf(answer.objectives ?? undefined);
  const fitness = objectives === undefined ? answer.fitness : 0;
  const [constraints, metrics] = [answer.constraints ?? [], answer.metrics ?? {}];
  if (error) return failure(typeof error === 'string' ? error.slice(0, 300) : quoted(error));
  const stray = Object.keys(answer).find((key) => !KEYS.includes(key));
  if (stray !== undefined)
    return failure(
      `its answer has the key ${quoted(stray)}. An answer has fitness or objectives, constraints and metrics`,
    );
  if (objectives !== undefined) {
    // A result that has crossed a process, or a language's unset field, has a fitness of 0.
    if (answer.fitness) return failure('its answer has both a fitness and objectives');
    if (!Array.isArray(objectives) || objectives.length === 0)
      return failure(`its objectives must be a list of numbers, and are ${quoted(objectives)}`);
    const wrong = objectives.findIndex((value) => !Number.isFinite(value));
    if (wrong >= 0)
      return failure(`it answered ${asNumber(objectives[wrong])} for objectives[${wrong}]`);
  }
  if (!Number.isFinite(fitness)) return failure(`it answered the fitness ${asNumber(fitness)}`);

  const list = listOf(constraints);
  if (!Array.isArray(list))
    return failure(`its constraints must be a list, and are ${quoted(list)}`);
  const wrong = list.findIndex((value) => typeof value !== 'number' || Number.isNaN(value));
  if (wrong >= 0)
    return failure(`its constraints[${wrong}] is ${asNumber(list[wrong])}, which is not a number`);
  const complaint = complaintAbout(metrics);
  if (complaint) return failure(complaint);
  return {
    fitness: recordable(fitness as number),
    ...(objectives && { objectives: (objectives as number[]).map(recordable) }),
    constraints: (list as number[]).map(recordable),
    ...(Object.keys(metrics).length > 0 && { metrics: { ...(metrics as Metrics) } }),
  };
}

/** Whether an object is meant as an answer, and not as something else that a program printed. */
export const isAnswer = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' &&
  value !== null &&
  ('fitness' in value || 'objectives' in value || 'error' in value);

const listOf = (value: unknown): unknown =>
  ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;

function complaintAbout(metrics: unknown): string | undefined {
  if (typeof metrics !== 'object' || metrics === null || Array.isArray(metrics))
    return `its metrics must be an object, and are ${quoted(metrics)}`;
  const isPlain = (value: unknown): boolean =>
    value === null || ['number', 'string', 'boolean'].includes(typeof value);
  const [name] = Object.entries(metrics).find(([, value]) => !isPlain(value)) ?? [];
  if (name !== undefined)
    return `its metric ${quoted(name)} must be a number, a text, true, false or null`;
  return JSON.stringify(metrics).length > MAX_METRICS_LENGTH
    ? `its metrics take more than ${MAX_METRICS_LENGTH} characters, which is the limit`
    : undefined;
}

/** Never −0, which would equal 0 and yet change the digest. The largest double, a common penalty, counts as the one below it. */
const recordable = (value: number): number => finite(value) + 0;

export const failure = (cause: string): Failure => ({ cause: cause.toWellFormed(), stderr: '' });

/** A line's NaN is read as null. */
const asNumber = (value: unknown): string => (value === null ? 'NaN or null' : quoted(value));

const quoted = (value: unknown): string => inspect(value, { breakLength: Infinity }).slice(0, 100);
