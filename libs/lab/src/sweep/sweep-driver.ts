import type { Driver } from '../driving/drive';
import type { Spell } from '../driving/spell';
import type { Conclusion, Sweep } from './sweep';

/** Whoever takes a sweep's runs to their ends: threads here, or the runners of a cluster. */
export interface Crew {
  /** How many runs to have under way. */
  readonly size: number;
  /** Starts the run with this number, or goes on with it. Gives nothing if the crew is closed first. */
  conduct(number: number): Promise<Conclusion | undefined>;
  /** Lets go of the runs under way, so that each `conduct` settles. */
  close(): Promise<void>;
}

/** Keeps the crew busy, and enters each conclusion in the sweep's history. */
export class SweepDriver implements Driver {
  private readonly arrived: Conclusion[] = [];
  private readonly hands: Promise<void>[];
  private readonly allDone: Promise<unknown>;
  private isClosed = false;
  private clock = performance.now();

  constructor(
    private readonly sweep: Sweep,
    private readonly crew: Crew,
  ) {
    const remaining = sweep.remaining();
    this.hands = Array.from({ length: Math.min(crew.size, sweep.size) }, async () => {
      for (let next = remaining.next(); !next.done && !this.isClosed; next = remaining.next()) {
        const conclusion = await crew.conduct(next.value);
        if (conclusion) this.arrived.push(conclusion);
      }
    });
    this.allDone = Promise.all(this.hands);
    this.allDone.catch(() => undefined);
  }

  async work(spell: Spell): Promise<void> {
    await spell.race(this.allDone);
    for (const conclusion of this.arrived.splice(0)) this.sweep.conclude(conclusion);
    const now = performance.now();
    this.sweep.spend((now - this.clock) / 1000);
    this.clock = now;
  }

  /** A conclusion that was not entered is read again from its run, when the sweep is resumed. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.crew.close();
    await Promise.allSettled(this.hands);
  }
}
