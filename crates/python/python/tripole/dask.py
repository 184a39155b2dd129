"""Solving or analysing a bag or a column of cubes on a Dask cluster. It needs `tripole[dask]`."""

from __future__ import annotations

import multiprocessing
import os
from collections.abc import Callable, Sequence
from itertools import accumulate, chain, pairwise
from typing import TYPE_CHECKING, Any, overload

try:
    import dask.bag as db
    import dask.dataframe as dd
    import pandas as pd
    from dask import config
    from dask.base import compute
    from dask.delayed import Delayed, delayed
    from distributed import default_client, get_worker
except ImportError as error:
    raise ImportError("tripole.dask needs Dask: install tripole[dask]") from error

from ._analyze import AnalysisOptions, analysis_options
from ._batch import results, table
from ._cubes import each_of
from ._engines import engine_for
from ._frames import frame_of
from ._native import Engine
from ._options import Options, given
from ._result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["analyze", "solve"]

# A longer list of shortest solves takes hardly less time for each cube.
_LONG_LIST = 20_000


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
    if not isinstance(cubes, db.Bag | dd.Series):
        raise TypeError(f"expected a Dask bag or one column of a Dask frame, not {type(cubes)}")
    # The memory and the threads are the workers', and this process may have neither.
    asked = {name: value for name, value in options.items() if name != "memory"}
    engine = Engine({**asked, "threads": 1}, None)
    tasks = _joined_tasks if engine.sweeps() else _tasks
    if isinstance(cubes, db.Bag):
        # A partition may be a generator, which can be neither counted nor read twice.
        parts = cubes.map_partitions(list).to_delayed()
        return db.from_delayed(tasks(_solve_lists, parts, options))
    # Optimising may join partitions, as of a Parquet file, and so change the divisions.
    column = cubes.optimize()
    frames = tasks(_solve_columns, column.to_delayed(optimize_graph=False), options)
    meta = frame_of(table(engine, iter(()))).set_axis(column._meta.index)
    # Dask would otherwise turn the lists in `solutions` into strings.
    with config.set({"dataframe.convert-string": False}):
        return dd.from_delayed(frames, meta, column.divisions if column.known_divisions else None)


def _tasks(work: Callable[..., Any], parts: list[Delayed], options: dict[str, object]) -> list[Any]:
    """A task for each partition."""
    starts = delayed(_running_totals)([delayed(len)(part) for part in parts])
    return [delayed(work)([part], number, starts, options) for number, part in enumerate(parts)]


def _joined_tasks(
    work: Callable[..., Any], parts: list[Delayed], options: dict[str, object]
) -> list[Any]:
    """The same, but neighbours are solved together, in lists that are long enough for sweeps."""
    starts = _running_totals(list(compute(*map(delayed(len), parts))))
    batches = max(_workers(), starts[-1] // _LONG_LIST)
    # A partition goes to the batch in whose equal share of the cubes its middle lies.
    shares = [(a + b) * batches // max(1, 2 * starts[-1]) for a, b in pairwise(starts)]
    firsts = [at for at, share in enumerate(shares) if at == 0 or share != shares[at - 1]]
    known, tasks = delayed(starts, traverse=False), []
    for first, end in pairwise([*firsts, len(parts)]):
        solved = delayed(work)(parts[first:end], first, known, options)
        bounds = [start - starts[first] for start in starts[first : end + 1]]
        tasks += [delayed(_rows)(solved, *it) for it in pairwise(bounds)]
    return tasks


def _running_totals(sizes: list[int]) -> list[int]:
    """How many cubes come before each partition, and last how many there are in all."""
    return list(accumulate(sizes, initial=0))


def _rows(solved: Any, start: int, end: int) -> Any:
    return getattr(solved, "iloc", solved)[start:end]


def _solve_lists(
    parts: list[list[object]], first: int, starts: Sequence[int], options: dict[str, object]
) -> list[Result]:
    engine = _engine_here(options, starts[-1])
    return list(results(engine, chain(*parts), background=False, earlier=starts[first]))


def _solve_columns(
    parts: list[pd.Series[Any]], first: int, starts: Sequence[int], options: dict[str, object]
) -> pd.DataFrame:
    engine, cubes = _engine_here(options, starts[-1]), pd.concat(parts)
    return frame_of(table(engine, each_of(cubes), earlier=starts[first])).set_axis(cubes.index)


def _engine_here(options: dict[str, object], cubes: int) -> Engine:
    # Every task of a job asks for the same solver, so a worker loads its tables once.
    return engine_for({**given({"threads": _threads_here()}), **options}, cubes)


def _workers() -> int:
    """How many processes may share a job."""
    try:
        # A cluster that grows on demand may have no worker yet.
        return len(default_client().nthreads()) or os.cpu_count() or 1
    except ValueError:
        return os.cpu_count() or 1


def _threads_here() -> int | None:
    """This process's share of the cores, or None for all. Its tasks share one pool of that size."""
    try:
        return get_worker().state.nthreads
    except ValueError:
        # Without a cluster, Dask runs either one process for each core, or threads in this one.
        return None if multiprocessing.parent_process() is None else 1
