from __future__ import annotations

import re
from typing import Any

from ._wire import camel_case

# Their keys are users' own names, or paths in a spec.
PLAIN_FIELDS = {"variables", "metrics", "spec", "set", "settings", "resolved", "within", "params"}


class Record(dict[str, Any]):
    """What `--json` prints, as a dict. Its fields are also attributes, in snake case."""

    def __getattr__(self, name: str) -> Any:
        key = camel_case(name)
        if name.startswith("_") or key not in self:
            raise AttributeError(
                f"There is no field {name}. These are: {', '.join(self._names())}."
            )
        value = self.__dict__[name] = self[key] if key in PLAIN_FIELDS else _wrapped(self[key])
        return value

    def __dir__(self) -> list[str]:
        return [*self._names(), *super().__dir__()]

    def _names(self) -> list[str]:
        return [re.sub("(?=[A-Z])", "_", key).lower() for key in self]


def _wrapped(value: Any) -> Any:
    if isinstance(value, list):
        return [_wrapped(item) for item in value]
    return Record(value) if isinstance(value, dict) else value


class Champion(Record):
    """The best point so far. On bits it has a `genome`, and under constraints `feasible`."""

    fitness: float
    variables: dict[str, Any]
    evaluation: int


class Summary(Record):
    """Where a run or a sweep stands."""

    id: str
    name: str | None
    tags: list[str]
    note: str | None
    owner: str | None
    steered_by: list[str]
    status: str
    stop_reason: str | None
    message: str | None
    seed: int
    algorithm: str
    evaluations: int
    failures: int
    progress: float
    seconds: float
    digest: str

    @property
    def best(self) -> Champion | None:
        return None if self["best"] is None else Champion(self["best"])
