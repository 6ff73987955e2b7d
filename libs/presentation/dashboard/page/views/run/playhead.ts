import { useLayoutEffect, useState } from 'preact/hooks';
import { useParameter } from '../../state/route';

export const FRAMES_PER_SECOND = 12;

/** The evaluation at which a run is being looked at. */
export interface Playhead {
  readonly at: number;
  /** At the end, it follows a run that goes on. */
  readonly isAtEnd: boolean;
  /** Evaluations a frame while it plays, and otherwise 0. */
  readonly stride: number;
  readonly seek: (at: number) => void;
  readonly play: (stride: number) => void;
}

export function usePlayhead(end: number): Playhead {
  const [text, setText] = useParameter('at');
  const [stride, setStride] = useState(0);
  const isAtEnd = !/^\d+$/.test(text) || Number(text) >= end;
  const at = isAtEnd ? end : Number(text);
  const moveTo = (to: number): void =>
    setText(to >= end ? '' : String(Math.max(0, Math.round(to))));

  // A plain effect is undone only after the next paint, by when its timer could have overruled a seek.
  useLayoutEffect(() => {
    if (stride === 0 || isAtEnd) return setStride(0);
    const timer = setTimeout(() => moveTo(at + stride), 1000 / FRAMES_PER_SECOND);
    return () => clearTimeout(timer);
  }, [stride, at, isAtEnd]);

  return {
    at,
    isAtEnd,
    stride,
    seek: (to) => (setStride(0), moveTo(to)),
    play(stride) {
      if (isAtEnd) moveTo(0);
      setStride(stride);
    },
  };
}
