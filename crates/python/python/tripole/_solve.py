"""Solving one cube, and many."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING, Any

from ._batch import results, table
from ._cubes import count_of, each_of
from ._engines import engine_for
from ._native import Cube
from ._options import Options, given
from ._result import Result

if TYPE_CHECKING:
    import pyarrow as pa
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
    cubes: Iterable[Any], *, background: bool = True, **options: Unpack[Options]
) -> Generator[Result, None, None]:
    """Solves `cubes` on every core, and yields one result for each, in order.

    `cubes` is any iterable, a column of pandas, Polars or Arrow, or an array with a cube's stickers
    in each row. A bad cube gets the status "invalid", and the rest go on. `cubes` may be endless or
    slow: it is read a bounded number ahead, on another thread if it has no length. Pass
    `background=False` for a source that must stay on this thread, such as an SQLite cursor.

    >>> [result.status for result in solve_many(["R U", "R Q"])]
    ['solved', 'invalid']
    """
    return stream(cubes, background, given(options))


def solve_table(cubes: Iterable[Any], **options: Unpack[Options]) -> pa.Table:
    """The results of `solve_many` as one Arrow table, with a typed column for each field.

    >>> solve_table(["U D", "R2"], next_moves=True)["next_moves"].to_pylist()
    [["U'", "D'"], ['R2']]
    """
    return table_of(cubes, given(options))


def stream(
    cubes: Iterable[object], background: bool, options: dict[str, object]
) -> Generator[Result, None, None]:
    """The records of `cubes` under `options`, which have been checked."""
    items, count = each_of(cubes), count_of(cubes)
    return results(engine_for(options, count), items, background=background and count is None)


def table_of(cubes: Iterable[object], options: dict[str, object]) -> pa.Table:
    """The same as a table."""
    items = each_of(cubes)
    return table(engine_for(options, count_of(cubes)), items)
