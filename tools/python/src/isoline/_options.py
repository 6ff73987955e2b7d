"""The keywords of a search. They go to the library as they are, which checks them."""

from __future__ import annotations

import difflib
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict, Union, get_args

from ._connection import connect
from ._errors import InputError
from ._space import Space
from ._wire import camel_case, options_of

Path = Union[str, "os.PathLike[str]"]
Variables = Union[Mapping[str, Mapping[str, Any]], Path]
Direction = Literal["maximize", "minimize"]


class SearchOptions(TypedDict, total=False):
    bits: int
    encoding: Literal["native", "gray"]
    direction: Direction
    minimize: bool
    objectives: Mapping[str, Direction] | str
    reference: Sequence[float]
    constraints: int
    algorithm: str
    batch: int
    async_: bool
    start: Iterable[Mapping[str, Any] | str] | Path
    start_from: str
    evaluations: int
    target: float
    seconds: float
    noisy: bool
    on_failure: Literal["stop", "worst"]
    seed: int
    set: Mapping[str, Any]
    name: str
    tags: Sequence[str]
    store: Path
    resume: str


def store_of(store: Path | None) -> str:
    """As a whole path, so that a result finds its history after a change of folder."""
    return os.path.abspath(
        os.path.expanduser(store or os.environ.get("ISOLINE_STORE") or ".isoline")
    )


def check_choice(name: str, value: object, choices: Any) -> None:
    """For what only the command line's parser would refuse. `choices` is a `Literal`."""
    if value is not None and value not in get_args(choices):
        raise InputError(f"{name} must be one of {', '.join(get_args(choices))}, and is {value!r}.")


def read_variables(variables: Variables | None) -> Any:
    if isinstance(variables, (str, os.PathLike)):
        return connect().call("readVariables", file=variables).result()
    return variables


def library_options(space: Space, keywords: Mapping[str, Any]) -> dict[str, Any]:
    options = options_of(**keywords, variables=space.declared)
    if options.pop("minimize", False) and options.setdefault("direction", "minimize") != "minimize":
        raise InputError("minimize=True contradicts the direction. Give one of the two.")
    if isinstance(options.get("objectives"), str):
        options["objectives"] = (
            connect().call("parseObjectives", text=options["objectives"]).result()
        )
    if "start" in options:
        options["start"] = _start_points(options.pop("start"), space, options)
    return options


def _start_points(start: Any, space: Space, options: Mapping[str, Any]) -> Any:
    if isinstance(start, (str, os.PathLike)):
        return connect().call("readStart", file=start, options=options).result()
    if hasattr(start, "columns"):
        start = start.to_dict("records")  # A data frame would iterate over its columns' names.
    if isinstance(start, Mapping) or not isinstance(start, Iterable):
        raise InputError("start must be a list of points, or the path of a file that has them.")
    return [space.stored(point) for point in start]


def in_python_terms(error: InputError, given: Iterable[str], own: Sequence[str]) -> InputError:
    """The library would name an unknown option, and list the others, as JavaScript spells them."""
    known = [*SearchOptions.__annotations__, *own]
    for name in given:
        if str(error).startswith(f"{camel_case(name)} is not an option"):
            close = difflib.get_close_matches(name, known, 1)
            advice = f"Did you mean {close[0]}?" if close else f"These are: {', '.join(known)}."
            return InputError(f"{name} is not an option. {advice}")
    return error
