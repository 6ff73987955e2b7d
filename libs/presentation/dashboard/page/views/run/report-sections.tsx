import type { Story } from '@isoline/lab';
import type { Block } from '@isoline/report';
import { runPath } from '../../client';
import { Blocks, Panel } from '../../components/panel';
import { isLive, Loaded } from '../../components/states';
import { useResource } from '../../state/resource';
import type { DetailProps } from '../detail-props';
import { isShort, OnDemand } from './on-demand';

export const Variables = ({ row }: DetailProps) => (
  <OnDemand
    title="Variables"
    version={row.evaluations}
    isAutomatic={isShort(row)}
    verb="Draw"
    offer="How much each variable mattered, which takes a pass over the whole history."
  >
    {(version) => (
      <ReportSection
        path={runPath(row.id, '/variables')}
        version={version}
        waiting="Weighing the variables…"
        empty="No evaluation has given a fitness yet."
      />
    )}
  </OnDemand>
);

export const Lineage = ({ row, story }: DetailProps & { story: Story }) => (
  <OnDemand
    title="Lineage"
    version={story.improvements.at(-1)?.evaluation ?? 0}
    isAutomatic={isShort(row) && !isLive(row)}
    verb="Trace"
    offer="The best individual's ancestry, which takes a pass over the whole history."
  >
    {(version) => (
      <ReportSection
        path={runPath(row.id, '/lineage')}
        version={version}
        waiting="Tracing…"
        empty="The best individual has no ancestors."
      />
    )}
  </OnDemand>
);

export const Model = ({ row }: DetailProps) => (
  <>
    <OnDemand
      title="Model"
      version={String(row.best)}
      isAutomatic={!isLive(row)}
      verb="Fit"
      offer="The RMSE and the kernels of the model that the run would give if it ended now."
    >
      {(version) => (
        <ReportSection
          path={runPath(row.id, '/model')}
          version={version}
          waiting="Fitting the model…"
          empty="There is no model yet."
        />
      )}
    </OnDemand>
    <Panel title="RBF-Gene">
      <ReportSection
        path={runPath(row.id, '/rbf')}
        version={`${row.best} ${row.status}`}
        waiting="Drawing the search…"
        empty="Nobody has been born yet."
      />
    </Panel>
  </>
);

const ReportSection = (props: {
  path: string;
  version: unknown;
  waiting: string;
  empty: string;
}) => (
  <Loaded resource={useResource<Block[]>(props.path, props.version)} waiting={props.waiting}>
    {(blocks) => (blocks.length ? <Blocks blocks={blocks} /> : <p class="note">{props.empty}</p>)}
  </Loaded>
);
