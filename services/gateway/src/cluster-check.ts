import { algorithmOf, type Settings } from '@isoline/algorithms';
import type { Registration } from '@isoline/contracts';
import { isBuiltIn, spaceOf } from '@isoline/landscapes';
import { strategies } from '@isoline/selection';
import { amongStrategies, type Check, isModule, quote, refuse, type Setup } from '@isoline/spec';

/** Past this, a run would spend its time on sending the same population again and again. */
const MAX_BYTES_A_BIRTH = 256 << 10;

/** A cluster runs only what is built in, or what its operator has registered by name. */
export function clusterCheck(registered: readonly Registration[]): Check {
  const named = (role: string): string[] =>
    registered.filter((service) => service.role === role).map(({ name }) => name);
  return (setup, settings) => {
    const { problem } = setup;
    if (problem.kind === 'service') {
      const names = named('evaluator');
      const known =
        names.length > 0
          ? `These are: ${names.join(', ')}.`
          : '"isoline services add" registers one.';
      if (!names.includes(problem.name))
        refuse(
          ['problem', 'name'],
          `is ${quote(problem.name)}, which is not a registered evaluator. ${known}`,
        );
    } else if (!isBuiltIn(problem)) {
      refuse(
        ['problem', 'kind'],
        `is ${problem.kind}, and a cluster runs no code that a spec names. "isoline serve evaluation" makes a service of it.`,
      );
    }
    if (isModule(settings.selection.strategy))
      refuse(
        ['selection', 'strategy'],
        'is a module, and a cluster runs no code that a spec names. Serve it, and register it with "isoline services add".',
      );
    const { strategy } = settings.selection;
    if (strategies.has(strategy) && named('strategy').includes(strategy))
      refuse(
        ['selection', 'strategy'],
        `is ${strategy}, which is now built in, and is also the name of a registered service. Register that under another name, and remove this one with "isoline services rm ${strategy}".`,
      );
    amongStrategies([...strategies.keys(), ...named('strategy')])(setup, settings);
    checkTraffic(setup, settings);
  };
}

function checkTraffic({ problem, population, placement }: Setup, settings: Settings): void {
  const { scheme, batch, selection } = settings;
  const builtIn = strategies.get(selection.strategy);
  if (
    !algorithmOf(settings).usesStrategy ||
    scheme !== 'steady-state' ||
    (builtIn && placement === 'inline')
  )
    return;
  const genomeBytes = !builtIn || builtIn.needsGenomes ? Math.ceil(spaceOf(problem).loci / 8) : 0;
  const caseBytes = builtIn?.needsCases ? 8 * (spaceOf(problem).cases ?? 0) : 0;
  const bytes = Math.ceil((population * (16 + genomeBytes + caseBytes)) / batch);
  if (bytes <= MAX_BYTES_A_BIRTH) return;
  refuse(
    ['population'],
    `is too large to send to a strategy at each birth: ${bytes} bytes, and the limit is ${MAX_BYTES_A_BIRTH}. Set ${builtIn ? 'placement: inline, or ' : ''}scheme: generational, or a larger batch.`,
  );
}
