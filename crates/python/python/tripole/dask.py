"""Solving or analysing a bag or a column of cubes on a Dask cluster. It needs `tripole[dask]`."""

from __future__ import annotations

import multiprocessing
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any, overload

try:
    import dask.bag as db
    import dask.dataframe as dd
    import pandas as pd
    import pyarrow as pa
    from dask import config
    from dask.delayed import Delayed, delayed
    from distributed import get_worker
except ImportError as error:
    raise ImportError("tripole.dask needs Dask: install tripole[dask]") from error

from ._analyze import AnalysisOptions, analysis_options
from ._batch import results
from ._engines import engine_for
from ._native import Engine
from ._options import Options, given
from ._result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["analyze", "solve"]

_STEP = {"name": pa.string(), "moves": pa.string(), "length": pa.int64(), "total": pa.int64()}

# For each type of a record's column, one that holds missing values, so that all partitions agree
# whatever is in them.
_DTYPES: dict[str, Any] = {
    "bool": "boolean",
    "count": "Int64",
    "number": "float64",
    "text": "string",
    "texts": pd.ArrowDtype(pa.list_(pa.string())),
    "numbers": pd.ArrowDtype(pa.list_(pa.float64())),
    "steps": pd.ArrowDtype(pa.list_(pa.struct(_STEP))),
}


@overload
def solve(cubes: db.Bag, **options: Unpack[Options]) -> db.Bag: ...
@overload
def solve(cubes: dd.Series, **options: Unpack[Options]) -> dd.DataFrame: ...
def solve(cubes: db.Bag | dd.Series, **options: Unpack[Options]) -> Any:
    """Lazily solves every cube, with the keywords of `tripole.solve`.

    A bag gives a bag of `Result`. A column gives a frame with a column for each field, and with
    the same row labels. A bad cube gets the status "invalid".
    """
    return _map(cubes, {"share_tables": True, **given(options)})


@overload
def analyze(cubes: db.Bag, **options: Unpack[AnalysisOptions]) -> db.Bag: ...
@overload
def analyze(cubes: dd.Series, **options: Unpack[AnalysisOptions]) -> dd.DataFrame: ...
def analyze(cubes: db.Bag | dd.Series, **options: Unpack[AnalysisOptions]) -> Any:
    """Lazily analyses every cube, with the keywords of `tripole.analyze`.

    A bag gives a bag of records, and a column gives a frame, as with `solve`.
    """
    return _map(cubes, {"share_tables": True, **analysis_options(options)})


def _map(cubes: db.Bag | dd.Series, options: dict[str, object]) -> Any:
    if isinstance(cubes, db.Bag):
        # A partition may be a generator, which can be neither counted nor read twice.
        parts = cubes.map_partitions(list).to_delayed()
        return db.from_delayed(_tasks(_solve_part, parts, options))
    if isinstance(cubes, dd.Series):
        # Optimising may join partitions, as of a Parquet file, and so change the divisions.
        column = cubes.optimize()
        dtypes = _dtypes(options)
        work = partial(_solve_column, dtypes)
        tasks = _tasks(work, column.to_delayed(optimize_graph=False), options)
        meta, divisions = _frame(dtypes, [], column._meta.index), column.divisions
        # Dask would otherwise turn the lists in `solutions` into strings.
        with config.set({"dataframe.convert-string": False}):
            return dd.from_delayed(tasks, meta, divisions if column.known_divisions else None)
    raise TypeError(f"expected a Dask bag or one column of a Dask frame, not {type(cubes)}")


def _dtypes(options: dict[str, object]) -> dict[str, Any]:
    """The type of each column of the records that `options` ask for."""
    # The memory and the threads are the workers', and this process may have neither.
    asked = {name: value for name, value in options.items() if name != "memory"}
    columns = dict(Engine({**asked, "threads": 1}, None).schema())
    has_lists = options.get("all") or options.keys() & {"slack", "max_solutions", "best", "method"}
    # pandas has trouble reading a column of lists back from Parquet, so an empty one is text.
    empty = () if has_lists else ("solutions", "costs")
    return {name: "string" if name in empty else _DTYPES[kind] for name, kind in columns.items()}


def _tasks(work: Callable[..., Any], parts: list[Delayed], options: dict[str, object]) -> list[Any]:
    starts = delayed(_running_totals)([delayed(len)(part) for part in parts])
    return [delayed(work)(part, number, starts, options) for number, part in enumerate(parts)]


def _running_totals(sizes: list[int]) -> list[int]:
    """How many cubes come before each partition, and last how many there are in all."""
    return list(accumulate(sizes, initial=0))


def _solve_part(
    cubes: Iterable[object], number: int, starts: Sequence[int], options: dict[str, object]
) -> list[Result]:
    # Every task of a job asks for the same solver, so a worker loads its tables once.
    engine = engine_for({**given({"threads": _threads_here()}), **options}, cubes=starts[-1])
    return list(results(engine, iter(cubes), background=False, earlier=starts[number]))


def _solve_column(
    dtypes: dict[str, Any],
    cubes: pd.Series[Any],
    number: int,
    starts: Sequence[int],
    options: dict[str, object],
) -> pd.DataFrame:
    return _frame(dtypes, _solve_part(cubes.tolist(), number, starts, options), cubes.index)


def _frame(dtypes: dict[str, Any], solved: list[Result], labels: pd.Index[Any]) -> pd.DataFrame:
    columns = {
        field: pd.Series([result[field] for result in solved], dtype=dtype)
        for field, dtype in dtypes.items()
    }
    return pd.DataFrame(columns).set_axis(labels)


def _threads_here() -> int | None:
    """This process's share of the cores, or None for all. Its tasks share one pool of that size."""
    try:
        return get_worker().state.nthreads
    except ValueError:
        # Without a cluster, Dask runs either one process for each core, or threads in this one.
        return None if multiprocessing.parent_process() is None else 1
