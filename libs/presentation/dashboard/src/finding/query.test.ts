import { hintOn, parseQuery, pathsMeant } from './query';

const KNOWN = new Set(['seed', 'problem.seed', 'problem.k', 'selection.k', 'mutation.perBit']);

test.each(['k = 2', 'k=2', 'k =2', 'k == 2.0'])('%s is a condition, and no words', (text) => {
  expect(parseQuery(text)).toEqual({ words: [], tags: [], where: [['k', 2]] });
});

test('words, tags and conditions mix in any order', () => {
  expect(parseQuery('NKp tag = "two words" name="a b" paused tag=1.10 cuts = [1, 2]')).toEqual({
    words: ['nkp', 'paused'],
    tags: ['two words', '1.10'],
    where: [
      ['name', 'a b'],
      ['cuts', [1, 2]],
    ],
  });
});

test('a condition that is half typed is no error', () => {
  expect(parseQuery('k = ').where).toEqual([]);
  expect(parseQuery('name = "a').where).toEqual([['name', '"a']]);
});

test('the end of a path stands for all that end so, unless it is a path itself', () => {
  expect(pathsMeant('k', KNOWN)).toEqual(['problem.k', 'selection.k']);
  expect(pathsMeant('seed', KNOWN)).toEqual(['seed']);
  expect(hintOn(parseQuery('perbit = 1'), KNOWN)).toBe('No run has perbit. Did you mean perBit?');
});
