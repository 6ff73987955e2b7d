import { InputError } from '@isoline/core';
import { type Champion, type Evaluation, type Lab, spreadOver } from '@isoline/lab';
import { type Instance, spaceOf } from '@isoline/landscapes';
import { complaintAboutStart, type StartPoint } from '@isoline/spec';

/** Each is evaluated again, and so is paid for from the new run's budget. */
const MAX_POINTS = 5;
const MAX_FRONT_POINTS = 20;

type Found = Pick<Champion, 'genome' | 'variables'>;

/** A run's best few distinct points, the best first, or points spread over its front, as start points for a problem whose space may differ. */
export async function startPointsFrom(
  lab: Lab,
  run: string,
  problem: Instance,
): Promise<{ points: StartPoint[]; notice: string }> {
  const { id, best, front, problem: former, runs } = await lab.summary(run);
  if (runs) throw new InputError(`${id} is a sweep. Start from one of its runs, such as ${id}.1.`);
  const frontPoints = front ? (await lab.front(id)).points : [];
  const leader = best ?? frontPoints.at(0);
  if (!leader || !former) throw new InputError(`Run ${id} has no best point to start from.`);
  const hasVariables = spaceOf(problem).variables !== undefined;
  const pointOf = ({ genome, variables }: Found): StartPoint | undefined =>
    hasVariables ? variables : genome;
  const first = pointOf(leader);
  if (first === undefined)
    throw new InputError(
      `Run ${id} has no ${hasVariables ? 'variables' : 'genomes'}, so this problem cannot start from it.`,
    );
  const complaint = complaintAboutStart(problem, first);
  if (!best) {
    const inside = frontPoints
      .map((own) => pointOf(own)!)
      .filter((own) => !complaintAboutStart(problem, own));
    if (inside.length === 0)
      throw new InputError(`The front of run ${id} is outside this space: ${complaint}`);
    const points = spreadOver(inside, MAX_FRONT_POINTS);
    return {
      points,
      notice: `Starting from ${points.length} of the ${frontPoints.length} points on the front of run ${id}.`,
    };
  }
  if (complaint)
    throw new InputError(`The best point of run ${id} is outside this space: ${complaint}`);

  const keyOf = (found: Found): string => JSON.stringify(pointOf(found));
  const sign = spaceOf(former).direction === 'maximize' ? 1 : -1;
  const leaders = await leadersOf(lab.evaluations(id), sign, keyOf);
  // Under noise the run's best need not be its luckiest evaluation.
  const others = leaders
    .filter((leader) => keyOf(leader) !== keyOf(best))
    .slice(0, MAX_POINTS - 1)
    .map((leader) => pointOf(leader)!);
  const inside = others.filter((point) => !complaintAboutStart(problem, point));
  const outside = others.length - inside.length;
  return {
    points: [first, ...inside],
    notice:
      `Starting from the best ${inside.length === 0 ? 'point' : `${inside.length + 1} points`} of run ${id}.` +
      (outside === 0 ? '' : ` Left out, as outside this space: ${outside} more.`),
  };
}

/** The best evaluations of distinct points, feasibility first, and of equals the earliest. */
async function leadersOf(
  evaluations: AsyncIterable<Evaluation>,
  sign: number,
  keyOf: (evaluation: Evaluation) => string,
): Promise<Evaluation[]> {
  const compare = (one: Evaluation, other: Evaluation): number =>
    (one.violation ?? 0) - (other.violation ?? 0) || sign * (other.fitness! - one.fitness!);
  let leaders: Evaluation[] = [];
  for await (const next of evaluations) {
    if (next.fitness === null) continue;
    if (leaders.length === MAX_POINTS && compare(next, leaders.at(-1)!) >= 0) continue;
    const ranked = [...leaders, next].sort(compare);
    const keys = ranked.map(keyOf);
    leaders = ranked.filter((_, rank) => keys.indexOf(keys[rank]) === rank).slice(0, MAX_POINTS);
  }
  return leaders;
}
