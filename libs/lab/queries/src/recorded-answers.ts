import type { Answered, EvaluationFailed } from '@isoline/contracts';
import type { Encoding, Genomes } from '@isoline/core';
import type { Event } from '@isoline/history';

/** What an evaluator said of a candidate, beyond what its birth records. */
export interface RecordedAnswer {
  readonly checksum: number;
  /** A JSON object, or nothing. */
  readonly metrics?: string;
  readonly log?: string;
  readonly seconds?: number;
  /** Of the last attempt that failed, if one did. */
  readonly cause?: string;
}

/** Holds each answer from its event until its birth. */
export class RecordedAnswers {
  private readonly answers = new Map<number, RecordedAnswer>();
  /** By checksum, since a failure names its genome and not its evaluation. */
  private readonly failures = new Map<number, EvaluationFailed>();
  private readonly scratch: Genomes;

  constructor(encoding: Encoding) {
    this.scratch = encoding(1);
  }

  hear({ kind }: Event): void {
    if (kind.$case === 'answered') this.add(kind.value);
    if (kind.$case !== 'failed') return;
    this.scratch.fromText(0, kind.value.genome);
    this.failures.set(this.scratch.checksum!(0), kind.value);
  }

  /** A swap or a fork can make another genome of the same evaluation, so the checksum must agree. */
  take(evaluation: number, genomes: Genomes, row: number): RecordedAnswer | undefined {
    const answer = this.answers.get(evaluation);
    this.answers.delete(evaluation);
    return answer && answer.checksum === genomes.checksum!(row) ? answer : undefined;
  }

  private add({ evaluations, checksums, metrics, logs, seconds }: Answered): void {
    checksums.forEach((checksum, index) => {
      const { cause, stderr } = this.failures.get(checksum) ?? {};
      const log = logs[index] || stderr;
      this.answers.set(evaluations[index], {
        checksum,
        metrics: metrics[index],
        log,
        seconds,
        cause,
      });
    });
    for (const checksum of checksums) this.failures.delete(checksum);
  }
}
