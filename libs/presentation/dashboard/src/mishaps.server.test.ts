import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Summary } from '@isoline/lab';
import { has, PAPER, put, Terminal, until } from '@isoline/testing';
import { DashboardProcess, launchBrowser } from '@isoline/testing/dashboard';
import type { Browser, Page } from 'playwright-core';

const terminal = new Terminal();
const ONEMAX = { problem: { kind: 'onemax', n: 200 }, seed: 1, stop: { evaluations: 100 } };
let dashboard: DashboardProcess;
let browser: Browser;
let page: Page;
let long: string;

const run = (spec: object) =>
  terminal.json<Summary>('run', put(terminal.folder, 'spec.json', spec));
const open = (view: string) => page.goto(`${dashboard.url.href}#${view}`);
const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
const see = (text: string | RegExp) => page.getByText(text).first().waitFor();
const editor = () => page.getByLabel('Text of the spec');
const focused = () => page.evaluate<string>('document.activeElement.outerHTML');

const title = 'the page, in everyday use and when things go wrong';
(has(title, 'chromium') ? describe : describe.skip)(title, () => {
  beforeAll(async () => {
    const changes = [
      { at: 1000, set: { 'mutation.perBit': 0.05 } },
      { at: 1100, set: { 'selection.strategy': 'rank' } },
    ];
    [dashboard, browser, { id: long }] = await Promise.all([
      DashboardProcess.start(terminal),
      launchBrowser(),
      run({ ...PAPER, changes, stop: { evaluations: 5000 } }),
    ]);
    page = await dashboard.open(browser);
  });
  afterAll(() => Promise.all([browser.close(), dashboard.stop()]));

  test('an evaluation is edited by its first digit, and the address follows Play', async () => {
    await open(`/runs/${long}?at=1000`);
    const field = page.getByLabel('Evaluation', { exact: true });
    for (const key of ['Home', 'Delete', '3']) await field.press(key);
    await see('after evaluation 3,000');
    await page.getByLabel('Pace').selectOption('By birth');
    await press('Play');
    await page.waitForURL(/at=30(0[3-9]|[1-9]\d)$/);
    await press('Latest');
    await see('after evaluation 5,000');
    expect(await focused()).toMatch(/^<button.*Latest/);
  });

  test('marks that are close each say what changed, and the best gives all its digits', async () => {
    await open(`/runs/${long}`);
    await page.locator('[aria-label=Fitness] .chart').waitFor();
    expect(await page.locator('[aria-label=Fitness] svg text').allTextContents()).toEqual(
      expect.arrayContaining(['mutation.perBit=0.05', 'selection.strategy=rank']),
    );
    const best = page.locator('.heading .digits');
    await best.click();
    expect(Number(await best.textContent())).toBe(
      (await terminal.json<Summary>('show', long)).best!.fitness,
    );
  });

  test('"last" stays the run that it was, and Resume says only what happened', async () => {
    const { id, evaluations } = await run({ ...ONEMAX, stop: { target: 120, evaluations: 3000 } });
    await open('/runs/last');
    await page.waitForURL(new RegExp(`/runs/${id}$`));
    await run(ONEMAX);

    await press('Resume');
    await see('stop.target=null under "Also set"');
    await page.getByLabel('Also set').fill('stop.evaluations=4000');
    await press('Resume');
    await see('nothing was changed');
    await page.getByLabel('Also set').fill('stop.target=null');
    await press('Resume');
    await see('Resumed.');
    await until(async () => (await terminal.json<Summary>('show', id)).evaluations > evaluations);
    expect(await page.locator('h1 code').textContent()).toBe(id);
  });

  test('a typed spec outlasts a reload, another view and an example', async () => {
    const text = 'problem: { kind: onemax, n: 77 }';
    await open('/new');
    await editor().fill(text);
    await page.reload();
    expect(await editor().inputValue()).toBe(text);
    await page.getByRole('link', { name: 'Runs', exact: true }).click();
    await page.goBack();
    expect(await editor().inputValue()).toBe(text);
    await page.getByRole('button', { name: /^royal-road/ }).click();
    await editor().press('#');
    await page.getByRole('button', { name: text }).click();
    expect(await editor().inputValue()).toBe(text);
  });

  test('mistakes of several kinds are named at once, and their marks move with their lines', async () => {
    const lines = [
      'problem: { kind: onemax, n: 8 }',
      'populaton: 9',
      'selection: { strategy: rnak }',
    ];
    const marked = () => page.locator('.invalid').allTextContents();
    await open('/new');
    await editor().fill(lines.join('\n'));
    await press('Start');
    await see('Did you mean rank?');
    expect(await marked()).toEqual(['2', '3']);
    await editor().fill(['# A note', ...lines].join('\n'));
    expect(await marked()).toEqual(['3', '4']);
    await editor().fill(['# A note', ...lines.with(1, 'population: 9')].join('\n'));
    expect(await marked()).toEqual(['4']);
  });

  test('if the answer to Start is lost, the page reconnects, and a second press makes no second run', async () => {
    const before = await terminal.json<Summary[]>('ls');
    await open('/new');
    await editor().fill(JSON.stringify(ONEMAX));
    await page.route(
      /api\/runs\?id=/,
      (route) => route.fetch({ timeout: 0 }).then(() => route.abort()),
      { times: 1 },
    );
    await press('Start');
    await see('No answer came');
    await page.getByText('Reconnecting').waitFor({ state: 'hidden' });
    await press('Start');
    await page.locator('h1 .finished').waitFor();
    expect(await terminal.json('ls')).toHaveLength(before.length + 1);
    expect(await focused()).toMatch(/^<main/);
  });

  test('two exports at once both arrive, and that of a damaged run says what is wrong', async () => {
    const { id } = await run({ ...ONEMAX, stop: { evaluations: 3000 } });
    const saved: string[] = [];
    page.on('download', (download) => saved.push(download.suggestedFilename()));
    await open(`/runs/${id}`);
    await press('Report');
    await press('CSV');
    await until(() => saved.length === 2);
    expect(saved.sort()).toEqual([`${id}.csv`, `${id}.html`]);

    const folder = join(terminal.folder, '.isoline/runs', id);
    const [[path, bytes]] = readdirSync(folder)
      .map((name) => [join(folder, name), readFileSync(join(folder, name))] as const)
      .sort(([, one], [, other]) => other.length - one.length);
    bytes[bytes.length >> 1] ^= 0xff;
    writeFileSync(path, bytes);
    await press('Bundle');
    expect(await page.getByLabel('Export').getByRole('alert').textContent()).toMatch(/damaged/);
  });

  test('an old link keeps a good token, and a wrong token is said to be wrong', async () => {
    const oldLink = `${dashboard.url.origin}/?token=old#/runs/${long}`;
    await page.goto(oldLink);
    await page.locator('canvas').waitFor();

    await page.evaluate('localStorage.clear()');
    await page.goto(oldLink);
    await see('The token in that link is wrong');
    await page.getByLabel('Token').fill('wrong');
    await press('Unlock');
    await see("That is not this dashboard's token.");
    await page.getByLabel('Token').fill(dashboard.url.searchParams.get('token')!);
    await press('Unlock');
    await page.locator('canvas').waitFor();
  });
});
