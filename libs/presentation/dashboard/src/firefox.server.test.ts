import type { Summary } from '@isoline/lab';
import { ENDLESS, has, PAPER, pathOf, Terminal } from '@isoline/testing';
import { DashboardProcess } from '@isoline/testing/dashboard';
import { type Browser, launch } from 'puppeteer-core';

const TIMEOUT_MS = 120_000;

// Playwright drives only its own build of Firefox. Puppeteer drives any, over WebDriver BiDi.
(has('the page in Firefox', 'firefox-esr') ? describe : describe.skip)(
  'the page in Firefox',
  () => {
    const terminal = new Terminal();
    let dashboard: DashboardProcess;
    let browser: Browser;

    beforeAll(async () => {
      dashboard = await DashboardProcess.start(terminal);
      browser = await launch({
        browser: 'firefox',
        executablePath: pathOf('firefox-esr'),
        timeout: TIMEOUT_MS,
      });
    }, 2 * TIMEOUT_MS);
    afterAll(async () => {
      await Promise.all([browser?.close(), dashboard.stop()]);
      // A run that a failure left going would outlive the test.
      for (const { id } of await terminal.json<Summary[]>('ls')) await terminal.run('rm', id);
    });

    test(
      'starts a run, steers, names, rewinds and forks it, compares the two, and deletes them',
      async () => {
        const page = await browser.newPage();
        const errors: unknown[] = [];
        page.on('pageerror', (error) => errors.push(error));
        page.setDefaultTimeout(TIMEOUT_MS);
        await page.setViewport({ width: 1280, height: 2000 });
        const see = (text: string) => page.locator(`::-p-text(${JSON.stringify(text)})`).wait();
        // By the keyboard, since a live run can move a button from under the pointer.
        async function press(name: string): Promise<void> {
          const path = `//*[self::button or self::a][normalize-space()="${name}"][not(@aria-disabled="true")]`;
          await (await page.locator(`::-p-xpath(${path})`).waitHandle()).press('Enter');
        }
        const fill = (selector: string, text: string) => page.locator(selector).fill(text);

        await page.goto(`${dashboard.url.href}#/new`);
        await fill(
          'textarea',
          JSON.stringify({ ...PAPER, selection: { strategy: 'fitness' }, stop: ENDLESS.stop }),
        );
        await press('Start');
        await page.locator('canvas').wait();
        await fill('[aria-label=Steering] select', 'extrema');
        await press('Swap');
        await see('Swapped after evaluation');
        await press('Pause');
        await page.locator('h1 .paused').wait();

        await press('Edit name, tags and note');
        await fill('[name=name]', 'first');
        await press('Save');
        await page.locator('h1::-p-text(first)').wait();
        await fill('.timeline input', '50');
        await see('after evaluation 50');
        await fill('.wide input', 'stop.evaluations=500');
        await press('Fork at 50');
        await page.locator('h1 .finished').wait();
        await see("Parent's best");
        expect(await terminal.json('ls')).toMatchObject([
          { name: 'first', strategy: 'extrema' },
          { evaluations: 500 },
        ]);

        await press('Runs');
        await see('1 to 2 of 2');
        await page.locator('thead input').click();
        await press('Compare');
        await see('stop.evaluations');
        await press('Runs');
        await press('Delete…');
        await press('Delete');
        await see('No runs yet');
        expect(errors).toEqual([]);
      },
      3 * TIMEOUT_MS,
    );
  },
);
