import type { Algorithm } from './algorithm';
import { annealing } from './annealing';
import { chebyshev } from './chebyshev';
import { cmaEs } from './cma-es';
import { differentialEvolution } from './de';
import { ga } from './ga';
import { gp } from './gp';
import { neutralAnnealing } from './neutral-annealing';
import { nsga2 } from './nsga2';
import { p3 } from './p3';
import { randomSearch } from './random-search';
import { netcrawler } from './single-solution/netcrawler';
import { scout } from './single-solution/scout';

export const algorithms: ReadonlyMap<string, Algorithm> = new Map(
  [
    ga,
    netcrawler,
    scout,
    randomSearch,
    cmaEs,
    differentialEvolution,
    gp,
    annealing,
    neutralAnnealing,
    p3,
    nsga2,
    chebyshev,
  ].map((algorithm: Algorithm) => [algorithm.name, algorithm]),
);

/** The one that a spec, or some resolved settings, name. */
export const algorithmOf = ({ algorithm = ga.name }: { readonly algorithm?: string }): Algorithm =>
  algorithms.get(algorithm)!;
