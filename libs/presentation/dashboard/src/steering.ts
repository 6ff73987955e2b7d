import { InputError } from '@isoline/core';
import { adviceAt, type Lab } from '@isoline/lab';
import { rounded } from '@isoline/report';
import { isMap, parseAssignment, SpecError, SpecSource } from '@isoline/spec';
import { withFurtherIssues } from './further-issues';
import { assertAllowed, assertDesignAllowed } from './restrictions';
import type { Command, CommandResult } from './views';

/** Starts a run from a spec, or a sweep from a study. An invalid spec is reported with its line and column. */
export async function start(lab: Lab, text: string, newId?: string): Promise<CommandResult> {
  const options = { id: newId };
  const { id } = await new SpecSource('spec', text).locating((spec) => {
    assertAllowed(spec);
    if (isMap(spec) && 'sweep' in spec) return lab.sweep(spec, {}, options);
    return lab.submit(spec, {}, options).catch(async (error: unknown) => {
      throw error instanceof SpecError ? await withFurtherIssues(lab, spec, error) : error;
    });
  });
  return { id, message: 'Started.' };
}

export async function steer(
  lab: Lab,
  name: string,
  command: Command,
  newId?: string,
): Promise<CommandResult> {
  const { id } = await lab.summary(name);
  if (command.verb === 'pause') {
    const { status, evaluations } = await lab.pause(id);
    return { id, message: `It is ${status} at evaluation ${rounded(evaluations)}.` };
  }

  const set = Object.fromEntries((command.set ?? []).map(parseAssignment));
  assertAllowed(set);
  assertDesignAllowed(await lab.design(id));
  switch (command.verb) {
    case 'swap': {
      const { at } = await lab.swap(id, set);
      return { id, message: `Swapped after evaluation ${rounded(at)}.` };
    }
    case 'fork': {
      const fork = await lab.fork(id, { at: command.at }, set, { id: newId });
      return { id: fork.id, message: 'Forked.' };
    }
    case 'resume': {
      const before = await lab.summary(id);
      const { status, evaluations, stopReason } = await lab.resume(id, set);
      if (status !== 'finished' || evaluations > before.evaluations)
        return { id, message: 'Resumed.' };
      throw new InputError(adviceAt(stopReason!));
    }
  }
}
