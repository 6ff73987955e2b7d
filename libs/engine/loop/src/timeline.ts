import { isSameSearch, type Phase, type Settings } from '@isoline/algorithms';
import type { BirthListener, Firing, Population } from '@isoline/core';
import { isDue } from './conditions';

/** The settings that a user and the rules have set between them. Equal variants are one object. */
export interface Variant {
  /** The keys that have been set, as JSON. */
  readonly given: string;
  readonly settings: Settings;
  /** What a rule or a phase makes of it. */
  after(change: Pick<Phase, 'set'>): Variant;
}

export interface Phases {
  readonly phases: readonly Phase[];
  /** The variant with these keys set; without any, the run's first. Only a run with rules asks. */
  readonly variantOf?: (given?: string) => Variant;
}

/** The settings from one change to the next. */
interface Period {
  readonly at: number;
  /** How many changes came before it: phases and firings. */
  readonly number: number;
  readonly settings: Settings;
  /** The period with which its algorithm took over. */
  readonly takeover: { readonly at: number; readonly number: number };
}

/**
 * Which settings are in force, as a population goes through the planned phases and its rules fire.
 * Of all firings it needs only the latest, so its size and its cost do not grow with them.
 */
export class Timeline {
  present: Period;
  /** How many phases have begun. */
  entered = 1;
  /** Hears of each change: a phase by its index, or a firing. */
  onChange: (phase?: number) => void = () => undefined;
  /** What held when the step of the latest change began. */
  private former: Period;
  /** Undefined until rules are first due. */
  private variant: Variant | undefined;
  /** How many evaluations had been made when the present rules were given. */
  private rulesAt = 0;

  /** @param latest The last firing up to where the population is. */
  constructor(
    private readonly population: Pick<Population, 'evaluations' | 'waiting'>,
    private schedule: Phases,
    public latest?: Firing,
  ) {
    const { phases, variantOf } = schedule;
    this.present = {
      at: 0,
      number: 0,
      settings: phases[0].settings,
      takeover: { at: 0, number: 0 },
    };
    if (latest) {
      this.variant = variantOf!(latest.given);
      this.entered = latest.phases;
      this.rulesAt = phases.slice(0, latest.phases).findLast(givesRules)?.at ?? 0;
      this.present = {
        at: latest.evaluation,
        number: latest.phases + latest.count - 1,
        settings: this.variant.settings,
        takeover: { at: latest.takeoverAt, number: latest.takeover },
      };
    }
    this.former = this.present;
    this.enterPhases();
  }

  /** What held when the present step began. */
  get ofStep(): Period {
    const { evaluations, waiting } = this.population;
    return this.present.at <= evaluations - waiting ? this.present : this.former;
  }

  get nextPhaseAt(): number {
    return this.schedule.phases[this.entered]?.at ?? Infinity;
  }

  /** The phases that have begun must be the same in it. */
  reschedule(schedule: Phases): void {
    this.schedule = schedule;
    this.enterPhases();
  }

  /** Begins the phases that are due. At one count of evaluations they come after a firing, and so have the last word. */
  enterPhases(): void {
    while (this.nextPhaseAt <= this.population.evaluations) {
      const phase = this.schedule.phases[this.entered++];
      if (givesRules(phase)) this.rulesAt = phase.at;
      this.variant = this.variant?.after(phase);
      this.begin(phase.at, (this.variant ?? phase).settings);
      this.onChange(this.entered - 1);
    }
  }

  /**
   * To be called after each admission, before the listener hears of the births. If a step has closed,
   * the rules that are due apply in their order, and fire unless that leaves all as it was.
   * @param children How many of the step's children have been born.
   */
  applyRules(population: Population, children: number, listener: BirthListener): void {
    const { settings } = this.present;
    const { rules } = settings;
    if (!rules || population.waiting > 0 || !population.isFounded) return;
    const { evaluations, generation, generationAt } = population;
    const stepStart = evaluations - children;
    const isNew = this.rulesAt >= stepStart || (generation === 0 && generationAt === evaluations);
    let due: number[] | undefined;
    for (let index = 0; index < rules.length; index++)
      if (isDue(rules[index].when, population, settings, stepStart, isNew))
        (due ??= []).push(index);
    if (due) this.fire(due, listener);
  }

  private fire(due: number[], listener: BirthListener): void {
    const { phases, variantOf } = this.schedule;
    const { rules } = this.present.settings;
    const before = (this.variant ??= phases
      .slice(1, this.entered)
      .reduce((variant, phase) => variant.after(phase), variantOf!()));
    this.variant = due.reduce((variant, index) => variant.after(rules![index]), before);
    if (this.variant === before) return;
    this.begin(this.population.evaluations, this.variant.settings);
    const { at, takeover } = this.present;
    this.latest = {
      count: (this.latest?.count ?? 0) + 1,
      evaluation: at,
      phases: this.entered,
      given: this.variant.given,
      takeover: takeover.number,
      takeoverAt: takeover.at,
    };
    this.onChange();
    listener.onFiring?.(due, this.latest);
  }

  private begin(at: number, settings: Settings): void {
    const { present } = this;
    const number = present.number + 1;
    const goesOn = isSameSearch(settings, present.settings);
    this.former = this.ofStep;
    this.present = { at, number, settings, takeover: goesOn ? present.takeover : { at, number } };
  }
}

const givesRules = ({ set = {} }: Phase): boolean => 'rules' in set;
