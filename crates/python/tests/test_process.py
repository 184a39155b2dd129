"""Signals, pipes and forks, each in an interpreter of its own."""

import signal
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and fork")

# Proving that the superflip needs 20 moves would take days on the smallest tables.
ENDLESS = """
import threading, time, tripole
cube = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"
options = dict(optimal=True, memory="16MB", threads=1)
tripole.solve("R", **options)
try:
    # This thread can run only if the search has let go of the GIL.
    threading.Timer(0.2, print, ["searching"]).start()
    {call}
except KeyboardInterrupt:
    # The solver's one thread is free again only if the search has stopped.
    print(tripole.solve("U", **options).solution)
"""


@pytest.mark.parametrize(
    "call",
    [
        "tripole.solve(cube, **options)",
        "list(tripole.solve_many([cube] * 3, share_tables=True, **options))",
        "list(tripole.solve_many(iter(input, None), share_tables=True, **options))",
    ],
)
def test_ctrl_c_stops_the_search(python, call):
    handler = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    child = python(handler + ENDLESS.format(call=call))
    assert child.stdout.readline() == "searching\n"
    child.send_signal(signal.SIGINT)
    assert child.communicate(timeout=60) == ("U'\n", "")


def test_a_pipe_is_answered_line_by_line_and_may_stay_open(python):
    child = python("""
        import sys, tripole
        for result in tripole.solve_many(sys.stdin):
            print(result.solution)
            if result.index == 2:
                break
    """)
    for cube, solution in [("R", "R'"), ("U2", "U2")]:
        print(cube, file=child.stdin, flush=True)
        assert child.stdout.readline().strip() == solution
    assert child.wait(60) == 0
    assert child.stderr.read() == ""


def test_dask_is_needed_only_once_it_is_used(python):
    child = python("""
        import sys
        sys.modules["dask"] = None
        import tripole
        print(tripole.solve("R").solution)
        tripole.dask
    """)
    out, errors = child.communicate(timeout=60)
    assert out == "R'\n"
    assert "install tripole[dask]" in errors


def test_a_forked_child_solves_and_so_does_its_parent(python):
    child = python("""
        import multiprocessing, tripole
        tripole.solve("R")
        stream = tripole.solve_many(["R"] * 5000, max_length=4)
        next(stream)

        def go_on():
            try:
                list(stream)
            except RuntimeError as error:
                return "fork" in str(error)

        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(*(result.solution for result in pool.map(tripole.solve, "UF")), pool.apply(go_on))
        print(len(list(stream)))
    """)
    assert child.communicate(timeout=120)[0] == "U' F' True\n4999\n"
