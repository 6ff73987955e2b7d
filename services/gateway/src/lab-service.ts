import type { LabServiceDefinition } from '@isoline/contracts';
import { type Implementation, summaryToWire, traceOf } from '@isoline/grpc';
import type { Summary } from '@isoline/lab';
import type { StoreLab } from '@isoline/local-lab';
import { chosenId, parse, parseSet } from './requests';

const answer = async (summary: Promise<Summary>) => ({ summary: summaryToWire(await summary) });

/** The calls that change the store, and those that read little of it. The telemetry service has the other queries. */
export const labService = (lab: StoreLab) =>
  ({
    submit: ({ spec, files, id }, call) =>
      answer(lab.within(traceOf(call)).submit(parse('spec', spec), files, chosenId(id))),
    sweep: ({ study, files, id }, call) =>
      answer(lab.within(traceOf(call)).sweep(parse('study', study), files, chosenId(id))),
    fork: ({ run, moment = {}, set, id }, call) =>
      answer(lab.within(traceOf(call)).fork(run, moment, parseSet(set), chosenId(id))),
    replicate: ({ run, moment = {}, set, runs, vary, id }, call) =>
      answer(
        lab
          .within(traceOf(call))
          .replicate(run, moment, parseSet(set), runs, { vary: parseSet(vary), id: chosenId(id) }),
      ),
    resume: ({ run, set, request }, call) =>
      answer(lab.within(traceOf(call)).resume(run, parseSet(set), chosenId(request))),
    swap: ({ run, set, request }) => lab.swap(run, parseSet(set), chosenId(request)),
    pause: ({ run, request }) => answer(lab.pause(run, chosenId(request))),
    remove: ({ run }) => lab.remove(run),
    summarize: ({ run }) => answer(lab.summary(run)),
    getDesign: async ({ run }) => ({ design: JSON.stringify(await lab.design(run)) }),
    evaluate: ({ spec, genomes, files }) => lab.evaluate(parse('spec', spec), genomes, files),

    async *follow({ run }, { signal }) {
      for await (const summary of lab.follow(run, signal))
        yield { summary: summaryToWire(summary) };
    },
    async *watch({ run, from }, { signal }) {
      for await (const commit of lab.commits(run, from, signal)) yield { commit };
    },
    importBundle(requests) {
      async function* bytes(): AsyncGenerator<Uint8Array> {
        for await (const { data } of requests) yield data;
      }
      return answer(lab.importBundle(bytes()));
    },
  }) satisfies Partial<Implementation<LabServiceDefinition>>;
