"""A Python peer on Rosenbrock's function. Usage: real_driver.py scipy|pymoo|pycma N SECONDS SEED

Each has its default settings, but SciPy neither stops at a tolerance nor polishes. A search that
ends early is started again. pymoo has its own function, which takes a whole population at once.
"""

import json
import sys
import time
import warnings

import numpy as np
from pymoo.algorithms.soo.nonconvex.de import DE
from pymoo.problems import get_problem
from scipy.optimize import differential_evolution

with warnings.catch_warnings(record=True):  # It misses matplotlib.
    import cma

LOW, HIGH = -5, 10


def rosenbrock(x):
    wall, slope = x[1:] - x[:-1] ** 2, 1 - x[:-1]
    return 100 * (wall @ wall) + slope @ slope


def scipy(n, seed, is_over):
    return differential_evolution(
        rosenbrock,
        [(LOW, HIGH)] * n,
        rng=seed,
        tol=0,
        polish=False,
        callback=lambda intermediate_result: is_over(),
    ).nfev


def pymoo(n, seed, is_over):
    problem = get_problem("rosenbrock", n_var=n)
    problem.xl[:], problem.xu[:] = LOW, HIGH
    algorithm = DE().setup(problem, termination=("n_gen", 10**9), seed=seed)
    while not is_over():
        algorithm.next()
    return algorithm.evaluator.n_eval


def pycma(n, seed, is_over):
    start = np.random.default_rng(seed).uniform(LOW, HIGH, n)
    strategy = cma.CMAEvolutionStrategy(
        start, (HIGH - LOW) / 4, {"bounds": [LOW, HIGH], "seed": seed, "verbose": -9}
    )
    while not (is_over() or strategy.stop()):
        points = strategy.ask()
        strategy.tell(points, [rosenbrock(x) for x in points])
    return strategy.countevals


def main(peer, n, seconds, seed):
    search = {"scipy": scipy, "pymoo": pymoo, "pycma": pycma}[peer]
    start, evaluations, seed = time.process_time(), 0, 1000 * int(seed)

    def is_over():
        return time.process_time() - start >= float(seconds)

    while not is_over():
        seed += 1
        evaluations += search(int(n), seed, is_over)
    print(json.dumps({"offspring": int(evaluations), "cpu_s": time.process_time() - start}))


if __name__ == "__main__":
    main(*sys.argv[1:])
