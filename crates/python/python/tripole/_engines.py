"""The solvers of this process, kept so that calls with equal options share tables and threads."""

import os
import threading
from collections.abc import Hashable

from ._native import Engine

# Mapped tables cost nothing to keep. Private copies may be gigabytes, so one solver keeps those.
_KEPT_SHARED = 8
_KEPT_PRIVATE = 1

_lock = threading.Lock()
_shared: dict[Hashable, Engine] = {}
_private: dict[Hashable, Engine] = {}


def engine_for(options: dict[str, object], cubes: int | None) -> Engine:
    """The solver for these options and for about this many cubes."""
    # Batches of about one size share a solver, and under a memory budget all do.
    expected = None if cubes is None or "memory" in options else 1 << (cubes // 2).bit_length()
    key = (frozenset(options.items()), expected, os.environ.get("TRIPOLE_TABLES"))
    is_shared = options.get("share_tables")
    kept, most = (_shared, _KEPT_SHARED) if is_shared else (_private, _KEPT_PRIVATE)
    with _lock:
        engine = kept.pop(key, None)
        if engine is None:
            # The least recently used goes first, so that its memory counts as free.
            if len(kept) == most:
                del kept[next(iter(kept))]
            engine = Engine(options, expected)
        kept[key] = engine
        return engine


def _start_afresh() -> None:
    """A forked child has none of the threads that ran these solvers or held this lock."""
    global _lock
    _lock = threading.Lock()
    _shared.clear()
    _private.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
