"""Isoline from Python: a client of the `isoline` command, which does every search and statistic."""

from ._ask_tell import AskTell, Candidate, ask_tell
from ._errors import InputError, IsolineError, RunError
from ._lab import Lab
from ._optimize import optimize
from ._records import Champion, Record, Summary
from ._run import Comparison, Run

__all__ = [
    "AskTell",
    "Candidate",
    "Champion",
    "Comparison",
    "InputError",
    "IsolineError",
    "Lab",
    "Record",
    "Run",
    "RunError",
    "Summary",
    "ask_tell",
    "optimize",
]
