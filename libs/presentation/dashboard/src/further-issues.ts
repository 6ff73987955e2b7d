import type { Lab } from '@isoline/lab';
import { isMap, type Path, SpecError, type ValidationIssue } from '@isoline/spec';

const MAX_ROUNDS = 20;

/**
 * A spec is checked in stages, and the first that finds a mistake is the last. This leaves the faulty
 * keys out and checks the rest, until that shows nothing new.
 */
export async function withFurtherIssues(
  lab: Lab,
  spec: unknown,
  { issues }: SpecError,
): Promise<SpecError> {
  const all = [...issues];
  const isKnown = ({ path }: ValidationIssue): boolean =>
    all.some((known) => known.path.every((key, depth) => key === path[depth]));
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const rest = all.reduce((value, { path }) => without(value, path), spec);
    const further = (await issuesOf(lab, rest)).filter((issue) => !isKnown(issue));
    if (further.length === 0) break;
    all.push(...further);
  }
  return new SpecError(all);
}

/** To evaluate no genome is to check the spec, and it starts nothing. */
const issuesOf = (lab: Lab, spec: unknown): Promise<readonly ValidationIssue[]> =>
  lab.evaluate(spec, []).then(
    () => [],
    (error: unknown) => (error instanceof SpecError ? error.issues : []),
  );

/** What is in a list stays, or the places of its neighbours would change. */
function without(value: unknown, [key, ...rest]: Path): unknown {
  if (!isMap(value) || !Object.hasOwn(value, key)) return value;
  const { [key]: child, ...others } = value;
  return rest.length > 0 ? { ...others, [key]: without(child, rest) } : others;
}
