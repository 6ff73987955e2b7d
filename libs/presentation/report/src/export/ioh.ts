import { achievementsIn } from '@isoline/statistics';
import { asPoints, domainOf, InputError } from '@isoline/core';
import { isBits } from '@isoline/encodings';
import type { Lab, Trial } from '@isoline/lab';
import { scaleOf, spaceOf, textOf, VariableSpace } from '@isoline/landscapes';
import type { Cell } from '@isoline/spec';
import { describeProblem, describeSettings } from '../wording';
import { designBehind } from './design';

/** More text for the end of a file, whose path is relative and holds no users' text. */
export interface Addition {
  readonly path: string;
  readonly text: string;
}

/** The version of IOHexperimenter whose logs these are modelled on. */
const VERSION = '0.3.18';
/** Its readers hold dimensions and instances in 16 bits. */
const MAX_NUMBER = 0x7fff;

/** A run, as an index file lists it. */
interface IndexedRun {
  readonly instance: number;
  readonly evals: number;
  /** `x` is JSON, which takes less memory than a list. */
  readonly best: { readonly evals: number; readonly y: number; readonly x: string };
}

/** The runs of one algorithm on one function, which share an index file. */
interface Experiment {
  readonly folder: string;
  /** Such as f1_nkp. */
  readonly name: string;
  /** Any of its cells. */
  readonly cell: Cell;
  readonly functionId: number;
  /** By dimension. */
  readonly scenarios: Map<number, IndexedRun[]>;
}

/** IOHprofiler's files: a folder for each algorithm. A run that made no evaluation cannot be written. */
export async function* iohOf(lab: Lab, id: string): AsyncGenerator<Addition> {
  const design = await designBehind(lab, id);
  const { cells } = design;
  const achievementOf = achievementsIn(design);
  const experiments = experimentsOf(cells);
  const dimensions = cells.map(dimensionOf);
  for await (const trial of lab.trials(id, { curves: true })) {
    const { cell, replicate, evaluations, best } = trial;
    if (evaluations === 0) continue;
    const [experiment, dimension] = [experiments[cell], dimensions[cell]];
    const instance = cells[cell].hasFixedProblem ? 1 : 1 + ((replicate - 1) % MAX_NUMBER);
    const { folder, scenarios } = experiment;
    if (!scenarios.has(dimension)) scenarios.set(dimension, []);
    const y = loggedValue(achievementOf(trial).best, cells[cell]);
    scenarios.get(dimension)!.push({
      instance,
      evals: evaluations,
      best: {
        evals: best?.evaluation ?? trial.curve!.evaluations.at(-1) ?? 1,
        y,
        x: JSON.stringify(coordinatesOf(trial)),
      },
    });
    yield {
      path: `${folder}/${dataPath(experiment, dimension)}`,
      text: dataOf(trial, cells[cell]),
    };
  }
  for (const experiment of new Set(experiments)) {
    const path = `${experiment.folder}/IOHprofiler_${experiment.name}.json`;
    if (experiment.scenarios.size > 0) for (const text of indexOf(experiment)) yield { path, text };
  }
}

/** The best point: bits as they are, a number by its value, and any other value by its index. Genomes of varying length have none. */
function coordinatesOf({ best, problem }: Trial): number[] {
  const { encoding, variables } = spaceOf(problem!);
  if (!best || !domainOf(encoding)) return [];
  const genomes = asPoints(encoding(1));
  genomes.fromText(0, textOf(problem!, best.genome ?? best.variables!));
  const owners = variables && !isBits(encoding) ? new VariableSpace(variables.declared).owners : [];
  return Array.from(genomes.read(0), (value, index) => {
    const owner = owners.at(index);
    return owner && 'step' in owner ? Number(scaleOf(owner).valueAt(value)) : value;
  });
}

function dimensionOf({ setup }: Cell): number {
  const { loci } = spaceOf(setup.problem);
  if (loci <= MAX_NUMBER) return loci;
  throw new InputError(
    `IOHprofiler reads up to ${MAX_NUMBER} dimensions, and the problem has ${loci}.`,
  );
}

/** For each cell, its experiment. A function is a problem but for its size; an algorithm is all the rest. */
function experimentsOf(cells: readonly Cell[]): Experiment[] {
  const numbering = (): ((thing: unknown) => number) => {
    const numbers = new Map<string, number>();
    return (thing) => {
      const key = JSON.stringify(thing);
      if (!numbers.has(key)) numbers.set(key, numbers.size + 1);
      return numbers.get(key)!;
    };
  };
  const [numberOfFunction, numberOfAlgorithm] = [numbering(), numbering()];
  const experiments = new Map<string, Experiment>();
  return cells.map((cell) => {
    const functionId = numberOfFunction(functionOf(cell));
    const folder = `algorithm-${numberOfAlgorithm(algorithmOf(cell))}`;
    const name = `f${functionId}_${cell.setup.problem.kind}`;
    if (!experiments.has(folder + name))
      experiments.set(folder + name, { folder, name, functionId, cell, scenarios: new Map() });
    return experiments.get(folder + name)!;
  });
}

const functionOf = ({ setup, hasFixedProblem }: Cell): object =>
  Object.fromEntries(
    Object.entries(setup.problem).filter(
      ([key]) => key !== 'n' && (key !== 'seed' || hasFixedProblem),
    ),
  );

const algorithmOf = ({ set }: Cell): object =>
  Object.fromEntries(
    Object.entries(set).filter(([path]) => !/^(problem($|\.)|stop\.target$)/.test(path)),
  );

const dataPath = ({ name, functionId }: Experiment, dimension: number): string =>
  `data_${name}/IOHprofiler_f${functionId}_DIM${dimension}.dat`;

/** The format has no mark for a failed evaluation, so it gets the worst double. */
const loggedValue = (fitness: number, { direction }: Cell): number =>
  Number.isFinite(fitness) ? fitness : (direction === 'maximize' ? -1 : 1) * Number.MAX_VALUE;

/**
 * Evaluation 1, by which IOHinspector tells one run from the next, each improvement, and the last evaluation with its own value.
 * The format knows no constraints, and would take an infeasible value for a best, so under them the last has the best feasible one.
 */
function dataOf({ curve, evaluations, lastFitness }: Trial, cell: Cell): string {
  const values = new Map([
    [1, NaN],
    ...curve!.evaluations.map((evaluation, at) => [evaluation, curve!.fitness[at]] as const),
    [
      evaluations,
      spaceOf(cell.setup.problem).constraints ? (curve!.fitness.at(-1) ?? NaN) : lastFitness,
    ],
  ]);
  const lines = [...values].map(([evaluation, y]) => `${evaluation} ${loggedValue(y, cell)}\n`);
  return `evaluations raw_y\n${lines.join('')}`;
}

/** In pieces, since the whole can be longer than a string. */
function* indexOf(experiment: Experiment): Generator<string> {
  const { cell } = experiment;
  const opening = (keys: object, list: string): string =>
    `${JSON.stringify(keys).slice(0, -1)},"${list}":[`;
  const head = {
    version: VERSION,
    suite: 'isoline',
    function_id: experiment.functionId,
    function_name: cell.setup.problem.kind,
    maximization: cell.direction === 'maximize',
    algorithm: {
      name: describeSettings(algorithmOf(cell)) || 'isoline',
      info: `on ${describeProblem(functionOf(cell))}`,
    },
    attributes: ['evaluations', 'raw_y'],
  };
  yield opening(head, 'scenarios');
  for (const [scenario, [dimension, runs]] of [...experiment.scenarios].entries()) {
    yield `${scenario > 0 ? ',' : ''}\n${opening({ dimension, path: dataPath(experiment, dimension) }, 'runs')}`;
    for (const [index, { best, ...run }] of runs.entries()) {
      const entry = { ...run, best: { ...best, x: JSON.parse(best.x) as number[] } };
      yield `${index > 0 ? ',' : ''}\n${JSON.stringify(entry)}`;
    }
    yield ']}';
  }
  yield ']}\n';
}
