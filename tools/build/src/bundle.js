import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';

const manifest = /** @type {{ version: string, dependencies?: Record<string, string> }} */ (
  JSON.parse(readFileSync('package.json', 'utf8'))
);

/**
 * Bundles entry points with the workspace's libraries. The packages in `dependencies` stay outside.
 * Rolldown keeps `const` as it is, where esbuild makes it `var`, which costs the engine a tenth of its speed.
 * @param {Record<string, string>} input
 * @param {string} dir
 * @param {import('rolldown').InputOptions['treeshake']} [treeshake]
 * @returns {Promise<string[]>} The files that went in.
 */
async function bundle(input, dir, treeshake) {
  const outside = ['#otel-sdk', ...Object.keys(manifest.dependencies ?? {})];
  const { output } = await build({
    input,
    platform: 'node',
    tsconfig: 'tsconfig.base.json',
    treeshake,
    external: (id) => outside.some((name) => id === name || id.startsWith(`${name}/`)),
    transform: { define: { ISOLINE_VERSION: JSON.stringify(manifest.version) } },
    output: { dir, format: 'esm', comments: false },
  });
  return filesIn(output);
}

/** @param {import('rolldown').RolldownOutput['output']} output */
const filesIn = (output) =>
  output.flatMap((chunk) => (chunk.type === 'chunk' ? chunk.moduleIds : []));

/**
 * The dashboard's page. It takes the charts from libraries that elsewhere use Node's modules, which are shaken out.
 * @param {string} dir
 */
async function bundlePage(dir) {
  const source = 'libs/presentation/dashboard/page';
  const { output } = await build({
    input: { page: `${source}/main.tsx` },
    platform: 'browser',
    tsconfig: `${source}/tsconfig.json`,
    external: /^node:/,
    treeshake: { moduleSideEffects: false },
    output: { dir, format: 'esm', minify: true, comments: false },
  });
  for (const name of ['index.html', 'icon.svg']) copyFileSync(join(source, name), join(dir, name));
  const sheets = readdirSync(`${source}/style`)
    .sort()
    .map((name) => readFileSync(`${source}/style/${name}`, 'utf8'));
  writeFileSync(join(dir, 'page.css'), sheets.join('\n'));
  return filesIn(output);
}

/**
 * A program, with the threads of its sweeps and the host of users' modules. They share no chunk, so each starts quickly.
 * @param {Record<string, string>} input
 * @param {string} dir
 */
export async function buildProgram(input, dir) {
  rmSync(dir, { recursive: true, force: true });
  await bundle({ 'sweep-worker': 'libs/lab/local/src/sweep/worker.ts' }, dir);
  await bundle({ 'module-host': 'libs/problems/external/src/module-host.ts' }, dir);
  copyFileSync('libs/problems/external/src/strategy_host.py', join(dir, 'strategy_host.py'));
  return bundle(input, dir);
}

/** A service's threads start while someone waits, so they share no chunk with it, and load no library that they do not call. */
async function bundleThreads() {
  for (const name of readdirSync('services')) {
    const file = `services/${name}/src/thread.ts`;
    if (existsSync(file))
      await bundle({ [`${name}-thread`]: file }, 'dist/services', { moduleSideEffects: false });
  }
}

/** Builds what the package ships. */
export async function buildPackage() {
  const services = readdirSync('services').map((name) => [name, `services/${name}/src/main.ts`]);
  const files = [
    ...(await buildProgram({ isoline: 'tools/cli/src/main.ts' }, 'dist')),
    ...(await bundle({ index: 'tools/library/src/index.ts' }, 'dist')),
    ...(await bundle(Object.fromEntries(services), 'dist/services')),
    ...(await bundle({ 'otel-sdk': 'libs/cluster/observability/src/sdk/index.ts' }, 'dist')),
    ...(await bundlePage('dist/dashboard')),
  ];
  await bundleThreads();
  chmodSync('dist/isoline.js', 0o755);
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesFor(files));
}

/** The library's declarations, in one file. They take some seconds, so only a package and the tests get them. */
export async function buildTypes() {
  const { generateDtsBundle } = await import('dts-bundle-generator');
  const entry = {
    filePath: 'tools/library/src/index.ts',
    output: { noBanner: true, exportReferencedTypes: false },
  };
  // TypeScript writes no declarations for what it finds as a package, so the projects get paths.
  const paths = readdirSync('node_modules/@isoline').flatMap((name) => {
    const source = join(realpathSync(`node_modules/@isoline/${name}`), 'src');
    return [
      [`@isoline/${name}`, [`${source}/index.ts`]],
      [`@isoline/${name}/*`, [`${source}/*.ts`]],
    ];
  });
  const config = {
    extends: '../tsconfig.base.json',
    compilerOptions: { rootDir: '..', paths: /** @type {object} */ (Object.fromEntries(paths)) },
    files: [`../${entry.filePath}`],
  };
  mkdirSync('.cache', { recursive: true });
  writeFileSync('.cache/declarations.json', JSON.stringify(config));
  const [types] = generateDtsBundle([entry], { preferredConfigPath: '.cache/declarations.json' });
  writeFileSync('dist/index.d.ts', types);
}

/** @param {string[]} files */
function noticesFor(files) {
  const folders = files.flatMap(
    (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file.replaceAll('\\', '/'))?.[0] ?? [],
  );
  /** Packages by the text of their licences, which many share. @type {Map<string, string[]>} */
  const groups = new Map();
  for (const folder of [...new Set(folders)].sort()) {
    const { name, version, license } = /** @type {Record<string, string>} */ (
      JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
    );
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
      (file) => /^(licen[cs]e|notice)/i.test(file) && statSync(join(folder, file)).isFile(),
    );
    const text = files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n\n');
    groups.set(text, [...(groups.get(text) ?? []), `${name} ${version}, under ${license}`]);
  }
  const notices = [...groups].map(([text, names]) => `${names.join('\n')}\n\n${text}`);
  return ['The bundle holds code from these packages.', ...notices].join(
    `\n\n${'-'.repeat(78)}\n\n`,
  );
}
