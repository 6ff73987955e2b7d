"""JSON, with a tagged object for each value that it lacks: NaN, the infinities and bytes."""

from __future__ import annotations

import base64
import json
import math
import os
from collections.abc import Mapping, Sequence
from typing import Any

encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


def decode(line: bytes) -> Any:
    return json.loads(line.decode(), object_hook=_untagged if b'{"$' in line else None)


def plain(value: Any) -> Any:
    """A copy that `encode` takes. What has no counterpart becomes its repr, for an error to quote."""
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else {"$number": json.dumps(value)}
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, bytes):
        return {"$bytes": base64.b64encode(value).decode()}
    if isinstance(value, Mapping):
        return {key if isinstance(key, str) else str(key): plain(own) for key, own in value.items()}
    if isinstance(value, Sequence):
        return [plain(own) for own in value]
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    # The arrays and scalars of NumPy, pandas, PyTorch and JAX. NumPy's long double gives itself.
    if hasattr(value, "tolist") and type(own := value.tolist()) is not type(value):
        return plain(own)
    return plain(float(value)) if hasattr(value, "__float__") else repr(value)


def camel_case(name: str) -> str:
    """Isoline's own name for an option or a field. `async_` is `async`."""
    first, *others = name.split("_")
    return first + "".join(word.capitalize() for word in others)


def options_of(**keywords: Any) -> dict[str, Any]:
    """Keyword arguments as the library's options. None leaves one out, and no value's keys change."""
    return {camel_case(name): value for name, value in keywords.items() if value is not None}


def _untagged(value: dict[str, Any]) -> Any:
    if value.keys() == {"$number"} and value["$number"] in ("NaN", "Infinity", "-Infinity"):
        return float(value["$number"])
    if value.keys() == {"$bytes"} and isinstance(value["$bytes"], str):
        return base64.b64decode(value["$bytes"])
    return value
