import { designOf, SpecSource } from '@isoline/spec';
import { assertAllowed, refusalOf } from './restrictions';

const checking = (text: string) => () => assertAllowed(new SpecSource('spec', text).value);

test.each([
  ['problem: { kind: command, command: [ls] }', 'problem.kind is command'],
  ['problem: { kind: module, file: f.mjs }', 'problem.kind is module'],
  ['problem: { kind: function, name: f }', 'problem.kind is function'],
  ['problem: { kind: maxsat, file: a.cnf }', 'problem.file names a file'],
  ['selection: { strategy: mine.CJS }', 'selection.strategy is a module'],
  ['changes: [{ at: 9, set: { selection.strategy: a.js } }]', 'changes[0].set.selection.strategy'],
  ['changes: [{ at: 9, set: { selection: { strategy: a.js } } }]', 'is a module'],
  ['sweep: { vary: { problem.kind: [onemax, command] } }', 'sweep.vary.problem.kind[1]'],
  ['sweep: { vary: { problem: [{ kind: module }] } }', 'is module'],
  ['sweep: { vary: { data: { mine: { problem.file: a.csv } } } }', 'names a file'],
  ['sweep: { vary: { changes: [[{ at: 1, set: { selection.strategy: a.js } }]] } }', 'a module'],
  ['selection: { strategy: mine.py }', 'selection.strategy is a module'],
  ['islands: { selection: [{}, { strategy: a.PY }] }', 'islands.selection[1].strategy is a module'],
  ['changes: [{ at: 9, set: { islands.selection: [{ strategy: a.py }] } }]', 'is a module'],
  ['sweep: { vary: { islands.selection: [[{ strategy: a.py }]] } }', 'is a module'],
  ['rules: [{ set: { selection.strategy: a.py } }]', 'rules[0].set.selection.strategy is a module'],
  ['rules: [{ set: { islands: { selection: [{ strategy: a.js }] } } }]', 'is a module'],
  ['sweep: { vary: { rules: [[{ set: { selection: { strategy: a.py } } }]] } }', 'is a module'],
  ['problem: { kind: command, each: true, command: [sim, "{x}"] }', 'problem.kind is command'],
  ['problem: { kind: service, files: [model.py] }', 'problem.files[0] names a file'],
  ['sweep: { vary: { problem.folder: [a, b] } }', 'names a file'],
  ['$schema: &name a.js\nselection: { strategy: *name }', 'is a module'],
  ['changes: &loop [*loop]', 'changes is nested too deeply'],
])('%s is refused', (text, message) => expect(checking(text)).toThrow(message));

test.each([
  'problem: { kind: service, name: command, n: 8 }',
  'selection: { strategy: a-registered-one }',
  'sweep: { vary: { method: { node.js: { crossover.kind: uniform } } } }',
])('%s passes', (text) => expect(checking(text)).not.toThrow());

describe('what is stored', () => {
  const files = { 'a.cnf': Buffer.from('p cnf 2 1\n1 2 0\n') };
  const refusalWith = (keys: object) =>
    refusalOf(
      designOf({ problem: { kind: 'maxsat', file: 'a.cnf' }, sweep: { runs: 1 }, ...keys }, files),
    );

  test('can be started where it only has data', () => expect(refusalWith({})).toBeNull());

  test.each([
    { problem: { kind: 'module', file: 'f.mjs', n: 8 } },
    { islands: { count: 2, selection: [{ strategy: 'a.py' }] } },
    { rules: [{ when: { stagnation: 9 }, set: { 'selection.strategy': 'a.py' } }] },
    { sweep: { runs: 1, vary: { 'selection.strategy': ['rank', 'a.py'] } } },
  ])('cannot with %j', (keys) => expect(refusalWith(keys)).toContain('runs no code'));
});
