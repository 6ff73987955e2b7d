import type {
  LabServiceDefinition,
  LandscapeServiceDefinition,
  TelemetryServiceDefinition,
} from '@isoline/contracts';
import { type Client, type Implementation, summaryToWire } from '@isoline/grpc';
import type { Store } from '@isoline/history';
import type { Lab } from '@isoline/lab';
import { resolveName } from '@isoline/queries';
import { type Check, dataOf, planOf } from '@isoline/spec';
import type { QueueState } from './queue-state';
import { parse, parseFiles } from './requests';

/** As long as a client waits. */
const LONG = { seconds: 86_400 };

/** The calls that another service answers. */
export const delegated = (
  lab: Lab,
  store: Store,
  check: () => Promise<Check>,
  queue: QueueState,
  telemetry: Client<TelemetryServiceDefinition>,
  landscape: Client<LandscapeServiceDefinition>,
) =>
  ({
    async *list({ profiles, run }, { signal }) {
      const parts = run
        ? [{ summaries: (await lab.list({ profiles, run })).map(summaryToWire) }]
        : telemetry.listRuns({ profiles }, { signal });
      for await (const { summaries } of parts)
        yield { summaries: summaries.map((summary) => queue.explain(summary)) };
    },
    getStory: async ({ run }, { signal }) =>
      telemetry.tellStory({ id: await resolveName(store, run) }, { ...LONG, signal }),
    rebuild: () => telemetry.rebuildModels({}, LONG),
    async analyze({ spec: json, files, options }, { signal }) {
      const spec = parse('spec', json);
      files = await parseFiles(files);
      const { problem } = planOf(spec, files, await check()).setup;
      const instance = { problem: JSON.stringify(problem), data: dataOf(spec, files) };
      return landscape.measure(
        { instance, options: JSON.stringify(parse('options', options)) },
        { ...LONG, signal },
      );
    },
  }) satisfies Partial<Implementation<LabServiceDefinition>>;
