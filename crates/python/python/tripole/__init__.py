"""Checked solutions for the Rubik's cube, short or provably shortest, one at a time or in bulk.

>>> import tripole
>>> tripole.solve("R U F2").solution
"F2 U' R'"
"""

from ._marbles import Solver
from ._native import Cube, MarblesBoard, __version__
from ._options import Options
from ._result import Result
from ._solve import solve, solve_many

__all__ = [
    "Cube",
    "MarblesBoard",
    "Options",
    "Result",
    "Solver",
    "__version__",
    "solve",
    "solve_many",
]
