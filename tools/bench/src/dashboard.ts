import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { newId } from '@isoline/history';
import { pathOf } from '@isoline/testing';
import type { Page } from 'playwright-core';
import { clearScratch, ISOLINE, isoline, run, specFile, STORE } from './command';
import { against, median, milliseconds, printTable } from './report';
import { specOf } from './workloads';

const SHARES = [0.003, 0.13, 0.29, 0.47, 0.61, 0.83, 0.99];
const LISTED = 10_000;
/** Up to here, an answer to typing feels immediate. */
const RESPONSIVE_MS = 100;

export async function dashboard(): Promise<void> {
  clearScratch();
  // It reads files beside its own, so it cannot be bundled.
  const { chromium } = createRequire(import.meta.url)(
    'playwright-core',
  ) as typeof import('playwright-core');
  const browser = await chromium.launch({ executablePath: pathOf('chromium') });
  const page = await browser.newPage();
  try {
    const rows = [
      ...(await serving((url) => longRun(page, url))),
      await serving((url) => withVariables(page, url)),
      await serving((url) => slowdown(page, url)),
      ...(await serving((url) => longList(page, url))),
    ];
    printTable('The dashboard, in Chromium', ['', 'Measured', 'Figure', 'Goal'], rows);
  } finally {
    await browser.close();
  }
}

async function serving<Result>(use: (url: string) => Promise<Result>): Promise<Result> {
  const server = spawn(process.execPath, [ISOLINE, 'dashboard', '--store', STORE], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { ...process.env, ISOLINE_SERVER: '', ISOLINE_DASHBOARD_TOKEN: '' },
  });
  try {
    const [line] = (await once(server.stdout, 'data')) as [Buffer];
    return await use((JSON.parse(line.toString()) as { url: string }).url);
  } finally {
    server.kill();
  }
}

const shown = (text: string): string => `new Promise(function look(done) {
  if (document.body.textContent.includes(${JSON.stringify(text)})) done();
  else setTimeout(look, 2, done);
})`;

/** Seconds from the start of loading until the text shows, by the page's own clock. */
async function opening(page: Page, url: string, text: string): Promise<number> {
  await page.goto('about:blank');
  await page.goto(url);
  return page.evaluate(`${shown(text)}.then(() => performance.now() / 1000)`);
}

/** Seconds from giving an input a value until the text shows. */
const answering = (page: Page, type: string, value: string, text: string): Promise<number> =>
  page.evaluate(`{
    const [input, start] = [document.querySelector('[type=${type}]'), performance.now()];
    input.value = ${JSON.stringify(value)};
    input.dispatchEvent(new Event('input'));
    ${shown(text)}.then(() => (performance.now() - start) / 1000);
  }`);

async function longRun(page: Page, url: string): Promise<string[][]> {
  const [short, long] = [200_000, 20_000_000].map((births) => ({
    ...{ births, id: run(specOf('W1', 1, births)).id },
    ...{ openings: [] as number[], slides: [] as number[] },
  }));
  for (const share of SHARES) {
    for (const { births, id, openings, slides } of [short, long]) {
      const at = Math.round(share * births);
      openings.push(await opening(page, `${url}#/runs/${id}`, ' eligible'));
      slides.push(
        await answering(page, 'range', String(at), `after evaluation ${at.toLocaleString('en')}`),
      );
    }
  }
  const row = (title: string, name: 'openings' | 'slides'): string[] => {
    const [slow, quick] = [median(long[name]), median(short[name])];
    return [
      `${title}, 20 million ÷ 200,000 births`,
      `${milliseconds(slow)}, ${milliseconds(quick)}`,
      ...against(slow / quick, 'at most', 2),
    ];
  };
  return [row('Opening a run', 'openings'), row("The slider's answer", 'slides')];
}

/** Against the short run above, which has none of the panels that variables bring. */
async function withVariables(page: Page, url: string): Promise<string[]> {
  const problem = { kind: 'rastrigin', n: 10 };
  const specs = [{ problem, seed: 1, stop: { evaluations: 100_000 } }, specOf('W1', 1, 200_000)];
  const [own, plain] = specs.map((spec) => ({
    address: `${url}#/runs/${run(spec).id}`,
    openings: [] as number[],
  }));
  for (const _ of SHARES)
    for (const { address, openings } of [own, plain])
      openings.push(await opening(page, address, ' eligible'));
  const table = await opening(page, own.address, '1 to 20 of 100,000');
  const [slow, quick] = [median(own.openings), median(plain.openings)];
  return [
    'Opening a run, 100,000 with variables ÷ 200,000 births',
    `${milliseconds(slow)}, ${milliseconds(quick)}; its table takes ${milliseconds(table)}`,
    ...against(slow / quick, 'at most', 2),
  ];
}

async function slowdown(page: Page, url: string): Promise<string[]> {
  const [watched, alone]: number[][] = [[], []];
  const spec = specOf('W1', 1, 8_000_000);
  const secondsOf = async (meanwhile: (id: string) => Promise<unknown>): Promise<number> => {
    const summaryOf = (...words: string[]) =>
      JSON.parse(isoline(...words).output) as { id: string; status: string; seconds: number };
    const { id } = summaryOf('run', specFile(spec), '--detach');
    await meanwhile(id);
    // Both kinds of run pay for these looks alike.
    while (['queued', 'running'].includes(summaryOf('show', id).status)) await setTimeout(2000);
    return summaryOf('show', id).seconds;
  };
  for (let round = 0; round < 3; round++) {
    watched.push(await secondsOf((id) => opening(page, `${url}#/runs/${id}`, ' eligible')));
    await page.goto('about:blank');
    alone.push(await secondsOf(() => Promise.resolve()));
  }
  return [
    'A run of 8 million births, watched ÷ unwatched',
    `${milliseconds(median(watched))}, ${milliseconds(median(alone))}`,
    ...against(median(watched) / median(alone), 'at most', 1.1),
  ];
}

async function longList(page: Page, url: string): Promise<string[][]> {
  clearScratch();
  const folderOf = (id: string): string => join(STORE, 'runs', id);
  const { id: original } = run(specOf('W1', 1, 100));
  const copies = Array.from({ length: LISTED - 1 }, newId);
  for (const id of copies) cpSync(folderOf(original), folderOf(id), { recursive: true });

  const first = await opening(page, url, `of ${LISTED.toLocaleString('en')}`);
  const searches: number[] = [];
  for (const id of SHARES.map((share) => copies[Math.floor(share * LISTED)]))
    searches.push(await answering(page, 'search', id, id));
  // No word narrows these, so every run's settings are looked at. By turns all pass and none.
  const filters: number[] = [];
  for (const round of SHARES.keys()) {
    const [value, text] = round % 2 ? ['de', 'Nothing matches'] : ['ga', '1 to 50 of'];
    filters.push(await answering(page, 'search', `algorithm = ${value}`, text));
  }
  return [
    [
      'A search by a setting among 10,000 runs',
      `${milliseconds(median(filters))}; the first takes ${milliseconds(filters[0])}`,
      ...against(1000 * median(filters), 'at most', RESPONSIVE_MS, ' ms'),
    ],
    [
      'A search among 10,000 runs',
      `${milliseconds(median(searches))}; the first listing takes ${milliseconds(first)}`,
      ...against(1000 * median(searches), 'at most', RESPONSIVE_MS, ' ms'),
    ],
  ];
}
