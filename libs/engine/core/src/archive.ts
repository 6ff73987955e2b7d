import type { Domain, Point } from './domain';
import { LargeMap } from './large-map';
import { type Score, scoreOf } from './score';

/** Every point that a run has evaluated, so that none is evaluated twice. It follows from the births alone. */
export class Archive {
  /** For each evaluation in order: its point's key, its merit, its constraints and its objectives. */
  private records = new Float64Array(1024);
  private length = 0;
  /** Where each key's first record starts. */
  private readonly starts = new LargeMap<number>();
  private readonly width: number;
  /** In the domain's order, no point before this one is unseen. Nothing once all have been seen. */
  private cursor: Point | undefined;

  constructor(
    private readonly domain: Domain,
    private readonly constraintCount = 0,
    objectiveCount = 0,
  ) {
    this.width = 2 + constraintCount + objectiveCount;
    this.cursor = domain.first();
  }

  get isExhausted(): boolean {
    return this.cursor === undefined;
  }

  /** By the domain's key. */
  get(key: number): Score | undefined {
    const start = this.starts.get(key);
    if (start === undefined) return undefined;
    const { records, width } = this;
    const objectivesAt = start + 2 + this.constraintCount;
    return scoreOf(
      records[start + 1],
      records.slice(start + 2, objectivesAt),
      objectivesAt < start + width ? records.slice(objectivesAt, start + width) : undefined,
    );
  }

  add(point: Point, { merit, constraints, objectives }: Score): void {
    this.addRecords([this.domain.keyOf(point), merit, ...constraints, ...objectives]);
  }

  /** The records of the evaluations after so many, for a history to keep. */
  recordsAfter(evaluations: number): Float64Array {
    return this.records.slice(evaluations * this.width, this.length);
  }

  addRecords(records: ArrayLike<number>): void {
    const { domain, starts, length } = this;
    if (length + records.length > this.records.length) {
      const longer = new Float64Array(2 * (length + records.length));
      longer.set(this.records);
      this.records = longer;
    }
    this.records.set(records, length);
    this.length += records.length;
    for (let start = length; start < this.length; start += this.width)
      if (starts.get(this.records[start]) === undefined) starts.set(this.records[start], start);
    while (this.cursor && this.has(this.cursor))
      if (!domain.advance(this.cursor)) this.cursor = undefined;
  }

  has(point: Point): boolean {
    return this.starts.get(this.domain.keyOf(point)) !== undefined;
  }

  /** The first so many unseen points in the domain's order, or as many as are left. */
  unseen(count: number): Point[] {
    const { domain } = this;
    const found: Point[] = [];
    const point = this.cursor?.slice();
    for (
      let goesOn = point !== undefined;
      goesOn && found.length < count;
      goesOn = domain.advance(point!)
    )
      if (!this.has(point!)) found.push(point!.slice());
    return found;
  }
}
