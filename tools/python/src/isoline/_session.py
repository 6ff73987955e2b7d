from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator, Mapping
from typing import Any

from ._connection import Call, connect, logger
from ._evaluator import DaemonThreads, Evaluator, Function
from ._space import Space


class LabSession:
    """A lab in the command's process, whose methods are called by name.

    One that drives runs, or holds a channel to a cluster, stays open until `close`. Otherwise it is
    open only for each call, so that old results keep no process alive.
    """

    def __init__(self, options: Mapping[str, Any], functions: Mapping[str, Function]) -> None:
        self.options = options
        self.spaces: dict[str, Space] = {}
        # Held while a run starts, since its function may be called before its variables are known.
        self.starting = threading.RLock()
        self._functions = functions
        self._open: Call | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A result can be pickled, and a closure cannot."""
        return LabSession, (self.options, {})

    @property
    def is_remote(self) -> bool:
        return "server" in self.options

    def keep_open(self) -> None:
        with self.starting:
            if self._is_open():
                return
            self._open = self._open_lab()
            if self._functions:
                threading.Thread(target=self._evaluate, args=[self._open], daemon=True).start()

    def close(self) -> None:
        lab, self._open = self._open, None
        if lab and lab.connection.is_alive:
            lab.cancel()
            lab.result()

    def invoke(self, name: str, *args: Any) -> Any:
        with self._call(name, args) as call:
            return call.result()

    def stream(self, name: str, *args: Any) -> Iterator[Any]:
        with self._call(name, args) as call:
            for message in call:
                yield message["params"]["value"]
            call.result()

    @contextlib.contextmanager
    def _call(self, name: str, args: tuple[Any, ...]) -> Iterator[Call]:
        if self.is_remote:
            self.keep_open()
        with contextlib.ExitStack() as stack:
            lab = self._open
            if not (lab and self._is_open()):
                lab = self._open_lab()
                stack.callback(lab.cancel)
            call = lab.connection.call("invoke", lab=lab.id, name=name, args=args)
            stack.callback(call.cancel)
            yield call

    def _is_open(self) -> bool:
        return bool(self._open and not self._open.is_done and self._open.connection.is_alive)

    def _open_lab(self) -> Call:
        return connect().call("openLab", options=self.options, functions=list(self._functions))

    def _evaluate(self, lab: Call) -> None:
        try:
            for _ in Evaluator(self._functions, self._space_of, DaemonThreads()).serve(lab):
                pass
        except BaseException as error:
            logger.warning(f"A function raised {error!r}, which interrupts its lab's runs.")
            lab.cancel()

    def _space_of(self, name: str) -> Space:
        with self.starting:
            return self.spaces.get(name) or Space(None)
