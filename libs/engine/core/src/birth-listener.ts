/** Is told of births as the population admits them. Children are numbered as in the offspring. */
export interface BirthListener {
  /** Of candidates `from` … `to − 1`, up to which it can take at once. It must see the population after that one. */
  limit(from: number, to: number): number;
  /** Children `from` … `to − 1` have been admitted. Only the last can be an improvement or close a step. */
  onBirths(from: number, to: number): void;
  /** These rules, by their indexes, have fired after the births of which it hears next. */
  onFiring?(rules: number[], firing: Firing): void;
}

/** The latest firing of a run's rules, with all that the run needs of those before it. */
export interface Firing {
  /** How many there have been. */
  readonly count: number;
  readonly evaluation: number;
  /** How many phases had begun. */
  readonly phases: number;
  /** The keys that have been set, by the spec, its changes and the rules, as JSON. */
  readonly given: string;
  /** How many changes came before the one with which the present algorithm took over, and its count of evaluations. */
  readonly takeover: number;
  readonly takeoverAt: number;
}
