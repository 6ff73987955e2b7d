import { LandscapeServiceDefinition } from '@isoline/contracts';
import { UnavailableError } from '@isoline/core';
import { connect, type Destination } from '@isoline/grpc';
import { strategies } from '@isoline/selection';
import {
  builtInDestination,
  type RegisteredService,
  registeredDestination,
  type Registry,
  type ServiceSettings,
} from '@isoline/service-host';
import { EvaluatorClient } from './evaluator-client';
import { RegisteredEvaluator } from './registered-evaluator';
import { StrategyClient } from './strategy-client';

/** A registration reaches the runners within this time. */
const REGISTRY_MS = 500;
/** A client whose service was registered anew has so long to send what is queued for it. */
const DRAIN_MS = 60_000;

type AnyClient = StrategyClient | RegisteredEvaluator;

/** The services that a runner calls. All its runs share one client of each, and so their calls. */
export class ServiceClients {
  readonly landscape;
  readonly evaluation: EvaluatorClient;
  private readonly builtIn = new Map<string, StrategyClient>();
  private readonly registered = new Map<string, { key: string; client: AnyClient }>();
  private listing: { at: number; services: Promise<RegisteredService[]> } | undefined;

  constructor(
    private readonly settings: ServiceSettings,
    private readonly registry: Pick<Registry, 'all'>,
  ) {
    const at = (address: string): Destination => builtInDestination(address, settings);
    this.landscape = connect(
      LandscapeServiceDefinition,
      'The landscape service',
      at(settings.LANDSCAPE_ADDRESS),
    );
    this.evaluation = new EvaluatorClient(at(settings.EVALUATION_ADDRESS));
    for (const name of strategies.keys())
      this.builtIn.set(name, new StrategyClient(name, at(settings.SELECTION_ADDRESS)));
  }

  strategy(name: string): StrategyClient | Promise<StrategyClient> {
    return this.builtIn.get(name) ?? this.lookUp('strategy', name, StrategyClient);
  }

  evaluator(name: string): Promise<RegisteredEvaluator> {
    return this.lookUp('evaluator', name, RegisteredEvaluator);
  }

  close(): void {
    this.landscape.close();
    for (const client of [this.evaluation, ...this.builtIn.values()]) client.connection.close();
    for (const { client } of this.registered.values()) client.connection.close();
  }

  private async lookUp<Client extends AnyClient>(
    role: string,
    name: string,
    Client: new (name: string, destination: Destination) => Client,
  ): Promise<Client> {
    if (!this.listing || performance.now() - this.listing.at > REGISTRY_MS)
      this.listing = { at: performance.now(), services: this.registry.all() };
    const found = (await this.listing.services).find(
      (service) => service.name === name && service.role === role,
    );
    if (!found) throw new UnavailableError(`The ${role} ${name} is not registered.`);
    const key = `${role} ${found.address} ${found.tls} ${found.token}`;
    const known = this.registered.get(name);
    if (known?.key === key) return known.client as Client;
    if (known) setTimeout(() => known.client.connection.close(), DRAIN_MS).unref();
    const client = new Client(name, registeredDestination(found, this.settings));
    this.registered.set(name, { key, client });
    return client;
  }
}
