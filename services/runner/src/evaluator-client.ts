import {
  EvaluationServiceDefinition,
  EvaluationStreamServiceDefinition as STREAM,
  type Fitness,
  type Genomes,
} from '@isoline/contracts';
import { connect, type Connection, type Destination, Exchange, readAnswers } from '@isoline/grpc';
import { BatchingClient, type CallOptions, type StepStream } from './batching-client';

/** Whether the service is alive is found out otherwise, so this only bounds a step. */
const DEADLINE_SECONDS = 86_400;

interface EvaluateRequest {
  /** The key under which the landscape service has it. */
  readonly instance: string;
  readonly genomes: Genomes;
}

/**
 * Asks the evaluation service for the fitness of some genomes, which any objectives follow, genome
 * after genome. The answer is empty if the landscape service no longer has the instance.
 */
export class EvaluatorClient extends BatchingClient<EvaluateRequest> {
  readonly connection;

  constructor(destination: Destination) {
    super('EvaluationService/Evaluate', 'built-in', true, ({ genomes }) => genomes.data.length);
    this.connection = connect(EvaluationServiceDefinition, 'The evaluation service', destination);
  }

  protected async call(requests: EvaluateRequest[], options: CallOptions) {
    const candidates = requests.map(({ instance, genomes }) => ({
      instance,
      genomes,
      variables: [],
      key: '',
    }));
    const { fitness, version } = await this.connection.evaluate(
      { candidates },
      { ...options, seconds: DEADLINE_SECONDS },
    );
    return { result: fitness.map(columnsOf), version };
  }

  protected openStream(connection: Connection): StepStream<EvaluateRequest> {
    return new EvaluationStream(connection, this.connection.replicas.peer);
  }
}

const columnsOf = ({ values, measurements }: Fitness): Float64Array =>
  new Float64Array(
    values.concat(Object.values(measurements).flatMap(({ objectives }) => objectives)),
  );

class EvaluationStream implements StepStream<EvaluateRequest> {
  private readonly exchange;
  private readonly numbers = new Map<string, number>();

  constructor(connection: Connection, peer: string) {
    this.exchange = new Exchange(connection, STREAM, STREAM.methods.evaluateSteps, peer);
  }

  get isOpen(): boolean {
    return this.exchange.isOpen;
  }

  async send(requests: readonly EvaluateRequest[]) {
    const { numbers } = this;
    const newInstances: string[] = [];
    const instances = requests.map(({ instance }) => {
      if (!numbers.has(instance)) {
        numbers.set(instance, numbers.size);
        newInstances.push(instance);
      }
      return numbers.get(instance)!;
    });
    const response = await this.exchange.send({
      newInstances,
      instances,
      counts: requests.map(({ genomes }) => genomes.count),
      sizes: requests.map(({ genomes }) => genomes.data.length),
      genomes: Buffer.concat(requests.map(({ genomes }) => genomes.data)),
      lengthCounts: requests.map(({ genomes }) => genomes.lengths.length),
      lengths: requests
        .filter(({ genomes }) => genomes.loci === 0)
        .flatMap(({ genomes }) => genomes.lengths),
    });
    return (
      response && { result: readAnswers(response.answers!), version: response.answers!.version }
    );
  }
}
