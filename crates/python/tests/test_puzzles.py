"""The puzzles other than the 3x3x3."""

import json
from pathlib import Path

import pytest

import tripole

RING = {
    "name": "ring",
    "orbits": [{"orbitName": "BEADS", "numPieces": 4, "numOrientations": 1}],
    "defaultPattern": {"BEADS": {"pieces": [0, 1, 2, 3]}},
    "moves": {
        "swap": {"BEADS": {"permutation": [1, 0, 2, 3]}},
        "turn": {"BEADS": {"permutation": [1, 2, 3, 0]}},
    },
}


def test_the_small_puzzles_are_solved_shortest() -> None:
    result = tripole.solve("R U l", puzzle="pyram", to="R")
    assert (result.solution, result.optimal, result.puzzle) == ("U' l'", True, "pyram")
    assert result.cube is None
    results = tripole.solve_many(["1. R L", "R Q", tripole.Cube("R")], puzzle="222")
    assert [(it.id, it.length) for it in results] == [("1", 1), (None, None), (None, None)]


def test_a_definition_is_a_dict_or_a_file_that_is_read_each_time(tmp_path: Path) -> None:
    mask = {"BEADS": {"pieces": [0, 0, 2, 3]}}
    assert tripole.solve("turn swap", puzzle=RING).solution == "swap turn'"
    assert tripole.solve("swap", puzzle=RING, to=mask).length == 0
    path = tmp_path / "ring.json"
    path.write_text(json.dumps(RING))
    assert tripole.solve("turn", puzzle=path).puzzle == "ring"
    path.write_text(json.dumps({**RING, "moves": {"turn": {}}}))
    with pytest.raises(ValueError, match="move `turn`, orbit `BEADS`"):
        tripole.solve("turn", puzzle=path)


def test_a_labelled_file_may_mix_the_four_puzzles(tmp_path: Path) -> None:
    path = tmp_path / "export.csv"
    path.write_text("event,scramble\n333,R U\nskewb,R U B\nclock,UR1+\n222,R\n")
    results = tripole.solve_file(path, puzzle="all")
    assert [(it.puzzle, it.length) for it in results] == [("333", 2), ("skewb", 3), ("222", 1)]
