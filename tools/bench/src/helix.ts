import { clearScratch, isoline, run } from './command';
import { against, median, printTable, SEEDS } from './report';
import { specOf, type WorkloadName } from './workloads';

function costOf(name: WorkloadName): number {
  clearScratch();
  const cpuOf = (seed: number, helix: boolean): number =>
    run({ ...specOf(name, seed), helix }).cpuSeconds -
    run({ ...specOf(name, seed, 0), helix }).cpuSeconds;
  return 100 * (median(SEEDS.map((seed) => cpuOf(seed, true) / cpuOf(seed, false))) - 1);
}

export function helix(): void {
  const rows = (['W1', 'W2', 'W3', 'W4'] as const).map((name) => [
    `The hidden strand's CPU time on ${name}`,
    '',
    ...against(costOf(name), 'at most', 20, '%'),
  ]);
  const [short, long] = [1_000_000, 10_000_000].map(
    (births) =>
      run({ ...specOf('W3', 1, births), problem: { kind: 'nkq', n: 2000, k: 2, q: 2 } }).id,
  );
  for (const command of ['lineage', 'plateaus']) {
    const [one, ten] = [short, long].map((id) => isoline(command, id).peakMegabytes);
    rows.push([
      `Peak memory of \`${command}\`, 10 million ÷ 1 million births`,
      `${ten.toFixed(0)} MB, ${one.toFixed(0)} MB`,
      `${(ten / one).toFixed(2)}×`,
      'bounded',
    ]);
  }
  printTable('Seeing neutrality', ['', 'Measured', 'Figure', 'Goal'], rows);
}
