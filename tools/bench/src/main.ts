import { rmSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { cluster } from './cluster';
import { SCRATCH } from './command';
import { commands } from './commands';
import { dashboard } from './dashboard';
import { evaluators } from './evaluators';
import { failover } from './failover';
import { helix } from './helix';
import { history } from './history';
import { sweeps } from './sweeps';
import { landscapes } from './landscapes';
import { nsga2 } from './nsga2';
import { pythonClient } from './python';
import { pythonStrategy } from './python-strategy';
import { quality } from './quality';
import { real } from './real';
import { rbfGene, smallTables } from './rbf-gene';
import { freshRuns, longRuns } from './speed';
import { soak } from './soak';
import { stalls } from './stalls';
import { tracing } from './tracing';
import { suite } from './suite';
import { simulatedWorkers, sleepingWorkers } from './workers';

const sections: Record<string, () => void | Promise<void>> = {
  long: longRuns,
  fresh: freshRuns,
  history,
  helix,
  commands,
  cluster,
  stalls,
  failover,
  dashboard,
  evaluators,
  'async-simulated': simulatedWorkers,
  async: sleepingWorkers,
  python: pythonClient,
  'python-strategy': pythonStrategy,
  suite,
  quality,
  real,
  nsga2,
  tracing,
  sweeps,
  landscapes,
  'rbf-gene': rbfGene,
  'small-tables': smallTables,
  soak,
};

const given = process.argv.length > 2 ? process.argv.slice(2) : ['long', 'fresh', 'history'];
const wanted = given.includes('all') ? Object.keys(sections) : given;
if (wanted.some((name) => !Object.hasOwn(sections, name))) {
  console.error(`Usage: npm run bench -- [all] [${Object.keys(sections).join('] [')}]`);
  process.exit(2);
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
try {
  for (const name of wanted) await sections[name]();
} finally {
  rmSync(SCRATCH, { recursive: true, force: true });
}
