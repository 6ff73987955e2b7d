import { retrying } from '@isoline/calls';
import {
  EvaluationServiceDefinition,
  type LabServiceDefinition,
  type Registration,
  SelectionServiceDefinition,
} from '@isoline/contracts';
import { InputError, IsolineError, messageOf } from '@isoline/core';
import { checkAddress, connect, type Implementation, statusCodeOf } from '@isoline/grpc';
import { strategies } from '@isoline/selection';
import {
  registeredDestination,
  type RegisteredService,
  type Registry,
  type ServiceSettings,
} from '@isoline/service-host';
import { quote } from '@isoline/spec';
import { Status } from 'nice-grpc';

const NAME = /^[a-z][a-z0-9_-]{0,62}$/i;
const MAX_SERVICES = 1000;
const ROLES = ['strategy', 'evaluator'];
const BRIEF = { seconds: 5 };

const withoutToken = ({ token: _, ...registration }: RegisteredService): Registration =>
  registration;

export const registryService = (registry: Registry, settings: ServiceSettings) =>
  ({
    async addService({ service, token }) {
      if (!service) throw new InputError('Say which service to register.');
      const { name, address, role } = service;
      if (!NAME.test(name))
        throw new InputError(
          `${quote(name)} cannot name a service. Use up to 63 letters, digits, - and _, a letter first.`,
        );
      if (strategies.has(name))
        throw new InputError(`${name} is a built-in strategy. Choose another name.`);
      if (role && !ROLES.includes(role))
        throw new InputError(`A role is ${ROLES.join(' or ')}, and not ${quote(role)}.`);
      if (!/^[!-~]*$/.test(token))
        throw new InputError('A token is printable ASCII without spaces.');
      checkAddress(address);
      if ((await registry.all()).filter((other) => other.name !== name).length >= MAX_SERVICES)
        throw new InputError(`There are ${MAX_SERVICES} services, which is the limit.`);
      const given = { ...service, token, version: '' };
      const registered = role ? given : { ...given, ...(await describe(given, settings)) };
      await registry.put(registered);
      return { service: withoutToken(registered) };
    },
    listServices: async () => ({ services: (await registry.all()).map(withoutToken) }),
    async removeService({ name }) {
      if (!(await registry.remove(name)))
        throw new InputError(
          `No service is named ${quote(name)}. "isoline services ls" lists them.`,
        );
      return {};
    },
  }) satisfies Partial<Implementation<LabServiceDefinition>>;

/** Asks it as a strategy, and then as an evaluator. */
async function describe(
  service: RegisteredService,
  settings: ServiceSettings,
): Promise<{ role: string; version: string }> {
  const destination = registeredDestination(service, settings);
  const strategy = connect(SelectionServiceDefinition, 'The service', destination);
  const evaluator = connect(EvaluationServiceDefinition, 'The service', destination);
  try {
    return await retrying(2, () =>
      strategy.describe({ strategy: service.name }, BRIEF).then(
        ({ version }) => ({ role: 'strategy', version }),
        async (error: unknown) => {
          if (statusCodeOf(error) !== Status.UNIMPLEMENTED) throw error;
          return { role: 'evaluator', version: (await evaluator.describe({}, BRIEF)).version };
        },
      ),
    );
  } catch (error) {
    const advice =
      statusCodeOf(error) === Status.UNAUTHENTICATED
        ? 'Give its token in ISOLINE_SERVICE_TOKEN.'
        : 'To register it all the same, give --role.';
    throw new IsolineError(`${messageOf(error)} ${advice}`);
  } finally {
    strategy.close();
    evaluator.close();
  }
}
