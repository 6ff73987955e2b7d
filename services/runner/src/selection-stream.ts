import {
  type Population as WirePopulation,
  SelectionStreamServiceDefinition as STREAM,
} from '@isoline/contracts';
import type { Members, Strategy, StrategyParams } from '@isoline/core';
import { type Connection, Exchange, packDoubles, readAnswers } from '@isoline/grpc';
import type { StepStream } from './batching-client';
import { toWire, type WeighRequest } from './weigh-request';

/** A stream is ended early once the service keeps about so much for it. */
const MAX_KEPT_BYTES = 128 << 20;
const BYTES_PER_MEMBER = 64;

const SEVERAL = -1;

/** A population as it was last sent. A member's birth stands for its genome. */
class Sent {
  /** Under which the service keeps it, or 0. */
  number = 0;
  params: StrategyParams | undefined;
  private readonly merit: Float64Array;
  private readonly bornAt: Float64Array;

  constructor(private readonly population: Members) {
    this.merit = population.merit.slice();
    this.bornAt = population.bornAt.slice();
  }

  /** Brings it up to date, and gives the only place that has changed. Where none has, any will do. */
  update(): number {
    const { merit, bornAt } = this.population;
    let changed = SEVERAL;
    for (let place = 0; place < merit.length; place++) {
      if (bornAt[place] === this.bornAt[place] && merit[place] === this.merit[place]) continue;
      if (changed !== SEVERAL) {
        this.merit.set(merit);
        this.bornAt.set(bornAt);
        return SEVERAL;
      }
      changed = place;
      this.merit[place] = merit[place];
      this.bornAt[place] = bornAt[place];
    }
    return Math.max(changed, 0);
  }
}

/** Has the service keep each population that changes by one member a step, and then sends only that member. */
export class SelectionStream implements StepStream<WeighRequest> {
  private readonly exchange;
  private readonly sent = new WeakMap<Members, Sent>();
  private keptCount = 0;
  private keptBytes = 0;

  constructor(
    private readonly strategy: Strategy,
    connection: Connection,
    peer: string,
  ) {
    this.exchange = new Exchange(connection, STREAM, STREAM.methods.weighChanges, peer);
  }

  get isOpen(): boolean {
    return this.exchange.isOpen;
  }

  async send(requests: readonly WeighRequest[]) {
    const { name, needsGenomes = false } = this.strategy;
    const [whole, replaced]: number[][] = [[], []];
    const [populations, genomes]: [WirePopulation[], Uint8Array[]] = [[], []];
    const [keepAs, kept, places, lengths, numbers]: number[][] = [[], [], [], [], []];
    requests.forEach((request, index) => {
      const { population, params } = request;
      const known = this.sent.get(population);
      if (!known) this.sent.set(population, new Sent(population));
      // The service follows no cases or objectives from step to step.
      const place = known && !this.strategy.needsCases ? known.update() : SEVERAL;
      if (known?.number && place !== SEVERAL && known.params === params) {
        replaced.push(index);
        kept.push(known.number);
        places.push(place);
        numbers.push(population.merit[place], population.bornAt[place], population.stepStart);
        if (needsGenomes) genomes.push(population.genomes.toBytes(population.rows[place]));
        lengths.push(genomes.at(-1)?.length ?? 0);
      } else {
        whole.push(index);
        populations.push(toWire(request, this.strategy, needsGenomes));
        keepAs.push(known ? this.keep(known, request, place !== SEVERAL) : 0);
      }
    });
    const answering = this.exchange.send({
      strategy: name,
      populations,
      keepAs,
      kept,
      places,
      lengths,
      numbers: packDoubles(new Float64Array(numbers)),
      genomes: Buffer.concat(genomes),
    });
    if (this.keptBytes > MAX_KEPT_BYTES) this.exchange.end();

    const answers = (await answering)?.answers;
    if (!answers) return undefined;
    const result = new Array<Float64Array | undefined>(requests.length);
    const order = whole.concat(replaced);
    readAnswers(answers).forEach((weights, item) => {
      result[order[item]] = weights;
      if (!weights) this.sent.delete(requests[order[item]].population);
    });
    return { result, version: answers.version };
  }

  private keep(
    sent: Sent,
    { population, params, genomeBytes }: WeighRequest,
    isSteady: boolean,
  ): number {
    sent.params = params;
    if (!isSteady) return (sent.number = 0);
    this.keptBytes += population.size * (BYTES_PER_MEMBER + genomeBytes);
    return (sent.number ||= ++this.keptCount);
  }
}
