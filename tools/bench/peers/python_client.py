"""Prints the wall and CPU seconds of one search for the least sum of squares, as JSON.

Usage: python_client.py optuna|ALGORITHM VARIABLES EVALUATIONS SEED
Imports are left out, and so is the start of Isoline's process. Its CPU time is counted.
"""

import json
import sys
import time
from pathlib import Path

searcher, size, evaluations, seed = sys.argv[1], *map(int, sys.argv[2:])
names = [f"x{index}" for index in range(size)]

if searcher == "optuna":
    import optuna

    optuna.logging.set_verbosity(optuna.logging.WARNING)

    def search():
        study = optuna.create_study(sampler=optuna.samplers.RandomSampler(seed))
        study.optimize(
            lambda trial: sum(trial.suggest_float(name, -5, 5) ** 2 for name in names), evaluations
        )

    cpu_seconds = time.process_time
else:
    import isoline
    from isoline._connection import connect

    isoline.Lab().list()
    threads = Path(f"/proc/{connect()._reader.process.pid}/task")

    def search():
        isoline.optimize(
            lambda point: sum(point[name] ** 2 for name in names),
            {name: {"type": "real", "min": -5, "max": 5} for name in names},
            direction="minimize",
            algorithm=searcher,
            evaluations=evaluations,
            seed=seed,
            progress=False,
        )

    def cpu_seconds():
        nanoseconds = (int(own.read_text().split()[0]) for own in threads.glob("*/schedstat"))
        return time.process_time() + sum(nanoseconds) / 1e9


wall, cpu = time.perf_counter(), cpu_seconds()
search()
print(json.dumps({"wall": time.perf_counter() - wall, "cpu": cpu_seconds() - cpu}))
