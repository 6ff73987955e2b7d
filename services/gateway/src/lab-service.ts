import type { LabServiceDefinition } from '@isoline/contracts';
import { type Implementation, summaryToWire, traceOf } from '@isoline/grpc';
import { newId } from '@isoline/history';
import type { Summary } from '@isoline/lab';
import type { StoreLab } from '@isoline/local-lab';
import { type MongoStore, withMongoErrors } from '@isoline/mongo-store';
import { resolveName } from '@isoline/queries';
import { sendCommand } from '@isoline/runtime';
import type { CallContext } from 'nice-grpc';
import type { Named } from './access';
import type { QueueState } from './queue-state';
import { chosenId, parse, parseFiles, parseSet } from './requests';

const answer = async (summary: Promise<Summary>) => ({ summary: summaryToWire(await summary) });

const callerOf = (call: CallContext & Named) => ({ trace: traceOf(call), name: call.by });

/** They have drivers of their own, on any runner, and would go on without their sweep's. */
async function pauseRunsOf(store: MongoStore, sweep: string, by: string): Promise<void> {
  const ids = await withMongoErrors(() => store.logs.unsettledRunsOf(sweep));
  await Promise.all(ids.map((id) => sendCommand(store, id, { pause: true, by }, newId())));
}

/** The calls that change the store, and those that read little of it. The telemetry service has the other queries. */
export const labService = (lab: StoreLab, store: MongoStore, queue: QueueState) =>
  ({
    submit: async ({ spec, files, id, labels }, call) =>
      answer(
        lab
          .within(callerOf(call))
          .submit(parse('spec', spec), await parseFiles(files), { ...labels, id: chosenId(id) }),
      ),
    sweep: async ({ study, files, id, labels }, call) =>
      answer(
        lab
          .within(callerOf(call))
          .sweep(parse('study', study), await parseFiles(files), { ...labels, id: chosenId(id) }),
      ),
    fork: ({ run, moment = {}, set, id, labels }, call) =>
      answer(
        lab
          .within(callerOf(call))
          .fork(run, moment, parseSet(set), { ...labels, id: chosenId(id) }),
      ),
    replicate: ({ run, moment = {}, set, runs, vary, id, labels }, call) =>
      answer(
        lab.within(callerOf(call)).replicate(run, moment, parseSet(set), runs, {
          ...labels,
          vary: parseSet(vary),
          id: chosenId(id),
        }),
      ),
    resume: ({ run, set, request }, call) =>
      answer(lab.within(callerOf(call)).resume(run, parseSet(set), chosenId(request))),
    swap: ({ run, set, request }, call) =>
      lab.within(callerOf(call)).swap(run, parseSet(set), chosenId(request)),
    async pause({ run, request }, call) {
      const summary = await lab.within(callerOf(call)).pause(run, chosenId(request));
      if (summary.runs) await pauseRunsOf(store, summary.id, call.by);
      return { summary: summaryToWire(summary) };
    },
    label: ({ run, change = {} }) => answer(lab.label(run, change)),
    remove: ({ run }) => lab.remove(run),
    resolve: async ({ run }) => ({ id: await resolveName(store, run) }),
    summarize: async ({ run }) => ({
      summary: queue.explain(summaryToWire(await lab.summary(run))),
    }),
    getDesign: async ({ run }) => ({ design: JSON.stringify(await lab.design(run)) }),
    async evaluate({ spec, genomes, files }) {
      const result = await lab.evaluate(parse('spec', spec), genomes, await parseFiles(files));
      return { ...result, objectives: (result.objectives ?? []).map((values) => ({ values })) };
    },

    async *follow({ run }, { signal }) {
      for await (const summary of lab.follow(run, signal))
        yield { summary: queue.explainDelay(summaryToWire(summary)) };
    },
    async *watch({ run, from }, { signal }) {
      for await (const commit of lab.commits(run, from, signal)) yield { commit };
    },
    importBundle(requests, call) {
      async function* bytes(): AsyncGenerator<Uint8Array> {
        for await (const { data } of requests) yield data;
      }
      return answer(lab.within(callerOf(call)).importBundle(bytes()));
    },
  }) satisfies Partial<Implementation<LabServiceDefinition, Named>>;
