"""Calls users' functions when the command asks for their answers."""

from __future__ import annotations

import threading
import time
import traceback
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import BrokenExecutor, CancelledError, Future
from typing import Any, Callable, Protocol

from ._connection import Call, Message
from ._space import Point, Space
from ._wire import plain

Function = Callable[[Point], Any]

# The command sends quick evaluations many at a time. After so long the answers so far go back, and
# are recorded, so an interruption loses no more.
MAX_REPLY_SECONDS = 0.002
MAX_MESSAGE_LENGTH = 300
MAX_TRACEBACK_LENGTH = 4000


class Executor(Protocol):
    """As much of `concurrent.futures.Executor` as is used."""

    def submit(self, function: Function, point: Point, /) -> Future[Any]: ...


class DaemonThreads:
    """Unlike a thread pool's, a call that has timed out blocks neither the next one nor the exit."""

    def submit(self, function: Function, point: Point, /) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()

        def call() -> None:
            try:
                future.set_result(function(point))
            except BaseException as error:
                future.set_exception(error)

        threading.Thread(target=call, daemon=True).start()
        return future


class Evaluator:
    def __init__(
        self,
        functions: Mapping[str, Function],
        space_of: Callable[[str], Space],
        executor: Executor | None,
    ) -> None:
        self._functions = functions
        self._space_of = space_of
        self._executor = executor
        self._running: set[Future[Any]] = set()
        self._exceptions: dict[str, Exception] = {}

    def serve(self, call: Call) -> Generator[Any, None, None]:
        """Answers the call's requests until it ends, and yields what else it sends."""
        try:
            for message in call:
                if message["method"] == "item":
                    yield message["params"]["value"]
                elif not call.is_done and (reply := self._handle(call, message)):
                    call.connection.send({"id": message["id"], "result": reply})
        finally:
            for future in self._running:
                future.cancel()

    def exception_behind(self, failure: str) -> Exception | None:
        """The exception that a run's message blames, if it blames one."""
        blamed = (error for text, error in self._exceptions.items() if f": {text}." in failure)
        return next(blamed, None)

    def _handle(self, call: Call, message: Message) -> Message | None:
        if message["method"] == "done":
            return self._collect(message["future"])
        name, candidates = message["params"]["name"], message["params"]["candidates"]
        function, points = self._functions[name], map(self._space_of(name).point_of, candidates)
        if self._executor is None:
            return self._call_each(function, points)
        # The function itself is sent, so an executor's workers need not have this package.
        future = self._executor.submit(function, next(points))
        self._running.add(future)
        done = {"method": "done", "id": message["id"], "future": future}
        future.add_done_callback(lambda _: call.messages.put(done))
        return None

    def _call_each(self, function: Function, points: Iterator[Point]) -> Message:
        answers: list[Any] = []
        deadline = time.perf_counter() + MAX_REPLY_SECONDS
        for point in points:
            try:
                answers.append(plain(function(point)))
            except Exception as error:
                return {"answers": answers, "exception": self._describe(error)}
            if time.perf_counter() > deadline:
                break
        return {"answers": answers}

    def _collect(self, future: Future[Any]) -> Message:
        self._running.discard(future)
        try:
            return {"answers": [plain(future.result())]}
        except (BrokenExecutor, CancelledError):
            raise  # The point is not to blame, so no failure is recorded against it.
        except Exception as error:
            return {"answers": [], "exception": self._describe(error)}

    def _describe(self, error: Exception) -> Message:
        message = describe(error)
        lines = traceback.format_exception(type(error), error, error.__traceback__)
        # A traceback keeps its frames' variables alive, so only the latest few are kept.
        self._exceptions = {**dict([*self._exceptions.items()][-16:]), message: error}
        return {"message": message, "traceback": "".join(lines)[-MAX_TRACEBACK_LENGTH:]}


def describe(error: BaseException) -> str:
    text = f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
    return text[:MAX_MESSAGE_LENGTH].encode(errors="replace").decode()
