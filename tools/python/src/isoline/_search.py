from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping
from typing import Any

from ._connection import connect, logger
from ._errors import InputError, IsolineError, RunError
from ._evaluator import Function
from ._lab import Lab
from ._options import Variables, in_python_terms, library_options, read_variables, store_of
from ._progress import Progress, ProgressDisplay
from ._records import Summary
from ._run import Run, id_of
from ._space import Space


class Search:
    """A run of the library's `optimize` or `askTell`, from its start to its result."""

    def __init__(
        self,
        method: str,
        variables: Variables | None,
        keywords: Mapping[str, Any],
        progress: Progress,
        function: Function | None = None,
        is_serial: bool = False,
    ) -> None:
        store = store_of(keywords.get("store"))
        self._lab = Lab(store, functions={"fitness": function} if function else None)
        self._keywords = keywords
        runs = {
            name: id_of(own) for name in ("resume", "start_from") if (own := keywords.get(name))
        }
        if variables is None and "resume" in runs:
            variables = (self._lab.summary(runs["resume"])["problem"] or {}).get("variables")
        self.space = self._lab._session.spaces["fitness"] = Space(read_variables(variables))
        self.display = ProgressDisplay(progress)
        options = library_options(self.space, {**keywords, **runs, "store": store})
        self.call = connect().call(method, options=options, isSerial=is_serial)

    def begin(self) -> None:
        """Waits for the run's first summary, which a slow first evaluation would otherwise hold up."""
        early = []
        for message in self.call:
            if message["method"] == "item":
                self.display.show(Summary(message["params"]["value"]))
                break
            early.append(message)
        for message in early:
            self.call.messages.put(message)

    @contextlib.contextmanager
    def interruptible(self) -> Iterator[None]:
        """Whatever is raised within leaves a run that can be resumed."""
        try:
            yield
        except BaseException:
            self.interrupt()
            raise

    def interrupt(self) -> None:
        self.call.cancel()
        summary = self.display.latest
        with contextlib.suppress(IsolineError):
            summary = Summary(self.call.result())
        if summary and summary.status != "finished":
            logger.warning(
                f"Run {summary.id} stopped after {summary.evaluations:,} evaluations. "
                f"To go on, make the same call with resume={summary.id!r}."
            )

    def result(self) -> Run:
        try:
            run = Run(self._lab, self.call.result(), self.space)
        except InputError as error:
            own = ["workers", "timeout", "executor", "progress"]
            raise in_python_terms(error, self._keywords, own) from None
        if run.status != "finished":
            raise RunError(run)
        return run
