"""The record of one cube."""

from operator import methodcaller
from typing import Any, Literal, TypedDict

from ._native import FIELDS, Cube


class Step(TypedDict):
    """One step of a method's solution."""

    name: str
    moves: str
    length: int
    total: int


class Result(dict[str, Any]):
    """What became of one cube: the fields of the command's record, as attributes and as keys.

    A field that does not apply is None. Later releases may add fields.
    """

    __module__ = "tripole"
    __slots__ = ()

    index: int
    source: str | None
    line: int | None
    id: str | None
    input: str | None
    facelets: str | None
    status: Literal["solved", "none", "timeout", "invalid"]
    solution: str | None
    length: int | None
    metric: str
    goal: str | None
    orientation: str | None
    solutions: list[str] | None
    optimal: bool | None
    lower_bound: int | None
    nodes: int | None
    seconds: float | None
    error: str | None
    puzzle: str
    group: str | None
    probability: float | None
    cost: float | None
    costs: list[float] | None
    color: str | None
    reason: str | None
    scramble_type: str | None
    moves: str | None
    auf: bool | None
    cost_model: str | None
    max_length: int | None
    complete: bool | None
    variants: list[str] | None
    method: str | None
    steps: list[Step] | None
    next_moves: list[str] | None

    @property
    def extra(self) -> dict[str, str]:
        """What `keep` carried over from the input's other columns."""
        kept: dict[str, str] = self.get("extra", {})
        return kept

    @property
    def cube(self) -> Cube | None:
        """The cube before the solution, unless the input was not a 3x3x3."""
        return Cube(self.facelets) if self.facelets and self.puzzle == "333" else None


for _field in FIELDS:
    setattr(Result, _field, property(methodcaller("get", _field)))
