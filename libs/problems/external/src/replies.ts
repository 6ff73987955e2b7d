import { LASTING_FAILURES, RunFailure } from '@isoline/core';
import type { LineProcess } from './line-process';
import { answerIn } from './lines';
import { type EvaluationResult, isFailure, MAX_LOG_LENGTH, resultOf, withLog } from './results';

/** How the lines of one process answer its requests, which are numbered. */
export interface Replies {
  readonly process: LineProcess;
  /** Whether it may be sent several requests at once. */
  readonly takesSeveral: boolean;
  /** Whether it has printed what may be this request's answer, in a form that does not count. */
  mayHaveAnswered(id: number): boolean;
  /** Whether it has printed what decides the request. */
  has(id: number): boolean;
  /** Once it `has` that, or has ended. A text is why nothing more from this process can be placed. */
  take(id: number): EvaluationResult | string | Promise<EvaluationResult>;
  /** What it has printed, beside answers, since the last one. */
  takeLog(): Promise<string>;
  /** Throws `RunFailure` if it has answered what nobody asked. */
  refuseExtra(): void;
}

/** A line need not say which request it answers, so every line is counted, up to the program's end. */
export class RepliesInOrder implements Replies {
  readonly takesSeveral = true;

  constructor(readonly process: LineProcess) {}

  mayHaveAnswered(): boolean {
    return false;
  }

  has(): boolean {
    return this.process.lines.length > 0;
  }

  take(id: number): EvaluationResult | string | Promise<EvaluationResult> {
    const line = this.process.lines.shift();
    if (line === undefined) return `it ${this.process.ending} before it answered`;
    const answer = answerIn(line);
    if (answer === undefined)
      return `it printed the stray line ${excerptOf(line)} where a number was due. Print anything else to standard error, or ${USE_IDS}`;
    if (typeof answer === 'object' && (answer.id ?? id) !== id)
      return `it answered request ${JSON.stringify(answer.id).slice(0, 100)} where ${id} was due`;
    const result = resultOf(answer);
    return isFailure(result) ? this.takeLog().then((log) => withLog(result, log)) : result;
  }

  takeLog(): Promise<string> {
    return this.process.takeStderr();
  }

  refuseExtra(): void {
    const extra = this.process.lines.find((line) => answerIn(line) !== undefined);
    if (extra)
      throw new RunFailure(
        `${LASTING_FAILURES.outOfStep}, such as ${extra.slice(0, 100)}. A stray line has put its answers out of step, so this run's fitness values cannot be trusted. Print anything but the answer to standard error, or ${USE_IDS}. Then start a new run.`,
      );
  }
}

/** Only a JSON line with a request's id is an answer. All other output is the log of the evaluation under way. */
export class RepliesById implements Replies {
  private readonly answers = new Map<number, { answer: unknown; log: string }>();
  private log = '';
  /** The id of an answer that ended a line of the log. */
  private misplaced: unknown;
  private hasAnswered = false;

  constructor(
    readonly process: LineProcess,
    private readonly isOpen: (id: number) => boolean,
  ) {}

  /** Standard error is another stream, so only the time at which it comes tells whose log it is. */
  get takesSeveral(): boolean {
    return !this.process.hasUsedStderr;
  }

  mayHaveAnswered(id: number): boolean {
    return this.misplaced === id;
  }

  has(id: number): boolean {
    for (const line of this.process.lines.splice(0)) this.read(line);
    return this.answers.has(id);
  }

  take(id: number): EvaluationResult | string | Promise<EvaluationResult> {
    if (!this.has(id)) {
      const hint = this.log && (!this.hasAnswered || this.mayHaveAnswered(id));
      return `it ${this.process.ending} before it answered${hint ? `. With --ids, an answer is a line of its own such as {"id": ${id}, "fitness": 0.5}` : ''}`;
    }
    const { answer, log } = this.answers.get(id)!;
    this.answers.delete(id);
    this.hasAnswered = true;
    const result = resultOf(answer);
    return isFailure(result) || !this.isOpen(id + 1)
      ? this.withStderr(log).then((whole) => withLog(result, whole))
      : withLog(result, log);
  }

  takeLog(): Promise<string> {
    const { log } = this;
    this.log = '';
    return this.withStderr(log);
  }

  refuseExtra(): void {}

  private read(line: string): void {
    const start = line.indexOf('{');
    const answer = start < 0 ? undefined : answerIn(line.slice(start));
    const id = typeof answer === 'object' ? Number(answer.id) : NaN;
    if (start === 0 && this.isOpen(id) && !this.answers.has(id)) {
      this.answers.set(id, { answer, log: this.log });
      this.log = '';
    } else {
      if (start > 0 && this.isOpen(id)) this.misplaced = id;
      this.log = `${this.log}${line.slice(-MAX_LOG_LENGTH)}\n`.slice(-MAX_LOG_LENGTH);
    }
  }

  private async withStderr(log: string): Promise<string> {
    return log + (await this.process.takeStderr());
  }
}

const USE_IDS = "give --ids (problem.ids: true) and put each request's id in its answer";

/** Control characters are escaped, and so count several times. */
export function excerptOf(line: string): string {
  const quoted = JSON.stringify(line.slice(0, 100));
  return quoted.length > 100 ? `${quoted.slice(0, 100)}…"` : quoted;
}
