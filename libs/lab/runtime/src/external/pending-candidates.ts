import type { Settings } from '@isoline/algorithms';
import type { Answered } from '@isoline/contracts';
import { FAILED, RunFailure } from '@isoline/core';
import {
  type Candidate,
  type EvaluationResult,
  type Failure,
  isFailure,
  type LoggedMeasurement,
  type Measurement,
} from '@isoline/external';
import type { Run } from '../run';
import type { Answers } from './answers';
import { candidatesIn, type NamedCandidate } from './candidates';
import { mismatchOf } from './mismatch';

/** The engine's present candidates while they are evaluated: what is known of each, and which are still to ask for. */
export class PendingCandidates {
  readonly candidates: readonly Candidate[];
  readonly fitness: Float64Array;
  /** As many for each candidate as the problem has. */
  readonly constraints: Float64Array;
  readonly objectives: Float64Array;
  /** By index, the candidates that no worker has. */
  readonly queue: number[] = [];
  /** Set once a candidate has failed more often than the run's policy allows. */
  failure: RunFailure | undefined;
  /** The evaluation that the first candidate would be. */
  private readonly first: number;
  private readonly named: readonly NamedCandidate[];
  private readonly constraintCount: number;
  private readonly objectiveCount: number;
  private readonly checksums: readonly number[];
  private readonly attempts: Uint8Array;
  private readonly policy: NonNullable<Settings['evaluation']>;

  constructor(
    private readonly run: Run,
    known: Answers,
  ) {
    const { offspring, childRows, genomes, evaluations } = run.population;
    const rows = childRows.subarray(offspring.from, offspring.to);
    this.named = candidatesIn(run.setup.problem, genomes, rows);
    this.candidates = this.named.map(({ candidate }) => candidate);
    this.constraintCount = offspring.constraintCount;
    this.constraints = new Float64Array(rows.length * this.constraintCount);
    this.objectiveCount = offspring.objectiveCount;
    this.objectives = new Float64Array(rows.length * this.objectiveCount);
    this.fitness = new Float64Array(rows.length);
    this.first = evaluations + 1;
    this.checksums = Array.from(rows, (row) => genomes.checksum!(row));
    this.attempts = new Uint8Array(rows.length);
    this.policy = run.engine.settings.evaluation!;
    this.checksums.forEach((checksum, index) => {
      const answer = known.find(this.first + index, checksum);
      if (answer) this.set(index, answer);
      else this.queue.push(index);
    });
  }

  /** Takes a worker's results in, and returns the answers that are final. */
  take(
    indices: readonly number[],
    results: readonly EvaluationResult[],
    seconds: number,
  ): Answered {
    const answered: Answered = {
      evaluations: [],
      checksums: [],
      fitness: [],
      constraints: [],
      objectives: [],
      metrics: [],
      logs: [],
      seconds,
    };
    indices.forEach((index, at) => {
      const measured = this.measurementOf(index, results[at]);
      if (!measured) return;
      this.set(index, measured);
      answered.evaluations.push(this.first + index);
      answered.checksums.push(this.checksums[index]);
      answered.fitness.push(measured.fitness);
      if (measured.constraints) answered.constraints.push(...measured.constraints);
      if (measured.objectives) answered.objectives.push(...measured.objectives);
      answered.metrics.push(measured.metrics ? JSON.stringify(measured.metrics) : '');
      answered.logs.push(measured.log ?? '');
    });
    if (!answered.metrics.some(Boolean)) answered.metrics = [];
    if (!answered.logs.some(Boolean)) answered.logs = [];
    return answered;
  }

  private set(index: number, { fitness, constraints, objectives }: Measurement): void {
    if (objectives) this.objectives.set(objectives, index * this.objectiveCount);
    this.fitness[index] = fitness;
    if (constraints) this.constraints.set(constraints, index * this.constraintCount);
  }

  /** Nothing for a result that is not final. */
  private measurementOf(index: number, result: EvaluationResult): LoggedMeasurement | undefined {
    const { constraintCount, objectiveCount } = this;
    if (isFailure(result)) {
      const fitness = this.run.population.sign * FAILED;
      return this.ranksLast(index, result)
        ? { fitness, constraints: zeros(constraintCount), objectives: zeros(objectiveCount) }
        : undefined;
    }
    const measured = typeof result === 'number' ? { fitness: result } : result;
    const mismatch = mismatchOf(measured, constraintCount, objectiveCount);
    if (!mismatch) return measured;
    this.failure ??= new RunFailure(
      [
        `The answer to evaluation ${this.first + index} ${mismatch.complaint}`,
        `The point: ${describe(this.candidates[index])}`,
        mismatch.advice,
      ].join('\n'),
    );
    return undefined;
  }

  /** Records a failure and follows the policy: to try again, to stop the run, or to rank the candidate last. */
  private ranksLast(index: number, failure: Failure): boolean {
    const candidate = this.candidates[index];
    const attempts = ++this.attempts[index];
    this.run.noteFailure(this.named[index].text(), failure);
    if (attempts <= this.policy.retries) this.queue.unshift(index);
    else if (this.policy.onFailure === 'worst') return true;
    else this.failure ??= runFailureOf(candidate, failure, attempts);
    return false;
  }
}

const zeros = (count: number): number[] => new Array<number>(count).fill(0);

function describe({ genome, variables }: Candidate): string {
  const text =
    genome === undefined || Object.keys(variables).length > 0 ? JSON.stringify(variables) : genome;
  return (text.length > 300 ? `${text.slice(0, 300)}…` : text).toWellFormed();
}

function runFailureOf(
  candidate: Candidate,
  { cause, stderr }: Failure,
  attempts: number,
): RunFailure {
  const lines = [
    `An evaluation failed${attempts > 1 ? ` ${attempts} times` : ''}: ${cause}.`,
    `The ${candidate.genome === undefined ? 'point' : 'genome'}: ${describe(candidate)}`,
    ...(stderr ? [`Its standard error ends:\n${stderr.slice(-1000)}`] : []),
    'To rank such genomes last and go on, resume with --set evaluation.onFailure=worst.',
  ];
  return new RunFailure(lines.join('\n').toWellFormed());
}
