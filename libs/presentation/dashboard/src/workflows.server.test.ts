import { readFileSync } from 'node:fs';
import { newId } from '@isoline/history';
import type { Replay, Summary } from '@isoline/lab';
import { Cluster, ENDLESS, has, PAPER, put, Terminal, until } from '@isoline/testing';
import type { Browser, Page } from 'playwright-core';
import { newPage, launchBrowser, DashboardProcess } from '@isoline/testing/dashboard';

const SPEC = { ...PAPER, selection: { strategy: 'fitness' }, scheme: 'generational' };
const FINISHED = {
  ...SPEC,
  changes: [{ at: 1000, set: { 'selection.strategy': 'extrema' } }],
  stop: { evaluations: 2000 },
};
const ONEMAX = { problem: { kind: 'onemax', n: 64 }, stop: { evaluations: 100 } };
const LABEL = '<img src=x onerror="alert(1)">';

for (const [place, ...programs] of [['embedded'], ['on a cluster', 'nats-server', 'mongod']]) {
  const title = `the dashboard, ${place}`;
  (has(title, ...programs) ? describe : describe.skip)(title, () => {
    let cluster: Cluster | undefined;
    let terminal: Terminal;
    let dashboard: DashboardProcess;
    let browser: Browser;
    let page: Page;
    /** Finished runs, which no test changes. */
    let run: string;
    let onemax: string;
    let errors: string[];
    let origins: Set<string>;

    const open = (view: string) => page.goto(`${dashboard.url.href}#${view}`);
    const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    const shownId = async () => (await page.locator('h1 code').textContent())!;
    const shownAt = async () =>
      Number(
        (await page.locator('[aria-label=Population] header').textContent())!.replace(/\D/g, ''),
      );
    const fitnessTexts = () => page.locator('[aria-label=Fitness] svg text').allTextContents();
    async function start(spec: object): Promise<string> {
      await open('/');
      await page.getByRole('link', { name: 'New run' }).click();
      await page.getByLabel('Text of the spec').fill(JSON.stringify(spec));
      await press('Start');
      return shownId();
    }

    beforeAll(async () => {
      cluster = programs.length > 0 ? await Cluster.start() : undefined;
      terminal = cluster?.terminal ?? new Terminal();
      const finish = async (name: string, spec: object) =>
        (await terminal.json<Summary>('run', put(terminal.folder, name, spec))).id;
      [dashboard, browser, run, onemax] = await Promise.all([
        DashboardProcess.start(terminal),
        launchBrowser(),
        finish('finished.json', FINISHED),
        finish('onemax.json', ONEMAX),
      ]);
    }, 200_000);

    afterAll(async () => {
      await browser?.close();
      await dashboard?.stop();
      await cluster?.stop();
    });

    beforeEach(async () => {
      [page, errors, origins] = [await newPage(browser), [], new Set()];
      page.on('pageerror', ({ message }) => errors.push(message));
      page.on('request', (request) => origins.add(new URL(request.url()).origin));
    });

    // In every test, the page loads nothing from elsewhere and throws nothing.
    afterEach(async () => {
      await page.close();
      expect([...origins]).toEqual([dashboard.url.origin]);
      expect(errors).toEqual([]);
    });

    test('starts a run, shows it going on, swaps its selection, and pauses and resumes it', async () => {
      const id = await start({ ...SPEC, stop: ENDLESS.stop });
      try {
        const first = await until(async () => (await shownAt()) > 1000 && shownAt());
        await until(async () => (await shownAt()) > Number(first));
        expect(await page.locator('h1 .status').textContent()).toBe('running');

        await page.getByLabel('Strategy').selectOption('extrema');
        await press('Swap');
        await see(/Swapped after evaluation/);
        expect(await page.locator(':focus').textContent()).toBe('Swap');
        await until(async () =>
          (await fitnessTexts()).some((text) => text === 'selection.strategy=extrema'),
        );

        await press('Pause');
        await see(/It is paused/);
        const paused = await terminal.json<Summary>('show', id);
        expect(paused).toMatchObject({ status: 'paused', strategy: 'extrema' });
        await press('Resume');
        await until(async () => (await shownAt()) > paused.evaluations);
        await press('Pause');
        await page.locator('h1 .paused').waitFor();
      } finally {
        await terminal.run('rm', id);
      }
    });

    test('rewinds by keyboard to the population that replay gives, at an address of its own', async () => {
      await open(`/runs/${run}`);
      await page.getByLabel('Evaluation', { exact: true }).fill('699');
      await page.getByRole('slider').press('ArrowRight');
      await page.waitForURL(/\?at=700$/);
      await page.reload();
      await see('after evaluation 700');
      await page.locator('canvas').press('ArrowDown');
      await see('Born at');

      const { population } = await terminal.json<Replay>('replay', run, '--at', '700');
      const [fittest] = population.toSorted((one, other) => other.fitness! - one.fitness!);
      expect(await page.locator('.readout').textContent()).toContain(`Born at ${fittest.bornAt} `);
      expect(await page.locator('.selection').textContent()).toMatch(/^fitness, threshold none/);
    });

    test('plays on from an evaluation', async () => {
      await open(`/runs/${run}?at=700`);
      await page.getByLabel('Pace').selectOption('By birth');
      await press('Play');
      await until(async () => (await shownAt()) > 702);
      await press('Stop');
      expect(Number(await page.getByRole('slider').inputValue())).toBeGreaterThan(702);
    });

    test("forks at the slider, and lays the fork over its parent's curve", async () => {
      await open(`/runs/${run}`);
      await page.getByRole('slider').fill('500');
      await page.getByLabel('Strategy').selectOption('rank');
      await page.getByLabel('Also set').fill('stop.evaluations=3000; changes=[]');
      await press('Fork at 500');
      await see("Parent's best");
      await page.locator('h1 .finished').waitFor();
      await see('descends from a founder');

      const fork = await shownId();
      const past = (id: string) => terminal.json<Replay>('replay', id, '--at', '500');
      expect(await terminal.json('show', fork)).toMatchObject({ parent: run, strategy: 'rank' });
      expect((await past(fork)).population).toEqual((await past(run)).population);
    });

    test('compares the cells of a sweep, with their labels as text, and exports them', async () => {
      const vary = { method: { [LABEL]: {}, drift: { 'selection.strategy': 'uniform' } } };
      const study = { ...PAPER, placement: 'inline', stop: { evaluations: 500 } };
      await start({ ...study, sweep: { runs: 4, vary } });
      const cells = page.locator('[aria-label=Estimates] td:nth-child(-n + 2)');
      await until(async () => (await cells.allTextContents()).join() === `${LABEL},4,drift,4`);
      await page.locator('h1 .finished').waitFor();
      expect(await page.locator('main img').count()).toBe(0);
      expect(await page.locator('[aria-label=Convergence] svg').count()).toBe(1);

      const [download] = await Promise.all([page.waitForEvent('download'), press('CSV')]);
      await terminal.json('export', await shownId(), '--format', 'csv', '--out', 'runs.csv');
      expect(readFileSync(await download.path(), 'utf8')).toBe(
        readFileSync(`${terminal.folder}/runs.csv`, 'utf8'),
      );
    });

    test('finds a run by words', async () => {
      await open(`/runs/${run}`);
      await page.getByRole('link', { name: 'Runs', exact: true }).click();
      await page.locator('td code', { hasText: run }).waitFor();
      await page.getByRole('searchbox').fill('ONEMAX finished');
      await see('1 to 1 of 1');
      expect(await page.locator('td code').allTextContents()).toEqual([onemax]);
    });

    test('labels runs, finds them by a setting, overlays them, and deletes them once that is confirmed', async () => {
      const spec = { ...ONEMAX, problem: { kind: 'nk', n: 12, k: 5 }, seed: 1 };
      const ids: string[] = [];
      for (const population of [10, 20]) {
        ids.push(await start({ ...spec, population }));
        await press('Edit name, tags and note');
        await page.getByLabel('Name', { exact: true }).fill(`of ${population}`);
        await page.getByLabel('New tags').fill(`pilot, ${LABEL}`);
        await page.getByLabel('Note', { exact: true }).fill(LABEL);
        await press('Save');
        await page
          .locator('h1', { hasText: `of ${population}` })
          .locator('.finished')
          .waitFor();
      }
      expect(await terminal.json('show', 'of 10')).toMatchObject({
        tags: ['pilot', LABEL],
        note: LABEL,
      });

      await page.getByRole('link', { name: LABEL }).click();
      await see('1 to 2 of 2');
      expect(await page.locator('main img').count()).toBe(0);
      await page.getByRole('searchbox').fill('k = 5 population = 10');
      await see('1 to 1 of 1');
      await page.getByLabel('Select of 10').check();
      await page.getByRole('searchbox').fill('k = 5');
      await page.getByLabel('Select of 20').check();
      await press('Compare');
      await page.locator('.chart').getByText('of 20').waitFor();
      const population = page.locator('tr', { has: page.getByText('population', { exact: true }) });
      expect(await population.locator('td').allTextContents()).toEqual(['10', '20']);

      const left = async () =>
        (await terminal.json<Summary[]>('ls')).filter(({ id }) => ids.includes(id));
      await page.goBack();
      await press('Delete…');
      await page.keyboard.press('Enter');
      expect(await left()).toHaveLength(2);
      await press('Delete…');
      await press('Delete');
      await see('None selected');
      expect(await left()).toEqual([]);
    });

    test('a start that is repeated makes one run, and one that is refused makes none', async () => {
      const before = await terminal.json<Summary[]>('ls');
      const id = newId();
      for (let time = 0; time < 2; time++)
        expect(await dashboard.request(`runs?id=${id}`, ONEMAX)).toMatchObject({ id });
      await open(`/runs/${id}`);
      await page.locator('h1 .finished').waitFor();
      const wrong = { ...ONEMAX, populaton: 9, selection: { strategy: 'rnak' } };
      expect(await dashboard.request('runs', wrong)).toMatchObject({
        message: expect.stringMatching(/populaton.*\n.*rnak/),
      });
      expect(await terminal.json('ls')).toHaveLength(before.length + 1);
      await terminal.json('rm', id);
    });

    if (programs.length > 0) {
      test('says so while the gateway does not answer, and recovers', async () => {
        await open('/');
        await see(run);
        const [gateway] = cluster!.ready.pids.gateway;
        process.kill(gateway, 'SIGSTOP');
        await see('Reconnecting').finally(() => process.kill(gateway, 'SIGCONT'));
        await page.getByRole('searchbox').fill('onemax');
        await see('1 to 1 of 1');
        await page.getByText('Reconnecting').waitFor({ state: 'hidden' });
        expect(await page.locator('td code').allTextContents()).toEqual([onemax]);
      });
    }
  });
}
