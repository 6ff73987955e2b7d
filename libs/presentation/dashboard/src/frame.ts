import { algorithms } from '@isoline/algorithms';
import {
  asPoints,
  domainOf,
  FAILED,
  type Members,
  membersOf,
  MemberScores,
  orient,
  signsOf,
  type PointGenomes,
  scoreOf,
} from '@isoline/core';
import { isBits } from '@isoline/encodings';
import type { Lab, Replay } from '@isoline/lab';
import { type Instance, spaceOf, textOf } from '@isoline/landscapes';
import { builtInOf, SelectionPool } from '@isoline/selection';
import type { Frame, FrameMember } from './views';

/** About what a raster can show. */
const MAX_ROWS = 200;
const MAX_COLUMNS = 512;

export async function frameAt(lab: Lab, id: string, at?: number): Promise<Frame> {
  const [replay, { problem }] = await Promise.all([lab.replay(id, { at }), lab.summary(id)]);
  return frameOf(replay, problem!, !algorithms.get(replay.algorithm)?.asksForPoints);
}

export function frameOf(replay: Replay, problem: Instance, isSelected = true): Frame {
  const { evaluations, generation, selection, islands, population } = replay;
  const { encoding, direction } = spaceOf(problem);
  const texts = population.map(({ genome, variables }) => textOf(problem, genome ?? variables!));
  const members = membersIn(replay, problem, texts);
  const rankings = islands
    ? islands.flatMap((own, island) =>
        selectedOn(island, { ...replay, selection: own }, problem, texts),
      )
    : isSelected
      ? selectedIn(replay, members)
      : unselectedIn(members);
  const ranked = [...population.keys()].sort(
    (one, other) =>
      (population[one].island ?? 0) - (population[other].island ?? 0) ||
      +rankings[other].isEligible - +rankings[one].isEligible ||
      rankings[other].order - rankings[one].order,
  );

  const domain = domainOf(encoding);
  const loci = domain?.size ?? texts.reduce((max, { length }) => Math.max(max, length), 0);
  const columns = evenSample(loci, MAX_COLUMNS);
  const cellKind = isBits(encoding) ? 'bits' : domain ? 'values' : 'bases';
  const cellsOf = {
    bits: () => bitCells(texts, columns),
    bases: () => baseCells(texts, columns),
    values: () => valueCells(asPoints(members.genomes), columns),
  }[cellKind]();
  return {
    at: evaluations,
    generation,
    direction,
    selection,
    ...(islands && { islands }),
    size: population.length,
    eligible: rankings.filter(({ isEligible }) => isEligible).length,
    loci,
    cellKind,
    isSelected,
    members: evenSample(ranked.length, MAX_ROWS).map((rank) => {
      const place = ranked[rank];
      const { fitness, objectives, violation, bornAt, island } = population[place];
      const { isEligible, weight } = rankings[place];
      const cells = cellsOf(place);
      return { cells, fitness, objectives, violation, bornAt, island, isEligible, weight };
    }),
  };
}

/** As a strategy sees them, feasibility first. A replay does not tell the values of inactive variables, so they count as their least. */
function membersIn(
  { population, evaluations }: Replay,
  problem: Instance,
  texts: readonly string[],
): Members {
  const { encoding, direction, constraints = 0, objectives = [] } = spaceOf(problem);
  const [sign, signs] = [direction === 'maximize' ? 1 : -1, signsOf(objectives)];
  const scores = new MemberScores(population.length, constraints, signs);
  population.forEach(({ fitness, constraints: own = [], objectives: values }, place) => {
    const merit = values ? 0 : fitness === null ? FAILED : sign * fitness;
    scores.set(place, scoreOf(merit, Float64Array.from(own), orient(values ?? [], signs)));
  });
  const order = scores.merit.slice();
  if (constraints + objectives.length > 0) scores.writeOrder(order);
  const genomes = encoding(texts.length);
  texts.forEach((text, place) => genomes.fromText(place, text));
  const bornAt = Float64Array.from(population, (member) => member.bornAt);
  return membersOf(genomes, Int32Array.from(texts.keys()), order, {
    bornAt,
    stepStart: evaluations,
    objectives: scores.objectives,
    violations: scores.violations,
  });
}

type Ranking = Pick<FrameMember, 'isEligible' | 'weight'> & { readonly order: number };

/** Applies the engine's own threshold and strategy. */
function selectedIn({ population, selection }: Replay, members: Members): Ranking[] {
  if (population.length === 0) return [];
  const builtIn = builtInOf(selection);
  // Only the landscape knows the cases, and a replay evaluates nothing.
  const strategy = builtIn?.needsCases && members.objectives.length === 0 ? undefined : builtIn;
  const pool = new SelectionPool(members);
  pool.open(
    strategy?.weigh(members, selection.params ?? {}, {}) ?? members.merit,
    selection.threshold,
  );
  return population.map((_, place) => ({
    isEligible: pool.isEligible(place),
    weight: strategy && members.merit[place] !== FAILED ? pool.weights[place] : null,
    order: pool.weights[place],
  }));
}

/** A replay lists the members island by island. */
function selectedOn(
  island: number,
  replay: Replay,
  problem: Instance,
  texts: readonly string[],
): Ranking[] {
  const isHere = (_: unknown, place: number): boolean => replay.population[place].island === island;
  const own = { ...replay, population: replay.population.filter(isHere) };
  return selectedIn(own, membersIn(own, problem, texts.filter(isHere)));
}

const unselectedIn = ({ merit }: Members): Ranking[] =>
  Array.from(merit, (order) => ({ isEligible: true, weight: null, order }));

function bitCells(texts: readonly string[], columns: number[]): (place: number) => string {
  const majority = columns.map((locus) => {
    const ones = texts.reduce((sum, text) => sum + Number(text[locus]), 0);
    return 2 * ones > texts.length ? '1' : '0';
  });
  return (place) =>
    columns
      .map((locus) => texts[place][locus])
      .map((bit, column) => Number(bit) + (bit === majority[column] ? 0 : 2))
      .join('');
}

/** Brackets start and stop a gene, and a capital letter carries a 1. */
const baseCells = (texts: readonly string[], columns: number[]) => (place: number) =>
  columns
    .filter((locus) => locus < texts[place].length)
    .map((locus) => texts[place][locus])
    .map((base) => ('[]'.includes(base) ? 3 : +/[A-Z]/.test(base)))
    .join('');

const valueCells = (genomes: PointGenomes, columns: number[]) => (place: number) => {
  const { domain } = genomes;
  const point = genomes.read(place);
  const active = domain.activeIn(point);
  return columns
    .map((index) => (active[index] ? Math.round(9 * domain.toUnit(index, point[index])) : ' '))
    .join('');
};

/** The indexes below `count`, or `max` of them at even steps from the first. */
function evenSample(count: number, max: number): number[] {
  const length = Math.min(count, max);
  return Array.from({ length }, (_, index) => Math.floor((index * count) / length));
}
