import { SelectionServiceDefinition } from '@isoline/contracts';
import { UnavailableError } from '@isoline/core';
import { connect, type Connection, type Destination, unpackDoubles } from '@isoline/grpc';
import { strategies } from '@isoline/selection';
import { BatchingClient, type CallOptions, type Versioned } from './batching-client';
import { SelectionStream } from './selection-stream';
import { sizeOf, toWire, type WeighRequest } from './weigh-request';

interface Description {
  readonly version: string;
  readonly needsGenomes: boolean;
}

/**
 * Asks one strategy for weights, and sends the genomes only if it says that it needs them. A new
 * version may need what the last did not, so a refusal or a new version has it described again.
 */
export class StrategyClient extends BatchingClient<WeighRequest> {
  readonly connection;
  private description: Promise<Description> | undefined;

  constructor(
    private readonly name: string,
    destination: Destination,
  ) {
    super('SelectionService/Weigh', name, strategies.has(name), sizeOf);
    const title = this.isBuiltIn ? 'The selection service' : `The strategy ${name}`;
    this.connection = connect(SelectionServiceDefinition, title, destination);
  }

  protected openStream(connection: Connection): SelectionStream {
    return new SelectionStream(
      strategies.get(this.name)!,
      connection,
      this.connection.replicas.peer,
    );
  }

  protected call(
    requests: WeighRequest[],
    options: CallOptions,
  ): Promise<Versioned<Float64Array[]>> {
    return this.weigh(requests, options).catch((error: unknown) => {
      this.description = undefined;
      throw error;
    });
  }

  private async weigh(
    requests: WeighRequest[],
    options: CallOptions,
  ): Promise<Versioned<Float64Array[]>> {
    const known = await (this.description ?? this.describe());
    const builtIn = strategies.get(this.name);
    const populations = requests.map((request) => toWire(request, builtIn, known.needsGenomes));
    let response;
    try {
      response = await this.connection.weigh({ strategy: this.name, populations }, options);
    } catch (error) {
      if (error instanceof UnavailableError || !(await this.nowNeedsGenomes(known))) throw error;
      return this.weigh(requests, options);
    }
    const version = response.version || known.version;
    if (version !== known.version && (await this.nowNeedsGenomes(known)))
      return this.weigh(requests, options);
    return { result: response.weights.map(({ values }) => unpackDoubles(values)), version };
  }

  private async nowNeedsGenomes(before: Description): Promise<boolean> {
    return (await this.describe()).needsGenomes && !before.needsGenomes;
  }

  private describe(): Promise<Description> {
    const { name } = this;
    return (this.description = this.connection.describe({ strategy: name }, { part: name }));
  }
}
