"""The marbles board and its solver."""

import contextlib
import copy
import io

import pytest

from tripole import MarblesBoard, Solver


def test_moves_and_printing():
    board = MarblesBoard(4)
    assert (str(board), repr(board), board.is_solved()) == ("0 1 2 3", "0 1 2 3", True)
    board.switch()
    board.rotate()
    assert (board.marbles, board.is_solved()) == ([0, 2, 3, 1], False)
    assert board == MarblesBoard("0 2 3 1") == MarblesBoard((1, 3, 4, 2))


def test_a_shuffle_keeps_the_marbles_and_a_seed_fixes_it():
    board = MarblesBoard(50)
    board.shuffle()
    assert board.marbles != sorted(board.marbles) == list(range(50))
    board = MarblesBoard(6)
    board.shuffle(seed=1)
    assert str(board) == "5 4 1 2 0 3"


def test_the_solver_plays_the_board_itself_and_prints_each_move():
    board = MarblesBoard(9)
    solver = Solver(board)
    board.shuffle(seed=3)
    before = copy.copy(board).marbles
    with contextlib.redirect_stdout(io.StringIO()) as out:
        solver.solve()
    assert board.is_solved()
    for line in out.getvalue().splitlines():
        after = [int(marble) for marble in line.split()]
        assert after in ([before[1], before[0], *before[2:]], [*before[1:], before[0]])
        before = after
    assert before == board.marbles


@pytest.mark.parametrize("n", [0, 1, 5])
def test_a_solved_board_prints_nothing(n, capsys):
    Solver(MarblesBoard(n)).solve()
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("marbles", "error", "cause"),
    [
        ([0, 1, 1], ValueError, "marble 1 is repeated"),
        (-1, ValueError, "out of range"),
        (2.5, TypeError, "float"),
        (2**62, ValueError, "the limit is 10000"),
    ],
)
def test_a_bad_board_raises_with_the_cause(marbles, error, cause):
    with pytest.raises(error, match=cause):
        MarblesBoard(marbles)
