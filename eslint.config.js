import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const ENGINE = ['core', 'engine'];
/** All that a spec can name. */
const SCIENCE = [...ENGINE, 'base', 'problems', 'spec'];
const LAB = [...SCIENCE, 'history', 'observability', 'lab-api', 'fitting', 'lab'];
const LIBRARIES = [...LAB, 'store', 'local-lab', 'cluster', 'presentation', 'papers'];

/** The layers that each layer's source may import. A project names its layer in its package.json. */
const MAY_IMPORT = {
  core: [],
  engine: ENGINE,
  base: ['core'],
  problems: [...ENGINE, 'base', 'problems'],
  spec: SCIENCE,
  history: ['core', 'base'],
  store: ['core', 'base', 'history'],
  observability: ['core', 'base', 'history'],
  'lab-api': SCIENCE,
  fitting: [...SCIENCE, 'lab-api'],
  lab: LAB,
  'local-lab': [...LAB, 'store'],
  cluster: [...LAB, 'store', 'cluster'],
  presentation: [...SCIENCE, 'lab-api', 'fitting', 'presentation'],
  papers: [...SCIENCE, 'lab-api', 'presentation'],
  library: LIBRARIES,
  app: LIBRARIES,
  cli: [...LIBRARIES, 'library'],
  bench: [...LIBRARIES, 'testing'],
  testing: LIBRARIES,
};
const TESTS = ['**/*.test.ts', '**/src/**/testing.ts', '**/src/**/testing/**', 'deploy/tests/**'];

/** The rule also forbids circles between projects, and paths that lead into another project. */
const boundaries = (mayImport) => ({
  '@nx/enforce-module-boundaries': [
    'error',
    {
      // The command line loads the heavy libraries only where it needs them, and their types always.
      checkDynamicDependenciesExceptions: ['@isoline/*'],
      // A package's own name for the SDK, which the build makes one file for all programs.
      allow: ['#otel-sdk'],
      depConstraints: Object.keys(MAY_IMPORT).map((layer) => ({
        sourceTag: `layer:${layer}`,
        onlyDependOnLibsWithTags: mayImport(layer).map((other) => `layer:${other}`),
      })),
    },
  ],
});

/** The code whose results a digest covers. */
const DETERMINISTIC = ['libs/{engine,problems}/!(external)/src/**/*.ts'];
/** ECMAScript leaves their last bits open. Math.sqrt is exact. */
const APPROXIMATED = `acos acosh asin asinh atan atan2 atanh cbrt cos cosh exp expm1 hypot
  log log10 log1p log2 pow sin sinh tan tanh`.split(/\s+/);
const UNPORTABLE =
  'This differs between processors or Node versions. Multiply, or use exp, log or log1p from @isoline/core.';
const AMBIENT = 'The engine has no clock, and no generator but its keyed one.';

export default defineConfig(
  { ignores: ['dist', '.cache', '.nx', 'coverage', '**/generated', '**/assembly'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    plugins: { '@nx': nx },
    rules: { eqeqeq: 'error', ...boundaries((layer) => MAY_IMPORT[layer]) },
  },
  { files: TESTS, rules: boundaries(() => [...LIBRARIES, 'testing']) },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [ts.configs.recommended],
    rules: {
      '@typescript-eslint/no-unused-vars': [
        'error',
        { argsIgnorePattern: '^_', varsIgnorePattern: '^_' },
      ],
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: ['**/*.test.ts'],
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ['libs/lab/api/src/**/*.ts'],
    ignores: TESTS,
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '^(?!\\.|@isoline/core$)',
              allowTypeImports: true,
              message: 'This package holds the interface and its plain types. Import only types.',
            },
          ],
        },
      ],
    },
  },
  { files: ['**/*.test.ts'], languageOptions: { globals: globals.jest } },
  {
    files: DETERMINISTIC,
    ignores: ['**/*.test.ts'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...APPROXIMATED.map((property) => ({ object: 'Math', property, message: UNPORTABLE })),
        { object: 'Math', property: 'random', message: AMBIENT },
      ],
      'no-restricted-syntax': [
        'error',
        { selector: '[operator=/^\\*\\*=?$/]', message: UNPORTABLE },
      ],
      'no-restricted-globals': [
        'error',
        ...['Date', 'performance', 'process'].map((name) => ({ name, message: AMBIENT })),
      ],
    },
  },
);
