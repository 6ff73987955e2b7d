import { errorsOf, type FitErrors, selectorOf } from '@isoline/fitting';
import type { Lab } from '@isoline/lab';
import { type Model, nameOf } from '@isoline/rbf-gene';
import { formatAmong } from '@isoline/charts';
import { type Block, type Column, note, rounded, tableOf, text } from '@isoline/report';

/** Of centres and widths. A table with many inputs shows fewer kernels. */
const MAX_CELLS = 20_000;

/** The errors and the kernels of the model that `isoline fit` and `isoline model` write. */
export async function modelBlocks(lab: Lab, id: string): Promise<Block[]> {
  const summary = await lab.summary(id);
  if (!summary.best) return [];
  const selector = await selectorOf(lab, summary);
  const chosen = selector.choose();
  return [
    errorTable(chosen.model, errorsOf(selector.evaluator, chosen)),
    note(
      'This is the model that "isoline model" writes, which can be better than any one individual of the search. The linear RMSE is that of linear regression on the same inputs.',
    ),
    ...kernelBlocks(chosen.model),
  ];
}

function errorTable({ targets }: Model, { train, validation }: FitErrors): Block {
  const rows = targets.flatMap((target, at) =>
    Object.entries({ Training: train, Validation: validation }).flatMap(([part, errors]) =>
      errors ? { target: nameOf(target), part, at, ...errors } : [],
    ),
  );
  return tableOf(
    rows,
    [
      ['Target', ({ target }) => target],
      ['Part', ({ part }) => part],
    ],
    [
      ['Rows', ({ rows }) => rounded(rows)],
      ['RMSE', ({ rmse, at }) => rounded(rmse[at])],
      ['Linear RMSE', ({ linear, at }) => rounded(linear[at])],
    ],
  );
}

/** One column of a table can give several inputs. */
const headingOf = ({ category, locus, ...column }: Model['inputs'][number]): string =>
  nameOf(column) + (category !== undefined ? ` = ${category}` : locus ? `, locus ${locus}` : '');

function kernelBlocks({ inputs, targets, kernels }: Model): Block[] {
  if (kernels.length === 0) return [text('The model has no kernels.')];
  const shown = kernels.slice(0, Math.ceil(MAX_CELLS / inputs.length));
  type Kernel = Model['kernels'][number];
  const weights = targets.map((target, at): Column<Kernel> => [
    `Weight in ${nameOf(target)}`,
    (own) => rounded(own.weights[at]),
  ]);
  const shapes = inputs.map((input, at): Column<Kernel> => {
    const format = formatAmong(shown.map(({ centre }) => centre[at]));
    return [
      headingOf(input),
      ({ centre, widths }) => `${format(centre[at])} [${rounded(widths[at])}]`,
    ];
  });
  const cut =
    shown.length < kernels.length ? ` These are ${shown.length} of ${kernels.length}.` : '';
  return [
    tableOf(shown, [['Kernel', (own) => String(shown.indexOf(own) + 1)]], [...weights, ...shapes]),
    note(`Under each input stand a kernel's centre and [its width], in the input's units.${cut}`),
  ];
}
