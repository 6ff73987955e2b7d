"""JSON has one kind of number and no tuples. A function still gets the values that were declared."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from typing import Any, Callable

from ._wire import plain

Point = dict[str, Any]

MAX_SAFE_INTEGER = 2**53 - 1


class Space:
    """A problem's variables. A declaration that is wrong goes on as it is, for the command to refuse."""

    def __init__(self, variables: Any) -> None:
        self._choices: dict[str, dict[object, Any]] = {}
        self._converters: dict[str, Callable[[Any], Any]] = {}
        self._given = self.declared = variables
        if not isinstance(variables, Mapping):
            return
        maps = {name: own for name, own in variables.items() if isinstance(own, Mapping)}
        for name, variable in maps.items():
            if variable.get("type") == "real":
                self._add(name, variable, float)
            elif variable.get("type") == "choice" and _is_list(variable.get("values")):
                self._add_choice(name, variable)
        self.declared = {**variables, **{name: self._declare(name, maps[name]) for name in maps}}

    def __reduce__(self) -> tuple[Any, ...]:
        return Space, (self._given,)

    def restored(self, values: Point) -> Point:
        """A point from the command, changed in place."""
        for name, convert in self._converters.items():
            if name in values:
                values[name] = convert(values[name])
        return values

    def point_of(self, candidate: Mapping[str, Any]) -> Point:
        """What a function is given."""
        if candidate["variables"] or "genome" not in candidate:
            return self.restored(candidate["variables"])
        return {"genome": candidate["genome"], "bits": [int(bit) for bit in candidate["genome"]]}

    def stored(self, point: Any) -> Any:
        """A start point, as the command knows its values."""
        if not isinstance(point, Mapping):
            return point
        return {name: self._stored(name, value) for name, value in point.items()}

    def _add(self, name: str, variable: Mapping[str, Any], convert: Callable[[Any], Any]) -> None:
        is_list = "size" in variable
        self._converters[name] = (lambda own: [*map(convert, own)]) if is_list else convert

    def _add_choice(self, name: str, variable: Mapping[str, Any]) -> None:
        choices = self._choices[name] = {_key(_label(own)): own for own in variable["values"]}
        self._add(name, variable, lambda label: choices.get(_key(label), label))

    def _declare(self, name: str, variable: Mapping[str, Any]) -> dict[str, Any]:
        declared = dict(variable)
        if name in self._choices:
            declared["values"] = [_label(value) for value in variable["values"]]
        if "when" in variable:
            declared["when"] = self.stored(variable["when"])
        return declared

    def _stored(self, name: str, value: Any) -> Any:
        if name not in self._choices:
            return value
        if _key(_label(value)) in self._choices[name] or not _is_list(value):
            return _label(value)
        return [_label(own) for own in value]


def _label(choice: Any) -> Any:
    """A choice as a history stores it: as itself where JSON can hold it, and otherwise as text."""
    value = plain(choice)
    if isinstance(value, int):
        return value if abs(value) <= MAX_SAFE_INTEGER else str(value)
    if isinstance(choice, float) and not math.isfinite(choice):
        return str(choice)
    if isinstance(value, (list, dict)):
        return repr(tuple(value) if isinstance(choice, tuple) else value)
    if isinstance(value, str) and not isinstance(choice, str):
        # A resumed run would not find an object at the same address.
        return getattr(choice, "__name__", re.sub(" at 0x[0-9a-f]+", "", value))
    return value


def _key(label: Any) -> object:
    """In a dict, True would be 1."""
    return isinstance(label, bool), label


def _is_list(value: Any) -> bool:
    return isinstance(plain(value), list)
