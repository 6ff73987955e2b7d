import { rounded } from '@isoline/report';
import type { Frame, RunView } from '../../../src/views';
import { Exports } from '../../components/exports';
import { FitnessValue } from '../../components/fitness-value';
import { Heading } from '../../components/heading';
import { Blocks, Panel } from '../../components/panel';
import { Sections } from '../../components/sections';
import { Loaded } from '../../components/states';
import type { DetailProps } from '../detail-props';
import { runPath } from '../../client';
import { useResource } from '../../state/resource';
import { Fitness, Measures } from './curves';
import { Evaluations } from './evaluations';
import { Front } from './front';
import { Lineage, Model, Variables } from './report-sections';
import { usePlayhead } from './playhead';
import { Population } from './population';
import { Steering } from './steering';

export function Run(props: DetailProps) {
  const { row, version } = props;
  const { id, best, hitAt, helixAge, stopReason } = row;
  const playhead = usePlayhead(row.evaluations);
  const view = useResource<RunView>(runPath(id, '/story'), version);
  // The past does not change, so only the latest population is asked for again.
  const frame = useResource<Frame>(
    runPath(id, playhead.isAtEnd ? '/frame' : `/frame?at=${playhead.at}`),
    playhead.isAtEnd && version,
  );
  // The panels that pass over the whole history wait, so that they do not hold up the rest.
  const isPainted = (frame.data ?? frame.error) !== undefined;
  const bestName = row.front
    ? 'Hypervolume'
    : row.isInfeasible
      ? 'Best, infeasible'
      : 'Best fitness';
  return (
    <>
      <Heading
        row={row}
        facts={{
          [bestName]: <FitnessValue value={best} />,
          Evaluations: rounded(row.evaluations),
          Generations: rounded(row.generations),
          'Helix age': helixAge === null ? null : helixAge.toFixed(3),
          'Target hit at': hitAt === null ? null : rounded(hitAt),
          'Stopped by': hitAt === null ? stopReason : null,
        }}
      >
        <strong>{row.kind}</strong> {row.problem} · seed {row.seed}
      </Heading>
      <Loaded resource={view} waiting="Reading the history…">
        {({ story, panels, answer, islands, spec, refusal }) => (
          <>
            <div class="answer">
              <Sections sections={answer} />
            </div>
            <div class="run-charts">
              <Fitness row={row} story={story} playhead={playhead} />
              {panels.includes('front') && <Front {...props} playhead={playhead} />}
              <Population frame={frame} />
              <Measures panels={panels} row={row} story={story} playhead={playhead} />
            </div>
            <Steering {...props} story={story} refusal={refusal} at={playhead.at} />
            {islands && <Sections sections={[islands]} />}
            {isPainted && (
              <>
                {panels.includes('evaluations') && <Evaluations {...props} />}
                {panels.includes('variables') && <Variables {...props} />}
                {panels.includes('model') && <Model {...props} />}
                {panels.includes('lineage') && <Lineage {...props} story={story} />}
              </>
            )}
            <Panel title={spec.title} aside={<Exports id={id} />}>
              <Blocks blocks={spec.blocks} />
            </Panel>
          </>
        )}
      </Loaded>
    </>
  );
}
