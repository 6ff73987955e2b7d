import type { Event } from '@isoline/history';
import type { Settings } from '@isoline/search';
import { amend, type Assignments, type PlannedPhase, type Setup, type Spec } from '@isoline/spec';

/** The fold of a run's decisions. */
export interface Ledger {
  readonly engineVersion: number;
  readonly setup: Setup;
  spec: Spec;
  /** The phases entered so far, with their settings as they were resolved at the time. */
  readonly phases: PlannedPhase[];
  /** For each request that was applied, the evaluation count at which it was. */
  readonly requests: Map<string, number>;
  /** By role and name, the version of each outside part that answered last. */
  readonly versions: Map<string, string>;
  isImported?: boolean;
  forkedAt?: number;
}

export function ledgerOf([first, ...decisions]: readonly Event[]): Ledger {
  if (first?.kind.$case !== 'started') throw new RangeError('it does not start a run');
  const started = first.kind.value;
  const ledger: Ledger = {
    engineVersion: started.engineVersion,
    setup: JSON.parse(started.setup) as Setup,
    spec: JSON.parse(started.spec) as Spec,
    phases: [{ at: 0, set: {}, settings: JSON.parse(started.settings) as Settings }],
    requests: new Map(),
    versions: new Map(),
  };
  for (const decision of decisions) enter(ledger, decision);
  return ledger;
}

export function enter(ledger: Ledger, { evaluation: at, kind }: Event): void {
  switch (kind.$case) {
    case 'amended':
      ledger.spec = amend(ledger.spec, at, JSON.parse(kind.value.set) as Assignments);
      ledger.requests.set(kind.value.request, at);
      break;
    case 'changed':
      ledger.phases.push({
        at,
        set: JSON.parse(kind.value.set) as Assignments,
        settings: JSON.parse(kind.value.settings) as Settings,
      });
      break;
    case 'forked':
      ledger.spec = JSON.parse(kind.value.spec) as Spec;
      ledger.forkedAt = at;
      break;
    case 'transition':
      ledger.requests.set(kind.value.request, at);
      break;
    case 'consulted':
      ledger.versions.set(`${kind.value.role} ${kind.value.name}`, kind.value.version);
      break;
    case 'imported':
      // What was trusted on another machine is not trusted here.
      ledger.isImported = true;
      ledger.versions.clear();
      break;
    default:
  }
}
