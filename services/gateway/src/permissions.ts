import type { LabServiceDefinition, TokenHolder } from '@isoline/contracts';
import { PermissionError } from '@isoline/grpc';
import { OPERATOR, type Store } from '@isoline/history';
import { resolveName } from '@isoline/queries';

export type Caller = Pick<TokenHolder, 'name' | 'readOnly'>;
export type Method = keyof LabServiceDefinition['methods'];

/** Any token, any that is not read-only, that of the owner of the request's `run`, or none. The operator's is always enough. */
type Who = 'reader' | 'writer' | 'owner' | 'operator';
type Rule = readonly [who: 'reader'] | readonly [who: Exclude<Who, 'reader'>, action: string];

const READ: Rule = ['reader'];

/** Who may make each call, and what a refusal calls it. */
export const PERMISSIONS: Readonly<Partial<Record<Method, Rule>>> = {
  list: READ,
  resolve: READ,
  summarize: READ,
  follow: READ,
  watch: READ,
  getStory: READ,
  replay: READ,
  listChampions: READ,
  listEvaluations: READ,
  getFront: READ,
  getImportance: READ,
  getLineage: READ,
  getPlateaus: READ,
  getData: READ,
  verify: READ,
  getDesign: READ,
  listTrials: READ,
  exportBundle: READ,
  listServices: READ,

  submit: ['writer', 'start a run'],
  sweep: ['writer', 'start a sweep'],
  fork: ['writer', 'fork a run'],
  replicate: ['writer', 'fork a run'],
  importBundle: ['writer', 'import a bundle'],
  // These two store no run, but they spend the cluster's time on a spec, and one calls evaluators.
  evaluate: ['writer', 'evaluate genomes'],
  analyze: ['writer', 'analyze a landscape'],

  swap: ['owner', 'swap the settings of'],
  pause: ['owner', 'pause'],
  resume: ['owner', 'resume'],
  label: ['owner', 'label'],
  remove: ['owner', 'remove'],

  addService: ['operator', 'register a service'],
  removeService: ['operator', 'remove a service'],
  addToken: ['operator', 'add a token'],
  listTokens: ['operator', 'list the tokens'],
  removeToken: ['operator', 'revoke a token'],
  rebuild: ['operator', 'rebuild the read models'],
};

/** Throws `PermissionError`, or gives the request to go on with. A method without a rule is the operator's. */
export async function permit(
  store: Store,
  { name, readOnly }: Caller,
  method: Method,
  request: object,
): Promise<object> {
  const [who, action] = PERMISSIONS[method] ?? ['operator', `call ${method}`];
  if (name === OPERATOR || who === 'reader') return request;
  const refusal = (people: string, object = ''): PermissionError =>
    new PermissionError(
      `Only ${people} can ${action}${object}, and your token is ${name}'s${readOnly ? ', which is read-only' : ''}.`,
    );
  if (who === 'operator') throw refusal('the operator');
  if (who === 'writer') {
    if (readOnly) throw refusal('someone whose token may write');
    return request;
  }
  const run = await resolveName(store, (request as { run: string }).run);
  const { owner } = await store.state(run);
  // By its id, since a name or "last" could stand for another run a moment later.
  if (owner === name && !readOnly) return { ...request, run };
  const isOperatorOnly = owner === OPERATOR || owner === name;
  throw refusal(
    isOperatorOnly ? 'the operator' : `its owner, ${owner}, or the operator`,
    ` ${run}`,
  );
}
