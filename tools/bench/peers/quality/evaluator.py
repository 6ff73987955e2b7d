"""The problems as Isoline sees them. Standard library only.

evaluator.py describe INSTANCE          every problem's space, budget and optimum, as JSON
evaluator.py serve NAME INSTANCE LOG    an evaluator. At each new best, it adds "COUNT REGRET" to LOG
evaluator.py regret NAME INSTANCE POINT the regret of a point, given as a request is
"""

import json
import sys

# isort: off
import numeric  # noqa: F401 (each registers its problems, which are listed in this order)
import combinatorial  # noqa: F401
import fronts  # noqa: F401

# isort: on
from problem import PROBLEMS, make


def variables_of(p):
    if p.items:
        return {"order": {"type": "permutation", "size": p.items}}
    return p.space and {f"x{i}": variable for i, variable in enumerate(p.space)}


def point_of(p, request):
    if p.bits:
        return [int(bit) for bit in request["genome"]]
    values = request["variables"]
    if p.items:
        return values["order"]
    return [
        s["values"].index(values[f"x{i}"]) if s["type"] == "choice" else values[f"x{i}"]
        for i, s in enumerate(p.space)
    ]


def describe(instance):
    problems = [make(name, int(instance)) for name in PROBLEMS]
    keys = ["name", "instance", "group", "budget", "size", "constraints", "noise", "optimum"]
    print(
        json.dumps(
            [
                {
                    **{key: getattr(p, key) for key in keys},
                    "objectives": p.objectives,
                    "unit": p.unit(),
                    "variables": variables_of(p),
                }
                for p in problems
            ]
        )
    )


def answer_of(p, value, constraints):
    if p.objectives > 1:
        return {"objectives": value}
    return {"fitness": value, "constraints": constraints} if constraints else value


def serve(name, instance, log):
    p = make(name, int(instance))
    meter, answers = p.meter(), {}
    with open(log, "a", buffering=1) as improvements:
        for line in sys.stdin:
            x = point_of(p, json.loads(line))
            # Isoline asks again for a few points, to detect noise. Those are not counted.
            if p.noise or tuple(x) not in answers:
                answers[tuple(x)] = meter(x)
                if meter.has_news:
                    print(meter.count, meter.regret(), file=improvements)
            print(json.dumps(answer_of(p, *answers[tuple(x)])), flush=True)


def regret(name, instance, point):
    p = make(name, int(instance))
    print(json.dumps(p.regret(point_of(p, json.loads(point)))))


if __name__ == "__main__":
    {"describe": describe, "serve": serve, "regret": regret}[sys.argv[1]](*sys.argv[2:])
