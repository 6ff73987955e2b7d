import {
  IsolineError,
  messageOf,
  type Population,
  RunFailure,
  UnavailableError,
} from '@isoline/core';
import {
  type Answer,
  checked,
  localDriverOf,
  localSources,
  type Run,
  type Sources,
} from '@isoline/lab/inside';
import { isBuiltIn, spaceOf } from '@isoline/landscapes';
import { backOff, packGenomes, unpackDoubles } from '@isoline/rpc';
import type { LocalDriver } from '@isoline/search';
import type { Question } from './lines';
import type { Peers } from './peers';

/** A hiccup shorter than this is not worth a line in the history. */
const QUIET_MS = 1000;
/** A strategy that takes longer is said to be waited for, though the call goes on. */
const SLOW_MS = 5000;
const MOST_CANDIDATE_BYTES = 1 << 20;

/** One run's weights and fitness, through the services. While one of them is away, the run waits and says why. */
export class RemoteSources implements Sources {
  readonly mostCandidates: number;
  private readonly question: Question;
  private instance: string | undefined;
  private waiting:
    { readonly why: string; readonly from: number; readonly isWanted: () => boolean } | undefined;

  private constructor(
    private readonly run: Run,
    private readonly peers: Peers,
    private readonly data: () => Promise<Uint8Array>,
    readonly local: LocalDriver | undefined,
  ) {
    const { problem } = run.setup;
    const genomeBytes = Math.ceil(spaceOf(problem).loci / 8);
    this.question = { population: run.population, problem: JSON.stringify(problem), genomeBytes };
    this.mostCandidates = Math.ceil(MOST_CANDIDATE_BYTES / genomeBytes);
  }

  static async of(run: Run, peers: Peers, data: () => Promise<Uint8Array>): Promise<RemoteSources> {
    const { placement, problem } = run.setup;
    const isInline = placement === 'inline' && isBuiltIn(problem);
    return new RemoteSources(
      run,
      peers,
      data,
      isInline ? localDriverOf(run.engine, run.setup, await data()) : undefined,
    );
  }

  get waitsFor(): string | undefined {
    const { waiting } = this;
    return waiting?.isWanted() && performance.now() > waiting.from ? waiting.why : undefined;
  }

  weigh(strategy: string, _population: Population, isWanted: () => boolean): Promise<Answer> {
    this.waiting = {
      why: `The strategy ${strategy} is slow to answer.`,
      from: performance.now() + SLOW_MS,
      isWanted,
    };
    return this.patiently(`The strategy ${strategy}`, isWanted, async () => {
      const line = await this.peers.strategy(strategy);
      const { values, version } = await line.weigh(this.question);
      const record = line.isBuiltIn
        ? undefined
        : () => this.run.consult('strategy', strategy, version);
      return { values: unpackDoubles(values), record };
    });
  }

  evaluate(population: Population, isWanted: () => boolean): Promise<Answer> {
    if (this.local) return localSources(this.local).evaluate(population, isWanted);
    const { problem } = this.run.setup;
    const { brood, nursery } = population;
    const genomes = packGenomes(population.genomes, nursery.subarray(brood.from, brood.to));
    if (problem.kind !== 'service') {
      return this.patiently('The landscape', isWanted, async () => {
        for (; ; this.instance = undefined) {
          const instance = (this.instance ??= await this.generate());
          const { values, isInstanceUnknown } = await this.peers.evaluation.evaluate({
            genomes,
            instance,
            variables: [],
          });
          if (!isInstanceUnknown)
            return { values: checked(new Float64Array(values), genomes.count, 'values') };
        }
      });
    }
    return this.patiently(`The evaluator ${problem.name}`, isWanted, async () => {
      const { values, version } = await (
        await this.peers.evaluator(problem.name)
      ).evaluate({ genomes, instance: '', variables: [] });
      return {
        values: checked(new Float64Array(values), genomes.count, 'values'),
        record: () => this.run.consult('evaluator', problem.name, version),
      };
    });
  }

  private async generate(): Promise<string> {
    const { problem } = this.question;
    const keyWith = async (data: Uint8Array): Promise<string> =>
      (await this.peers.landscape.generate({ instance: { problem, data } }, { seconds: 300 })).key;
    return (await keyWith(new Uint8Array())) || keyWith(await this.data());
  }

  /** Asks again, ever more seldom, while the service is unavailable and the answer is wanted. */
  private async patiently(
    who: string,
    isWanted: () => boolean,
    ask: () => Promise<Answer>,
  ): Promise<Answer> {
    for (let [failures, from] = [0, Infinity]; ;) {
      try {
        const answer = await ask();
        if (this.waiting?.isWanted === isWanted) this.waiting = undefined;
        return answer;
      } catch (error) {
        if (!isWanted() || !(error instanceof IsolineError)) throw error;
        if (!(error instanceof UnavailableError))
          throw new RunFailure(`${who} cannot be used. ${messageOf(error)}`);
        from = Math.min(from, this.waitsFor ? 0 : performance.now() + QUIET_MS);
        this.waiting = { why: `${error.message} The run waits for it.`, from, isWanted };
        await backOff(++failures);
        if (!isWanted()) throw error;
      }
    }
  }
}
