"""`tripole.analyze`."""

from pathlib import Path

import pandas as pd
import pytest

import tripole


def test_records_make_a_frame_with_a_column_for_each_step_and_colour() -> None:
    records = tripole.analyze(["U", "U z2", "R Q"], steps=["cross", "eo"], colors="white,yellow")
    frame = pd.DataFrame(records)
    lengths = ["cross_white", "cross_yellow", "cross", "eo_white", "eo_yellow", "eo"]
    assert list(frame.columns[-7:]) == [*lengths, "scramble_type"]
    assert frame["status"].tolist() == ["solved", "solved", "invalid"]
    assert frame["cross_white"].tolist()[:2] == [1, 1]


def test_solutions_are_those_of_solve_on_the_same_colour() -> None:
    (record,) = tripole.analyze("R U F2 D", colors="red", solutions=True)
    solved = tripole.solve("R U F2 D", goal="xcross", colors="red")
    assert (record["xcross_red_solution"], record["xcross"]) == (solved.solution, solved.length)


def test_a_file_keeps_its_own_columns(tmp_path: Path) -> None:
    path = tmp_path / "solves.csv"
    path.write_text("cross,scramble,seconds\nslow,R U F,9.5\n")
    for name in (path, str(path)):
        (record,) = tripole.analyze(name, steps="cross")
        assert (record["input_cross"], record["seconds"], record["line"]) == ("slow", "9.5", 2)


def test_wrong_options_are_refused_at_once() -> None:
    with pytest.raises(ValueError, match="no colour"):
        tripole.analyze(["R"], colors="pink")
    with pytest.raises(TypeError, match="did you mean 'steps'"):
        tripole.analyze(["R"], step="cross")  # type: ignore[call-arg]
