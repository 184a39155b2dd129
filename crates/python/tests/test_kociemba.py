"""The stand-in for the `kociemba` package."""

import pytest

from tripole import Cube
from tripole.compat import kociemba

SCRAMBLE = "F R U' B2 L D' R2 F' U2 B L' D2 R U F2 D L2 B' R' U2"


def test_a_cube_is_solved_within_the_depth():
    for depth in [20, 24]:
        solution = kociemba.solve(Cube(SCRAMBLE).facelets, max_depth=depth)
        assert len(solution.split()) <= depth
        assert Cube(f"{SCRAMBLE} {solution}") == Cube()


def test_a_pattern_is_reached():
    solution = kociemba.solve(Cube(SCRAMBLE).facelets, Cube("R2 L2 U2 D2 F2 B2").facelets)
    assert Cube(f"{SCRAMBLE} {solution}") == Cube("R2 L2 U2 D2 F2 B2")


@pytest.mark.parametrize(
    ("cube", "cause"),
    [
        ("R U", "54 letters"),
        ("X" + Cube().facelets[1:], "54 letters"),
        (Cube("R U F").facelets, "2"),
    ],
)
def test_what_cannot_be_solved_is_a_value_error(cube, cause):
    with pytest.raises(ValueError, match=cause):
        kociemba.solve(cube, max_depth=2)


def test_a_line_of_a_file_is_taken_with_its_newline():
    assert kociemba.solve(Cube("U").facelets + "\n") == "U'"
