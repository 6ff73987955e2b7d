// Searches for a least covering code for each n up to 7, and checks it: node examples/covering.mjs
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** OEIS A000983. */
const LEAST_SIZES = [1, 2, 2, 4, 7, 12, 16];

/** @param {string} path */
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

/** @param {number} n */
function search(n) {
  const run = ['run', beside('covering.yaml'), '--set', `problem.n=${n}`, '--json'];
  const words = [beside('../dist/isoline.js'), ...run, ...process.argv.slice(2)];
  return /** @type {{ evaluations: number, best: { genome: string } }} */ (
    JSON.parse(execFileSync(process.execPath, words, { encoding: 'utf8', stdio: 'pipe' }))
  );
}

/** @type {(one: string, other: string) => number} */
const distance = (one, other) => [...one].filter((bit, at) => bit !== other[at]).length;

for (const [index, least] of LEAST_SIZES.entries()) {
  const n = index + 1;
  const { best, evaluations } = search(n);
  const strings = [...best.genome].map((_, locus) => locus.toString(2).padStart(n, '0'));
  const code = strings.filter((_, locus) => best.genome[locus] === '1');
  const covers = strings.every((string) => code.some((member) => distance(string, member) <= 1));
  console.log(
    `n = ${n}: size ${code.length} (least ${least}), ${covers ? 'covers' : 'DOES NOT COVER'}, ${evaluations} evaluations\n  ${code.join(' ')}`,
  );
  if (!covers || code.length !== least) process.exitCode = 1;
}
