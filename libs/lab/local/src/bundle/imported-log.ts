import { isDeepStrictEqual } from 'node:util';
import { Payload } from '@isoline/contracts';
import { MAX_BATCH, MAX_MEMBERS, messageOf } from '@isoline/core';
import {
  type Commit,
  CommitBuilder,
  conclusionsIn,
  decodeCommit,
  type Entry,
  sameBytes,
} from '@isoline/history';
import { instanceAsStored } from '@isoline/landscapes';
import { summaryOf } from '@isoline/queries';
import {
  evolve,
  foldInto,
  standingOf,
  type State,
  type SweepState,
  upgradeProblem,
} from '@isoline/replay';
import {
  assign,
  checkProblem,
  checkSize,
  encodingOf,
  type Files,
  ORIGIN,
  placeOf,
  type Setup,
  setupOf,
  validSpec,
} from '@isoline/spec';
import { BundleError, damaged } from './format';

/** Checks one log of a bundle, an entry at a time, so that all that a list or a comparison reads of it can be read. */
export class ImportedLog {
  state: State | undefined;
  /** Of a sweep: the numbers of the runs that must come with it. */
  readonly neededRuns = new Set<number>();
  private last: Commit | undefined;

  /** @param files By SHA-256: those that its sweep keeps for it. */
  constructor(
    readonly id: string,
    public files: Files = {},
  ) {}

  check(entry: Entry): void {
    try {
      const { last } = this;
      const commit = decodeCommit(this.id, last ? last.sequence + 1 : 0, entry);
      if (!sameBytes(commit.previous, last?.hash ?? new Uint8Array()))
        throw damaged(`the hash chain of ${this.id} is broken`);
      const state = (this.state = commit.events.reduce(evolve, this.state)!);
      if (!last) this.checkStart(state, Payload.decode(entry.payload));
      else if (state.kind === 'sweep')
        this.checkConclusions(state, commit, Payload.decode(entry.payload));
      this.last = commit;
    } catch (error) {
      throw asDamage(error);
    }
  }

  /** The entry that says where the log came from, and who brought it. */
  close(by?: string): Entry[] {
    const [state, last] = [this.state!, this.last!];
    if (last.standing.runs?.all !== standingOf(state).runs?.all)
      throw damaged('its count of runs is wrong');
    const builder = new CommitBuilder().continueFrom(last);
    foldInto(builder, state);
    builder.commit({}, { $case: 'imported', value: { origin: this.id, by } });
    return builder.take();
  }

  private checkStart(state: State, { data, files }: Payload): void {
    this.files = { ...this.files, ...files };
    const dataOf = ({ problem }: Setup): Uint8Array => this.files[problem.sha256 ?? ''] ?? data;
    if (state.kind === 'run') return checkSetup(state.spec, state.setup, dataOf(state.setup));
    const { spec, seed, runs, cells, origin } = state.design;
    checkSize(runs, cells.length);
    for (const { set, setup } of cells)
      checkSetup(origin ? spec : assign(spec, { ...set, seed }), setup, dataOf(setup));
    if (origin) this.neededRuns.add(ORIGIN);
  }

  private checkConclusions({ design }: SweepState, commit: Commit, { curves }: Payload): void {
    const conclusions = conclusionsIn(commit);
    if (curves.length < conclusions.length)
      throw damaged('a run has no record of its improvements');
    for (const { number, standing } of conclusions) {
      summaryOf(this.id, placeOf(design, number).setup.problem, standing!, 'finished');
      this.neededRuns.add(number);
    }
  }
}

/** A setup decides how much memory a run takes and what evaluates it, so it must follow from a valid spec. */
function checkSetup(given: unknown, stored: Setup, data: Uint8Array): void {
  const spec = validSpec(assign(given, encodingOf(stored)));
  checkProblem(spec);
  const problem = instanceAsStored(spec.problem, stored.problem, data);
  const { population, capacity = 0, start = [] } = stored;
  // A default size may have changed since, so it need only be within the limits.
  const isSized =
    Number.isInteger(population) &&
    population <= MAX_MEMBERS &&
    capacity <= Math.max(population, MAX_BATCH);
  const setup = isSized && setupOf({ population, ...spec }, problem);
  const due: unknown =
    setup && JSON.parse(JSON.stringify([problem, setup.population, setup.start ?? []]));
  if (!isDeepStrictEqual(due, [upgradeProblem(stored, data), population, start]))
    throw damaged('a problem in it does not follow from its spec');
}

const asDamage = (error: unknown): BundleError =>
  error instanceof BundleError ? error : damaged(messageOf(error).replace(/\.$/, ''));
