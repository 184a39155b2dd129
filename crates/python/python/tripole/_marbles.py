"""Playing a marbles board to the end."""

from ._native import MarblesBoard


class Solver:
    """Solves a `MarblesBoard` in the fewest moves.

    >>> board = MarblesBoard([1, 3, 0, 2])
    >>> Solver(board).solve()
    3 1 0 2
    1 0 2 3
    0 1 2 3
    >>> board.is_solved()
    True
    """

    __module__ = "tripole"

    def __init__(self, board: MarblesBoard) -> None:
        if not isinstance(board, MarblesBoard):
            raise TypeError(f"a Solver takes a MarblesBoard, not {type(board).__name__}")
        self._board = board

    def solve(self) -> None:
        """Plays the board to the end from where it is now, and prints it after every move."""
        play = {"S": self._board.switch, "R": self._board.rotate}
        for letter in self._board._plan():
            play[letter]()
            print(self._board)
