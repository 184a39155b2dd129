"""The cases of algorithm sets."""

import os
from typing import NamedTuple

from ._native import list_cases


class Case(NamedTuple):
    """One case of a set. Its `facelets` are gray, `X`, where the set does not care.

    For a definition they are a pattern, as JSON.
    """

    id: str
    group: str
    probability: float
    facelets: str


def cases(
    name: str | None = None,
    *,
    start: str | None = None,
    goal: str | None = None,
    puzzle: str | os.PathLike[str] = "333",
) -> list[Case]:
    """The cases of a named set, or those that meet the goal `start` and are to reach `goal`.

    Cases that differ by turns of U are one, so solve them with `auf=True`.

    >>> len(cases("zbll"))
    493
    >>> cases(start="f2l", goal="oll")[26].id
    'OLL 27'
    >>> len(cases("cll", puzzle="222"))
    42
    """
    if (name is None) == (start is None) or (name is not None and goal is not None):
        raise TypeError("give either the name of a set, or start and perhaps goal")
    return [Case(*row) for row in list_cases(os.fspath(puzzle), name, start or "", goal)]
