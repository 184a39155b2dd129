"""The keywords that every way of solving takes."""

import json
import os
from collections.abc import Mapping, Sequence
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypedDict

from ._native import Cube


class Options(TypedDict, total=False):
    """The flags of `tripole solve`, as keywords. None is the same as leaving one out."""

    puzzle: str | os.PathLike[str] | Mapping[str, Any] | None
    optimal: bool | None
    next_moves: bool | None
    metric: str | None
    max_length: int | None
    time_limit: str | float | timedelta | None
    engine: str | None
    goal: str | Sequence[str] | None
    to: str | Cube | os.PathLike[str] | Mapping[str, Any] | None
    moves: str | Sequence[str] | None
    any_orientation: bool | None
    colors: str | Sequence[str] | None
    auf: bool | None
    all: bool | None
    slack: int | None
    max_solutions: int | None
    method: str | None
    width: int | None
    algs: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None
    cost: str | os.PathLike[str] | dict[str, object] | None
    best: int | None
    memory: str | float | None
    tables: str | os.PathLike[str] | None
    share_tables: bool | None
    threads: int | None
    face_order: str | None
    input_format: str | None
    niss: bool | None


class FileOptions(Options, total=False):
    """The same, and the flags that say how to read a file."""

    column: str | int | None
    event: str | Sequence[str] | None
    session: str | Sequence[str] | None
    keep: str | Sequence[str] | None


def given(options: Mapping[str, object], known: type = Options) -> dict[str, object]:
    """The options that have a value, each in a form that can be hashed and cannot change."""
    names = known.__annotations__.keys()
    for name in options.keys() - names:
        guesses = get_close_matches(name, names, n=1)
        hint = f"; did you mean {guesses[0]!r}?" if guesses else ""
        raise TypeError(f"there is no option {name!r}{hint}")
    paths = files(options)
    chosen = {name: _frozen(value) for name, value in options.items() if value is not None}
    # A file goes by its text, so that a kept solver never outlives it.
    chosen.update({name: path.read_text(encoding="utf-8-sig") for name, path in paths.items()})
    return {**chosen, "cost_name": paths["cost"].name} if "cost" in paths else chosen


def files(options: Mapping[str, object]) -> dict[str, Path]:
    """The options that name a file."""
    return {
        name: Path(value)
        for name in ("puzzle", "to", "cost")
        if isinstance(value := options.get(name), os.PathLike)
        or (isinstance(value, str) and value.endswith(".json"))
    }


def _frozen(value: object) -> object:
    if isinstance(value, Mapping):
        return json.dumps(dict(value))
    return tuple(value) if isinstance(value, list) else value
