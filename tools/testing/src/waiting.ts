import { setTimeout } from 'node:timers/promises';

/** Asks again and again, until the answer is truthy. */
export async function until<Result>(
  ask: () => Result | Promise<Result>,
  seconds = 90,
): Promise<NonNullable<Result>> {
  for (const deadline = Date.now() + 1000 * seconds; Date.now() < deadline; await setTimeout(25)) {
    const answer = await ask();
    if (answer) return answer;
  }
  throw new Error(`Still not so after ${seconds} s: ${ask.toString()}`);
}

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}
