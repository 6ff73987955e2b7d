from __future__ import annotations

import sys
import time
from typing import Callable, Union

from ._records import Summary

Progress = Union[bool, Callable[[Summary], object]]

BAR_WIDTH = 20
# Between two lines, where a line cannot be drawn again, as in a batch job's log.
LOG_SECONDS = 10


class ProgressDisplay:
    """Shows a run's summaries on standard error, or hands them to the user's function."""

    def __init__(self, progress: Progress) -> None:
        self.latest: Summary | None = None
        self._progress = progress
        self._redraws = sys.stderr.isatty() or "ipykernel" in sys.modules
        self._logged_at = time.monotonic()
        self._width = 0

    def close(self) -> None:
        if self._width:
            _write("\n")
        self._width = 0

    def show(self, summary: Summary) -> None:
        is_first, self.latest = self.latest is None, summary
        if callable(self._progress):
            self._progress(summary)
        elif self._progress:
            if is_first:  # Said at once, so that a run that is killed can still be found.
                _write(f"{'Sweep' if summary.runs else 'Run'} {summary.id}, seed {summary.seed}\n")
            self._draw(summary)

    def _draw(self, summary: Summary) -> None:
        share = 1 if summary.status == "finished" else summary.progress
        standing = f"{int(100 * share)}%  {describe_standing(summary)}"
        if self._redraws:
            bar = ("#" * round(BAR_WIDTH * share)).ljust(BAR_WIDTH, "-")
            line = f"{bar} {standing}"
            _write(f"\r{line.ljust(self._width)}")
            self._width = len(line)
        elif not _is_active(summary) or time.monotonic() > self._logged_at + LOG_SECONDS:
            _write(f"{standing}\n")
            self._logged_at = time.monotonic()


def _is_active(summary: Summary) -> bool:
    return summary.status in ("queued", "running")


def describe_standing(summary: Summary) -> str:
    if summary.runs:
        return f"{summary.runs.concluded:,} of {summary.runs.all:,} runs"
    count = f"{summary.evaluations:,} evaluations"
    if summary.get("hypervolume") is not None:
        return f"{count}, hypervolume {summary.hypervolume:.6g}"
    if summary.best and summary.best.get("fitness") is not None:
        return f"{count}, best {summary.best.fitness:.6g}"
    return count


def _write(text: str) -> None:
    print(text, end="", file=sys.stderr, flush=True)
