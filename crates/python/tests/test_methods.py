"""Methods."""

import tripole

SCRAMBLE = "F2 B2 D R2 U' R2 F2 U' D2 F2 B2 R' F2 U' F' L U' F2 R2 F"


def test_a_method_gives_its_steps_as_dictionaries():
    result = tripole.solve(SCRAMBLE, method="cfop", colors="yellow", width=2)
    assert (result.method, result.color) == ("cfop", "yellow")
    assert [list(step) for step in result.steps] == [["name", "moves", "length", "total"]] * 7
    assert (result.steps[0]["name"], result.steps[-1]["total"]) == ("cross yellow", result.length)
    played = " ".join([SCRAMBLE, *(step["moves"] for step in result.steps)])
    assert tripole.solve(played).length == 0


def test_a_sheet_is_read_again_when_it_changes(tmp_path):
    sheet = tmp_path / "sheet.txt"
    for alg in ["L U L' U L U2 L'", "F U F' U F U2 F'"]:
        sheet.write_text(alg + "\n")
        for algs in (sheet, [sheet], alg):
            result = tripole.solve(f"({alg})'", method="oll", algs=algs)
            assert result.steps[0]["moves"] == alg
