// Searches for a least covering code for each n up to 7, and checks it: node examples/covering.mjs
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** OEIS A000983. */
const LEAST_SIZES = [1, 2, 2, 4, 7, 12, 16];
const MOST_RUNS = 20;

/** @param {string} path */
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

/**
 * A run can stall on a larger cover, so the next seed is tried until one stops at the optimum.
 * @param {number} n
 * @returns {{ genome: string, runs: number }}
 */
function search(n, seed = 1) {
  const run = ['run', beside('covering.yaml'), `--set=problem.n=${n}`, `--set=seed=${seed}`];
  const words = [beside('../dist/isoline.js'), ...run, '--json', ...process.argv.slice(2)];
  const { stopReason, best } = /** @type {{ stopReason: string, best: { genome: string } }} */ (
    JSON.parse(execFileSync(process.execPath, words, { encoding: 'utf8', stdio: 'pipe' }))
  );
  const isLast = stopReason === 'optimum' || seed === MOST_RUNS;
  return isLast ? { genome: best.genome, runs: seed } : search(n, seed + 1);
}

/** @type {(one: string, other: string) => number} */
const distance = (one, other) => [...one].filter((bit, at) => bit !== other[at]).length;

for (const [index, least] of LEAST_SIZES.entries()) {
  const n = index + 1;
  const { genome, runs } = search(n);
  const strings = [...genome].map((_, locus) => locus.toString(2).padStart(n, '0'));
  const code = strings.filter((_, locus) => genome[locus] === '1');
  const covers = strings.every((string) => code.some((member) => distance(string, member) <= 1));
  console.log(
    `n = ${n}: size ${code.length} (least ${least}), ${covers ? 'covers' : 'DOES NOT COVER'}, from run ${runs}\n  ${code.join(' ')}`,
  );
  if (!covers || code.length !== least) process.exitCode = 1;
}
