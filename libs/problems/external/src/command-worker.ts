import { RunFailure } from '@isoline/core';
import { LineProcess } from './line-process';
import { requestLine } from './lines';
import { type Replies, RepliesById, RepliesInOrder } from './replies';
import { type EvaluationResult, type Failure, timedOut, withLog } from './results';
import type { Candidate, Worker } from './worker';

/** An answer that follows the end of input this closely was lying in a buffer. */
const FLUSHED_MS = 500;
/** After so long a silence that may be a mistake, its input is ended to see what comes out. */
const SILENCE_MS = 2000;
const MAX_LOG_LINE_LENGTH = 1 << 24;

/** A program that stays alive, and answers each line of JSON with a line that holds a number or an object. */
export class CommandWorker implements Worker {
  private replies: Replies | undefined;
  private isBusy = false;
  private isClosed = false;
  private longestMs = 0;
  /** The id of the latest request that was sent, and of the one whose answer is due. */
  private sent = 0;
  private due = 0;
  /** Until it has once answered with its input open: how long to wait before closing that. */
  private flushProbe: { waitMs: number; bufferedAnswers: number } | undefined = {
    waitMs: SILENCE_MS,
    bufferedAnswers: 0,
  };

  /** @param hasIds Whether each answer carries its request's id. */
  constructor(
    private readonly words: readonly string[],
    private readonly folder: string,
    private readonly hasIds = false,
  ) {}

  async ask(
    candidates: readonly Candidate[],
    timeoutSeconds = Infinity,
  ): Promise<EvaluationResult[]> {
    if (this.replies?.process.ending) await this.shutDown();
    if (this.isClosed) return [{ cause: 'it was stopped', stderr: '' }];
    const replies = (this.replies ??= this.start());
    replies.refuseExtra();
    const asked = this.flushProbe || !replies.takesSeveral ? candidates.slice(0, 1) : candidates;
    this.due = this.sent;
    replies.process.send(asked.map((candidate) => requestLine(++this.sent, candidate)).join(''));
    this.isBusy = true;
    const results: EvaluationResult[] = [];
    while (results.length < asked.length && this.replies === replies) {
      const start = performance.now();
      this.due++;
      results.push(
        await (this.flushProbe
          ? this.firstAnswer(replies, timeoutSeconds)
          : this.answer(replies, timeoutSeconds, start)),
      );
      this.longestMs = Math.max(this.longestMs, performance.now() - start);
    }
    this.isBusy = false;
    this.replies?.refuseExtra();
    return results;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await (this.isBusy ? this.replies?.process.kill() : this.shutDown());
  }

  private start(): Replies {
    const { words, folder } = this;
    return this.hasIds
      ? new RepliesById(
          new LineProcess(words, folder, MAX_LOG_LINE_LENGTH),
          (id) => id >= this.due && id <= this.sent,
        )
      : new RepliesInOrder(new LineProcess(words, folder));
  }

  private async answer(
    replies: Replies,
    timeoutSeconds: number,
    start: number,
  ): Promise<EvaluationResult> {
    const { due } = this;
    const { process } = replies;
    const hasAnswered = (): boolean => replies.has(due);
    if (!hasAnswered()) {
      const leftMs = (): number => Math.max(0, start + 1000 * timeoutSeconds - performance.now());
      await process.waitForOutput(leftMs(), () => hasAnswered() || replies.mayHaveAnswered(due));
      // Otherwise it would wait for the next request, and this worker for its answer.
      const isInDoubt =
        replies.mayHaveAnswered(due) &&
        !(await process.waitForOutput(Math.min(SILENCE_MS, leftMs()), hasAnswered));
      if (isInDoubt) process.endInput();
      if (!(await process.waitForOutput(leftMs(), hasAnswered)))
        return this.killAndFail(replies, timedOut(timeoutSeconds));
    }
    const result = await replies.take(due);
    if (typeof result === 'string') return this.killAndFail(replies, result);
    if (!process.isListening) await this.shutDown();
    return result;
  }

  /** A slow program and one that does not flush look alike, until their input ends. */
  private async firstAnswer(replies: Replies, timeoutSeconds: number): Promise<EvaluationResult> {
    const [flushProbe, start] = [this.flushProbe!, performance.now()];
    const { process } = replies;
    const hasAnswered = (): boolean => replies.has(this.due);
    const timeoutMs = 1000 * timeoutSeconds;
    if (await process.waitForOutput(Math.min(flushProbe.waitMs, timeoutMs), hasAnswered)) {
      if (hasAnswered()) this.flushProbe = undefined;
      return this.answer(replies, timeoutSeconds, start);
    }
    process.endInput();
    const wasBuffered = (await process.waitForOutput(FLUSHED_MS, hasAnswered)) && hasAnswered();
    flushProbe.bufferedAnswers = wasBuffered ? flushProbe.bufferedAnswers + 1 : 0;
    if (flushProbe.bufferedAnswers === 2 && flushProbe.waitMs < timeoutMs)
      throw new RunFailure(`The evaluator answers only once its input ends. ${FLUSH}`);
    if (flushProbe.waitMs >= timeoutMs)
      return this.killAndFail(
        replies,
        timedOut(timeoutSeconds) +
          (wasBuffered ? `, and then answered as its input ended. ${FLUSH.slice(0, -1)}` : ''),
      );
    await process.waitForOutput(Math.max(0, start + timeoutMs - performance.now()), hasAnswered);
    flushProbe.waitMs = 2 * (performance.now() - start);
    return this.answer(replies, timeoutSeconds, start);
  }

  private async killAndFail(replies: Replies, cause: string): Promise<Failure> {
    this.replies = undefined;
    await replies.process.kill();
    return withLog({ cause, stderr: '' }, await replies.takeLog());
  }

  /** Lets the program end by itself, and checks what it prints until then. */
  private async shutDown(): Promise<void> {
    const { replies } = this;
    if (!replies) return;
    const { process } = replies;
    process.isDismissed = true;
    process.endInput();
    await process
      .waitForOutput(
        Math.min(60_000, 1000 + 2 * this.longestMs),
        () => replies.has(this.due) && process.lines.length > 100,
      )
      .catch(() => undefined);
    this.replies = undefined;
    await process.kill();
    replies.refuseExtra();
  }
}

const FLUSH =
  'It must flush its output after each line, as print(value, flush=True) does in Python, and read its input line by line.';
