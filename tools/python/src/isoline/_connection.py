"""The `isoline rpc` process, and JSON-RPC on its standard streams."""

from __future__ import annotations

import collections
import contextlib
import io
import itertools
import logging
import os
import shlex
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterator
from concurrent.futures import Future
from queue import SimpleQueue
from typing import IO, Any, Callable, NamedTuple, cast

from ._errors import InputError, IsolineError
from ._wire import decode, encode, plain

Message = dict[str, Any]

logger = logging.getLogger("isoline")

INVALID_PARAMS = -32602
EXIT_SECONDS = 10
HOW_TO_INSTALL = (
    "With Node 20.19 or later, run `npm install && npm link` in a checkout of Isoline, of the same "
    "release as this package. Or set ISOLINE_BIN to the command, such as "
    "'node /path/to/isoline/dist/isoline.js'."
)


class Inbox(NamedTuple):
    """What comes for one call. None follows the last message."""

    messages: SimpleQueue[Message | None]
    result: Future[Any]


class Call:
    """A request to the command, until it is answered."""

    def __init__(self, connection: Connection, call_id: int, inbox: Inbox) -> None:
        self.connection = connection
        self.id = call_id
        self.messages, self._result = inbox

    @property
    def is_done(self) -> bool:
        return self._result.done()

    def __iter__(self) -> Iterator[Message]:
        """What the command sends before the result."""
        return self._take(lambda: not self.is_done)

    def received(self) -> Iterator[Message]:
        """As much of that as has come."""
        return self._take(lambda: False)

    def _take(self, waits: Callable[[], bool]) -> Iterator[Message]:
        while (waits() or not self.messages.empty()) and (message := self.messages.get()):
            if message["method"] == "notice":
                logger.warning(message["params"]["message"])
            else:
                yield message

    def result(self) -> Any:
        return self._result.result()

    def cancel(self) -> None:
        if not self.is_done:
            self.connection.send({"method": "cancel", "params": {"call": self.id}})


class Connection:
    """One process, which any thread may call. It ends when this is collected, or Python ends."""

    def __init__(self) -> None:
        process = _start()
        self._input = cast(IO[bytes], process.stdin)
        self._reader = _Reader(process)
        self._ids = itertools.count(1)
        self._writing = threading.Lock()
        weakref.finalize(self, _end, process)
        _connections.add(self)

    @property
    def is_alive(self) -> bool:
        return self._reader.process.poll() is None and not self._input.closed

    def call(self, method: str, **params: Any) -> Call:
        call_id = next(self._ids)
        message = {"id": call_id, "method": method, "params": plain(params)}
        call = Call(self, call_id, self._reader.expect(call_id))
        self.send(message)
        return call

    def send(self, message: Message) -> None:
        # The first line break ends a message that Ctrl-C cut short.
        rest = memoryview(f'\n{{"jsonrpc":"2.0",{encode(message)[1:]}\n'.encode())
        # The reader tells every call that the process has ended.
        with self._writing, contextlib.suppress(BrokenPipeError):
            while rest:
                rest = rest[self._input.write(rest) :]

    def abandon(self) -> None:
        """For a forked process, whose copy of the pipe would keep the command alive."""
        self._input.close()


class _Reader:
    """Hands each message to its call. Signals reach only the main thread, so none tears a line."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process = process
        self._inboxes: dict[int, Inbox] = {}
        self._lock = threading.Lock()
        self._exit_message: str | None = None
        self._last_lines: collections.deque[str] = collections.deque(maxlen=10)
        self._logging = threading.Thread(target=self._log, name="isoline-log", daemon=True)
        self._logging.start()
        threading.Thread(target=self._read, name="isoline-reader", daemon=True).start()

    def expect(self, call_id: int) -> Inbox:
        with self._lock:
            if self._exit_message:
                raise IsolineError(self._exit_message)
            return self._inboxes.setdefault(call_id, Inbox(SimpleQueue(), Future()))

    def _read(self) -> None:
        has_spoken = False
        for line in _lines(self.process.stdout):
            if line.startswith(b'{"jsonrpc":"2.0"') and line.endswith(b"}\n"):
                has_spoken = True
                self._deliver(decode(line))
            elif line.strip():
                print(line.decode(errors="replace"), end="")  # A user's module printed it.
        status = self.process.wait()
        self._logging.join(1)
        how = f"was ended by signal {-status}" if status < 0 else f"ended with status {status}"
        advice = [] if has_spoken or status < 0 else [HOW_TO_INSTALL]
        with self._lock:
            self._exit_message = "\n".join(
                [f"The isoline command {how}.", *self._last_lines, *advice]
            )
        for call_id in list(self._inboxes):
            self._deliver({"id": call_id, "error": {"code": None, "message": self._exit_message}})

    def _deliver(self, message: Message) -> None:
        if "method" in message:
            if inbox := self._inboxes.get(message["params"]["call"]):
                inbox.messages.put(message)
            return
        inbox = self._inboxes.pop(message["id"])
        if error := message.get("error"):
            kind = InputError if error["code"] == INVALID_PARAMS else IsolineError
            inbox.result.set_exception(kind(error["message"]))
        else:
            inbox.result.set_result(message["result"])
        inbox.messages.put(None)

    def _log(self) -> None:
        for line in _lines(self.process.stderr):
            self._last_lines.append(line.decode(errors="replace").rstrip())
            logger.warning(self._last_lines[-1])


def _lines(stream: IO[bytes] | None) -> Iterator[bytes]:
    with io.BufferedReader(cast(io.RawIOBase, stream), 1 << 16) as buffered:
        yield from buffered


def _start() -> subprocess.Popen[bytes]:
    command = os.environ.get("ISOLINE_BIN", "").strip() or "isoline"
    try:
        program, *words = shlex.split(command)
        # In a session of its own, Ctrl-C reaches it only as Python's request to stop a run.
        return subprocess.Popen(
            [os.path.expanduser(program), *map(os.path.expanduser, words), "rpc"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
            # So that a strategy in a Python file has the caller's packages.
            env={"ISOLINE_PYTHON": sys.executable, **os.environ},
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise IsolineError(
            f"This package needs the isoline command, and cannot start {command!r}: {cause}. "
            f"Install it first. {HOW_TO_INSTALL}"
        ) from None


def _end(process: subprocess.Popen[bytes]) -> None:
    """At the end of its input the command interrupts its runs, and exits."""
    cast(IO[bytes], process.stdin).close()
    try:
        process.wait(EXIT_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()


_connections: weakref.WeakSet[Connection] = weakref.WeakSet()
_shared: dict[object, Connection] = {}


def connect() -> Connection:
    """The process for the present folder and environment, which it cannot follow once started."""
    surroundings = (os.getcwd(), frozenset(os.environ.items()))
    connection = _shared.get(surroundings)
    if not (connection and connection.is_alive):
        _shared.clear()
        connection = _shared[surroundings] = Connection()
    return connection


def _abandon_all() -> None:
    for connection in _connections:
        connection.abandon()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_all)
