import { type Commit, type Event, type Firing, type Standing, Status } from '@isoline/contracts';
import { idWithin } from '@isoline/history';
import type { Attributes } from '@opentelemetry/api';
import { attributesOf } from './attributes';
import { idsOf, type Span, type SpanOptions, type Trace, type Tracing } from './trace';

const FIRST_SEGMENT_MS = 2000;
const MAX_SEGMENT_MS = 300_000;
/** A span holds 128 events. Improvements and conclusions get half and firings a quarter, so they never crowd a swap out. */
const MAX_RESULTS = 64;
const MAX_FIRINGS = 32;
const MAX_CHARACTERS = 1000;

type SpanEvent = Parameters<Span['addEvent']>;

const nameOf = (status: Status): string | undefined =>
  Object.entries(Status)
    .find(([, number]) => number === status)?.[0]
    .toLowerCase();

/** Rules change only between commits, so those of a commit's last firing are those of all its firings. */
function setBy(fired: readonly number[], { given }: Firing): string {
  const { rules } = JSON.parse(given) as { rules: { set: object }[] };
  return JSON.stringify(Object.assign({}, ...fired.map((index) => rules[index].set)));
}

/**
 * The spans of one driver's time with a run or a sweep. A span is exported only when it ends, so
 * the time is cut into segments, each twice as long as the last: a run shows at once, and a day of
 * it is some 300 spans.
 */
export class DriveTrace {
  /** The parent of every segment, under this driver and the next. */
  readonly origin: Trace;
  readonly isSampled: boolean;
  /** Counts from 1. */
  segment = 0;
  private span: Span;
  private endsAt = 0;
  private standing: Standing | undefined;
  private results: SpanEvent[] = [];
  /** Only the latest are kept, and only those are worded. */
  private firings: (() => SpanEvent)[] = [];
  private readonly tracedOperations = new Set<string>();

  constructor(
    private readonly tracing: Tracing,
    private readonly id: string,
    options: SpanOptions,
  ) {
    this.span = this.begin(options);
    const { trace_id } = idsOf(this.trace);
    // A parent that was not valid has given way to a new trace.
    this.origin = options.parent?.includes(trace_id ?? '') ? options.parent : this.trace;
    this.isSampled = trace_id !== undefined;
  }

  /** Of the present segment. */
  get trace(): Trace {
    return this.span.trace;
  }

  get attributes(): Attributes {
    return attributesOf(this.id, this.standing);
  }

  /** Called regularly, even with no commits, since it also ends a segment whose time is up. */
  recordCommits(commits: readonly Commit[]): void {
    for (const { standing, events, time } of commits) {
      this.standing = standing;
      for (const event of events) this.recordEvent(event, time);
    }
    this.results = this.results.slice(-MAX_RESULTS);
    this.firings = this.firings.slice(-MAX_FIRINGS);
    if (performance.now() < this.endsAt || this.standing?.status !== Status.RUNNING) return;
    this.end();
    this.span = this.begin({ parent: this.origin });
  }

  /** Span options for a repeated operation, given only for its first occurrence in a segment. */
  once(operation: string): SpanOptions | undefined {
    if (this.tracedOperations.has(operation) || !this.isSampled) return undefined;
    this.tracedOperations.add(operation);
    return { parent: this.trace, attributes: this.attributes };
  }

  end(failure = this.standing?.status === Status.FAILED ? 'RunFailure' : undefined): void {
    for (const event of this.results.splice(0)) this.span.addEvent(...event);
    for (const eventOf of this.firings.splice(0)) this.span.addEvent(...eventOf());
    this.span.end(failure, this.attributes);
  }

  private begin(options: SpanOptions): Span {
    const milliseconds = Math.min(MAX_SEGMENT_MS, FIRST_SEGMENT_MS * 2 ** this.segment++);
    this.tracedOperations.clear();
    this.endsAt = performance.now() + milliseconds;
    return this.tracing.start('drive', options);
  }

  /** The reason of a transition stays out, since it can quote what a user's program wrote. */
  private recordEvent({ evaluation, kind }: Event, time: number): void {
    const spanEvent = (name: string, attributes: Attributes): SpanEvent => [
      name,
      { 'isoline.evaluations': evaluation, ...attributes },
      time,
    ];
    switch (kind?.$case) {
      case 'improved': {
        const measure = this.standing?.front ? 'isoline.hypervolume' : 'isoline.best_fitness';
        this.results.push(spanEvent('improvement', { [measure]: kind.value.fitness }));
        break;
      }
      case 'concluded': {
        const { number, standing } = kind.value;
        this.results.push(
          spanEvent('conclusion', attributesOf(idWithin(this.id, number), standing)),
        );
        break;
      }
      case 'changed':
        this.span.addEvent(
          ...spanEvent('swap', { 'isoline.set': kind.value.set.slice(0, MAX_CHARACTERS) }),
        );
        break;
      case 'fired': {
        const { rules } = kind.value;
        const { firing } = this.standing!;
        this.firings.push(() =>
          spanEvent('swap', {
            'isoline.set': setBy(rules, firing!).slice(0, MAX_CHARACTERS),
            'isoline.rules': rules,
          }),
        );
        break;
      }
      case 'transition':
        this.span.addEvent(
          ...spanEvent('transition', { 'isoline.status': nameOf(kind.value.status) }),
        );
        break;
      default:
    }
  }
}
