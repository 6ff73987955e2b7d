// Makes a checkout ready to use: installs what is missing, and builds. It runs before anything is
// installed, so it is JavaScript, and imports only Node's own modules until then.
// With the name of a tool, it then bundles that tool and runs it with the remaining arguments.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/** @param {string} file */
const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

const isInstalling = process.env.npm_lifecycle_event === 'prepare';
if (
  !isInstalling &&
  changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json') - 5000
) {
  console.error('Installing the dependencies…');
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', {
    stdio: ['ignore', 2, 2],
  });
}

const { buildPackage, buildProgram, buildTypes } = await import('./bundle.js');
await buildPackage();
if (['prepare', 'pretest'].includes(process.env.npm_lifecycle_event ?? '')) await buildTypes();

const [tool] = process.argv.splice(2, 1);
if (tool) {
  await buildProgram({ main: `tools/${tool}/src/main.ts` }, `.cache/${tool}`);
  await import(pathToFileURL(resolve(`.cache/${tool}/main.js`)).href);
}
