"""What counts as many cubes."""

import io
import os
from collections.abc import Iterable, Iterator, Sized
from itertools import chain
from typing import Any

# So many items of an array become Python's at a time.
_SLICE = 4096


def count_of(cubes: Iterable[object]) -> int | None:
    """How many `cubes` there are, if that is known."""
    return len(cubes) if isinstance(cubes, Sized) else None


def each_of(cubes: Any) -> Iterator[object]:
    """The cubes of an iterable, an open file, a column, or an array with a state in each row."""
    if isinstance(cubes, str | bytes | os.PathLike):
        raise TypeError("this takes many cubes, such as a list or an open file")
    if isinstance(cubes, io.TextIOBase):
        return _lines_with_cubes(cubes)
    if hasattr(cubes, "columns"):
        raise TypeError("give one column of a table, or its stickers as an array")
    # Arrow's name, that of pandas and Polars, and that of NumPy and PyTorch.
    for name in ("to_pylist", "to_list", "tolist"):
        if hasattr(cubes, name) and count_of(cubes) is not None:
            rows = getattr(cubes, "iloc", cubes)
            slices = (rows[at : at + _SLICE] for at in range(0, len(cubes), _SLICE))
            return chain.from_iterable(getattr(it, name)() for it in slices)
    items: Iterator[object] = iter(cubes)
    return items


def _lines_with_cubes(lines: Iterable[str]) -> Iterator[str]:
    """As for the command, a blank line or a comment in a file is not the solved cube."""
    for line in lines:
        text = line.lstrip("\ufeff").strip()
        if text and not text.startswith(("#", "//")):
            yield text
