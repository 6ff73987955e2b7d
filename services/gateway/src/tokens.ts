import { createHash, randomBytes } from 'node:crypto';
import { Batcher } from '@isoline/calls';
import type { TokenHolder } from '@isoline/contracts';
import { InputError } from '@isoline/core';
import { OPERATOR } from '@isoline/history';
import { withMongoErrors } from '@isoline/mongo-store';
import { quote } from '@isoline/spec';
import type { Collection, Db } from 'mongodb';

const MAX_TOKENS = 1000;
/** In one letter case and one alphabet, so that no name passes for another. */
const NAME = /^[a-z][a-z0-9._@-]{0,62}$/;
/** Its prefix tells a reader, or a scanner of secrets, what it is. */
const TOKEN = /^isoline_[0-9a-f]{64}$/;

interface TokenDocument extends Omit<TokenHolder, 'name'> {
  readonly _id: string;
  readonly hash: string;
}

/** A token is 256 random bits, so its hash needs no salt and no stretching. */
const hashOf = (token: string): string => createHash('sha256').update(token).digest('hex');

const holderIn = ({ _id: name, readOnly, createdAt }: TokenDocument): TokenHolder => ({
  name,
  readOnly,
  createdAt,
});

/** The named tokens. Only their hashes are kept, and nothing is cached, so every gateway sees a change at once. */
export class Tokens {
  private readonly collection: Collection<TokenDocument>;
  private readonly reads = new Batcher<string, TokenDocument | undefined>(
    async (hashes) => {
      const found = await this.collection.find({ hash: { $in: hashes } }).toArray();
      const byHash = new Map(found.map((document) => [document.hash, document]));
      return hashes.map((hash) => byHash.get(hash));
    },
    { calls: 2, items: 2000 },
  );

  private constructor(database: Db) {
    this.collection = database.collection('tokens');
  }

  static async open(database: Db): Promise<Tokens> {
    const tokens = new Tokens(database);
    await withMongoErrors(() => tokens.collection.createIndex({ hash: 1 }));
    return tokens;
  }

  async holderOf(token: string): Promise<TokenHolder | undefined> {
    if (!TOKEN.test(token)) return undefined;
    const found = await withMongoErrors(() => this.reads.ask(hashOf(token)));
    return found && holderIn(found);
  }

  all(): Promise<TokenHolder[]> {
    return withMongoErrors(() => this.collection.find().sort({ _id: 1 }).map(holderIn).toArray());
  }

  async add(name: string, readOnly: boolean): Promise<{ holder: TokenHolder; token: string }> {
    if (!NAME.test(name))
      throw new InputError(
        `${quote(name)} cannot name a token. Use up to 63 lower-case letters, digits, ., @, - and _, a letter first.`,
      );
    if (name === OPERATOR)
      throw new InputError(`${name} is the name of the cluster's own token. Choose another.`);
    const token = `isoline_${randomBytes(32).toString('hex')}`;
    const fields = { hash: hashOf(token), readOnly, createdAt: new Date().toISOString() };
    const { upsertedCount } = await withMongoErrors(async () => {
      if ((await this.collection.countDocuments({ _id: { $ne: name } })) >= MAX_TOKENS)
        throw new InputError(
          `There are ${MAX_TOKENS} tokens, which is the limit. "isoline tokens rm" revokes one.`,
        );
      return this.collection.updateOne({ _id: name }, { $setOnInsert: fields }, { upsert: true });
    });
    if (upsertedCount === 0)
      throw new InputError(
        `${name} has a token already. To replace it, revoke it first: isoline tokens rm ${name}`,
      );
    return { holder: holderIn({ _id: name, ...fields }), token };
  }

  async remove(name: string): Promise<void> {
    if (name === OPERATOR)
      throw new InputError(
        "The operator's token cannot be revoked. To change it, restart the services with another ISOLINE_TOKEN.",
      );
    const { deletedCount } = await withMongoErrors(() => this.collection.deleteOne({ _id: name }));
    if (deletedCount === 0)
      throw new InputError(`No token is named ${quote(name)}. "isoline tokens ls" lists them.`);
  }
}
