import type { Summary } from '@isoline/lab';
import {
  type Candidate,
  type Dataset,
  errorOf,
  type Model,
  nameOf,
  type Role,
  type Study,
} from '@isoline/rbf-gene';
import { keyOf, quoted, type Table } from '@isoline/table';
import { describeRun } from '../view/run';
import { count, printable, shorten, table } from '../view/text';

const LISTED_CATEGORIES = 8;

/** Each list has a figure for each target, in its units. */
interface Errors {
  readonly rows: number;
  readonly rmse: number[];
  /** That of linear regression on the same inputs. */
  readonly linear: number[];
}

interface ColumnUse {
  readonly column: number;
  readonly name: string | null;
  readonly role: Role;
  readonly categories?: string[];
  /** Rows in which the mean stood in for it. */
  readonly filled?: number;
}

export interface Outcome extends Summary {
  readonly model: string;
  readonly kernels: number;
  /** The evaluation that found the model; 0 if kernels did not help. */
  readonly chosenAt: number;
  readonly rows: { readonly read: number; readonly used: number };
  readonly columns: ColumnUse[];
  readonly targets: string[];
  /** On every row that was used. */
  readonly train: Errors;
  /** On the rows that were held out, before the weights were solved once more with them. */
  readonly validation: Errors | null;
  readonly test: Errors | null;
}

export function outcomeOf(
  summary: Summary,
  study: Study,
  { choice, model, file, test }: { choice: Candidate; model: Model; file: string; test?: Table },
): Outcome {
  const { dataset, split } = study;
  const linear = study.linearModel();
  const errorsOn = (rows: Table): Errors => ({
    ...errorOf(model, rows),
    linear: errorOf(linear, rows).rmse,
  });
  return {
    ...summary,
    model: file,
    kernels: model.kernels.length,
    chosenAt: choice.evaluation,
    rows: { read: dataset.table.rows.length, used: dataset.rows.length },
    columns: dataset.roles.map((_, column) => useOf(dataset, column)),
    targets: model.targets.map(nameOf),
    train: errorsOn(dataset.table),
    validation: choice.validation && {
      rows: split.validation.length,
      rmse: choice.validation,
      linear: study.linearValidation(),
    },
    test: test ? errorsOn(test) : null,
  };
}

function useOf({ table, roles, inputs }: Dataset, column: number): ColumnUse {
  const own = inputs.filter((input) => input.column === column + 1);
  return {
    column: column + 1,
    name: table.header?.[column] ?? null,
    role: roles[column],
    categories: roles[column] === 'categories' ? own.map(({ category }) => category!) : undefined,
    filled: own.at(0)?.missing,
  };
}

/** "Aa" and "aa" may be two things or one, so they stay apart and the user is told. */
export function doubtsAbout({ table, inputs }: Dataset): string[] {
  const seen = new Map<string, string>();
  return inputs.flatMap(({ column, category }) => {
    if (category === undefined) return [];
    const key = `${column} ${keyOf(category)}`;
    const twin = seen.get(key);
    seen.set(key, category);
    if (twin === undefined) return [];
    return `${table.file}, ${table.label(column - 1)}: ${quoted(twin)} and ${quoted(category)} are taken as different categories.`;
  });
}

const ROLES: Record<Role, string> = {
  target: 'target',
  numbers: 'numbers',
  categories: 'categories',
  ignored: 'left out, as asked',
  empty: 'left out: empty',
  constant: 'left out: constant',
  identifier: 'left out: an identifier or free text',
};

const oneLine = (text: string): string => shorten(text.replace(/\s+/g, ' '), 40);

function describeUse({ column, name, role, categories, filled }: ColumnUse): string[] {
  const listed = categories?.slice(0, LISTED_CATEGORIES).map(oneLine).join(', ');
  const use = [
    categories ? `${categories.length} categories: ${listed}` : ROLES[role],
    categories && categories.length > LISTED_CATEGORIES ? ', …' : '',
    filled
      ? `; ${count(filled)} ${categories ? 'missing or rare' : 'missing'}, taken as the mean`
      : '',
  ];
  return [String(column), oneLine(name ?? ''), use.join('')];
}

export function describeOutcome(outcome: Outcome): string {
  const { model, kernels, chosenAt, rows, columns, targets } = outcome;
  const errors = targets.flatMap((target, at) =>
    (['train', 'validation', 'test'] as const).flatMap((part) => {
      const own = outcome[part];
      if (!own) return [];
      return [
        [
          oneLine(target),
          part,
          count(own.rows),
          own.rmse[at].toPrecision(4),
          own.linear[at].toPrecision(4),
        ],
      ];
    }),
  );
  const dropped =
    rows.read > rows.used ? ` The other ${count(rows.read - rows.used)} lack a target.` : '';
  const found =
    kernels > 0
      ? `${kernels} kernel${kernels > 1 ? 's' : ''}, found at evaluation ${count(chosenAt)}`
      : 'no kernels, since none helped on the validation rows';
  return [
    describeRun(outcome),
    table([['', 'COLUMN', 'USE'], ...columns.map(describeUse)], [0]),
    `Used ${count(rows.used)} of ${count(rows.read)} rows.${dropped}`,
    table([['TARGET', 'PART', 'ROWS', 'RMSE', 'LINEAR RMSE'], ...errors], [2, 3, 4]),
    printable(`Wrote ${model}: ${found}.`),
  ].join('\n\n');
}
