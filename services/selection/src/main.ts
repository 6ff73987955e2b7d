import { SelectionServiceDefinition, SelectionStreamServiceDefinition } from '@isoline/contracts';
import { InputError } from '@isoline/core';
import { listen, selectionHandler } from '@isoline/grpc';
import { ENGINE_VERSION } from '@isoline/loop';
import { strategies } from '@isoline/selection';
import { Bus, runService } from '@isoline/service-host';
import { streamHandler } from './stream-handler';

const version = String(ENGINE_VERSION);
const served = new Map([...strategies].map(([name, strategy]) => [name, { ...strategy, version }]));

function find(name: string) {
  const strategy = served.get(name);
  if (strategy) return strategy;
  throw new InputError(`This service has ${[...served.keys()].join(', ')}, and no ${name}.`);
}

await runService('selection', async (context) => {
  const bus = new Bus(context);
  const count = (strategy: string, members: number, populations: number): void =>
    bus.count('selection.weighed', strategy, members, populations);
  context.closeOnStop(
    await listen(
      context.listening,
      [SelectionServiceDefinition, selectionHandler(find, count)],
      [SelectionStreamServiceDefinition, streamHandler(find, count)],
    ),
  );
});
