import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import type { Summary } from '@isoline/lab';
import { has, PAPER, put, Terminal, until } from '@isoline/testing';
import type { Browser } from 'playwright-core';
import { launchBrowser, DashboardProcess } from '@isoline/testing/dashboard';

const terminal = new Terminal();
let dashboard: DashboardProcess;
let browser: Browser;
let run: Summary;

(has('the page in a browser', 'chromium') ? describe : describe.skip)(
  'the page in a browser',
  () => {
    beforeAll(async () => {
      const spec = { ...PAPER, helix: true, stop: { evaluations: 2000 } };
      run = await terminal.json('run', put(terminal.folder, 'spec.json', spec));
      [dashboard, browser] = await Promise.all([DashboardProcess.start(terminal), launchBrowser()]);
    });
    afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
    afterAll(() => Promise.all([browser.close(), dashboard.stop()]));

    test('an error in a spec is shown at its line, and an example starts as it is', async () => {
      const page = await dashboard.open(browser, '/new');
      const editor = page.getByLabel('Text of the spec');
      await editor.fill('problem: { kind: onemax, n: 8 }\nmutation: { perbit: 0.1 }');
      await editor.press('Control+Enter');
      expect(await page.getByRole('alert').textContent()).toMatch(/^Line 2 .*mean mutation.perBit/);
      expect(await page.locator('.invalid').textContent()).toBe('2');

      await page.getByRole('button', { name: /^royal-road/ }).click();
      await page.getByRole('button', { name: 'Start', exact: true }).click();
      await page.locator('h1 .finished').waitFor();
      expect(await page.locator('.heading strong').textContent()).toBe('royal-road');
    });

    test('a run with a helix has three small charts, and its raster follows the theme', async () => {
      const page = await dashboard.open(browser, `/runs/${run.id}`);
      const picture = () => page.evaluate<string>("document.querySelector('canvas').toDataURL()");
      await page.locator('[aria-label=Lineage] svg').first().waitFor();
      await page.locator('canvas').waitFor();
      expect(await page.locator('.measures h2').allTextContents()).toEqual([
        'Diversity',
        'Neutral share',
        'Helix age',
      ]);
      const light = await picture();
      await page.getByLabel('Use the dark theme').click();
      await until(async () => (await picture()) !== light);
    });

    test('RBF-Gene shows its genome map, kernels and fit', async () => {
      const example = resolve('examples/rbf-gene.yaml');
      const { id } = await terminal.json<Summary>('run', example, '--set', 'stop.evaluations=300');
      const page = await dashboard.open(browser, `/runs/${id}`);
      await page.getByText('The best genome over time').waitFor();
      await page.getByText('start or stop of a gene').waitFor();
      expect(await page.locator('figcaption span').allTextContents()).toEqual(
        expect.arrayContaining(['Kernels', 'Predicted against actual']),
      );
    });

    test('a paused sweep is resumed, and its table fills in', async () => {
      const vary = { 'selection.strategy': ['rank', 'uniform'] };
      const study = { ...PAPER, population: 1000, stop: { seconds: 2 }, sweep: { runs: 50, vary } };
      const file = put(terminal.folder, 'study.json', study);
      const { id } = await terminal.json<Summary>('sweep', file, '--detach', '--workers', '1');
      try {
        await terminal.json('pause', id);
        const page = await dashboard.open(browser, `/runs/${id}`);
        const runs = page.locator('[aria-label=Estimates] td:nth-child(2)').first();
        const before = Number(await runs.textContent());
        await page.getByRole('button', { name: 'Resume' }).click();
        await until(async () => Number(await runs.textContent()) > before);
        expect(await page.getByRole('alert').count()).toBe(0);
      } finally {
        await terminal.json('rm', id);
      }
    });

    test("an evaluator's output stays text", async () => {
      const script = put(
        terminal.folder,
        'bad.mjs',
        "export default () => { throw Error('<img src=x>') };",
      );
      await terminal.run('optimize', '--module', script, '--bits', '8');
      const page = await dashboard.open(browser, '/runs/last');
      await page.locator('main').getByText('<img src=x>').waitFor();
      expect(await page.locator('main img').count()).toBe(0);
    });

    test('an empty store says so', async () => {
      const empty = await DashboardProcess.start(new Terminal());
      try {
        const page = await empty.open(browser);
        expect(await page.locator('.empty h2').textContent()).toBe('No runs yet');
      } finally {
        await empty.stop();
      }
    });

    test('a run that does not exist is named in an error', async () => {
      const page = await dashboard.open(browser, '/runs/0nothing');
      expect(await page.getByRole('alert').textContent()).toContain('No run is named "0nothing"');
    });

    test('another site in the same browser can neither read nor steer', async () => {
      const site = createServer((_, response) => response.end('Another site')).listen(
        0,
        '127.0.0.1',
      );
      await once(site, 'listening');
      const page = await dashboard.open(browser);
      await page.getByText(run.id).waitFor();
      const before = await terminal.json<Summary[]>('ls');

      await page.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}`);
      site.close().closeAllConnections();
      const attempt = (options: object) =>
        page.evaluate(
          `fetch('${dashboard.url.origin}/api/runs', ${JSON.stringify({ credentials: 'include', ...options })})
        .then(({ type }) => type, () => 'refused')`,
        );
      expect(await attempt({})).toBe('refused');
      expect(await attempt({ method: 'POST', mode: 'no-cors', body: JSON.stringify(PAPER) })).toBe(
        'refused',
      );
      expect(await terminal.json('ls')).toHaveLength(before.length);
    });

    test('the page asks for a token that the address lacks, and outlasts a restart', async () => {
      const own = new Terminal(terminal.folder, { ISOLINE_DASHBOARD_TOKEN: 'open-sesame' });
      let server = await DashboardProcess.start(own);
      try {
        const page = await server.open(browser, `/runs/${run.id}`);
        await page.getByLabel('Token').fill('open-sesame');
        await page.keyboard.press('Enter');
        await page.locator('canvas').waitFor();

        await server.stop();
        await page.getByText('Reconnecting').waitFor();
        await page.getByRole('slider').fill('300');
        server = await DashboardProcess.start(own, '--port', server.url.port);
        await page.getByText('after evaluation 300').waitFor();
        expect(await page.getByText('Reconnecting').count()).toBe(0);
      } finally {
        await server.stop();
      }
    });
  },
);
