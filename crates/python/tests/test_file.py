"""Solving a file, into results or into a result file."""

import gzip
import json

import pytest

import tripole

TIMES = "No.;Time;Comment;Scramble\n7;9.51;;R U\n8;8.02;;R Q\n9;7.70;;F2\n"


@pytest.fixture
def times(tmp_path):
    path = tmp_path / "times.csv"
    path.write_text(TIMES)
    return path


def test_a_timers_file_yields_its_records(times):
    results = list(tripole.solve_file(times, metric="qtm"))
    assert [(r.id, r.line, r.length) for r in results] == [("7", 2, 2), ("8", 3, None), ("9", 4, 2)]
    assert results[1].status == "invalid"
    assert results[0].source == str(times)


def test_other_columns_are_kept_by_name(times):
    assert next(tripole.solve_file(times, keep=["time"])).extra == {"time": "9.51"}


def test_an_interrupted_output_is_resumed(times, tmp_path):
    output = tmp_path / "results.jsonl"
    assert tripole.solve_file(times, output) == (2, 1, 0, 0)
    lines = output.read_text().splitlines(keepends=True)
    output.write_text(lines[0] + lines[1][:20])
    with pytest.raises(OSError, match="resume=True"):
        tripole.solve_file(times, output)
    with pytest.raises(OSError, match="the flags have changed"):
        tripole.solve_file(times, output, resume=True, optimal=True)
    assert tripole.solve_file(times, output, resume=True) == (2, 1, 0, 1)
    assert [json.loads(line)["id"] for line in output.read_text().splitlines()] == ["7", "8", "9"]


def test_the_extension_gives_the_format(times, tmp_path):
    tripole.solve_file(times, tmp_path / "results.csv.gz")
    assert gzip.decompress((tmp_path / "results.csv.gz").read_bytes()).startswith(b"index,source")


def test_a_file_that_cannot_be_read_raises_at_once(tmp_path):
    with pytest.raises(OSError, match="no such file"):
        tripole.solve_file(tmp_path / "absent.txt")


def test_a_cost_file_is_named_in_the_records_and_never_overwritten(times, tmp_path):
    costs = tmp_path / "robot.json"
    costs.write_text("{}")
    assert next(tripole.solve_file(times, cost=costs)).cost_model == "robot.json"
    assert tripole.solve("R", cost={}).cost_model == "inline"
    with pytest.raises(OSError, match="also an input"):
        tripole.solve_file(times, costs, force=True, cost=costs)
    assert costs.read_text() == "{}"


def test_a_session_is_chosen(tmp_path):
    path = tmp_path / "solves.csv"
    path.write_text("session,scramble\nMain,R U\nOH,F\nFeet,D\n")
    assert [it.input for it in tripole.solve_file(path, session="OH")] == ["F"]
    assert [it["input"] for it in tripole.analyze(path, session=["Main", "Feet"])] == ["R U", "D"]
