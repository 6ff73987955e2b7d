import { scratch } from '@isoline/testing';
import { askTell } from './ask-tell';
import { openLab } from './open-lab';

const variables = { x: { type: 'real', min: -5, max: 5, size: 2 } } as const;
const fitnessOf = ({ variables: { x } }) => -(x[0] ** 2) - x[1] ** 2;

test.each([[{}], [{ start: [{ x: [1, 1] }, { x: [2, 2] }] }]])(
  'with async and %j, points are asked for and told one at a time, in any order',
  async (options) => {
    const store = scratch();
    const search = askTell({
      variables,
      algorithm: 'de',
      evaluations: 60,
      async: true,
      store,
      ...options,
    });
    const open = [...(await search.ask(5)), ...(await search.ask())];
    expect(open).toHaveLength('start' in options ? 2 : 6);
    for (let turn = 0; open.length > 0; turn++) {
      const [done] = open.splice((turn * 7) % open.length, 1);
      search.tell(done, fitnessOf(done));
      open.push(...(await search.ask()));
    }
    const { id, evaluations } = await search.result;
    expect(evaluations).toBe(60);
    const lab = await openLab({ store });
    expect(await lab.verify(id)).toMatchObject({ ok: true, method: 'order' });
  },
);

test('with async, ask keeps a batch open, and gives no more than the budget', async () => {
  const options = { variables, evaluations: 6, batch: 4, noisy: false, async: true };
  const search = askTell({ ...options, algorithm: 'random', store: scratch() });
  const first = await search.ask();
  search.tell(first[2], 1);
  const later = [await search.ask(), await search.ask(3), await search.ask()];
  expect([first, ...later].map(({ length }) => length)).toEqual([4, 1, 1, 0]);
  await search.close();
});
