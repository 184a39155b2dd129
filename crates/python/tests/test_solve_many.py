"""Streams of cubes."""

import io
import itertools
import queue
import sqlite3
import threading

import pandas as pd
import pytest

import tripole
from tripole import Cube
from tripole._batch import AHEAD


@pytest.mark.parametrize("form", [list, iter])
def test_results_keep_their_order_past_the_read_ahead(scrambles, form):
    cubes = scrambles(AHEAD + 1000, length=2)
    results = list(tripole.solve_many(form(cubes), max_length=4))
    assert [(result.index, result.input) for result in results] == list(enumerate(cubes, 1))
    assert all(Cube(f"{it.input} {it.solution}") == Cube() for it in results[::50])


def test_a_stream_agrees_with_single_solves(scrambles):
    cubes = scrambles(5, length=30)
    singly = [tripole.solve(cube).solution for cube in cubes]
    assert [result.solution for result in tripole.solve_many(cubes)] == singly


def test_deep_cubes_are_searched_together_and_get_what_they_get_alone(scrambles, caplog):
    caplog.set_level("INFO", logger="tripole")
    cubes, options = scrambles(150, length=40), {"max_length": 16, "memory": "200MB"}
    cubes[::10] = scrambles(15, length=19)
    results = list(tripole.solve_many(cubes, optimal=True, **options))
    assert "cubes together" in caplog.text
    assert {result.status for result in results} == {"solved", "none"}
    for cube, result in list(zip(cubes, results, strict=True))[::15]:
        alone = tripole.solve(cube, optimal=True, **options)
        assert (result.solution, result.lower_bound) == (alone.solution, alone.lower_bound)


def test_bad_cubes_are_invalid_and_the_rest_go_on():
    results = list(tripole.solve_many(["R Q", None, float("nan"), b"F\n", Cube("U")]))
    assert [result.status for result in results] == ["invalid"] * 3 + ["solved"] * 2
    assert "`Q` is not a move" in results[0].error
    assert "not float" in results[2].error
    assert [result.solution for result in results[3:]] == ["F'", "U'"]


def test_results_go_straight_into_a_frame():
    frame = pd.DataFrame(tripole.solve_many(pd.Series(["R U", None, "F"])))
    assert " ".join(frame.columns) == (
        "index source line id input facelets status solution length metric goal orientation"
        " solutions optimal lower_bound nodes seconds error puzzle group probability"
        " moves auf cost_model complete"
    )
    assert frame["length"].fillna(-1).tolist() == [2, -1, 1]


def test_a_file_has_no_cube_in_a_blank_line_or_a_comment():
    lines = io.StringIO("\ufeff# Tuesday\nR U\r\n\n  // two\nF # three\n")
    assert [result.length for result in tripole.solve_many(lines)] == [2, 1]


def test_no_cubes_give_no_results():
    assert list(tripole.solve_many([])) == list(tripole.solve_many(iter([]))) == []


def test_mistakes_are_raised_at_the_call():
    with pytest.raises(TypeError, match="many cubes"):
        tripole.solve_many("R U")
    with pytest.raises(ValueError, match="metric"):
        tripole.solve_many(["R"], metric="none")


def test_an_endless_source_is_read_only_so_far_and_then_let_go():
    count = itertools.count()
    results = tripole.solve_many(("R" for _ in count), max_length=4)
    assert next(results).solution == "R'"
    readers = [thread for thread in threading.enumerate() if thread.name == "tripole-reader"]
    results.close()
    for reader in readers:
        reader.join(60)
        assert not reader.is_alive()
    assert next(count) <= AHEAD


def test_a_source_may_wait_for_the_last_answer():
    asked = queue.Queue()
    asked.put("R U")
    answers = []
    for result in tripole.solve_many(iter(lambda: asked.get(timeout=60), None)):
        answers.append(result.solution)
        asked.put(result.solution if len(answers) < 3 else None)
    assert answers == ["U' R'", "R U", "U' R'"]


@pytest.mark.parametrize("background", [True, False])
def test_an_error_of_the_source_comes_after_its_cubes(background):
    def source():
        yield from ["R", "U"]
        raise OSError("the disk is gone")

    results = tripole.solve_many(source(), background=background)
    assert [next(results).solution, next(results).solution] == ["R'", "U'"]
    with pytest.raises(OSError, match="the disk is gone"):
        next(results)


def test_a_source_can_stay_on_its_own_thread():
    rows = sqlite3.connect(":memory:").execute("values ('R'), ('U2')")
    results = tripole.solve_many((cube for (cube,) in rows), background=False)
    assert [result.solution for result in results] == ["R'", "U2"]
