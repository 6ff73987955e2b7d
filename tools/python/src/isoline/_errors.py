from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._run import Run


class IsolineError(Exception):
    """Isoline could not do what was asked."""


class InputError(IsolineError, ValueError):
    """An option, a spec or a file is wrong. The message says where."""


class RunError(IsolineError):
    """A run stopped before its end. `run.id` names it, for `resume`."""

    def __init__(self, run: Run) -> None:
        super().__init__(run.message or f"Run {run.id} is {run.status}.")
        self.run = run

    def __reduce__(self) -> tuple[Any, ...]:
        return RunError, (self.run,)
