import { SelectionServiceDefinition } from '@isoline/contracts';
import { InputError } from '@isoline/core';
import { Bus, runService } from '@isoline/platform';
import { listen, weighing } from '@isoline/rpc';
import { ENGINE_VERSION } from '@isoline/search';
import { strategies } from '@isoline/selection';

await runService('selection', async (context) => {
  const bus = new Bus(context);
  const service = weighing(
    (name) => {
      const strategy = strategies.get(name);
      if (!strategy)
        throw new InputError(
          `This service has ${[...strategies.keys()].join(', ')}, and no ${name}.`,
        );
      return { ...strategy, version: String(ENGINE_VERSION) };
    },
    (strategy, populations) => {
      for (const { merits } of populations)
        bus.count('selection.weighed', strategy, merits.length / 8);
    },
  );
  context.own(await listen(context.listening, [SelectionServiceDefinition, service]));
});
