import { inParts } from '@isoline/calls';
import type { LabServiceDefinition } from '@isoline/contracts';
import {
  championToWire,
  type Implementation,
  individualBytes,
  memberToWire,
  trialToWire,
} from '@isoline/grpc';
import type { StoreLab } from '@isoline/local-lab';

/** The gateway's calls that take as long as a history is. It forwards every call that it has no handler for. */
export const queries = (lab: StoreLab) =>
  ({
    getImportance: async ({ run }) => ({ importance: JSON.stringify(await lab.importance(run)) }),
    getLineage: async ({ run }) => ({ lineage: JSON.stringify(await lab.lineage(run)) }),
    getPlateaus: async ({ run }) => ({ plateaus: JSON.stringify(await lab.plateaus(run)) }),
    getData: async ({ run }) => ({ data: await lab.data(run) }),

    async verify({ run }) {
      const { digest, method, firstDifference } = await lab.verify(run);
      return { digest, method, firstDifference: firstDifference ?? undefined };
    },
    async *replay({ run, moment }) {
      const { evaluations, generation, selection, islands, helixAge, population, algorithm } =
        await lab.replay(run, moment);
      for await (const members of inParts(population, individualBytes))
        yield {
          evaluations,
          generation: generation ?? undefined,
          selection: JSON.stringify(selection),
          islands: islands ? JSON.stringify(islands) : '',
          helixAge: helixAge ?? undefined,
          algorithm,
          members: members.map(memberToWire),
        };
    },
    async *getFront({ run, moment, reference }) {
      const { points, ...rest } = await lab.front(run, { ...moment, reference: reference?.values });
      const front = JSON.stringify(rest);
      const lines = points.map((point) => JSON.stringify(point));
      for await (const part of inParts(lines, (line) => Buffer.byteLength(line)))
        yield { front, points: part };
    },
    async *listChampions({ run }) {
      for await (const champion of lab.champions(run)) yield { champion: championToWire(champion) };
    },
    async *listEvaluations({ run, ...options }) {
      async function* lines(): AsyncGenerator<string> {
        for await (const evaluation of lab.evaluations(run, options))
          yield JSON.stringify(evaluation);
      }
      for await (const evaluations of inParts(lines(), (line) => Buffer.byteLength(line)))
        yield { evaluations };
    },
    async *listTrials({ run, withCurves }) {
      const trials = lab.trials(run, { curves: withCurves });
      for await (const part of inParts(
        trials,
        ({ best, curve }) => individualBytes(best) + 12 * (curve?.fitness.length ?? 0),
      ))
        yield { trials: part.map(trialToWire) };
    },
    async *exportBundle({ run }) {
      for await (const data of lab.exportBundle(run)) yield { data };
    },
  }) satisfies Partial<Implementation<LabServiceDefinition>>;
