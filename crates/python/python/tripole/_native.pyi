import os
from collections.abc import Iterable, Sequence
from typing import ClassVar, final

from typing_extensions import Self

from ._result import Result

__all__ = [
    "FIELDS",
    "Cube",
    "CubeSender",
    "Engine",
    "MarblesBoard",
    "Stream",
    "Table",
    "__version__",
    "list_cases",
    "stream_file",
    "write_file",
]
FIELDS: list[str]
__version__: str

@final
class Cube:
    """A cube, from moves, 54 stickers or Reid's list of pieces. A notebook shows it as its net."""

    def __new__(cls, text: str = "") -> Self: ...
    @property
    def facelets(self) -> str:
        """Its 54 stickers in URFDLB order, each named after its colour's centre, `X` for gray."""

    def _repr_svg_(self) -> str: ...

@final
class MarblesBoard:
    """A row of marbles: `n` of them in order, or those of a list or a text such as "1 3 0 2"."""

    __hash__: ClassVar[None]  # type: ignore[assignment]

    def __new__(cls, n: int | str | Iterable[int]) -> Self: ...
    @property
    def marbles(self) -> list[int]:
        """The marbles from left to right."""

    def shuffle(self, seed: int | None = None) -> None:
        """Puts the marbles in a random order. A seed gives the same order in every release."""

    def switch(self) -> None:
        """Swaps the first two marbles."""

    def rotate(self) -> None:
        """Moves the first marble to the end."""

    def is_solved(self) -> bool:
        """Whether the marbles are in order."""

    def _plan(self) -> str: ...

@final
class Engine:
    def __new__(cls, options: dict[str, object], expected_cubes: int | None) -> Self: ...
    def table(self) -> Table: ...
    def sweeps(self) -> bool: ...
    def solve(self, cube: object) -> Result: ...
    def start(self, earlier: int) -> tuple[CubeSender, Stream]: ...

@final
class CubeSender:
    def put(self, cube: object) -> bool: ...
    def close(self) -> None: ...

@final
class Stream:
    def take(self) -> list[Result] | None: ...
    def move_to(self, table: Table) -> int | None: ...
    def held(self) -> int: ...
    def cancel(self) -> None: ...

@final
class Table:
    def finish(self) -> bytes: ...

def list_cases(
    puzzle: str, name: str | None, start: str, goal: str | None
) -> list[tuple[str, str, float, str]]: ...
def stream_file(path: str | os.PathLike[str], options: dict[str, object]) -> Stream: ...
def write_file(
    path: str | os.PathLike[str],
    output: str | os.PathLike[str],
    resume: bool,
    force: bool,
    files: Sequence[os.PathLike[str]],
    options: dict[str, object],
) -> list[int]: ...
