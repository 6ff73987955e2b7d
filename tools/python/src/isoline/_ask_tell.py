from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ._errors import InputError
from ._evaluator import describe
from ._records import Summary
from ._search import Search
from ._wire import options_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._connection import Call
    from ._options import SearchOptions, Variables
    from ._progress import Progress
    from ._run import Run
    from ._space import Point


class Candidate(dict[str, Any]):
    """A point to evaluate: the dict that `optimize` would give a function."""

    def __init__(self, point: Point, ticket: int) -> None:
        super().__init__(point)
        self._ticket = ticket

    @property
    def variables(self) -> Point:
        return dict(self)


class AskTell:
    """A search whose loop is the caller's. Iterating over it asks until the run has finished."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._asking: Call | None = None
        self._open: set[int] = set()
        with search.interruptible():
            search.begin()
        if search.display.latest is None:
            search.result()  # There is no run, and this says why.

    @property
    def id(self) -> str:
        """Names the run, for `resume` and for a `Lab`."""
        assert self._search.display.latest
        return self._search.display.latest.id

    def ask(self, count: int | None = None) -> list[Candidate]:
        """The next candidates, or none once the run has finished. Raises if it stopped short.

        With `async_`, others may still be open. It then gives `count`, by default one, and none if
        the open ones are all that the run has left.
        """
        # A call that Ctrl-C left unanswered is taken up again, or its candidates would be lost.
        self._asking = self._asking or self._call("ask", **options_of(count=count))
        try:
            asked = self._asking.result()
        except InputError:
            self._asking = None
            raise
        self._asking = None
        self._show_progress(until_end=asked is None)
        if asked is None:
            self._search.result()
            return []
        self._open.update(own["ticket"] for own in asked)
        return [Candidate(self._search.space.point_of(own), own["ticket"]) for own in asked]

    def tell(self, candidate: Candidate, answer: Any) -> None:
        """Takes what a function would return, or the exception that it raised."""
        if not isinstance(candidate, Candidate) or candidate._ticket not in self._open:
            raise InputError("That is not an open candidate. Tell each one that ask gave, once.")
        if isinstance(answer, BaseException):
            answer = {"error": describe(answer)}
        self._call("tell", ticket=candidate._ticket, answer=answer)
        self._open.remove(candidate._ticket)

    @property
    def result(self) -> Run:
        """The finished run."""
        if not self._search.call.is_done and (self._open or self._has_more()):
            raise InputError("The run has not finished. Ask and tell until ask gives nothing.")
        return self._search.result()

    def close(self) -> None:
        """Interrupts a run that has not finished. It can be resumed."""
        self._search.interrupt()
        self._show_progress(until_end=True)

    def __iter__(self) -> Iterator[Candidate]:
        while candidates := self.ask():
            yield from candidates

    def __enter__(self) -> AskTell:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _has_more(self) -> bool:
        """Leaves the candidates for the next `ask`."""
        self._asking = self._asking or self._call("ask")
        return bool(self._asking.result())

    def _call(self, method: str, **params: Any) -> Call:
        return self._search.call.connection.call(method, search=self._search.call.id, **params)

    def _show_progress(self, until_end: bool) -> None:
        call, display = self._search.call, self._search.display
        for message in call if until_end else call.received():
            display.show(Summary(message["params"]["value"]))
        if until_end:
            display.close()


def ask_tell(
    variables: Variables | None = None,
    *,
    progress: Progress = False,
    **options: Unpack[SearchOptions],
) -> AskTell:
    """Starts a search that gives points with `ask`, and takes their answers with `tell`.

    The keywords are those of `optimize`, but for `executor`, `workers` and `timeout`.
    """
    return AskTell(Search("askTell", variables, options, progress))
