import type { Story } from '@isoline/lab';
import { describeChange, rounded } from '@isoline/report';

const MAX_LISTED = 20;

/** What the chart's marks stand for, in full: a label there is cut or left out where it has no room. */
export const ChangeList = ({
  changes,
  onSeek,
}: Pick<Story, 'changes'> & { onSeek: (at: number) => void }) =>
  changes.length > 0 && (
    <details class="changes note">
      <summary>
        {changes.length > MAX_LISTED ? `The last ${MAX_LISTED} changes` : 'Changes'}
      </summary>
      <ul>
        {changes.slice(-MAX_LISTED).map((change) => (
          <li>
            <button class="plain digits" onClick={() => onSeek(change.at)}>
              After {rounded(change.at)}
            </button>
            : <code>{describeChange(change)}</code>
          </li>
        ))}
      </ul>
    </details>
  );
