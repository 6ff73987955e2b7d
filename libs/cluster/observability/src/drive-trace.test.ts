import { Commit, type Event, Standing, Status } from '@isoline/contracts';
import { DriveTrace } from './drive-trace';
import { SpanSampler } from './span-sampler';
import type { SpanOptions, Tracing } from './trace';

interface Ended extends SpanOptions {
  readonly events: string[];
}

/** Keeps the spans that have ended. */
class MemoryTracing implements Tracing {
  readonly ended: Ended[] = [];
  private count = 0;

  constructor(private readonly flags = '01') {}

  start(_name: string, options: SpanOptions) {
    const id = String(++this.count);
    const events: string[] = [];
    return {
      trace: `00-${options.parent?.slice(3, 35) ?? id.padStart(32, '0')}-${id.padStart(16, '0')}-${this.flags}`,
      addEvent: (name: string) => void events.push(name),
      end: () => void this.ended.push({ ...options, events }),
    };
  }

  async close() {}
}

const running = (...kinds: Event['kind'][]): Commit => ({
  ...Commit.decode(new Uint8Array()),
  standing: { ...Standing.decode(new Uint8Array()), status: Status.RUNNING },
  events: kinds.map((kind) => ({ evaluation: 1, kind })),
});

let now: number;
beforeEach(() => {
  now = 0;
  jest.spyOn(performance, 'now').mockImplementation(() => now);
});
afterEach(() => jest.restoreAllMocks());

describe("a drive's trace", () => {
  test('shows after two seconds, and has about 300 spans a day, all under the first', () => {
    const tracing = new MemoryTracing();
    const drive = new DriveTrace(tracing, 'run', {});
    const first = drive.trace;
    for (; now <= 2000; now += 250) drive.recordCommits([running()]);
    expect(tracing.ended).toHaveLength(1);
    for (; now < 86_400_000; now += 1000) drive.recordCommits([]);
    // Eight segments that double take 510 s, and each of the rest five minutes.
    expect(tracing.ended).toHaveLength(8 + Math.floor((86_400 - 510) / 300));
    expect(new Set(tracing.ended.slice(1).map(({ parent }) => parent))).toEqual(new Set([first]));
  });

  test('keeps a swap, however many improvements follow', () => {
    const tracing = new MemoryTracing();
    const drive = new DriveTrace(tracing, 'run', {});
    drive.recordCommits([running({ $case: 'changed', value: { set: '{}', settings: '{}' } })]);
    for (let fitness = 0; fitness < 1000; fitness++)
      drive.recordCommits([running({ $case: 'improved', value: { fitness } })]);
    drive.end();
    expect(tracing.ended[0].events).toEqual(['swap', ...Array(64).fill('improvement')]);
  });

  test('keeps the latest firings of rules, in the room that is left', () => {
    const tracing = new MemoryTracing();
    const drive = new DriveTrace(tracing, 'run', {});
    const commit = running(...Array(1000).fill({ $case: 'fired', value: { rules: [0] } }));
    commit.standing!.firing = { given: '{"rules": [{"set": {"batch": 2}}]}' } as Standing['firing'];
    drive.recordCommits([commit]);
    drive.end();
    expect(tracing.ended[0].events).toEqual(Array(32).fill('swap'));
  });

  test('gives an operation one span in each segment', () => {
    const drive = new DriveTrace(new MemoryTracing(), 'run', {});
    expect([drive.once('announce')?.parent, drive.once('announce')]).toEqual([
      drive.trace,
      undefined,
    ]);
    now = 2000;
    drive.recordCommits([running()]);
    expect(drive.once('announce')?.parent).toBe(drive.trace);
  });
});

describe('the span sampler', () => {
  const batchOf = (runs: number, tracing = new MemoryTracing()) =>
    Array.from({ length: runs }, (_, run) => ({ trace: new DriveTrace(tracing, `${run}`, {}) }));

  test('picks one of a thousand calls a second, and every run in turn', () => {
    const [sampler, batch] = [new SpanSampler(), batchOf(128)];
    const parents = [];
    for (; now <= 28_000; now++) {
      if (now % 250 === 0) for (const { trace } of batch) trace.recordCommits([running()]);
      const options = sampler.pick(batch);
      if (!options) continue;
      parents.push(options.attributes!['isoline.run']);
      expect([options.parent, ...options.links!].sort()).toEqual(
        batch.map(({ trace }) => trace.trace).sort(),
      );
    }
    expect(parents.length).toBeLessThanOrEqual(8 + 28);
    expect(parents.length).toBeGreaterThan(28);
    expect(new Set(parents).size).toBe(parents.length);
  });

  test('picks a lone run once in a segment, and never one that is not sampled', () => {
    const sampler = new SpanSampler();
    const batch = [{}, ...batchOf(1, new MemoryTracing('00')), ...batchOf(1)];
    expect(sampler.pick(batch)).toMatchObject({
      links: [],
      attributes: { 'isoline.batch.runs': 3 },
    });
    expect(sampler.pick(batch)).toBeUndefined();
  });
});
