import { formatOfFitness } from '@isoline/charts';
import { useState } from 'preact/hooks';

/** A fitness in the digits that tell it from the others, and at a click in all its digits. */
export function FitnessValue(props: { value: number | null; among?: readonly (number | null)[] }) {
  const { value, among = [value] } = props;
  const [isFull, setFull] = useState(false);
  const text = formatOfFitness(among.map((other) => other ?? NaN))(value ?? NaN);
  if (value === null || Number(text.replaceAll(',', '')) === value) return <>{text}</>;
  return (
    <button class="plain digits" title={String(value)} onClick={() => setFull(!isFull)}>
      {isFull ? String(value) : text}
    </button>
  );
}
