"""A stand-in for the `kociemba` package: `from tripole.compat import kociemba`."""

from .. import Cube
from .. import solve as _solve

__all__ = ["solve"]


def solve(cubestring: str, patternstring: str | None = None, max_depth: int = 24) -> str:
    """At most `max_depth` face turns that solve a cube, or that make `patternstring` of it.

    Both are 54 letters in URFDLB order. A bad cube, or one that needs more, raises ValueError.

    >>> solve("UUUUUUUUUBBBRRRRRRRRRFFFFFFDDDDDDDDDFFFLLLLLLLLLBBBBBB")
    "U'"
    """
    pattern = None if patternstring is None else _cube(patternstring)
    result = _solve(_cube(cubestring), to=pattern, max_length=max_depth)
    if result.solution is None:
        raise ValueError(f"the cube needs more than {max_depth} moves")
    return result.solution


def _cube(stickers: str) -> Cube:
    """That package takes neither moves nor gray stickers, so a slip must not pass as one."""
    stickers = stickers.rstrip()
    if sorted(stickers) != sorted("URFDLB" * 9):
        raise ValueError("a cube is 54 letters, with nine of each of U, R, F, D, L and B")
    return Cube(" ".join(stickers[start : start + 9] for start in range(0, 54, 9)))
