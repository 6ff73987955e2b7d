import type {
  EvaluationServiceDefinition,
  EvaluationStreamServiceDefinition,
  Fitness,
} from '@isoline/contracts';
import { AnswerWriter, type Implementation } from '@isoline/grpc';
import { ENGINE_VERSION } from '@isoline/loop';
import type { Landscapes } from './landscapes';

const version = String(ENGINE_VERSION);
const UNKNOWN: Fitness = { values: [], failures: {}, measurements: {}, isInstanceUnknown: true };

type OnEvaluated = (kind: string, genomes: number) => void;

/** Loads the instances that it lacks, and takes whatever time the genomes need. */
export const callHandler = (
  landscapes: Landscapes,
  onEvaluated: OnEvaluated,
): Implementation<EvaluationServiceDefinition> => ({
  describe: () => Promise.resolve({ name: 'built-in', version, workers: 0, keys: [] }),
  async evaluate({ candidates }, { signal }) {
    const answers = candidates.map(async ({ instance, genomes }) => {
      const loaded = await landscapes.load(instance);
      if (!loaded) return UNKNOWN;
      const scores = await loaded.scoreInTurns(genomes!, signal);
      onEvaluated(loaded.kind, genomes!.count);
      return fitnessOf(scores, genomes!.count, loaded.objectiveCount);
    });
    return { fitness: await Promise.all(answers), version };
  },
});

function fitnessOf(scores: Float64Array, count: number, objectiveCount: number): Fitness {
  const measurements: Fitness['measurements'] = {};
  for (let at = count, index = 0; at < scores.length; at += objectiveCount, index++) {
    const objectives = [...scores.subarray(at, at + objectiveCount)];
    measurements[index] = { objectives, constraints: [], metrics: '' };
  }
  return {
    values: [...scores.subarray(0, count)],
    failures: {},
    measurements,
    isInstanceUnknown: false,
  };
}

/** Declines whatever would hold the stream's other runs up. */
export const streamHandler = (
  landscapes: Landscapes,
  onEvaluated: OnEvaluated,
): Implementation<EvaluationStreamServiceDefinition> => ({
  async *evaluateSteps(requests) {
    const keys: string[] = [];
    for await (const request of requests) {
      const { newInstances, instances, counts, sizes, genomes, lengthCounts } = request;
      keys.push(...newInstances);
      const answers = new AnswerWriter();
      let [at, lengthsAt] = [0, 0];
      for (const [item, number] of instances.entries()) {
        if (answers.isTurnOver) await answers.nextTurn();
        const data = genomes.subarray(at, (at += sizes[item]));
        const lengths = request.lengths.slice(lengthsAt, (lengthsAt += lengthCounts[item]));
        const packed = { count: counts[item], data, loci: 0, lengths };
        answers.add(() => {
          const loaded = landscapes.get(keys[number]);
          const scores = loaded?.scoreAtOnce(packed);
          if (scores) onEvaluated(loaded!.kind, packed.count);
          return scores;
        });
      }
      yield answers.finish(version);
    }
  },
});
