import { rounded } from '@isoline/report';
import { useState } from 'preact/hooks';
import { Button } from '../../components/button';
import { FRAMES_PER_SECOND, type Playhead } from './playhead';

interface Props {
  readonly playhead: Playhead;
  readonly end: number;
  /** Where the chart above ends, which a fork's parent can put beyond the run's own end. */
  readonly span: number;
  readonly population: number;
}

/** The time slider, which lies along the chart's axis, and its controls. */
export function Timeline({ playhead, end, span, population }: Props) {
  const { at, isAtEnd, stride, seek, play } = playhead;
  const strides: Record<string, number> = {
    'Whole run in 20 s': Math.max(1, Math.round(end / (20 * FRAMES_PER_SECOND))),
    'By generation': population,
    'By birth': 1,
  };
  const [pace, setPace] = useState(Object.keys(strides)[0]);
  // On its way from 1000 to 3000 the field reads 000, which must stay as it is.
  const [typed, setTyped] = useState<string>();
  return (
    <>
      <input
        class="slider"
        style={{ '--reach': end / span }}
        type="range"
        aria-label="Time"
        aria-valuetext={`Evaluation ${rounded(at)} of ${rounded(end)}`}
        max={end}
        value={at}
        onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
      />
      <div class="controls timeline">
        <button class="primary play" onClick={() => (stride ? seek(at) : play(strides[pace]))}>
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d={stride ? 'M3 3h10v10H3Z' : 'M4 2l10 6-10 6Z'} />
          </svg>
          {stride ? 'Stop' : 'Play'}
        </button>
        <select
          aria-label="Pace"
          value={pace}
          onChange={({ currentTarget: { value } }) => {
            setPace(value);
            if (stride) play(strides[value]);
          }}
        >
          {Object.keys(strides).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <label>
          Evaluation
          <input
            type="number"
            min={0}
            max={end}
            placeholder="latest"
            value={typed ?? (isAtEnd ? '' : at)}
            onInput={({ currentTarget: { value } }) => {
              setTyped(value);
              seek(value === '' ? end : Number(value));
            }}
            onBlur={() => setTyped(undefined)}
          />
        </label>
        <Button isDisabled={isAtEnd} onClick={() => seek(end)}>
          Latest
        </Button>
      </div>
    </>
  );
}
