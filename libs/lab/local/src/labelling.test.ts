import { InputError } from '@isoline/core';
import { outcome } from '@isoline/lab';
import { scratch } from '@isoline/testing';
import { embeddedLab } from './embedded';

const lab = embeddedLab(scratch());
afterAll(() => lab.close());
const spec = { problem: { kind: 'nk', n: 20, k: 2 }, population: 10, stop: { evaluations: 50 } };

test('a name stands for its run, and a bundle brings it along with a number if it is taken', async () => {
  const { id } = await lab.submit(spec, {}, { name: 'Rate 0.1', tags: ['pilot'] });
  expect(await outcome(lab, 'rate 0.1')).toMatchObject({ id, name: 'Rate 0.1', tags: ['pilot'] });
  await lab.label(id, { note: 'kept' });
  expect(await lab.importBundle(lab.exportBundle(id))).toMatchObject({
    name: 'Rate 0.1-2',
    tags: ['pilot'],
    note: 'kept',
  });
});

test('of runs that are started under one name at once, one is left', async () => {
  const before = (await lab.list()).length;
  const tries = await Promise.allSettled(
    [1, 2, 3].map(() => lab.submit(spec, {}, { name: 'one' })),
  );
  expect(tries.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  expect(await lab.list()).toHaveLength(before + 1);
});

test.each(['last', 'LAST.2', 'k3f9a0myell0bu', ' a', 'a\nb', 'x'.repeat(101)])(
  'the name %j is refused',
  (name) => expect(lab.submit(spec, {}, { name })).rejects.toThrow(InputError),
);
