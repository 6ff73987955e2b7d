import type * as wire from '@isoline/contracts';
import { NO_LABELS, relabelled } from '@isoline/history';
import type { Champion, LabelChange, Listed, Member, Profile, Summary, Trial } from '@isoline/lab';
import type { Values } from '@isoline/landscapes';

// A lab says null where protobuf leaves a field out.

const OPTIONAL = [
  'name',
  'note',
  'owner',
  'stopReason',
  'message',
  'hitAt',
  'best',
  'hypervolume',
  'front',
  'helixAge',
  'utilization',
  'advice',
  'parent',
  'sweep',
  'runs',
  'traceId',
] as const;

const withAbsent = (
  summary: Summary | Omit<wire.Summary, 'profile'>,
  absent: null | undefined,
): object => ({
  ...summary,
  ...Object.fromEntries(OPTIONAL.map((key) => [key, summary[key] ?? absent])),
});

export const summaryToWire = (summary: Listed): wire.Summary => ({
  ...(withAbsent(summary, undefined) as wire.Summary),
  profile: summary.profile ? JSON.stringify(summary.profile) : '',
  problem: JSON.stringify(summary.problem),
  best: summary.best ? championToWire(summary.best) : undefined,
});

export function summaryFromWire(sent: wire.Summary | undefined): Listed {
  const { profile, ...rest } = sent!;
  const problem = JSON.parse(sent!.problem) as Summary['problem'];
  const best = sent!.best ? championFromWire(sent!.best) : null;
  return {
    ...(withAbsent(rest, null) as Summary),
    ...(profile && { profile: JSON.parse(profile) as Profile }),
    problem,
    best,
  };
}

/** About how many bytes a summary takes in a message. */
export const summaryBytes = ({ best, note, tags, profile }: Listed): number =>
  individualBytes(best) + JSON.stringify([note, tags, profile]).length;

/** It is checked first, since protobuf would turn a value of the wrong type into text. */
export function labelsToWire(change: LabelChange): wire.LabelChange {
  relabelled(NO_LABELS, change);
  const { tags = [], untag = [] } = change;
  const [name, note] = [change.name, change.note].map((text) => (text === null ? '' : text));
  return { name, tags: [...tags], untag: [...untag], note };
}

type Individual = Pick<Champion, 'genome' | 'variables' | 'constraints'>;
type WireIndividual = Pick<wire.Champion, keyof Individual>;

const individualToWire = ({
  genome = '',
  variables,
  constraints = [],
}: Individual): WireIndividual => ({
  genome,
  variables: variables ? JSON.stringify(variables) : '',
  constraints: [...constraints],
});

/** Without the keys that protobuf gives an empty value. */
function individualFromWire<Own>({ genome, variables, constraints, ...rest }: WireIndividual): Own {
  const entries = Object.entries({
    ...rest,
    genome: variables && !genome ? undefined : genome,
    variables: variables ? (JSON.parse(variables) as Values) : undefined,
    constraints: constraints.length > 0 ? constraints : undefined,
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Own;
}

export const championToWire = (champion: Champion): wire.Champion => ({
  ...champion,
  ...individualToWire(champion),
});

export const championFromWire = (sent: wire.Champion): Champion => individualFromWire(sent);

export const memberToWire = (member: Member): wire.Member => ({
  ...member,
  ...individualToWire(member),
  fitness: member.fitness ?? undefined,
  objectives: [...(member.objectives ?? [])],
});

export const memberFromWire = ({ objectives, ...sent }: wire.Member): Member => ({
  ...individualFromWire<Member>(sent),
  fitness: sent.fitness ?? null,
  ...(objectives.length > 0 && { objectives }),
});

/** About how many bytes an individual takes in a message. */
export const individualBytes = (individual: Individual | null): number =>
  (individual?.genome?.length ?? 0) +
  (individual?.variables ? JSON.stringify(individual.variables).length : 0);

export const trialToWire = ({
  cell,
  replicate,
  lastFitness,
  curve,
  ...summary
}: Trial): wire.Trial => ({
  summary: summaryToWire(summary),
  cell,
  replicate,
  lastFitness,
  curve: curve as wire.Curve | undefined,
});

export const trialFromWire = ({ summary, curve, ...place }: wire.Trial): Trial => ({
  ...summaryFromWire(summary),
  ...place,
  ...(curve && { curve }),
});
