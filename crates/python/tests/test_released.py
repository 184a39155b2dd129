"""A program that was written against commit c5d2770, and uses what its manual describes.

Never update it: it stands for the programs of users.
"""

import json
import pickle
from datetime import timedelta

import pytest

import tripole
from tripole import Cube, MarblesBoard, Solver

FIELDS = """
    index source line id input facelets status solution length metric
    goal orientation solutions optimal lower_bound nodes seconds error
"""


def test_a_result_has_its_fields_as_attributes_and_as_a_dict():
    result = tripole.solve("R U F2")
    assert (result.solution, result["length"], result.optimal) == ("F2 U' R'", 3, True)
    assert list(result)[:18] == FIELDS.split()
    assert (result.source, result.line, result.cube) == (None, None, Cube("R U F2"))
    assert pickle.loads(pickle.dumps(result)) == result
    assert json.loads(json.dumps(result))["status"] == "solved"
    assert isinstance(result, tripole.Result)
    assert isinstance(tripole.__version__, str)


@pytest.mark.parametrize(
    ("options", "solution"),
    [
        ({"optimal": True, "metric": "qtm", "max_length": 5, "time_limit": "10s"}, "U' R'"),
        ({"time_limit": timedelta(seconds=1), "memory": "16MB", "threads": 1}, "U' R'"),
        ({"time_limit": 1.5, "memory": 16_000_000, "share_tables": False, "goal": None}, "U' R'"),
        ({"engine": "near", "input_format": "moves", "face_order": "ULFRBD"}, "U' R'"),
        ({"goal": ["cross", "f2l"]}, "R'"),
        ({"goal": "cross", "any_orientation": True, "moves": ["R"]}, "R'"),
        ({"to": "R"}, "U'"),
        ({"moves": "R,U", "auf": True, "all": True, "slack": 1, "max_solutions": 2}, "(U') R'"),
        ({"max_length": 1}, None),
    ],
)
def test_each_keyword_is_taken(options, solution):
    assert set(options) <= set(tripole.Options.__annotations__)
    assert tripole.solve(Cube("R U"), **options).solution == solution


def test_a_stream_goes_on_past_a_bad_cube(tmp_path):
    results = tripole.solve_many(iter(["R U", "R Q", None]), background=False)
    assert [(it.index, it.status) for it in results] == [
        (1, "solved"),
        (2, "invalid"),
        (3, "invalid"),
    ]
    (tmp_path / "cubes.txt").write_text("R\n\n# a comment\nU2\n")
    with open(tmp_path / "cubes.txt") as lines:
        results = tripole.solve_many(lines, engine="near", tables=tmp_path)
        assert [it.solution for it in results] == ["R'", "U2"]


def test_mistakes_have_their_kinds():
    with pytest.raises(ValueError, match="Q2"):
        tripole.solve("R U Q2")
    with pytest.raises(TypeError):
        tripole.solve("R", fast=True)
    with pytest.raises(RuntimeError):
        tripole.solve("R", memory="900TB")


def test_marbles_are_played(capsys):
    board = MarblesBoard(4)
    board.switch()
    board.rotate()
    assert (repr(board), board.marbles) == ("0 2 3 1", [0, 2, 3, 1])
    Solver(board).solve()
    assert capsys.readouterr().out == "2 0 3 1\n0 3 1 2\n3 0 1 2\n0 1 2 3\n"
    assert board.is_solved()
