import { rmSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { cluster } from './cluster';
import { SCRATCH } from './command';
import { evaluators } from './evaluators';
import { history } from './history';
import { sweeps } from './sweeps';
import { landscapes } from './landscapes';
import { rbfGene } from './rbf-gene';
import { freshRuns, longRuns } from './speed';
import { tracing } from './tracing';
import { suite } from './suite';

const sections: Record<string, () => void | Promise<void>> = {
  long: longRuns,
  fresh: freshRuns,
  history,
  cluster,
  evaluators,
  suite,
  tracing,
  sweeps,
  landscapes,
  'rbf-gene': rbfGene,
};

const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sections);
if (wanted.some((name) => !Object.hasOwn(sections, name))) {
  console.error(`Usage: npm run bench -- [${Object.keys(sections).join('] [')}]`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
try {
  for (const name of wanted) await sections[name]();
} finally {
  rmSync(SCRATCH, { recursive: true, force: true });
}
