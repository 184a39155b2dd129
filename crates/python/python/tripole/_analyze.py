"""The shortest length of each step on each colour, for many cubes."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypedDict

from ._file import drain
from ._native import Cube, stream_file
from ._options import given
from ._solve import stream, table_of

if TYPE_CHECKING:
    import pyarrow as pa
    from typing_extensions import Unpack


class AnalysisOptions(TypedDict, total=False):
    """The flags of `tripole analyze`, as keywords. None is the same as leaving one out."""

    puzzle: str | os.PathLike[str] | Mapping[str, Any] | None
    steps: str | Sequence[str] | None
    colors: str | Sequence[str] | None
    solutions: bool | None
    metric: str | None
    moves: str | Sequence[str] | None
    memory: str | float | None
    tables: str | os.PathLike[str] | None
    share_tables: bool | None
    threads: int | None
    face_order: str | None
    input_format: str | None
    niss: bool | None
    column: str | int | None
    event: str | Sequence[str] | None
    session: str | Sequence[str] | None
    keep: str | Sequence[str] | None


def analysis_options(options: AnalysisOptions) -> dict[str, object]:
    """`options` for the native module."""
    return {"is_analysis": True, **given(options, AnalysisOptions)}


def analyze(
    cubes: Iterable[Any] | os.PathLike[str] | Cube,
    *,
    background: bool = True,
    **options: Unpack[AnalysisOptions],
) -> Generator[dict[str, Any], None, None]:
    """Yields a flat record for each cube, in order, with the columns of `tripole analyze`.

    `cubes` is what `solve_many` takes, one cube, or the path of any file that the command reads. A
    file's own columns come last in each record. A bad cube gets the status "invalid".

    >>> [(it["cross_white"], it["cross"]) for it in analyze(["U", "R U"], steps="cross")]
    [(1, 0), (2, 1)]
    """
    chosen = analysis_options(options)
    if isinstance(cubes, os.PathLike) or (isinstance(cubes, str) and os.path.isfile(cubes)):
        return _flat(drain(stream_file(cubes, {"keep": "all", **chosen})))
    return _flat(stream([cubes] if isinstance(cubes, str | Cube) else cubes, background, chosen))


def analyze_table(cubes: Iterable[Any], **options: Unpack[AnalysisOptions]) -> pa.Table:
    """The records of `analyze` as one Arrow table, for what `solve_many` takes.

    >>> analyze_table(["U", "R U"], steps="cross")["cross_white"].to_pylist()
    [1, 2]
    """
    return table_of(cubes, analysis_options(options))


def _flat(records: Generator[Any, None, None]) -> Generator[dict[str, Any], None, None]:
    """`records`, with what was kept from the input beside their own columns, as in CSV."""
    try:
        for record in records:
            for name, text in record.pop("extra", {}).items():
                while name in record:
                    name = f"input_{name}"
                record[name] = text
            yield record
    finally:
        records.close()
