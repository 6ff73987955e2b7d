import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Evaluation, Front, FrontPoint, Replay, Summary } from '@isoline/lab';
import type { Model } from '@isoline/rbf-gene';
import { rounded } from '@isoline/report';
import { Cluster, has, put, Terminal, until } from '@isoline/testing';
import { DashboardProcess, launchBrowser, newPage } from '@isoline/testing/dashboard';
import type { Browser, Page } from 'playwright-core';

const LOG = '<img src=x> at';
const PROGRAM = `import { createInterface } from 'node:readline';
for await (const line of createInterface({ input: process.stdin })) {
  const { id, variables: { x, kernel } } = JSON.parse(line);
  console.log('${LOG}', x);
  const answer = { fitness: 1000 + x * x, constraints: [x - 0.5], metrics: { sd: x + 1, kernel } };
  console.log(JSON.stringify({ id, ...(x < -0.7 ? { error: 'mesh diverged' } : answer) }));
}`;
const OWN = {
  problem: {
    ...{ kind: 'command', command: [process.execPath, 'sim.mjs'], ids: true },
    ...{ direction: 'minimize', constraints: 1 },
    variables: {
      x: { type: 'real', min: -1, max: 1 },
      kernel: { type: 'choice', values: ['rbf', 'poly'] },
    },
  },
  ...{
    algorithm: 'random',
    evaluation: { onFailure: 'worst' },
    seed: 1,
    stop: { evaluations: 60 },
  },
};
const ZDT = {
  problem: { kind: 'zdt', function: 1, n: 3 },
  ...{ algorithm: 'nsga2', population: 20, seed: 1, stop: { evaluations: 600 } },
};

let browser: Browser;
let terminal: Terminal;
let dashboard: DashboardProcess;
let page: Page;
let errors: string[];

const panel = (name: string) => page.getByRole('region', { name, exact: true });
const titlesLike = (hasText: RegExp) => page.locator('.panel h2', { hasText }).allTextContents();
const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
const firstCells = (name: string) => panel(name).locator('tbody th').allTextContents();
const settled = (name: string) => panel(name).locator('[aria-busy=false]').waitFor();
const overflow = () =>
  page.evaluate<number>(
    'document.documentElement.scrollWidth - document.documentElement.clientWidth',
  );
const open = (id: string) => page.goto(`${dashboard.url.href}#/runs/${id}`);

async function show(spec: object, verb = 'run'): Promise<Summary> {
  const { id } = await terminal.json<Summary>(verb, put(terminal.folder, 'spec.json', spec));
  await open(id);
  return terminal.json('show', id);
}

async function evaluationsOf(id: string): Promise<Evaluation[]> {
  const { stdout } = await terminal.run('export', id, '--rows', 'evaluations', '--format', 'jsonl');
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Evaluation);
}

function inBrowser(title: string, programs: string[], tests: () => void): void {
  (has(title, 'chromium', ...programs) ? describe : describe.skip)(title, () => {
    let cluster: Cluster | undefined;
    beforeAll(async () => {
      cluster = programs.length > 0 ? await Cluster.start() : undefined;
      terminal = cluster?.terminal ?? new Terminal();
      [dashboard, browser] = await Promise.all([DashboardProcess.start(terminal), launchBrowser()]);
    }, 200_000);
    afterAll(async () => {
      await browser?.close();
      await dashboard?.stop();
      await cluster?.stop();
    });
    beforeEach(async () => {
      [page, errors] = [await newPage(browser), []];
      page.on('pageerror', ({ message }) => errors.push(message));
    });
    // Every view fits a phone, and none throws.
    afterEach(async () => {
      await page.setViewportSize({ width: 375, height: 700 });
      await until(async () => (await overflow()) === 0);
      await page.close();
      expect(errors).toEqual([]);
    });
    tests();
  });
}

async function frontFollowsSlider(): Promise<void> {
  const { id } = await show(ZDT);
  await panel('Front').getByText('at evaluation 600').waitFor();
  await page.getByRole('slider').fill('200');
  await panel('Front').getByText('at evaluation 200').waitFor();
  const { points } = await terminal.json<Front>('front', id, '--at', '200');
  expect(await panel('Front').locator('strong').textContent()).toBe(`${points.length} points`);

  const textOf = ({ variables }: FrontPoint) => (variables!.x as number[]).join(', ');
  const last = points.at(-1)!;
  await panel('Front').locator(`[data-id="${last.evaluation}"]`).click({ force: true });
  await panel('Front').getByText(textOf(last)).waitFor();
  await button('Previous point').press('Enter');
  await panel('Front')
    .getByText(textOf(points.at(-2)!))
    .waitFor();

  await button('f1').click();
  await settled('Evaluations');
  const [least] = (await evaluationsOf(id)).toSorted(
    (one, other) => one.objectives![0] - other.objectives![0],
  );
  expect((await firstCells('Evaluations'))[0]).toBe(String(least.evaluation));
  expect(await titlesLike(/Hypervolume|Fitness|Neutral|Variables/)).toEqual(['Hypervolume']);
}

async function fitGoesOn(): Promise<void> {
  const rows = Array.from({ length: 80 }, (_, row) => [row % 9, (7 * row) % 11, row % 4]);
  const lines = rows.map(
    ([a, b, c]) => `${a},${b},${c},${Math.exp(-((a - 4) ** 2 + (b - 5) ** 2) / 9)}`,
  );
  const file = put(terminal.folder, 'data.csv', ['a,b,c,y', ...lines].join('\n'));
  const options = [
    '--target',
    'y',
    '--evaluations',
    '400',
    '--kernels',
    '3',
    '--seed',
    '1',
    '--out',
    'model.json',
  ];
  const { id, train } = await terminal.json<{ id: string; train: { rmse: number[] } }>(
    'fit',
    file,
    ...options,
  );
  const { kernels } = JSON.parse(
    readFileSync(join(terminal.folder, 'model.json'), 'utf8'),
  ) as Model;
  rmSync(file);

  await open(id);
  const table = panel('Model').getByRole('table').nth(1);
  await table.waitFor();
  expect(
    await panel('Model')
      .getByRole('row', { name: /Training/ })
      .textContent(),
  ).toContain(rounded(train.rmse[0]));
  expect(await table.locator('th').allTextContents()).toEqual([
    'Kernel',
    'Weight in y',
    'a',
    'b',
    'c',
  ]);
  expect(await table.locator('td:nth-child(2)').allTextContents()).toEqual(
    kernels.map(({ weights }) => rounded(weights[0])),
  );

  await page.getByLabel('Also set').fill('stop.evaluations=500');
  await button('Resume').click();
  await button('Fork at 500').waitFor();
  await page.getByRole('slider').fill('300');
  await button('Fork at 300').click();
  await page.getByText('forked from').waitFor();
  await page.locator('h1 .finished').waitFor();
  const { digest } = await terminal.json<Summary>('show', id);
  expect(await terminal.json('show', 'last')).toMatchObject({
    parent: id,
    evaluations: 500,
    digest,
  });
}

inBrowser('the answer, embedded', [], () => {
  test("a user's problem shows its best point, its failures, and its evaluations as they are exported", async () => {
    put(terminal.folder, 'sim.mjs', PROGRAM);
    const { id, best } = await show(OWN);
    const all = await evaluationsOf(id);
    const numbers = (own: Evaluation[]) => own.map(({ evaluation }) => String(evaluation));
    await panel('Best point').getByText(JSON.stringify(best!.variables!.x)).waitFor();
    await panel('Failures').getByText('mesh diverged').waitFor();
    await panel('Workers')
      .getByText(/busy evaluating for [\d.]+%/)
      .waitFor();
    await panel('Variables').getByText('Fitness against kernel').first().waitFor();
    await settled('Evaluations');
    expect((await firstCells('Evaluations'))[0]).toBe(String(best!.evaluation));
    const fitnesses = await panel('Evaluations').locator('tbody td:nth-child(2)').allTextContents();
    expect(new Set(fitnesses).size).toBe(20);
    expect(await titlesLike(/Lineage|Neutral|Front|Islands/)).toEqual([]);

    for (const step of [button('sd'), button('sd'), button('Next')]) await step.press('Enter');
    await settled('Evaluations');
    const bySd = all.toSorted(
      (one, other) => Number(other.metrics.sd ?? 0) - Number(one.metrics.sd ?? 0),
    );
    expect(await firstCells('Evaluations')).toEqual(numbers(bySd.slice(20, 40)));

    const { evaluation, variables } = bySd[20];
    await button(String(evaluation)).press('Enter');
    await page
      .getByRole('dialog')
      .getByText(`${LOG} ${JSON.stringify(variables!.x)}`)
      .waitFor();
    await page.keyboard.press('Escape');
    expect(await page.locator(':focus').textContent()).toBe(String(evaluation));

    const infeasible = all.filter(({ feasible }) => feasible === false);
    await panel('Evaluations').getByLabel('Show').selectOption(`Infeasible (${infeasible.length})`);
    await settled('Evaluations');
    expect((await firstCells('Evaluations')).sort()).toEqual(numbers(infeasible).sort());
  });

  test('a front follows the slider, and a click gives the point', frontFollowsSlider);

  test('a fit shows its RMSE and its kernels, and goes on without its file', fitGoesOn);

  test('the population stands island by island, and the least fitness has the longest bar', async () => {
    const { id } = await show({
      problem: { kind: 'sphere', n: 4 },
      islands: { count: 2, selection: [{ strategy: 'rank' }, { strategy: 'extrema' }] },
      ...{ algorithm: 'ga', population: 12, seed: 1, stop: { evaluations: 24 } },
    });
    await panel('Islands').getByText('The best member of each island').first().waitFor();
    await page.locator('canvas').press('ArrowDown');
    expect(await page.locator('.island').allTextContents()).toEqual([
      'Island 0: rank',
      'Island 1: extrema',
    ]);

    // Under rank selection, the first island's rows go from its best to its worst.
    const { population } = await terminal.json<Replay>('replay', id);
    const own = population
      .filter(({ island }) => island === 0)
      .sort((one, other) => one.fitness! - other.fitness!);
    await page.getByText(`Born at ${own[0].bornAt} · on island 0`).waitFor();
    const [top, bottom] = await page.evaluate<number[]>(`[0, 5].map((row) => {
      const canvas = document.querySelector('canvas');
      const y = (row + 0.5) * document.querySelector('.pointed').offsetHeight;
      const { data } = canvas.getContext('2d').getImageData(0.73 * canvas.width, y, 0.14 * canvas.width, 1);
      return data.filter((alpha, index) => index % 4 === 3 && alpha > 0).length;
    })`);
    expect(top).toBeGreaterThan(bottom);
  });

  test('a sweep lists its runs by cell, and its report compares as the page does', async () => {
    const vary = { population: [10, 20], 'selection.strategy': ['rank', 'extrema'] };
    const study = {
      problem: { kind: 'onemax', n: 16 },
      seed: 1,
      stop: { evaluations: 300, target: 16 },
    };
    const { id } = await show({ ...study, sweep: { runs: 3, vary } }, 'sweep');
    await panel('Settings that differ').getByText('selection.threshold').waitFor();
    await panel('Runs')
      .getByLabel('Show')
      .selectOption('population = 20, selection.strategy = rank (3)');
    await settled('Runs');
    expect(await firstCells('Runs')).toEqual([3, 7, 11].map((number) => `${id}.${number}`));

    await page.getByLabel('Compare by').selectOption('population');
    await page.getByLabel('Measure').selectOption('best');
    await panel('Comparison by population').getByText('Best fitness, A − B').waitFor();
    const [download] = await Promise.all([page.waitForEvent('download'), button('Report').click()]);
    expect(readFileSync(await download.path(), 'utf8')).toMatch(
      /Comparison by population[^]*Best fitness, A − B/,
    );

    await page.getByRole('link', { name: `${id}.7` }).click();
    await panel('Lineage').waitFor();
    expect(await titlesLike(/Best point|Evaluations|Variables|Workers/)).toEqual([]);
  });
});

inBrowser('the answer, on a cluster', ['nats-server', 'mongod'], () => {
  test('a front follows the slider, and a click gives the point', frontFollowsSlider);
  test('a fit shows its RMSE and its kernels, and goes on without its file', fitGoesOn);
});
