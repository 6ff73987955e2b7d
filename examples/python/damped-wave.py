"""Fits a damped wave to noisy measurements, then asks what another algorithm would have done.

Run it as a script, or open it as a notebook: each `# %%` begins a cell in VS Code, and in Jupyter
with Jupytext. It needs pandas.
"""

# %% The measurements, and how badly a wave fits them.
import math
import random

import isoline

noise = random.Random(1)
times = [step / 10 for step in range(80)]
measured = [2 * math.exp(-0.3 * t) * math.cos(2.5 * t) + noise.gauss(0, 0.05) for t in times]


def misfit(point):
    wave = {"sine": math.sin, "cosine": math.cos}[point["wave"]]
    errors = [
        point["height"] * math.exp(-point["damping"] * t) * wave(point["frequency"] * t) - value
        for t, value in zip(times, measured)
    ]
    return {
        "fitness": math.sqrt(sum(error**2 for error in errors) / len(errors)),
        "metrics": {"worst": max(map(abs, errors))},
    }


variables = {
    "wave": {"type": "choice", "values": ["sine", "cosine"]},
    "height": {"type": "real", "min": 0, "max": 5},
    "damping": {"type": "real", "min": 0.01, "max": 10, "scale": "log"},
    "frequency": {"type": "real", "min": 0.5, "max": 5},
}

# %% The search. In a notebook, a run that ends a cell shows its best point and its chart.
run = isoline.optimize(
    misfit, variables, direction="minimize", algorithm="de", evaluations=1000, seed=1
)
print(run.best.variables)
run  # noqa: B018

# %% Every evaluation, as a data frame.
print(run.dataframe().nsmallest(3, "fitness").drop(columns=["seconds", "error"]))

# %% What if the search had gone on at random after 200 evaluations?
with run.lab as lab:
    fork = lab.fork(run, at=200, set={"algorithm": "random"})
print(f"de: {run.best.fitness:.3f}, de and then random: {fork.best.fitness:.3f}")
