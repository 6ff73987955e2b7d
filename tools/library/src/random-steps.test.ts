import { scratch } from '@isoline/testing';
import { askTell } from './ask-tell';

/** How many points each step of a random search has, and how many came before it. */
async function stepsOf(batch?: number): Promise<{ size: number; before: number }[]> {
  const search = askTell({
    variables: { x: { type: 'real', min: 0, max: 1 } },
    ...{ algorithm: 'random', batch, evaluations: 300, noisy: false, store: scratch() },
  });
  const steps = [];
  for (let before = 0, asked; (asked = await search.ask()).length > 0; before += asked.length) {
    steps.push({ size: asked.length, before });
    for (const candidate of asked) search.tell(candidate, 0);
  }
  return steps;
}

test("random's steps have one point for every 32 before them, unless a batch is given", async () => {
  for (const { size, before } of await stepsOf())
    expect(size).toBe(Math.min(Math.max(1, Math.floor(before / 32)), 300 - before));
  expect((await stepsOf(2)).map(({ size }) => size)).toEqual(new Array(150).fill(2));
});
