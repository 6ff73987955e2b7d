import { algorithmOf, ga } from '@isoline/algorithms';
import type { History } from '@isoline/history';
import type { Profile, SettingValues } from '@isoline/lab';
import { isSweep, readState, type State, stateOf } from '@isoline/replay';
import { type Design, leavesOf, type Plan, planOfCell, stopOf } from '@isoline/spec';

export const readProfile = async (history: History): Promise<Profile> =>
  profileOf(
    (await isSweep(history)) ? stateOf((await history.commit(0)).events) : await readState(history),
  );

export const profileOf = (state: State): Profile =>
  state.kind === 'sweep' ? profileOfSweep(state.design) : { settings: settingValuesOf(state) };

function profileOfSweep(design: Design): Profile {
  const { cells, origin } = design;
  // A seed that follows the replicate is no setting of a cell.
  const values = cells.map(({ hasFixedProblem }, cell) => ({
    ...without(
      settingValuesOf(planOfCell(design, cell)),
      hasFixedProblem ? {} : { 'problem.seed': true },
    ),
    seed: design.seed,
  }));
  const settings = sharedBy(values);
  const names = origin ? ['arm'] : Object.keys(cells[0].settings);
  const levelsOf = (name: string): unknown[] => [
    ...new Map(
      cells.map((own) => [JSON.stringify(own.settings[name]), own.settings[name]]),
    ).values(),
  ];
  return {
    settings,
    sweep: {
      problem: sharedBy(cells.map(({ setup }) => setup.problem)),
      factors: Object.fromEntries(names.map((name) => [name, levelsOf(name)])),
      cells: values.map((own, cell) => ({ ...cells[cell].settings, ...without(own, settings) })),
    },
  };
}

function settingValuesOf({
  setup,
  spec,
  phases,
}: Pick<Plan, 'setup' | 'spec' | 'phases'>): SettingValues {
  const { problem, population, helix, history } = setup;
  const { settings } = phases.at(-1)!;
  const { usesStrategy, schema } = algorithmOf(settings);
  // Settings hold the GA's keys under every algorithm.
  const idle = usesStrategy ? {} : without(ga.schema.shape, schema.shape);
  return Object.fromEntries(
    leavesOf({
      problem: { ...problem, seed: spec.problem.seed, variables: undefined, reading: undefined },
      population,
      ...without(settings, idle),
      stop: { ...stopOf(spec, setup), optimum: spec.stop?.optimum },
      changes: phases.length - 1 || undefined,
      helix,
      history,
    }).filter(([, value]) => value !== undefined),
  );
}

const without = (map: object, others: object): SettingValues =>
  Object.fromEntries(Object.entries(map).filter(([key]) => !Object.hasOwn(others, key)));

const sharedBy = <Map extends object>([first, ...others]: readonly Map[]): Partial<Map> =>
  Object.fromEntries(
    Object.entries(first).filter(([key, value]) => {
      const text = JSON.stringify(value);
      return others.every((other) => JSON.stringify(other[key as keyof Map]) === text);
    }),
  ) as Partial<Map>;
