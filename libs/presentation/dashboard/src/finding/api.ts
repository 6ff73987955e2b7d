import { InputError } from '@isoline/core';
import type { Lab } from '@isoline/lab';
import { Hono } from 'hono';
import * as z from 'zod/mini';
import { integerQuery, validBody } from '../query';
import { rowOf } from '../row';
import type { TaskPool } from '../task-pool';
import { withTimeout } from '../timeout';
import { ProfileCache } from './profile-cache';
import { RunFinder } from './run-finder';
import { RunIndex } from './run-index';
import { MAX_OVERLAID } from './views';

const labelsSchema = z.strictObject({
  name: z.optional(z.string()),
  tags: z.optional(z.array(z.string())),
  untag: z.optional(z.array(z.string())),
  note: z.optional(z.string()),
});
const removalSchema = z.strictObject({ ids: z.array(z.string()) });

/** The part of the API that lists, labels, compares and deletes runs. */
export function findingApiOf(lab: Lab, pool: TaskPool): Hono {
  const index = new RunIndex(lab, pool);
  const finder = new RunFinder(index, new ProfileCache(lab, pool));
  const latestRow = async (name: string) =>
    index.update(rowOf(await withTimeout(lab.summary(name))));
  const api = new Hono();

  api.get('/runs', async (c) => {
    const { q = '', sort } = c.req.query();
    return c.json(await finder.search(q, sort, integerQuery(c, 'page') || 1));
  });
  api.get('/runs/:id', async (c) => c.json(await latestRow(c.req.param('id'))));
  api.get('/runs/:id/family', async (c) =>
    c.json(await finder.familyOf(await latestRow(c.req.param('id')))),
  );
  api.post('/runs/:id/labels', async (c) => {
    const change = await validBody(c, labelsSchema);
    return c.json(index.update(rowOf(await lab.label(c.req.param('id'), change))));
  });
  api.get('/overlay', async (c) => {
    const names = c.req.queries('run') ?? [];
    if (names.length === 0 || names.length > MAX_OVERLAID)
      throw new InputError(`Select from 1 to ${MAX_OVERLAID} runs in the list to compare them.`);
    return c.json(await pool.read(c.req.raw.signal, 'overlay', names));
  });
  api.post('/removals', async (c) => {
    const removal = await pool.write('remove', (await validBody(c, removalSchema)).ids);
    index.remove(removal.removed);
    return c.json(removal);
  });
  return api;
}
