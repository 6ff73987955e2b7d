import { readFileSync } from 'node:fs';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** Tests, and what the scripts and `exports` name, are entries without being listed. @type {import('knip').KnipConfig} */
export default {
  // What a library exports must be used too, since only the workspace can import it.
  includeEntryExports: true,
  treatConfigHintsAsErrors: true,
  ignoreIssues: {
    // There is a type for each message in proto/, named in our code or not.
    'libs/cluster/contracts/src/generated/isoline/**': ['types'],
    // WebAssembly and Piscina call these.
    'libs/problems/rbf-gene/assembly/kernel.ts': ['exports'],
    'libs/lab/local/src/sweep/worker.ts': ['exports'],
  },
  workspaces: {
    '.': {
      entry: ['examples/**/*.mjs', 'fixtures/*.js', 'fixtures/*/digests/*.mjs'],
      includeEntryExports: false,
      ignoreDependencies: [
        // These stay outside the bundle. check-imports.js sees that a project imports each.
        ...Object.keys(dependencies),
        // contracts/describe.js reads its .proto file.
        'grpc-health-check',
      ],
    },
    deploy: { entry: ['tests/*.test.ts', 'chart/files/*.mjs'], ignoreBinaries: ['isoline'] },
    'libs/cluster/grpc': { ignoreBinaries: ['openssl'] },
    'libs/presentation/dashboard': { entry: ['page/main.tsx'] },
    'libs/problems/external': { entry: ['src/module-host.ts'] },
    'libs/problems/rbf-gene': { entry: ['assembly/kernel.ts'] },
    'services/*': { entry: ['src/{main,thread}.ts'] },
    'tools/build': { entry: ['src/typecheck.js'] },
    'tools/cli': { ignoreBinaries: ['openssl'] },
    'tools/library': { includeEntryExports: false },
  },
};
