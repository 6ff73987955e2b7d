import { about, optional, whole } from '@isoline/core';
import * as z from 'zod/mini';
import { defineFamily } from '../family';
import { maximizedBits, seedKey } from '../keys';
import { CircuitLandscape } from './circuit-landscape';
import { CircuitLayout } from './layout';
import { outputBits, TASK_NAMES, TASKS } from './tasks';

const MAX_INPUTS = 16;
/** With so many, a gate's gene still fits one word. */
const MAX_GATES = 10_000;

export const circuit = defineFamily({
  schema: about(
    'A feed-forward circuit of two-input gates. Fitness is the count of right output bits.',
    z.strictObject({
      kind: z.literal('circuit'),
      task: about('What the circuit must compute.', z.enum(TASK_NAMES)),
      gates: about('How many gates a genome holds. Most go unused.', whole(1, MAX_GATES)),
      bits: optional(
        'The width of each operand. Default: 5 for parity, else 2.',
        whole(1, MAX_INPUTS),
      ),
      ...seedKey,
    }),
  ),
  conflict({ task, bits }) {
    const { inputs } = TASKS[task](bits);
    if (inputs <= MAX_INPUTS) return undefined;
    return {
      path: ['bits'],
      complaint: `is too large: this ${task} has ${inputs} inputs, and the limit is ${MAX_INPUTS}.`,
    };
  },
  space({ task: name, bits, gates }) {
    const task = TASKS[name](bits);
    return {
      ...maximizedBits({ n: new CircuitLayout(task, gates).loci }),
      optimum: outputBits(task),
      cases: 1 << task.inputs,
    };
  },
  create: ({ task, bits, gates }) => new CircuitLandscape(TASKS[task](bits), gates),
});
