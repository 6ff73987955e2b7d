import { InputError } from '@isoline/core';
import { quote, validate } from '@isoline/spec';
import type { CompareOptions } from '@isoline/statistics';
import type { Context } from 'hono';
import * as z from 'zod/mini';
import type { TableQuery } from './table-views';

const comparisonSchema = z.object({
  by: z.optional(z.string()),
  measure: z.optional(z.enum(['evaluations', 'best'])),
});

export function integerQuery({ req }: Context, name: string): number | undefined {
  const text = req.query(name);
  if (text === undefined) return undefined;
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InputError(`${name} must be a whole number from 0, and is ${quote(text)}.`);
}

export const tableQuery = (c: Context): TableQuery => ({
  sort: c.req.query('sort') ?? '',
  group: c.req.query('group') ?? '',
  page: integerQuery(c, 'page') || 1,
});

/** An empty value asks for the default. */
export const comparisonQuery = ({ req }: Context): CompareOptions =>
  validate(comparisonSchema, {
    by: req.query('by') || undefined,
    measure: req.query('measure') || undefined,
  });

export async function validBody<Schema extends z.ZodMiniType>(
  { req }: Context,
  schema: Schema,
): Promise<z.infer<Schema>> {
  const body: unknown = await req.json().catch(() => {
    throw new InputError('The command is not JSON.');
  });
  return validate(schema, body);
}
