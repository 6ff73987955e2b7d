"""Runs the strategy in the file that its argument names. python-strategy.ts is the other end.

A frame is a letter, the length of its payload, and the payload. Isoline sends the fields of a
population, as columns (C) or JSON (J), and then a call (W). The answer is the weights (W) or an
error (E). Before that, the host may ask for a field (F) that the strategy has not read until now.
"""

from __future__ import annotations

import io
import json
import os
import struct
import sys
import traceback
from array import array
from collections.abc import Callable, Iterable, Mapping, Set
from types import ModuleType
from typing import Any

CHANNEL = 3
HEADER = struct.Struct("<cI")
MAX_ERROR_LENGTH = 3000

os.set_inheritable(CHANNEL, False)
frames = open(CHANNEL, "rb", closefd=False)  # noqa: SIM115
answers = open(CHANNEL, "wb", closefd=False)  # noqa: SIM115


class MisuseError(Exception):
    """The file breaks the contract, so no traceback would help."""


def send(kind: bytes, payload: bytes) -> None:
    answers.write(HEADER.pack(kind, len(payload)) + payload)
    answers.flush()


def receive() -> tuple[bytes, str, Any]:
    """A frame's letter, the name before its first colon, and the value after."""
    header = frames.read(HEADER.size)
    if len(header) < HEADER.size:
        sys.exit()
    kind, length = HEADER.unpack(header)
    name, _, value = frames.read(length).partition(b":")
    return kind, name.decode(), array("d", value).tolist() if kind == b"C" else json.loads(value)


class Population:
    """Its attributes are fetched when they are first read."""

    def __init__(self, names: list[str]) -> None:
        self._names = names

    def __dir__(self) -> list[str]:
        return self._names

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._names:
            raise AttributeError(f"A population has no {name}. It has {', '.join(self._names)}.")
        send(b"F", name.encode())
        self.__dict__[name] = value = receive()[2]
        return value


def load(path: str) -> Callable[..., Any]:
    module = sys.modules["isoline_strategy"] = ModuleType("isoline_strategy")
    module.__file__ = path
    sys.path.insert(0, os.path.dirname(path))
    # Compiled here, since cached bytecode can be older than the file whose hash was recorded.
    with open(path, "rb") as source:
        exec(compile(source.read(), path, "exec", dont_inherit=True), module.__dict__)
    weigh: Callable[..., Any] | None = getattr(module, "weigh", None)
    if not callable(weigh):
        raise MisuseError("It must define a function weigh(population, **params).")
    return weigh


def pack(weights: Any) -> bytes:
    # NumPy's arrays and pandas's series.
    weights = weights.tolist() if hasattr(weights, "tolist") else weights
    if not isinstance(weights, Iterable) or isinstance(weights, (Mapping, Set, str, bytes)):
        raise MisuseError(f"It must return a list of weights, and returned {weights!r:.60}.")
    listed = list(weights)
    try:
        return array("d", listed).tobytes()
    except (TypeError, OverflowError) as error:
        raise MisuseError(f"Each of its weights must be a number: {error}.") from None


def describe(error: BaseException, path: str) -> str:
    if isinstance(error, MisuseError):
        return str(error)
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
    lines = [frame.lineno for frame in report.stack if frame.filename == path]
    if isinstance(error, SyntaxError) and error.filename == path:
        lines.append(error.lineno)
    place = f" at line {lines[-1]}" if lines else ""
    text = "".join(report.format()).rstrip()[-MAX_ERROR_LENGTH:]
    return f"It raised {type(error).__name__}{place}: {error!s:.200}\n{text}"


def answer(path: str, action: Callable[[], bytes]) -> None:
    try:
        payload = action()
    except BaseException as error:  # A call of sys.exit() too.
        send(b"E", describe(error, path).encode(errors="backslashreplace"))
    else:
        send(b"W", payload)


def serve(path: str, names: list[str]) -> None:
    weigh = None
    population = Population(names)

    def call(params: dict[str, Any] | None) -> bytes:
        """A call without params only loads the file."""
        nonlocal weigh
        weigh = weigh or load(path)
        return b"" if params is None else pack(weigh(population, **params))

    while True:
        kind, name, value = receive()
        if kind == b"W":
            answer(path, lambda: call(value))  # noqa: B023
            population = Population(names)
        else:
            population.__dict__[name] = value


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True, errors="backslashreplace")
    file, *fields = sys.argv[1:]
    sys.argv = [file]
    serve(file, fields)
