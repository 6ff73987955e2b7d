import { conflictOfTemplate, unusedIn, wordsFor } from './command-template';

const variables = {
  x: { type: 'real', min: 0, max: 1 },
  mode: { type: 'choice', values: [null, 'a b; $(c)', '{x}'] },
  degree: { type: 'integer', min: 2, max: 5, when: { mode: null } },
  w: { type: 'real', min: 0, max: 1, size: 3 },
};
const words = (command, point) => wordsFor({ command, variables }, { variables: point }, '/d');

test('values replace their names inside words, and stay one word of plain text', () => {
  expect(
    words(['sim', '-x{x}', '{mode}', '{dir}/out', '{w}', '{w[2]}', 7], {
      x: 1e-7,
      mode: 'a b; $(c)',
      w: [0, 0.5, 1],
    }),
  ).toEqual(['sim', '-x1e-7', 'a b; $(c)', '/d/out', '0,0.5,1', '1', '7']);
  expect(words(['{mode}{x}', '{degree}'], { x: 1, mode: '{x}', degree: 2 })).toEqual(['{x}1', '2']);
  expect(words(['{mode}'], { mode: null })).toEqual(['null']);
});

test("other braces are the program's own", () =>
  expect(words(['{"x":{x}}', '{{x}}', '${HOME}', '{print $1}', '{}'], { x: 1 })).toEqual([
    '{"x":1}',
    '{x}',
    '${HOME}',
    '{print $1}',
    '{}',
  ]));

test.each([
  ['sim --degree {degree} --x {x}', ['sim', '--x', '1']],
  ['sim --degree={degree} -d{degree} degree={degree} {x}', ['sim', '1']],
  ['sim {degree} {x}', ['sim', '', '1']],
  ['sim -x{x} {degree}', ['sim', '-x1', '']],
])('an inactive variable in `%s` moves no other argument', (command, expected) =>
  expect(words(command.split(' '), { x: 1 })).toEqual(expected),
);

test('a bit string is {genome}', () =>
  expect(wordsFor({ command: ['sim', '{genome}'] }, { genome: '01', variables: {} }, '')).toEqual([
    'sim',
    '01',
  ]));

test.each([
  [{ command: ['sim', '{X}'] }, 'has {X}, which is none of x, mode, degree, w, dir'],
  [{ command: ['sim', '{w[3]}'] }, 'w ends at [2]'],
  [{ command: ['sim', '{x[0]}'] }, 'x is no list'],
  [{ command: ['sim', '{dir}'], variables: { dir: variables.x } }, 'Rename the variable'],
  [{ command: ['sim'], result: 'loss: \\S+' }, 'needs a group'],
  [{ command: ['sim'], result: '(' }, 'is not a regular expression'],
])('%j is refused', (problem, complaint) =>
  expect(conflictOfTemplate({ variables, ...problem }).complaint).toContain(complaint),
);

test('variables that the command never passes are named', () =>
  expect(unusedIn({ command: ['sim', '{w[0]}', '{{x}}', '{mode}'], variables })).toEqual([
    'x',
    'degree',
  ]));
