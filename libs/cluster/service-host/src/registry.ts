import type { Registration } from '@isoline/contracts';
import type { Destination } from '@isoline/grpc';
import { withMongoErrors } from '@isoline/mongo-store';
import type { Collection, Db } from 'mongodb';
import type { ServiceSettings } from './settings';

export type RegisteredService = Registration & { readonly token: string };

/** The strategy and evaluator services that an operator has named. A cluster dials no other address. */
export class Registry {
  private readonly collection: Collection<Omit<RegisteredService, 'name'> & { _id: string }>;

  constructor(database: Db) {
    this.collection = database.collection('services');
  }

  all(): Promise<RegisteredService[]> {
    return withMongoErrors(async () =>
      (await this.collection.find().sort({ _id: 1 }).toArray()).map(({ _id, ...rest }) => ({
        name: _id,
        ...rest,
      })),
    );
  }

  async put({ name, ...rest }: RegisteredService): Promise<void> {
    await withMongoErrors(() => this.collection.replaceOne({ _id: name }, rest, { upsert: true }));
  }

  /** Returns whether there was such a service. */
  async remove(name: string): Promise<boolean> {
    return (await withMongoErrors(() => this.collection.deleteOne({ _id: name }))).deletedCount > 0;
  }
}

/** A registered service gets its own token, and never the cluster's. */
export const registeredDestination = (
  { address, token, tls }: RegisteredService,
  { TLS_CA, SILENCE_SECONDS }: ServiceSettings,
): Destination => ({
  address,
  token,
  tls: tls && (TLS_CA ?? true),
  silenceSeconds: SILENCE_SECONDS,
});
