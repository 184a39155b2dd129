"""One cube at a time."""

import json
import logging
import pickle
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from xml.etree import ElementTree

import pytest

import tripole
from tripole import Cube, _engines


def test_a_random_cube_is_solved_within_the_limit(scrambles):
    [scramble] = scrambles(1, length=40)
    result = tripole.solve(scramble)
    assert result.status == "solved"
    assert result.length == len(result.solution.split()) <= 20
    assert Cube(f"{scramble} {result.solution}") == Cube()


def test_moves_stickers_and_cubes_are_one_input():
    cube = Cube("[R, U]")
    results = [tripole.solve(form) for form in ["RUR\u2019U\u2019", cube.facelets, cube]]
    assert {result.solution for result in results} == {"U R U' R'"}
    assert {result.cube for result in results} == {cube}


def test_what_lists_write_around_a_cube_is_taken_off():
    result = tripole.solve("3. (14.20)   R U2   @2025-03-01 10:02:00\n")
    assert (result.id, result.input, result.solution) == ("3", "R U2", "U2 R'")


def test_bare_text_reads_as_it_does_with_a_line_end(scrambles):
    texts = [*scrambles(50), "1 R U", "E1 R", "Rw x M2", "RUR'", "R Q", Cube("F").facelets]
    bare, ended = (tripole.solve_many([text + end for text in texts]) for end in ["", "\n"])
    for one, other in zip(bare, ended, strict=True):
        assert (one.id, one.input, one.facelets) == (other.id, other.input, other.facelets)


def test_reading_options_apply():
    ulfrbd = "".join(Cube("R").facelets[9 * face :][:9] for face in [0, 4, 2, 1, 5, 3])
    assert tripole.solve(ulfrbd, face_order="ULFRBD").solution == "R'"
    assert tripole.solve("U" * 53, input_format="moves").solution == "U'"


@pytest.mark.parametrize(
    ("cube", "options", "expected"),
    [
        ("R U", {"goal": "cross"}, {"length": 1, "goal": "cross"}),
        ("R U F", {"goal": ["cross", "2x2x2"]}, {"length": 0, "goal": "2x2x2"}),
        ("R", {"to": "R U2"}, {"solution": "U2"}),
        ("R", {"to": Cube("R U")}, {"solution": "U"}),
        ("F", {"moves": ["R2", "U2"]}, {"status": "none"}),
        ("D", {"goal": "cross", "any_orientation": True}, {"length": 0}),
        ("U", {"auf": True}, {"length": 0}),
        ("R U", {"all": True}, {"solutions": ["U' R'"]}),
        ("R", {"slack": 1, "max_solutions": 1}, {"solutions": ["R'"]}),
    ],
)
def test_goal_options_apply(cube, options, expected):
    result = tripole.solve(cube, **options)
    assert {field: result[field] for field in expected} == expected


def test_a_limit_that_cannot_be_met_is_a_status():
    result = tripole.solve("R U F", max_length=2)
    assert (result.status, result.solution, result.lower_bound) == ("none", None, 3)


@pytest.mark.parametrize("limit", ["2s", 2, 2.0, timedelta(seconds=2), None])
def test_a_time_limit_has_many_spellings(limit):
    assert tripole.solve("R U", time_limit=limit).optimal


@pytest.mark.parametrize(
    ("cube", "options", "error", "cause"),
    [
        ("R U Q2", {}, ValueError, "column 5: `Q2` is not a move"),
        ("R \udc80", {}, ValueError, "column 3"),
        (None, {}, TypeError, "not NoneType"),
        ("R", {"metric": "ftm2"}, ValueError, "metric: .*htm"),
        ("R", {"max_length": -1}, ValueError, "max_length: -1 is out of range"),
        ("R", {"max_length": "3"}, TypeError, "max_length: "),
        ("R", {"time_limit": -1}, ValueError, "time_limit: "),
        ("R", {"memory": "lots"}, ValueError, "600MB"),
        ("R", {"memory": 5}, ValueError, "too small"),
        ("R", {"threads": 0}, ValueError, "thread"),
        ("R", {"engine": "near", "metric": "qtm"}, ValueError, "axial"),
        ("R", {"goal": []}, ValueError, "goal: the list is empty"),
        ("R", {"to": "Q"}, ValueError, "to: column 1"),
        ("R", {"optimum": True}, TypeError, "did you mean 'optimal'"),
    ],
)
def test_bad_input_raises_with_the_cause(cube, options, error, cause):
    with pytest.raises(error, match=cause):
        tripole.solve(cube, **options)


def test_results_and_cubes_can_be_stored():
    result = tripole.solve("R U")
    assert json.loads(json.dumps(result))["solution"] == "U' R'"
    assert pickle.loads(pickle.dumps(result)).solution == "U' R'"
    assert pickle.loads(pickle.dumps(result.cube)) == eval(repr(result.cube)) == Cube("R U")


def test_equal_options_share_a_solver(monkeypatch):
    made, make = [], _engines.Engine
    monkeypatch.setattr(_engines, "Engine", lambda *args: made.append(args) or make(*args))
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda cube: tripole.solve(cube, max_length=7, threads=1), "RUFD"))
    tripole.solve("R", threads=1, metric=None, max_length=7)
    assert len(made) == 1


def test_builds_are_logged_and_nothing_is_printed(tmp_path, caplog, capfd):
    with caplog.at_level(logging.INFO, logger="tripole"):
        assert tripole.solve("R L", engine="near", tables=tmp_path).length == 1
    assert f"in {tmp_path}" in caplog.text
    assert capfd.readouterr() == ("", "")


def test_a_notebook_gets_the_net():
    def colours(cube):
        return [tile.get("fill") for tile in ElementTree.fromstring(cube._repr_svg_())][-54:]

    colour_of = dict(zip(Cube().facelets, colours(Cube()), strict=True))
    assert len(set(colour_of.values())) == 6
    assert colours(Cube("R U")) == [colour_of[letter] for letter in Cube("R U").facelets]
