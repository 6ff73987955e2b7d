import type { LabServiceDefinition } from '@isoline/contracts';
import type { Implementation } from '@isoline/grpc';
import type { Tokens } from './tokens';

export const tokenService = (tokens: Tokens) =>
  ({
    addToken: ({ name, readOnly }) => tokens.add(name, readOnly),
    listTokens: async () => ({ holders: await tokens.all() }),
    removeToken: ({ name }) => tokens.remove(name).then(() => ({})),
  }) satisfies Partial<Implementation<LabServiceDefinition>>;
