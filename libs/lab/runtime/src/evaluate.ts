import { type Genomes, InputError, RunFailure } from '@isoline/core';
import { type Batch, isFailure, type Pool } from '@isoline/external';
import { GenomeError } from '@isoline/lab';
import { type Instance, spaceOf, textOf, type Values } from '@isoline/landscapes';
import { landscapeOf } from '@isoline/replay';
import type { Plan } from '@isoline/spec';
import { candidatesIn } from './external/candidates';
import { mismatchOf } from './external/mismatch';

/** For each genome its fitness, or its objectives. */
export function evaluateTexts(
  problem: Instance,
  data: Uint8Array,
  texts: readonly string[],
): number[][] {
  const landscape = landscapeOf(problem, data);
  return eachGenome(problem, texts, (genomes) => {
    if (!landscape.measure) return [landscape.evaluate(genomes, 0)];
    const objectives = new Float64Array(spaceOf(problem).objectives!.length);
    landscape.measure(genomes, 0, objectives, 0);
    return [...objectives];
  });
}

/** Through a user's evaluator. It asks once, and stops at the first failure. */
export async function evaluateExternally(
  { setup: { problem }, phases }: Plan,
  texts: readonly string[],
  pool: Pool,
): Promise<number[][]> {
  const candidates = eachGenome(
    problem,
    texts,
    (genomes) => candidatesIn(problem, genomes, Int32Array.of(0))[0].candidate,
  );
  const values = new Array<number[]>(texts.length);
  const onResults: Batch['onResults'] = (indices, results) =>
    results.forEach((result, at) => {
      if (isFailure(result))
        throw new RunFailure(
          `The evaluation of ${texts[indices[at]].slice(0, 300)} failed: ${result.cause}.\n${result.stderr}`.trim(),
        );
      const { fitness, objectives } = typeof result === 'number' ? { fitness: result } : result;
      const mismatch = mismatchOf(
        { fitness, objectives },
        0,
        spaceOf(problem).objectives?.length ?? 0,
      );
      if (mismatch) throw new RunFailure(`The answer ${mismatch.complaint}\n${mismatch.advice}`);
      values[indices[at]] = [...(objectives ?? [fitness])];
    });
  await pool
    .work({
      candidates,
      queue: [...texts.keys()],
      timeoutSeconds: phases[0].settings.evaluation?.timeout,
      onResults,
    })
    .finally(() => pool.close());
  return values;
}

function eachGenome<Result>(
  problem: Instance,
  texts: readonly string[],
  use: (genomes: Genomes) => Result,
): Result[] {
  const genomes = spaceOf(problem).encoding(1);
  return texts.map((text, index) => {
    try {
      // Variables are given as a JSON object.
      genomes.fromText(
        0,
        text.startsWith('{') ? textOf(problem, JSON.parse(text) as Values) : text,
      );
    } catch (error) {
      throw error instanceof InputError || error instanceof SyntaxError
        ? new GenomeError(index, error.message)
        : error;
    }
    return use(genomes);
  });
}
