import { useLayoutEffect, useState } from 'preact/hooks';
import type { Row } from '../../src/views';
import { OnLabelled } from '../components/labels';
import { Loaded } from '../components/states';
import { FamilyPanel } from './family';
import { Run } from './run/run';
import { runPath } from '../client';
import { useResource, useTick } from '../state/resource';
import { replacePath, useTitle } from '../state/route';
import { Sweep } from './sweep';

/** A run or a sweep. Only its summary is polled; all else is fetched when that changes. */
export function Detail({ name }: { name: string }) {
  // `last`, a prefix or a name may come to mean another run, so the view keeps to the first that it meant.
  const [id, setId] = useState<string>();
  const [changes, setChanges] = useState(0);
  const onChange = () => setChanges((count) => count + 1);
  const summary = useResource<Row>(runPath(id ?? name), `${useTick(1000)} ${changes}`);
  const found = summary.data?.id;
  useLayoutEffect(() => {
    if (!found) return;
    setId(found);
    replacePath(`/runs/${found}`);
  }, [found]);
  useTitle(summary.data?.name ?? id ?? name);
  return (
    <Loaded resource={summary} waiting="Opening…">
      {(row) => {
        const View = row.runs ? Sweep : Run;
        const version = [row.status, row.evaluations, row.strategy, row.runs?.concluded, changes];
        return (
          <OnLabelled.Provider value={onChange}>
            <View row={row} version={version.join()} onChange={onChange} />
            {!row.sweep && <FamilyPanel row={row} />}
          </OnLabelled.Provider>
        );
      }}
    </Loaded>
  );
}
