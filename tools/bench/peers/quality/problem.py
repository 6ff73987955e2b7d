"""What a problem is, and how a search on it is scored. All are minimised."""

import math

from chance import Rng

PROBLEMS = {}


def real(lo, hi, log=False):
    return {"type": "real", "min": lo, "max": hi, **({"scale": "log"} if log else {})}


def integer(lo, hi):
    return {"type": "integer", "min": lo, "max": hi}


def choice(n):
    return {"type": "choice", "values": list("abcdefghij"[:n])}


class Problem:
    """`f` takes a list: a number for each variable (a choice's index), or the bits, or the order.
    It returns a number, or that and a list of constraints. `at` is a point with the optimum."""

    objectives = 1

    def __init__(
        self,
        f,
        optimum,
        space=None,
        bits=0,
        items=0,
        at=None,
        constraints=0,
        noise=0.0,
        relative=False,
    ):
        self.f, self.optimum, self.space, self.bits, self.items = f, optimum, space, bits, items
        self.at, self.constraints, self.noise, self.relative = at, constraints, noise, relative
        self.size = bits or items or len(space)

    def evaluate(self, x):
        return self.f(x) if self.constraints else (self.f(x), [])

    def regret(self, x):
        """Without noise. None for a point that breaks a constraint."""
        value, constraints = self.evaluate(x)
        if any(g > 0 for g in constraints):
            return None
        return (value - self.optimum) / self.unit()

    def unit(self):
        return abs(self.optimum) if self.relative else 1

    def meter(self):
        return Meter(self)


def problem(name, group, budget):
    def register(build):
        PROBLEMS[name] = (group, budget, build)
        return build

    return register


def make(name, instance):
    """The instance, from 1, shifts, rotates, reflects or redraws the problem."""
    group, budget, build = PROBLEMS[name]
    p = build(Rng(f"{name}/{instance}"))
    p.name, p.instance, p.group, p.budget = name, instance, group, budget
    if isinstance(p.optimum, list):
        p.optimum = p.optimum[instance - 1]
    return p


class Meter:
    """Counts evaluations, adds the noise, and keeps the feasible point that seemed best."""

    def __init__(self, p):
        self.p, self.count, self.least, self.best = p, 0, math.inf, None
        self.noise = Rng(f"noise/{p.name}/{p.instance}")
        self.has_news = False  # Whether the last evaluation is one to log the regret at.

    def __call__(self, x):
        value, constraints = self.p.evaluate(x)
        self.count += 1
        if self.p.noise:
            value += self.p.noise * self.noise.normal()
        self.has_news = value < self.least and all(g <= 0 for g in constraints)
        if self.has_news:
            self.least, self.best = value, x
        return value, constraints

    def regret(self):
        return self.best and self.p.regret(self.best)
