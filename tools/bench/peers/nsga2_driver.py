"""pymoo's NSGA-II on ZDT1 with 30 variables, or DTLZ2 with 12 and three objectives.

Usage: nsga2_driver.py zdt|dtlz POPULATION SECONDS SEED

Its search for duplicates is turned off, since the others make none here.
"""

import json
import sys
import time

from pymoo.algorithms.moo.nsga2 import NSGA2
from pymoo.problems import get_problem


def main(kind, population, seconds, seed):
    problem = get_problem("zdt1") if kind == "zdt" else get_problem("dtlz2", n_var=12, n_obj=3)
    algorithm = NSGA2(pop_size=int(population), eliminate_duplicates=False)
    algorithm.setup(problem, termination=("n_gen", 10**9), seed=int(seed))
    start = time.process_time()
    while time.process_time() - start < float(seconds):
        algorithm.next()
    spent = time.process_time() - start
    print(json.dumps({"offspring": int(algorithm.evaluator.n_eval), "cpu_s": spent}))


if __name__ == "__main__":
    main(*sys.argv[1:])
