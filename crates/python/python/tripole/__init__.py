"""Checked solutions for the Rubik's cube, short or provably shortest, one at a time or in bulk.

>>> import tripole
>>> tripole.solve("R U F2").solution
"F2 U' R'"
"""

import importlib as _importlib
import typing as _typing

from ._analyze import AnalysisOptions, analyze, analyze_table
from ._cases import Case, cases
from ._file import Summary, solve_file
from ._marbles import Solver
from ._native import Cube, MarblesBoard, __version__
from ._options import Options
from ._result import Result
from ._solve import solve, solve_many, solve_table

__all__ = [
    "AnalysisOptions",
    "Case",
    "Cube",
    "MarblesBoard",
    "Options",
    "Result",
    "Solver",
    "Summary",
    "__version__",
    "analyze",
    "analyze_table",
    "cases",
    "solve",
    "solve_file",
    "solve_many",
    "solve_table",
]

# Hidden from type checkers, which would take it to mean that any name exists.
if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imports `tripole.dask` when it is first used, since Dask is optional and slow to load."""
        if name == "dask":
            return _importlib.import_module("tripole.dask")
        raise AttributeError(f"module 'tripole' has no attribute {name!r}")
