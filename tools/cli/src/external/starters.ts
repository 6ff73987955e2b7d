const PYTHON = `"""Reads one JSON object a line, and answers each with one line that has its id."""
import json
import sys


def fitness(x, y, steps, mode):
    return (x - 1) ** 2 + (y - 0.01) ** 2 + abs(steps - 7) + (mode != "smooth")


for line in sys.stdin:
    request = json.loads(line)
    # An answer can also have "constraints": [-1] and "metrics": {"sd": 0.1}.
    answer = {"id": request["id"], "fitness": fitness(**request["variables"])}
    # Flush each answer. Whatever else is printed is kept as the evaluation's log.
    print(json.dumps(answer), flush=True)
`;

const JAVASCRIPT = `/** It may be async, and may return { fitness, constraints, metrics }. */
export default function fitness({ variables: { x, y, steps, mode } }) {
  return (x - 1) ** 2 + (y - 0.01) ** 2 + Math.abs(steps - 7) + (mode === 'smooth' ? 0 : 1);
}
`;

const specOf = (evaluator: string): string => `# Run it with: isoline run isoline.yaml --workers 4
problem:
${evaluator}
  # files: [model] # further code, whose change a resumed run should notice
  direction: minimize # or maximize
  # For a plain bit string, give n: 100 in place of the variables.
  variables:
    x: { type: real, min: -5, max: 5 }
    y: { type: real, min: 0.0001, max: 10, scale: log }
    steps: { type: integer, min: 1, max: 20 }
    mode: { type: choice, values: [rough, smooth, exact] }
    # damped: { type: boolean }
    # damping: { type: real, min: 0, max: 1, step: 0.05, when: { damped: true } }
    # weights: { type: real, min: -1, max: 1, size: 10 }
    # order: { type: permutation, size: 8 }
  # constraints: 1 # so many in each answer; one is met at or below 0

algorithm: auto # chosen from the variables, the budget and the noise
batch: 4 # candidates at once; at least as many as there are workers
# noisy: true # if the same point can get another fitness
# start: [{ x: 0, y: 1, steps: 10, mode: rough }] # evaluated first

evaluation:
  timeout: 600 # seconds for each
  retries: 1
  onFailure: stop # or worst, to rank the point last and go on

stop:
  evaluations: 2000
  # target: 0.001
`;

/** Files by name, for each language. */
export const STARTERS = {
  python: {
    'isoline.yaml': specOf(`  kind: command
  command: [python3, evaluator.py]
  ids: true # answers carry their request's id, so the evaluator may print what it likes`),
    'evaluator.py': PYTHON,
  },
  javascript: {
    'isoline.yaml': specOf('  kind: module\n  file: evaluator.mjs'),
    'evaluator.mjs': JAVASCRIPT,
  },
};
