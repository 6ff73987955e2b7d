import { InputError } from '@isoline/core';
import type { Lab } from '@isoline/lab';
import { spaceOf } from '@isoline/landscapes';
import { csvOf, jsonLinesOf } from '@isoline/report';
import { MAX_SPEC_BYTES, quote } from '@isoline/spec';
import { type Context, Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import * as z from 'zod/mini';
import type { TaskPool } from './task-pool';
import { findingApiOf } from './finding/api';
import { comparisonQuery, integerQuery, tableQuery, validBody } from './query';
import { spooled } from './spool';
import { type TaskArguments, type TaskName, tasks } from './tasks';
import type { FormOptions } from './views';

// Up to these sizes a task runs in the server itself, within some tens of milliseconds.
const SMALL_EVALUATIONS = 50_000_000;
const SMALL_MEMBERS = 2000;
const SMALL_BITS = 1_000_000;
/** Of a history that a task replays from its start. */
const SMALL_REPLAY = { evaluations: 30_000, values: 1_000_000 };
/** Of one that it also reads out, evaluation by evaluation. */
const SMALL_TABLE = { evaluations: 3000, values: 100_000 };

const commandSchema = z.strictObject({
  verb: z.enum(['swap', 'pause', 'resume', 'fork']),
  set: z.optional(z.array(z.string()).check(z.maxLength(100))),
  at: z.optional(z.int().check(z.gte(0))),
});

/** The page's HTTP API. */
export function apiOf(
  lab: Lab,
  pool: TaskPool,
  formOptions: FormOptions,
  newId: () => string,
): Hono {
  const read = <Name extends TaskName>(c: Context, name: Name, ...args: TaskArguments<Name>) =>
    pool.read(c.req.raw.signal, name, ...args);
  /** Whether the run's history up to `at` is within these sizes. */
  async function isWithin(max: typeof SMALL_REPLAY, id: string, at = Infinity): Promise<boolean> {
    const { evaluations, problem } = await lab.summary(id);
    const [count, loci] = [Math.min(at, evaluations), problem ? spaceOf(problem).loci : Infinity];
    return count <= max.evaluations && count * loci <= max.values;
  }
  const api = new Hono();
  api.post('*', (c, next) => (checkSize(c), next()));

  api.get('/menu', (c) => c.json(formOptions));
  api.route('/', findingApiOf(lab, pool));
  api.get('/new-id', (c) => c.json(newId()));
  api.post('/runs', async (c) =>
    c.json(await pool.write('start', await c.req.text(), newIdQuery(c))),
  );

  api.post('/runs/:id', async (c) => {
    const command = await validBody(c, commandSchema);
    return c.json(await pool.write('steer', c.req.param('id'), command, newIdQuery(c)));
  });

  api.get('/runs/:id/story', async (c) => {
    const { id, evaluations } = await lab.summary(c.req.param('id'));
    const isSmall = evaluations <= SMALL_EVALUATIONS;
    return c.json(await (isSmall ? tasks.run(lab, id) : read(c, 'run', id)));
  });
  api.get('/runs/:id/frame', async (c) => {
    const [id, at] = [c.req.param('id'), integerQuery(c, 'at')];
    const { population, problem } = (await lab.design(id)).cells[0].setup;
    const isSmall = population <= SMALL_MEMBERS && population * spaceOf(problem).loci <= SMALL_BITS;
    return c.json(await (isSmall ? tasks.frame(lab, id, at) : read(c, 'frame', id, at)));
  });
  api.get('/runs/:id/front', async (c) => {
    const [id, at] = [c.req.param('id'), integerQuery(c, 'at')];
    const isSmall = await isWithin(SMALL_REPLAY, id, at);
    return c.json(await (isSmall ? tasks.front(lab, id, at) : read(c, 'front', id, at)));
  });
  api.get('/runs/:id/evaluations/:at{[1-9][0-9]*}', async (c) => {
    const [id, at] = [c.req.param('id'), Number(c.req.param('at'))];
    const isSmall = await isWithin(SMALL_REPLAY, id, at);
    return c.json(await (isSmall ? tasks.evaluation(lab, id, at) : read(c, 'evaluation', id, at)));
  });
  api.get('/runs/:id/sweep', async (c) =>
    c.json(await read(c, 'sweep', c.req.param('id'), comparisonQuery(c))),
  );
  api.get('/runs/:id/evaluations', async (c) => {
    const [id, query] = [c.req.param('id'), tableQuery(c)];
    const isSmall = await isWithin(SMALL_TABLE, id);
    return c.json(
      await (isSmall ? tasks.evaluations(lab, id, query) : read(c, 'evaluations', id, query)),
    );
  });
  api.get('/runs/:id/trials', async (c) =>
    c.json(await read(c, 'trials', c.req.param('id'), tableQuery(c))),
  );
  for (const task of ['variables', 'lineage', 'rbf', 'model'] as const)
    api.get(`/runs/:id/${task}`, async (c) => c.json(await read(c, task, c.req.param('id'))));

  api.get('/runs/:id/export/:format', async (c) => {
    const { id, runs } = await lab.summary(c.req.param('id'));
    const grain = runs ? 'runs' : 'improvements';
    switch (c.req.param('format')) {
      case 'html':
        return c.text(await read(c, 'report', id, comparisonQuery(c)));
      case 'csv':
        return streamed(c, csvOf(lab, id, grain));
      case 'jsonl':
        return streamed(c, jsonLinesOf(lab, id, grain));
      case 'isoline':
        return streamed(c, lab.exportBundle(id));
      default:
        throw new InputError('The formats are html, csv, jsonl and isoline.');
    }
  });
  return api;
}

/** The id for the run that a request makes. A request that is repeated with it makes no second one. */
function newIdQuery({ req }: Context): string | undefined {
  const id = req.query('id');
  if (id === undefined || /^\w+$/.test(id)) return id;
  throw new InputError(`id must come from /api/new-id, and is ${quote(id)}.`);
}

const streamed = async (c: Context, parts: AsyncIterable<string | Uint8Array>): Promise<Response> =>
  c.body(await spooled(parts, c.req.raw.signal), 200, {
    'Content-Type': 'application/octet-stream',
  });

/** Checks the header, so that a body that is too large is never read. */
function checkSize({ req }: Context): void {
  if (Number(req.header('Content-Length')) <= MAX_SPEC_BYTES) return;
  const message = `A request must state its length, which can be at most ${MAX_SPEC_BYTES} bytes.`;
  throw new HTTPException(413, { message });
}
