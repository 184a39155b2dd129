"""Solving the files that users have, and resuming that."""

from __future__ import annotations

import os
from collections.abc import Generator
from typing import TYPE_CHECKING, NamedTuple, overload

from ._native import Stream, stream_file, write_file
from ._options import FileOptions, files, given
from ._result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path = str | os.PathLike[str]


class Summary(NamedTuple):
    """What a result file holds: how many records of each kind, and how many were there before."""

    solved: int
    failed: int
    skipped: int
    resumed: int


@overload
def solve_file(path: Path, **options: Unpack[FileOptions]) -> Generator[Result, None, None]: ...
@overload
def solve_file(
    path: Path,
    output: Path,
    *,
    resume: bool = False,
    force: bool = False,
    **options: Unpack[FileOptions],
) -> Summary: ...
def solve_file(
    path: Path,
    output: Path | None = None,
    *,
    resume: bool = False,
    force: bool = False,
    **options: Unpack[FileOptions],
) -> Generator[Result, None, None] | Summary:
    """Solves every cube in a file, of any format that `tripole solve` reads.

    It yields their results in order. With `output` it writes them there instead, as `-o` does, and
    returns a `Summary`; `resume` continues an interrupted file, and `force` overwrites one. A file
    that cannot be read, written or resumed raises OSError.
    """
    chosen = given(options, FileOptions)
    if resume and (force or output is None):
        raise ValueError("resume=True needs an output, and cannot go with force=True")
    if output is None:
        return drain(stream_file(path, chosen))
    read = list(files(options).values())
    return Summary(*write_file(path, output, resume, force, read, chosen))


def drain(stream: Stream) -> Generator[Result, None, None]:
    """The results of `stream`, which is stopped when they are no longer wanted."""
    try:
        while (ready := stream.take()) is not None:
            yield from ready
    finally:
        stream.cancel()
