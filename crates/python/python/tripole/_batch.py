"""Streaming an iterable through a solver, in bounded memory."""

from __future__ import annotations

import contextvars
import os
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING

from ._native import CubeSender, Engine, Stream
from ._result import Result

if TYPE_CHECKING:
    import pyarrow as pa

# How many cubes may be read and neither yielded nor held for a sweep: enough to keep every core
# busy past a slow one.
AHEAD = max(8192, 256 * (os.cpu_count() or 1))
# Reading waits until there is room for this many, so that each wake-up is shared by many cubes.
_STRIDE = AHEAD // 4


class _Reader:
    """Moves cubes from an iterator to a sender, on the caller's thread."""

    def __init__(self, cubes: Iterator[object], sender: CubeSender) -> None:
        self._cubes = cubes
        self._sender = sender
        self._asked = 0
        self._ended = False
        self._answered = 0
        self._held = 0
        # What the iterator raised. It is raised again in its place, after the results before it.
        self.error: BaseException | None = None

    def top_up(self) -> None:
        self._fill(Exception)

    def make_room(self, answered: int, held: int) -> None:
        """Reads on, now that so many more cubes are `answered`, and so many in all are `held`."""
        self._answered += answered
        self._held = held
        self.top_up()

    def close(self) -> None:
        self._ended = True
        self._sender.close()

    def _has_room(self) -> bool:
        return not self._ended and self._asked + _STRIDE <= self._answered + self._held + AHEAD

    def _fill(self, postponed: type[BaseException]) -> None:
        try:
            while self._has_room():
                self._asked += _STRIDE
                self._read_stride()
        except postponed as error:
            self.error = error
            self.close()

    def _read_stride(self) -> None:
        put, read = self._sender.put, 0
        # Each cube is passed on before the next is asked for, because asking may block.
        for cube in islice(self._cubes, _STRIDE):
            if not put(cube):
                break
            read += 1
        if read < _STRIDE:
            self.close()


class _BackgroundReader(_Reader):
    """Reads on a thread of its own, so that the iterator may wait, even for a result."""

    def __init__(self, cubes: Iterator[object], sender: CubeSender) -> None:
        super().__init__(cubes, sender)
        self._wake = threading.Event()
        # A daemon, and never joined: it may be blocked on a pipe that stays open.
        run = contextvars.copy_context().run
        threading.Thread(target=run, args=(self._run,), name="tripole-reader", daemon=True).start()

    def top_up(self) -> None:
        if self._has_room():
            self._wake.set()

    def close(self) -> None:
        super().close()
        self._wake.set()

    def _run(self) -> None:
        while not self._ended:
            self._fill(BaseException)
            self._wake.wait()
            self._wake.clear()


@contextmanager
def _started(
    engine: Engine, cubes: Iterator[object], background: bool, earlier: int
) -> Iterator[tuple[Stream, _Reader]]:
    sender, stream = engine.start(earlier)
    reader = (_BackgroundReader if background else _Reader)(cubes, sender)
    try:
        reader.top_up()
        yield stream, reader
    finally:
        stream.cancel()
        reader.close()
    if reader.error is not None:
        raise reader.error


def results(
    engine: Engine, cubes: Iterator[object], *, background: bool, earlier: int = 0
) -> Generator[Result, None, None]:
    """The results of `cubes`, which have `earlier` cubes before them in their batch."""
    with _started(engine, cubes, background, earlier) as (stream, reader):
        while (ready := stream.take()) is not None:
            yield from ready
            reader.make_room(len(ready), stream.held())


def table(engine: Engine, cubes: Iterator[object], *, earlier: int = 0) -> pa.Table:
    """The same as one Arrow table."""
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError as error:
        raise ImportError("a table needs pyarrow: install tripole[arrow]") from error

    records = engine.table()
    with _started(engine, cubes, False, earlier) as (stream, reader):
        while (count := stream.move_to(records)) is not None:
            reader.make_room(count, stream.held())
    return pq.ParquetFile(pa.BufferReader(records.finish())).read()
