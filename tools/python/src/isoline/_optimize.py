from __future__ import annotations

from contextlib import closing
from typing import TYPE_CHECKING

from ._connection import logger
from ._errors import InputError, RunError
from ._evaluator import DaemonThreads, Evaluator, Executor, Function
from ._records import Summary
from ._search import Search

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import SearchOptions, Variables
    from ._progress import Progress
    from ._run import Run


def optimize(
    function: Function,
    variables: Variables | None = None,
    *,
    executor: Executor | None = None,
    workers: int | None = None,
    timeout: float | None = None,
    progress: Progress = True,
    **options: Unpack[SearchOptions],
) -> Run:
    """Finds the best point for a function, and records the search as any other run.

    The function is given a dict of the variables. It returns a number, a tuple of objectives, or a
    dict with `fitness`, `constraints` and `metrics`. It is called in this thread, unless there is
    an `executor`, more than one of `workers`, or a `timeout`. `workers` calls are then under way
    at once, in the executor or else in threads.

    The other keywords are the options of `isoline optimize`. If an exception of the function stops
    the run, it is raised here. After that, or after Ctrl-C, `resume=ID` goes on with the run.
    """
    if not callable(function):
        raise InputError(f"optimize needs a function first, and was given {function!r}.")
    if executor is not None and workers is None:
        logger.warning("The executor gets one call at a time. To keep it busy, give workers.")
    workers = 1 if workers is None else workers
    if executor is None and (workers != 1 or timeout is not None):
        executor = DaemonThreads()

    keywords = {**options, "workers": workers, "timeout": timeout}
    search = Search("optimize", variables, keywords, progress, function, executor is None)
    evaluator = Evaluator({"fitness": function}, lambda _: search.space, executor)
    summaries = evaluator.serve(search.call)
    with search.interruptible():
        with closing(search.display), closing(summaries):
            search.begin()
            for summary in summaries:
                search.display.show(Summary(summary))
        try:
            return search.result()
        except RunError as error:
            cause = evaluator.exception_behind(str(error)) or error
        raise cause
