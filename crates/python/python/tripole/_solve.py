"""Solving one cube, and many."""

from __future__ import annotations

import io
import os
from collections.abc import Generator, Iterable, Iterator, Sized
from typing import TYPE_CHECKING

from ._batch import results
from ._engines import engine_for
from ._native import Cube
from ._options import Options, given
from ._result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(cube: str | Cube, **options: Unpack[Options]) -> Result:
    """Solves a cube given as moves, 54 stickers or Reid's pieces.

    The keywords are the flags of `tripole solve`; `Options` lists them. A bad cube or option
    raises ValueError with the cause.

    >>> result = solve("R U2 F", optimal=True, metric="qtm")
    >>> result.length, result.optimal
    (4, True)
    """
    return engine_for({"share_tables": True, **given(options)}, cubes=1).solve(cube)


def solve_many(
    cubes: Iterable[str | Cube], *, background: bool = True, **options: Unpack[Options]
) -> Generator[Result, None, None]:
    """Solves `cubes` on every core, and yields one result for each, in order.

    A bad cube gets the status "invalid", and the rest go on. `cubes` may be endless or slow: it is
    read a bounded number ahead, on another thread if it has no length. Pass `background=False` for
    a source that must stay on this thread, such as an SQLite cursor.

    >>> [result.status for result in solve_many(["R U", "R Q"])]
    ['solved', 'invalid']
    """
    if isinstance(cubes, str | bytes | os.PathLike):
        raise TypeError("solve_many takes many cubes, such as a list or an open file")
    return stream(cubes, background, given(options))


def stream(
    cubes: Iterable[object], background: bool, options: dict[str, object]
) -> Generator[Result, None, None]:
    """The records of `cubes` under `options`, which have been checked."""
    count = len(cubes) if isinstance(cubes, Sized) else None
    items = _lines_with_cubes(cubes) if isinstance(cubes, io.TextIOBase) else iter(cubes)
    engine = engine_for(options, count)
    return results(engine, items, background=background and count is None)


def _lines_with_cubes(lines: Iterable[str]) -> Iterator[str]:
    """As for the command, a blank line or a comment in a file is not the solved cube."""
    for line in lines:
        text = line.lstrip("\ufeff").strip()
        if text and not text.startswith(("#", "//")):
            yield text
