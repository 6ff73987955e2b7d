import { isActive, type Lab, type RunEvent, type Summary } from '@isoline/lab';
import { labelOf } from '@isoline/statistics';
import { csvText, type Rows } from './csv';

const COLUMNS = ['id', 'evaluation', 'rules', 'path', 'value'];
const PIECE_ROWS = 2000;

export const CHANGES_START = { csv: COLUMNS.join(), jsonl: '{"id":' };

type Change = Pick<Extract<RunEvent, { type: 'changed' }>, 'evaluation' | 'rules' | 'set'> & {
  readonly id: string;
};

/** A line for each swap and each firing of a run, or of a sweep's concluded runs. */
export async function* changeLines(lab: Lab, id: string): AsyncGenerator<string> {
  for await (const piece of changesIn(lab, id))
    yield piece.map((change) => `${JSON.stringify(change)}\n`).join('');
}

export const changesCsv = (lab: Lab, id: string): AsyncGenerator<string> =>
  csvText(changesTable(lab, id));

/** A row for each setting that a change sets. */
async function* changesTable(lab: Lab, run: string): Rows {
  yield [COLUMNS];
  for await (const piece of changesIn(lab, run))
    yield piece.flatMap(({ id, evaluation, rules = [], set }) =>
      Object.entries(set).map(([path, value]) => [
        id,
        evaluation,
        rules.join(' '),
        path,
        typeof value === 'number' ? value : labelOf(value),
      ]),
    );
}

async function* changesIn(lab: Lab, id: string): AsyncGenerator<Change[]> {
  const piece: Change[] = [];
  for await (const run of lab.trials(id))
    for await (const change of changesOf(lab, run))
      if (piece.push(change) === PIECE_ROWS) yield piece.splice(0);
  yield piece;
}

/** Of a run that goes on, those that it had made by its summary. */
async function* changesOf(lab: Lab, { id, status, evaluations }: Summary): AsyncGenerator<Change> {
  const end = isActive(status) ? evaluations : Infinity;
  if (end === 0) return;
  for await (const event of lab.watch(id)) {
    const { evaluation } = event;
    if (event.type === 'changed') yield { id, evaluation, rules: event.rules, set: event.set };
    if (event.type === 'births' && evaluation >= end) return;
  }
}
