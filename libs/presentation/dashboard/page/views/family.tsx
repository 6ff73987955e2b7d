import { rounded } from '@isoline/report';
import { type Family, MAX_OVERLAID } from '../../src/finding/views';
import type { Row } from '../../src/views';
import { runPath } from '../client';
import { Panel } from '../components/panel';
import { Best, RunLink, Settings } from '../components/run-cells';
import { Status } from '../components/states';
import { useResource } from '../state/resource';
import { overlayLink } from '../state/route';

/** A run's forks, ancestors and their forks, as a tree. Without any, nothing. */
export function FamilyPanel({ row }: { row: Row }) {
  const family = useResource<Family>(runPath(row.id, '/family'), `${row.status} ${row.name}`).data;
  if (!family || family.size < 2) return null;
  const { size, origin, members } = family;
  return (
    <Panel
      title="Family"
      aside={size <= MAX_OVERLAID && <a href={overlayLink(members)}>Compare them</a>}
    >
      {origin && (
        <p class="note">
          Forked from <code>{origin}</code>, which belongs to a sweep or has been deleted.
        </p>
      )}
      <ul class="family">
        {members.map((member) => (
          <li
            key={member.id}
            style={{ '--depth': member.depth }}
            aria-level={member.depth + 1}
            aria-current={member.id === row.id}
          >
            <RunLink row={member} /> <Status row={member} /> <span>{member.strategy}</span>
            <small>seed {member.seed}</small>
            <span>
              <small>best</small> <Best row={member} among={members} />
            </span>
            <Settings row={member} />
          </li>
        ))}
      </ul>
      {size > members.length && (
        <p class="note">
          The {members.length} around this one, of {rounded(size)}.
        </p>
      )}
    </Panel>
  );
}
