"""In a module of their own, since another process must be able to import them."""

import os

PLANE = {"x": {"type": "real", "min": -5, "max": 5}, "y": {"type": "real", "min": -5, "max": 5}}
SEARCH = {"direction": "minimize", "algorithm": "de", "evaluations": 60, "seed": 1}


def bowl(point):
    return (point["x"] - 1) ** 2 + point["y"] ** 2


def bowl_with_pid(point):
    return {"fitness": bowl(point), "metrics": {"pid": os.getpid()}}


def diverge(point):
    raise ArithmeticError("the mesh diverged")


def crash(point):
    os._exit(1)
