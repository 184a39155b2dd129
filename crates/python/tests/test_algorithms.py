"""Algorithm sets and costs."""

from pathlib import Path

import pytest

import tripole


def test_a_case_is_solved_from_its_stickers() -> None:
    sune = next(case for case in tripole.cases("oll") if case.id == "OLL 27")
    result = tripole.solve(sune.facelets, moves="R,U", auf=True, cost="hands", best=1)
    assert (result.solutions, result.costs) == (["R U R' U R U2 R'"], [result.cost])
    assert tripole.solve("R").cost is None


def test_cases_need_a_set_or_a_goal_to_start_from() -> None:
    with pytest.raises(TypeError):
        tripole.cases()
    with pytest.raises(ValueError, match="no set"):
        tripole.cases("zbl")


def test_costs_are_a_dict_or_a_file_that_is_read_again_when_it_changes(tmp_path: Path) -> None:
    assert tripole.solve("R2 L", moves="R,L", cost={"moves": {"R2": 5}}, optimal=True).cost == 3
    for text, cost in [('{"default": 2}', 2), ('{"default": 0.5}', 0.5)]:
        (tmp_path / "costs.json").write_text(text)
        assert tripole.solve("R", cost=tmp_path / "costs.json").cost == cost
