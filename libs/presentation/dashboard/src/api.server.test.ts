import { once } from 'node:events';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { newId } from '@isoline/history';
import type { Summary } from '@isoline/lab';
import { ENDLESS, PAPER, put, Terminal, until } from '@isoline/testing';
import { DashboardProcess } from '@isoline/testing/dashboard';
import type { Listing } from './finding/views';
import type { Frame, CommandResult, RunView } from './views';

const terminal = new Terminal();
const small = { problem: { kind: 'onemax', n: 64 }, population: 10, stop: { evaluations: 50 } };
const run = (spec: object, own = terminal) =>
  own.json<Summary>('run', put(own.folder, 'spec.json', spec));
const refusal = (message: RegExp) => ({ code: 400, message: expect.stringMatching(message) });
let dashboard: DashboardProcess;

beforeAll(async () => void (dashboard = await DashboardProcess.start(terminal)));
afterAll(() => dashboard.stop());

describe('the server', () => {
  test('prints one line, whose address is on loopback and carries the token', async () => {
    expect(dashboard.command.output.stdout).toMatch(
      /^{"url":"http:\/\/127\.0\.0\.1:\d+\/\?token=[\w-]{32}"}\n$/,
    );
    expect((await fetch(dashboard.url)).status).toBe(200);
  });

  test.each(['/', '/?token=wrong', '/api/runs', '/api/menu', '/api/runs/last/export/csv'])(
    'refuses %s without the token',
    async (path) => {
      const headers = { Authorization: 'Bearer wrong' };
      expect((await fetch(new URL(path, dashboard.url), { headers })).status).toBe(401);
    },
  );

  test('answers a probe without a token, under any name', async () => {
    const request = get(new URL('/healthz', dashboard.url), {
      headers: { Host: 'pod.example:7406' },
    });
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    expect(response.resume().statusCode).toBe(200);
  });

  test('does not print a token that it was given', async () => {
    const own = await DashboardProcess.start(
      new Terminal(undefined, { ISOLINE_DASHBOARD_TOKEN: 's3cret' }),
    );
    expect(await own.stop()).toBe(0);
    expect(JSON.stringify(own.command.output)).not.toContain('s3cret');
  });

  test('says that a port is taken', async () => {
    const { status, stderr } = await terminal.run('dashboard', '--port', dashboard.url.port);
    expect([status, stderr]).toEqual([2, expect.stringContaining('the port is taken')]);
  });

  test('names what is wrong with a request', async () => {
    expect(await dashboard.request('runs', '#'.repeat(2 << 20))).toMatchObject({ code: 413 });
    expect(await dashboard.request('runs?page=-1')).toEqual(
      refusal(/^page must be a whole number/),
    );
    expect(await dashboard.request('runs/last', '{')).toEqual(refusal(/not JSON/));
    expect(await dashboard.request('runs/last', { verb: 'rm' })).toEqual(
      refusal(/^verb must be one of/),
    );
  });

  test('leaves a run going when it ends', async () => {
    const own = await DashboardProcess.start(terminal);
    const { id } = await own.request<CommandResult>('runs', ENDLESS);
    await own.stop();
    const { status } = await terminal.json<Summary>('show', id);
    await terminal.json('rm', id);
    expect(status).toBe('running');
  });
});

describe("a user's code", () => {
  const trace = join(terminal.folder, 'trace');
  const strategy = put(
    terminal.folder,
    'mine.mjs',
    `import { writeFileSync } from 'node:fs';
    writeFileSync(${JSON.stringify(trace)}, '');
    export default ({ ranks }) => ranks;`,
  );
  afterEach(() => expect(existsSync(trace)).toBe(false));

  test('is refused in a spec and in a study', async () => {
    const problem = { kind: 'command', command: ['touch', trace], n: 4 };
    const sweep = { runs: 1, vary: { 'selection.strategy': ['rank', strategy] } };
    expect(await dashboard.request('runs', { problem })).toEqual(
      refusal(/^spec:1:\d+ .* runs no code/),
    );
    expect(await dashboard.request('runs', { ...small, sweep })).toEqual(refusal(/runs no code/));
  });

  test.each(['swap', 'fork', 'resume'])('is refused in a %s', async (verb) => {
    const { id } = await run(small);
    const set = ['stop.evaluations=99', `selection.strategy=${strategy}`];
    expect(await dashboard.request(`runs/${id}`, { verb, set })).toEqual(refusal(/runs no code/));
  });

  test('in a stored run is not forked, resumed or asked for weights', async () => {
    const { id } = await run({ ...small, selection: { strategy, threshold: 1 } });
    rmSync(trace);
    for (const verb of ['fork', 'resume']) {
      const command = { verb, set: ['stop.evaluations=99'] };
      expect(await dashboard.request(`runs/${id}`, command)).toEqual(refusal(/runs no code/));
    }
    const { members } = await dashboard.request<Frame>(`runs/${id}/frame`);
    expect(members.map(({ weight }) => weight)).toEqual(Array(10).fill(null));
    expect(members.map(({ isEligible }) => isEligible)).toEqual(
      members.map(({ fitness }) => fitness === members[0].fitness),
    );
  });
});

describe('what is large', () => {
  test('a population comes as a sample', async () => {
    const problem = { kind: 'onemax', n: 2000 };
    const { id } = await run({ ...PAPER, problem, population: 1000, stop: { evaluations: 1001 } });
    const { size, loci, members } = await dashboard.request<Frame>(`runs/${id}/frame`);
    expect([size, loci, members.length, members[0].cells.length]).toEqual([1000, 2000, 200, 512]);
  });

  test('a record of many improvements is thinned, and keeps its end', async () => {
    const problem = { kind: 'onemax', n: 20_000 };
    const { id, best } = await run({
      problem,
      algorithm: 'netcrawler',
      stop: { evaluations: 30_000 },
    });
    const { improvements } = (await dashboard.request<RunView>(`runs/${id}/story`)).story;
    expect(improvements.length).toBeLessThanOrEqual(2002);
    expect(improvements.at(-1)).toEqual({ evaluation: best!.evaluation, fitness: best!.fitness });
  });

  test('a list comes in pages, newest first, and takes in a new run', async () => {
    const crowded = new Terminal();
    const folderOf = (id: string) => join(crowded.folder, '.isoline/runs', id);
    const { id: oldest } = await run(small, crowded);
    for (let copy = 0; copy < 259; copy++)
      cpSync(folderOf(oldest), folderOf(newId()), { recursive: true });
    const own = await DashboardProcess.start(crowded);
    try {
      const last = await own.request<Listing>('runs?page=99');
      expect([last.all, last.from, last.rows.at(-1)!.id]).toEqual([260, 250, oldest]);
      const { id } = await run(small, crowded);
      await until(async () => (await own.request<Listing>('runs')).rows[0].id === id);
    } finally {
      await own.stop();
    }
  });
});
