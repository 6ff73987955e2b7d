import type { OptimizerContext } from '../optimizer';

/** For the parts of an optimizer that work in batches: a batch of one. */
export const singly = <Own>(context: OptimizerContext<Own>): OptimizerContext<Own> => ({
  ...context,
  settings: { ...context.settings, batch: 1 },
});
