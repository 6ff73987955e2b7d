import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { newId } from '@isoline/history';
import type { Summary } from '@isoline/lab';
import { has, put, Terminal, until } from '@isoline/testing';
import { DashboardProcess, launchBrowser } from '@isoline/testing/dashboard';
import axe from 'axe-core';
import type { Browser, Page } from 'playwright-core';
import type { Listing, Removal } from './views';

const terminal = new Terminal();
const nk = (k: number) => ({
  problem: { kind: 'nk', n: 12, k },
  population: 10,
  seed: k,
  stop: { evaluations: 200 },
});
const FRONT = {
  problem: { kind: 'zdt', function: 1, n: 3 },
  algorithm: 'nsga2',
  population: 12,
  stop: { evaluations: 60 },
};
const COPIES = 220;
let dashboard: DashboardProcess;
let browser: Browser;
let page: Page;
/** By name. */
const ids: Record<string, string> = {};

async function make(name: string, ...words: string[]): Promise<void> {
  await terminal.run(...words, '--name', name);
  ids[name] = (await dashboard.request<Summary>(`runs/${name}`)).id;
}
const file = (spec: object) => put(terminal.folder, 'spec.json', spec);
const found = async (query: string) =>
  (await dashboard.request<Listing>(`runs?${query}`)).rows.map(({ name }) => name);
const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
const open = (view: string) => page.goto(`${dashboard.url.href}#${view}`);

(has('finding runs', 'chromium') ? describe : describe.skip)('finding runs', () => {
  beforeAll(async () => {
    [dashboard, browser] = await Promise.all([DashboardProcess.start(terminal), launchBrowser()]);
    await make('run-10', 'run', file(nk(2)), '--tag', 'pilot');
    await make('run-9', 'run', file({ ...nk(3), population: 20 }));
    await make('child', 'fork', 'run-10', '--at', '50', '--set', 'mutation.perBit=0.25');
    await make('grandchild', 'fork', 'child', '--at', '100', '--set', 'seed=7');
    const module = put(
      terminal.folder,
      'fit.mjs',
      'export default ({ bits }) => { if (bits.length > 5) throw Error("too long"); return bits.length === 4 ? 1000.11 : 1000.14; };',
    );
    const sweep = { runs: 1, vary: { 'problem.n': [4, 5, 6] } };
    const problem = { kind: 'module', file: module, n: 4 };
    await make('sizes', 'sweep', file({ problem, population: 4, stop: { evaluations: 8 }, sweep }));
    await make('front', 'run', file(FRONT));
    page = await dashboard.open(browser);
  }, 200_000);
  afterAll(() => Promise.all([browser.close(), dashboard.stop()]));

  test.each([
    ['q=k = 2', ['grandchild', 'child', 'run-10']],
    ['q=k=2 perBit=0.25 seed=7', ['grandchild']],
    ['q=n = 5', ['sizes']],
    ['q=tag = pilot', ['run-10']],
    ['q=module failed', ['sizes']],
    ['q=run-&sort=name', ['run-9', 'run-10']],
    ['q=run-&sort=-seed', ['run-9', 'run-10']],
    ['q=run-&sort=seed', ['run-10', 'run-9']],
  ])('%s finds %j', async (query, names) => {
    expect(await found(query)).toEqual(names);
  });

  test("a row has the settings that differ, and a sweep's its problem, factors and failures", async () => {
    const rowOf = (name: string) => page.locator('tr', { hasText: ids[name] });
    expect(await rowOf('run-9').textContent()).toContain('population = 20');
    expect(await rowOf('sizes').textContent()).toMatch(/module.*problem\.n = 4, 5/);
    expect(await rowOf('sizes').locator('.failed').textContent()).toContain('1 of 3 failed');
    await page.getByRole('searchbox').fill('populaton = 20');
    await page.getByText('Did you mean population?').waitFor();
  });

  test("a sweep's close cells read apart, and its failures speak of no flag", async () => {
    await open('/runs/sizes');
    await page.getByLabel('Failed runs').waitFor();
    const text = await page.locator('main').textContent();
    expect(text).toContain('with evaluation.onFailure=worst');
    expect(text).not.toContain('--set');
    expect(await page.locator('[aria-label=Estimates] td').allTextContents()).toEqual(
      expect.arrayContaining(['1,000.11', '1,000.14']),
    );
  });

  test('a family is a tree, whichever member it is seen from', async () => {
    await open('/runs/child');
    const members = page.locator('.family li');
    await members.first().waitFor();
    expect(await members.locator('strong').allInnerTexts()).toEqual([
      'run-10 ',
      'child ',
      'grandchild ',
    ]);
    expect(await page.locator('.family [aria-level="3"]').textContent()).toContain('grandchild');
    expect(await page.locator('.family [aria-current=true] code').textContent()).toBe(ids.child);
  });

  test('a name that is taken is refused in the form', async () => {
    await open('/runs/child');
    await press('Edit name, tags and note');
    await page.getByLabel('Name', { exact: true }).fill('RUN-9');
    await press('Save');
    expect(await page.getByRole('alert').textContent()).toMatch(
      /is taken by \w+\. Choose another\.$/,
    );
    await press('Cancel');
  });

  describe.each([
    ['light', 1280],
    ['dark', 375],
  ] as const)('in %s, %i pixels wide', (colorScheme, width) => {
    const other = colorScheme === 'light' ? 'dark' : 'light';
    async function violations(scheme: 'light' | 'dark', rules?: string[]) {
      await page.emulateMedia({ colorScheme: scheme });
      const options = { resultTypes: ['violations'], runOnly: rules };
      const results = await page.evaluate<axe.AxeResults>(`axe.run(${JSON.stringify(options)})`);
      return results.violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html}`),
      );
    }

    test.each([
      ['/', 'tbody tr'],
      ['/new', 'textarea'],
      ['/runs/child', '[aria-label=Lineage] svg'],
      ['/runs/front', '.paged tbody tr'],
      ['/runs/sizes', '[aria-label=Estimates]'],
      ['/compare?runs=run-10,run-9,sizes', '.chart'],
      ['/runs/run-10', 'dialog'],
    ])("%s passes axe's checks, fits, and has no tiny text", async (view, last) => {
      await page.setViewportSize({ width, height: 800 });
      await open(view);
      if (last === 'dialog') await press('Edit name, tags and note');
      await page.locator(last).first().waitFor();
      await page.evaluate(axe.source);
      expect(await violations(colorScheme)).toEqual([]);
      expect(await violations(other, ['color-contrast', 'link-in-text-block'])).toEqual([]);
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(
        width,
      );
      const scales =
        "[...document.querySelectorAll('svg.chart')].map((svg) => svg.getScreenCTM().a)";
      expect(Math.min(...(await page.evaluate<number[]>(scales)))).toBeGreaterThan(0.85);
    });
  });

  test('only a whole id deletes a run', async () => {
    expect(await dashboard.request<Removal>('removals', { ids: ['last'] })).toMatchObject({
      removed: [],
      failures: ['last is not a whole id.'],
    });
  });

  describe('in a large store', () => {
    beforeAll(async () => {
      const folderOf = (id: string) => join(terminal.folder, '.isoline/runs', id);
      const { id } = await terminal.json<Summary>('run', file(nk(4)));
      for (let copy = 1; copy < COPIES; copy++)
        cpSync(folderOf(id), folderOf(newId()), { recursive: true });
    });

    test('a setting is found, and a new name and a deletion show at once', async () => {
      const { matching, rows } = await dashboard.request<Listing>('runs?q=k = 4');
      expect(matching).toBe(COPIES);
      await dashboard.request(`runs/${rows[0].id}/labels`, { name: 'doomed' });
      expect(await found('q=doomed')).toEqual(['doomed']);
      await dashboard.request('removals', { ids: [rows[0].id] });
      expect(await found('q=doomed')).toEqual([]);
    });

    test('paging keeps the focus, and Back the page and the position', async () => {
      await page.setViewportSize({ width: 1280, height: 800 });
      await open('/?page=2');
      await press('Previous');
      await page.getByText('1 to 50 of').waitFor();
      expect(await page.locator(':focus').textContent()).toBe('Previous');

      await press('Next');
      await page.waitForURL(/page=2/);
      await page.getByText('51 to 100 of').waitFor();
      const link = page.locator('.run-link').nth(40);
      await link.scrollIntoViewIfNeeded();
      const position = await page.evaluate<number>(
        'new Promise((done) => requestAnimationFrame(() => done(scrollY)))',
      );
      expect(position).toBeGreaterThan(500);
      await link.click();
      await page.locator('canvas').waitFor();
      expect(await page.evaluate('scrollY')).toBe(0);
      await page.goBack();
      await page.getByText('51 to 100 of').waitFor();
      await until(async () => (await page.evaluate('scrollY')) === position);
    });
  });
});
