"""Runs a peer at its defaults. Usage: peers.py INSTANCES [PEER [PROBLEM ...]], with instances such as 1,2,3

It prints the rows of recorded.csv; given a peer, also that peer's own CPU seconds an evaluation.
That file is from pycma 4.0.0, SciPy 1.15.2, Optuna 4.8.0 and pymoo 0.6.1.5, on Python 3.10.

What a peer must be told, it is told as its own documentation suggests: pycma gets the unit
cube, a uniform start, sigma 0.25 and IPOP restarts; pymoo gets the operators of its tutorials
for bits and permutations. A peer that stops early is started again until the budget is spent.
"""

import contextlib
import importlib
import io
import os
import sys
import tempfile
import time
import warnings

import numpy as np

# isort: off
import numeric  # noqa: F401 (each registers its problems, which are listed in this order)
import combinatorial  # noqa: F401
import fronts  # noqa: F401

# isort: on
from problem import PROBLEMS, make

# Worse than any feasible value, for peers that take no constraints.
INFEASIBLE = 1e7


class Spent(Exception):
    pass


def penalized(value, constraints):
    violation = sum(g for g in constraints if g > 0)
    return INFEASIBLE + violation if violation > 0 else value


class Task:
    """A problem as a peer sees it, with a clock on the time spent outside the peer."""

    def __init__(self, p):
        self.p, self.meter = p, p.meter()
        self.n, self.inside, self.memo = p.size, 0.0, {}
        self.advice = None  # Under noise, a peer may name a point other than its luckiest draw.
        self.levels = (
            [2] * p.bits
            or [0] * p.items
            or [
                len(s["values"])
                if s["type"] == "choice"
                else s["max"] - s["min"] + 1
                if s["type"] == "integer"
                else 0
                for s in p.space
            ]
        )

    def decode(self, u):
        """From the unit cube; a permutation by random keys."""
        u = np.clip(u, 0, 1)
        if self.p.items:
            return np.argsort(u).tolist()
        if self.p.bits:
            return (u >= 0.5).astype(int).tolist()
        return [
            s.get("min", 0) + min(k - 1, int(t * k))
            if k
            else s["min"] * (s["max"] / s["min"]) ** t
            if s.get("scale")
            else s["min"] + t * (s["max"] - s["min"])
            for t, s, k in zip(u.tolist(), self.p.space, self.levels)
        ]

    def __call__(self, x, unit=False):
        if self.meter.count >= self.p.budget:
            raise Spent
        t = time.process_time()
        try:
            return self.meter(self.decode(x) if unit else x)
        finally:
            self.inside += time.process_time() - t

    def value(self, u):
        return penalized(*self(u, True))

    def both(self, u):
        """For peers that ask for the objective and the constraints apart: one point, one evaluation."""
        key = np.asarray(u, float).tobytes()
        if key not in self.memo:
            self.memo[key] = self(u, True)
        return self.memo[key]


def random_search(t, rng):
    while True:
        t(rng.random(t.n), True)


def scipy_de(t, rng):
    from scipy.optimize import NonlinearConstraint, differential_evolution

    if t.p.constraints:
        differential_evolution(
            lambda u: t.both(u)[0],
            [(0, 1)] * t.n,
            rng=rng,
            constraints=NonlinearConstraint(lambda u: t.both(u)[1], -np.inf, 0),
        )
    else:
        differential_evolution(t.value, [(0, 1)] * t.n, rng=rng)


def pycma(t, rng):
    import cma

    # pycma wants integers on a grid of 1, so each variable has its own scale.
    scale = np.array([k or 1 for k in t.levels], float)
    shift = np.array([0.5 if k else 0 for k in t.levels])
    options = {
        "bounds": [list(-shift), list(scale - shift)],
        "verbose": -9,
        "seed": int(rng.integers(1, 2**30)),
    }
    if any(t.levels):
        options.update(integer_variables=[i for i, k in enumerate(t.levels) if k], CMA_stds=scale)

    def unit(x):
        return (np.asarray(x) + shift) / scale

    def start():
        return rng.random(t.n) * scale - shift

    def advise(es):
        if t.meter.count < t.p.budget:
            t.advice = t.decode(unit(es.result.xfavorite))

    if t.p.constraints:
        cma.fmin_con2(
            lambda x: t.both(unit(x))[0],
            start,
            0.25,
            constraints=lambda x: t.both(unit(x))[1],
            options=options,
            restarts=9,
        )
    else:
        cma.fmin2(
            lambda x: t.value(unit(x)),
            start,
            0.25,
            options,
            restarts=9,
            callback=advise if t.p.noise else None,
        )


def optuna_tpe(t, rng):
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=int(rng.integers(2**30))))
    while True:
        trial = study.ask()
        x = [
            trial.suggest_categorical(f"x{i}", list(range(len(s["values"]))))
            if s["type"] == "choice"
            else trial.suggest_int(f"x{i}", s["min"], s["max"])
            if s["type"] == "integer"
            else trial.suggest_float(f"x{i}", s["min"], s["max"], log="scale" in s)
            for i, s in enumerate(t.p.space)
        ]
        study.tell(trial, penalized(*t(x)))


def pymoo_setup(t):
    """The algorithm, the shape of its problem, and what evaluates one of its points."""
    from pymoo.algorithms.soo.nonconvex.ga import GA
    from pymoo.core.mixed import MixedVariableGA
    from pymoo.core.variable import Choice, Integer, Real
    from pymoo.operators.crossover.ox import OrderCrossover
    from pymoo.operators.crossover.pntx import TwoPointCrossover
    from pymoo.operators.mutation.bitflip import BitflipMutation
    from pymoo.operators.mutation.inversion import InversionMutation
    from pymoo.operators.sampling.rnd import BinaryRandomSampling, PermutationRandomSampling

    cube = {"n_var": t.n, "xl": 0, "xu": 1}

    def whole(x):
        return t(x.astype(int).tolist())

    def mixed(named):
        x = [named[f"x{i}"] for i in range(t.n)]
        return t([int(v) if k else w for v, w, k in zip(x, t.decode(np.array(x, float)), t.levels)])

    if t.p.items:
        return (
            GA(
                pop_size=20,
                sampling=PermutationRandomSampling(),
                crossover=OrderCrossover(),
                mutation=InversionMutation(),
                eliminate_duplicates=True,
            ),
            {**cube, "xu": t.n - 1, "vtype": int},
            whole,
        )
    if t.p.bits:
        return (
            GA(
                sampling=BinaryRandomSampling(),
                crossover=TwoPointCrossover(),
                mutation=BitflipMutation(),
                eliminate_duplicates=True,
            ),
            {**cube, "vtype": bool},
            whole,
        )
    if any(t.levels):
        variables = {
            f"x{i}": Choice(options=list(range(len(s["values"]))))
            if s["type"] == "choice"
            else Integer(bounds=(s["min"], s["max"]))
            if s["type"] == "integer"
            else Real(bounds=(0, 1))
            for i, s in enumerate(t.p.space)
        }
        return MixedVariableGA(), {"vars": variables}, mixed
    return GA(), cube, lambda x: t(x, True)


def pymoo_ga(t, rng):
    run_pymoo(t, rng, *pymoo_setup(t))


def pymoo_front(name):
    def search(t, rng):
        from pymoo.algorithms.moo import nsga2, nsga3, sms
        from pymoo.util.ref_dirs import get_reference_directions

        algorithm = {
            "nsga2": nsga2.NSGA2,
            "sms": sms.SMSEMOA,
            "nsga3": lambda: nsga3.NSGA3(
                get_reference_directions("das-dennis", 3, n_partitions=12)
            ),
        }[name]()
        run_pymoo(t, rng, algorithm, *pymoo_setup(t)[1:])

    return search


def run_pymoo(t, rng, algorithm, shape, evaluate):
    from pymoo.core.problem import Problem
    from pymoo.optimize import minimize

    class Wrapped(Problem):
        def _evaluate(self, points, out, *args, **kwargs):
            answers = [evaluate(x) for x in points]
            out["F"] = np.array([np.atleast_1d(value) for value, _ in answers], float)
            if t.p.constraints:
                out["G"] = np.array([constraints for _, constraints in answers], float)

    minimize(
        Wrapped(n_obj=t.p.objectives, n_ieq_constr=t.p.constraints, **shape),
        algorithm,
        ("n_eval", t.p.budget + 1),
        seed=int(rng.integers(2**30)),
    )


# Each peer's module, where it applies, and how it runs.
PEERS = {
    "random": ("numpy", lambda p: True, random_search),
    "pycma": ("cma", lambda p: p.space and p.objectives == 1, pycma),
    "scipy-de": ("scipy.optimize", lambda p: p.objectives == 1, scipy_de),
    "optuna-tpe": ("optuna", lambda p: p.group == "expensive", optuna_tpe),
    "pymoo-ga": ("pymoo.optimize", lambda p: p.objectives == 1, pymoo_ga),
    "pymoo-nsga2": ("pymoo.optimize", lambda p: p.objectives > 1, pymoo_front("nsga2")),
    # In three objectives it takes 5 ms an evaluation.
    "pymoo-sms": ("pymoo.optimize", lambda p: p.objectives == 2, pymoo_front("sms")),
    "pymoo-nsga3": ("pymoo.optimize", lambda p: p.objectives == 3, pymoo_front("nsga3")),
}


def measure(p, search):
    """The regret, and the peer's own CPU seconds an evaluation."""
    t, rng, start = Task(p), np.random.default_rng(p.instance), time.process_time()
    with (
        contextlib.suppress(Spent),
        contextlib.redirect_stdout(io.StringIO()),
        contextlib.redirect_stderr(io.StringIO()),
    ):
        while t.meter.count < p.budget:
            search(t, rng)
    seconds = (time.process_time() - start - t.inside) / p.budget
    return p.regret(t.advice) if t.advice else t.meter.regret(), seconds


def main(instances, only=None, *names):
    print("problem,instance,peer,regret" + (",seconds" if only else ""))
    for name in names or PROBLEMS:
        for instance in instances.split(","):
            p = make(name, int(instance))
            for peer in [only] if only else PEERS:
                module, applies, search = PEERS[peer]
                if applies(p):
                    importlib.import_module(module)  # Before the clock starts.
                    regret, seconds = measure(p, search)
                    print(
                        name,
                        instance,
                        peer,
                        "" if regret is None else regret,
                        *([seconds] if only else []),
                        sep=",",
                    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)  # pycma writes logs.
        main(*sys.argv[1:])
