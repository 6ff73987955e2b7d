import { Champion, LabServiceDefinition, Summary } from '@isoline/contracts';
import { InputError, UnavailableError } from '@isoline/core';
import { listen } from '@isoline/grpc';
import { collect } from '@isoline/testing';
import { RemoteLab } from './remote-lab';

const summary = { ...Summary.decode(new Uint8Array()), id: 'the-run', problem: 'null' };
const DOWN = new UnavailableError('The store is down.');
let server, lab;

/** A client of a gRPC server that has these methods, and takes any name for one run. */
async function labWith(methods) {
  const unused = Object.keys(LabServiceDefinition.methods).map((name) => [name, jest.fn()]);
  const service = {
    ...Object.fromEntries(unused),
    resolve: async () => ({ id: summary.id }),
    summarize: async () => ({ summary }),
    ...methods,
  };
  server = await listen({ address: '127.0.0.1:0' }, [LabServiceDefinition, service]);
  return (lab = new RemoteLab({ address: server.address }));
}
afterEach(() => lab.close().then(server.close));

test('a repeated call names the same run and has the same id, so that it acts once', async () => {
  const swap = jest.fn().mockRejectedValueOnce(DOWN).mockResolvedValue({ at: 7 });
  expect(await (await labWith({ swap })).swap('last', { population: 5 })).toEqual({ at: 7 });
  const [first, second] = swap.mock.calls.map(([request]) => request);
  expect(first).toEqual({
    run: 'the-run',
    set: '{"population":5}',
    request: expect.stringMatching(/./),
  });
  expect(second).toEqual(first);
});

test('a removal that finds no run has succeeded only if an earlier attempt may have', async () => {
  const remove = jest.fn().mockRejectedValueOnce(DOWN).mockRejectedValue(new InputError('No run.'));
  await labWith({ remove });
  expect(await lab.remove('last')).toEqual({ id: 'the-run' });
  await expect(lab.remove('last')).rejects.toThrow('No run.');
});

test('a stream that starts again gives nothing twice', async () => {
  let openings = 0;
  await labWith({
    async *listChampions() {
      for (const evaluation of [1, 4, 9]) {
        if (evaluation === 9 && openings++ === 0) throw DOWN;
        yield { champion: { ...Champion.decode(new Uint8Array()), evaluation, genome: '0' } };
      }
    },
  });
  const champions = await collect(lab.champions('last'));
  expect([openings, champions.map(({ evaluation }) => evaluation)]).toEqual([2, [1, 4, 9]]);
});

test.each([
  ['goes on where it was', ['a', 'bcd', 'ef'], 'abcdef'],
  ['fails if it now has other bytes', ['axc', 'def'], expect.stringContaining('has changed')],
  ['fails if it is now shorter', ['ab'], expect.stringContaining('has changed')],
])('an export that was cut %s', async (_, again, expected) => {
  const openings = [['ab', 'c', DOWN], again];
  await labWith({
    async *exportBundle() {
      for (const part of openings.shift()) {
        if (part === DOWN) throw part;
        yield { data: Buffer.from(part) };
      }
    },
  });
  const outcome = await collect(lab.exportBundle('last')).then(
    (parts) => Buffer.concat(parts).toString(),
    ({ message }) => message,
  );
  expect(outcome).toEqual(expected);
});

test('a number that JSON lacks travels as text, and never as null', async () => {
  const submit = jest.fn().mockResolvedValue({ summary });
  await (await labWith({ submit })).submit({ target: Infinity, seed: NaN });
  expect(submit.mock.calls[0][0].spec).toBe('{"target":"Infinity","seed":"NaN"}');
});
