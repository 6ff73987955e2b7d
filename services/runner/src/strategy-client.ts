import { SelectionServiceDefinition, type Weights } from '@isoline/contracts';
import { type Members, type StrategyParams, UnavailableError } from '@isoline/core';
import { connect, type Destination, packGenomes } from '@isoline/grpc';
import { strategies } from '@isoline/selection';
import { BatchingClient, type Traced, type Versioned } from './batching-client';

interface WeighRequest {
  /** It is read when the call is made, and must not change while the answer is wanted. */
  readonly population: Members;
  readonly params?: StrategyParams;
  /** For a strategy that reads them. */
  readonly cases?: Float64Array;
  /** As JSON. */
  readonly problem: string;
  readonly genomeBytes: number;
}

/** What a strategy is sent beside the merits. */
type Needs = Readonly<Record<'genomes' | 'ages' | 'objectives', boolean>>;

interface Description {
  readonly version: string;
  readonly needsGenomes: boolean;
}

/**
 * Asks one strategy for weights, and sends the genomes only if it says that it needs them. A new
 * version may need what the last did not, so a refusal or a new version has it described again.
 */
export class StrategyClient extends BatchingClient<WeighRequest, Weights> {
  readonly connection;
  private description: Promise<Description> | undefined;

  constructor(
    private readonly name: string,
    destination: Destination,
  ) {
    super('selection', strategies.has(name), {
      bytesOf: ({ population, genomeBytes, cases }) =>
        population.size * (24 + genomeBytes) +
        population.objectives.byteLength +
        (cases?.byteLength ?? 0),
    });
    const title = this.isBuiltIn ? 'The selection service' : `The strategy ${name}`;
    this.connection = connect(SelectionServiceDefinition, title, destination);
  }

  protected send(requests: Traced<WeighRequest>[]): Promise<Versioned<Weights[]>> {
    return this.weigh(requests).catch((error: unknown) => {
      this.description = undefined;
      throw error;
    });
  }

  private async weigh(requests: Traced<WeighRequest>[]): Promise<Versioned<Weights[]>> {
    const known = await (this.description ?? this.describe());
    const builtIn = strategies.get(this.name);
    const needs: Needs = {
      genomes: known.needsGenomes,
      ages: !builtIn || builtIn.needsAges === true,
      objectives: !builtIn || builtIn.needsCases === true,
    };
    const populations = requests.map((request) => toWire(request, needs));
    let response;
    try {
      response = await this.connection.weigh(
        { strategy: this.name, populations },
        { part: this.name, cause: this.spanSampler?.pick(requests) },
      );
    } catch (error) {
      if (error instanceof UnavailableError || !(await this.nowNeedsGenomes(known))) throw error;
      return this.weigh(requests);
    }
    const version = response.version || known.version;
    if (version !== known.version && (await this.nowNeedsGenomes(known)))
      return this.weigh(requests);
    return { result: response.weights, version };
  }

  private async nowNeedsGenomes(before: Description): Promise<boolean> {
    return (await this.describe()).needsGenomes && !before.needsGenomes;
  }

  private describe(): Promise<Description> {
    const { name } = this;
    return (this.description = this.connection.describe({ strategy: name }, { part: name }));
  }
}

const NO_BYTES = new Uint8Array();
const bytesOf = (doubles?: Float64Array): Uint8Array =>
  doubles ? new Uint8Array(doubles.buffer, doubles.byteOffset, doubles.byteLength) : NO_BYTES;

function toWire({ population, problem, params, cases }: WeighRequest, needs: Needs) {
  const withObjectives = needs.objectives && population.objectives.length > 0;
  const genomes = needs.genomes ? packGenomes(population.genomes, population.rows) : undefined;
  // Genomes other than bit strings can be read only with their problem.
  return {
    merits: bytesOf(population.merit),
    params: params ? JSON.stringify(params) : '',
    evaluations: population.stepStart,
    bornAt: needs.ages ? bytesOf(population.bornAt) : NO_BYTES,
    objectives: withObjectives ? bytesOf(population.objectives) : NO_BYTES,
    violations: withObjectives ? bytesOf(population.violations) : NO_BYTES,
    cases: bytesOf(cases),
    genomes,
    problem: genomes?.loci === 0 ? problem : '',
  };
}
