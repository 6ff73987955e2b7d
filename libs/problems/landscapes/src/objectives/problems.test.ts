import { readFileSync } from 'node:fs';
import { createLandscape, instanceOf, type Problem, spaceOf, textOf } from '../families';

const { evaluations } = JSON.parse(readFileSync('fixtures/pymoo.json', 'utf8')) as {
  evaluations: { problem: Problem; x: number[]; objectives: number[] }[];
};

test.each(evaluations)("$problem gives pymoo's objectives", ({ problem, x, objectives }) => {
  const instance = instanceOf(problem, 1, new Uint8Array());
  const { encoding, variables } = spaceOf(instance);
  const genomes = encoding(2);
  const values = 'x1' in variables!.declared ? { x1: x[0], x: x.slice(1) } : { x };
  genomes.fromText(1, textOf(instance, values));
  const measured = new Float64Array(1 + objectives.length);
  createLandscape(instance, new Uint8Array()).measure!(genomes, 1, measured, 1);
  expect([...measured.subarray(1)]).toEqual(objectives.map((own) => expect.closeTo(own, 9)));
});
