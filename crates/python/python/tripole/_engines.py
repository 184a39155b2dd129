"""The solvers of this process, kept so that calls with equal options share tables and threads."""

import os
import re
import threading
from collections.abc import Hashable
from pathlib import Path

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
    folder = os.environ.get("TRIPOLE_TABLES")
    key = (frozenset(options.items()), _files(options), expected, folder)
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


def _files(options: dict[str, object]) -> tuple[bytes, ...]:
    """What the files of goals, steps and algorithms hold now: no kept solver may outlive them."""

    def texts(*names: str) -> list[str]:
        lists = (options.get(name, ()) for name in names)
        return [str(text) for it in lists for text in (it if isinstance(it, tuple) else (it,))]

    goals = texts("goal", "steps", "method")
    parts = (it.strip() for text in goals for it in re.split(r"[,>\[]", text))
    paths = [it for it in parts if it.endswith(".json")] + texts("algs")
    return tuple(Path(it).read_bytes() for it in paths if os.path.isfile(it))


def _start_afresh() -> None:
    """A forked child has none of the threads that ran these solvers or held this lock."""
    global _lock
    _lock = threading.Lock()
    _shared.clear()
    _private.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
