import type { ListedRow } from '../../src/finding/views';
import type { Row } from '../../src/views';
import { runLink } from '../state/route';
import { FitnessValue } from './fitness-value';

/** A link to a run, by its name and its id. */
export const RunLink = ({ row: { id, name } }: { row: Row }) => (
  <a class="run-link" href={runLink(id)}>
    {name && <strong>{name} </strong>}
    <code>{id}</code>
  </a>
);

export const Settings = ({ row }: { row: ListedRow }) => (
  <small class="settings">
    {row.settings.map((text) => (
      <span>{text} </span>
    ))}
  </small>
);

export const Best = ({ row, among }: { row: Row; among: readonly Row[] }) =>
  row.isInfeasible ? (
    <>infeasible</>
  ) : (
    <FitnessValue value={row.best} among={among.map(({ best }) => best)} />
  );
