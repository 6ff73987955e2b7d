import { type Block, rounded } from '@isoline/report';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { runPath } from '../../client';
import { Blocks } from '../../components/panel';
import { Loaded } from '../../components/states';
import { Table } from '../../components/table';
import { useResource } from '../../state/resource';
import type { DetailProps } from '../detail-props';
import { isShort, OnDemand } from './on-demand';

export function Evaluations({ row }: DetailProps) {
  const [opened, open] = useState<number>();
  return (
    <>
      <OnDemand
        title="Evaluations"
        version={row.evaluations}
        isAutomatic={isShort(row)}
        verb="List"
        offer="A table of all evaluations, which takes a pass over the whole history."
      >
        {(version) => (
          <Table path={runPath(row.id, '/evaluations')} version={version} noun="evaluations">
            {(number) => (
              <button aria-haspopup="dialog" onClick={() => open(Number(number))}>
                {rounded(Number(number))}
              </button>
            )}
          </Table>
        )}
      </OnDemand>
      {opened && <PointDialog id={row.id} evaluation={opened} onClose={() => open(undefined)} />}
    </>
  );
}

interface PointProps {
  readonly id: string;
  readonly evaluation: number;
}

/** All that is recorded of one evaluation. */
export const Point = ({ id, evaluation }: PointProps) => (
  <div class="point">
    <Loaded
      resource={useResource<Block[]>(runPath(id, `/evaluations/${evaluation}`))}
      waiting="Reading…"
    >
      {(blocks) => <Blocks blocks={blocks} />}
    </Loaded>
  </div>
);

function PointDialog({ onClose, ...point }: PointProps & { onClose: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  const title = `Evaluation ${rounded(point.evaluation)}`;
  return (
    <dialog ref={dialog} class="panel point-dialog" aria-label={title} onClose={onClose}>
      <header>
        <h2>{title}</h2>
        <button onClick={() => dialog.current!.close()}>Close</button>
      </header>
      <Point {...point} />
    </dialog>
  );
}
