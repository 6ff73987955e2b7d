from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, Union

from ._errors import RunError
from ._progress import describe_standing
from ._records import Champion, Record, Summary
from ._space import Space

if TYPE_CHECKING:
    from pandas import DataFrame

    from ._lab import Lab

Rows = Literal["evaluations", "improvements", "runs"]
RunName = Union[str, "Run", Summary]


def id_of(run: RunName) -> str:
    return run.id if isinstance(run, (Run, Summary)) else str(run)


class Run:
    """A run or a sweep. It has the fields of its `summary`, and `lab` can do more with it."""

    id: str
    status: str
    stop_reason: str | None
    message: str | None
    seed: int
    algorithm: str
    digest: str

    def __init__(self, lab: Lab, summary: Mapping[str, Any], space: Space | None = None) -> None:
        self.lab = lab
        self.summary = Summary(summary)
        self._space = space or Space((summary["problem"] or {}).get("variables"))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "summary":
            raise AttributeError(name)
        return getattr(self.summary, name)

    def __getitem__(self, key: str) -> Any:
        return self.summary[key]

    def __dir__(self) -> list[str]:
        return [*self.summary._names(), *super().__dir__()]

    @property
    def best(self) -> Champion | Any:
        """The best point so far. It is None before the first, and with several objectives."""
        return self.summary.best and Champion(self._restored(self.summary.best))

    def front(self) -> Record:
        """With several objectives: the `points` that none dominates, and their `hypervolume`."""
        front = self.lab.front(self)
        return Record(front, points=[self._restored(point) for point in front["points"]])

    def wait(self) -> Run:
        """Follows it until it stops, and updates its summary. Raises `RunError` if it failed."""
        self.summary = self.lab.outcome(self).summary
        # A pause that someone asked for has no message, and is no failure.
        if self.summary.status != "finished" and self.summary.message:
            raise RunError(self)
        return self

    def evaluations(self) -> list[dict[str, Any]]:
        """Every evaluation, as `isoline export` gives it. Their count is `summary.evaluations`."""
        return [self._restored(row) for row in self.lab.evaluations(self)]

    def dataframe(self, rows: Rows | None = None) -> DataFrame:
        """A row for each evaluation of a run, or for each run of a sweep. It needs pandas."""
        return self.lab.dataframe(self, rows)

    def charts(self) -> dict[str, str]:
        """The charts that a notebook shows, as SVG, by name."""
        return {chart["name"]: chart["svg"] for chart in self.lab._overview(self)["charts"]}

    def _repr_html_(self) -> str:
        return str(self.lab._overview(self)["html"])

    def _repr_svg_(self) -> str | None:
        return next(iter(self.charts().values()), None)

    def __repr__(self) -> str:
        kind = "Sweep" if self.summary.runs else "Run"
        return f"<{kind} {self.id}: {self.status}, {describe_standing(self.summary)}>"

    def _restored(self, row: Mapping[str, Any]) -> dict[str, Any]:
        restored = dict(row)
        if row.get("fitness") is not None:
            restored["fitness"] = float(row["fitness"])
        if "variables" in row:
            restored["variables"] = self._space.restored(dict(row["variables"]))
        return restored


class Comparison(Record):
    """What `isoline compare --json` gives. It prints as the command's tables."""

    def __init__(self, lab: Lab, output: Mapping[str, Any], options: Mapping[str, Any]) -> None:
        super().__init__(output["json"])
        self._lab, self._text, self._options = lab, str(output["text"]), options

    def dataframe(self, rows: Literal["cells", "contrasts"] = "cells") -> DataFrame:
        """A row for each cell with its estimates, or for each test. It needs pandas."""
        return import_pandas().json_normalize(self[rows])

    def __str__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return str(self._lab._overview(self["id"], self._options)["html"])


def import_pandas() -> Any:
    try:
        import pandas
    except ImportError as error:
        raise ImportError("A data frame needs pandas. Install it: pip install pandas") from error
    return pandas
