import { setImmediate } from 'node:timers/promises';
import type { StepAnswers } from '@isoline/contracts';
import { packDoubles, unpackDoubles } from './packing';

/** A sweep's messages are large, and a lone run would otherwise wait for all of them at each step. */
const TURN_MS = 1;

/** Collects the answers to the items of one message on a stream. */
export class AnswerWriter {
  readonly counts: number[] = [];
  private readonly parts: Uint8Array[] = [];
  private turnEndsAt = performance.now() + TURN_MS;

  get isTurnOver(): boolean {
    return performance.now() > this.turnEndsAt;
  }

  /** Lets the messages of other streams be answered first. */
  async nextTurn(): Promise<void> {
    await setImmediate();
    this.turnEndsAt = performance.now() + TURN_MS;
  }

  /** Declines an item for which there is nothing, or that throws. Its caller then learns why by a plain call. */
  add(answer: () => Float64Array | undefined): void {
    let values: Float64Array | undefined;
    try {
      values = answer();
    } catch {
      values = undefined;
    }
    if (values) this.parts.push(packDoubles(values));
    this.counts.push(values?.length ?? 0);
  }

  finish(version: string): { answers: StepAnswers } {
    return { answers: { values: Buffer.concat(this.parts), counts: this.counts, version } };
  }
}

/** Nothing for an item that was declined. */
export function readAnswers({ values, counts }: StepAnswers): (Float64Array | undefined)[] {
  const all = unpackDoubles(values);
  let at = 0;
  return counts.map((count) => (count > 0 ? all.subarray(at, (at += count)) : undefined));
}
