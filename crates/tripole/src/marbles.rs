//! The marbles puzzle, solved in the fewest moves.
//!
//! N marbles, numbered 0 to N - 1, lie in a row. *Switch* swaps the first two, and *rotate* moves
//! the first to the end. The aim is to put them in order.
//!
//! ```
//! use tripole::marbles::{MarblesBoard, Solver};
//!
//! let board: MarblesBoard = "1 3 0 2".parse()?;
//! let boards: Vec<String> = Solver::new(board).map(|board| board.to_string()).collect();
//! assert_eq!(boards, ["3 1 0 2", "1 0 2 3", "0 1 2 3"]);
//! # Ok::<(), tripole::Error>(())
//! ```

use std::{fmt, iter::FusedIterator, str::FromStr};

use tripole_core::Scrambler;
use tripole_marbles::{BadBoard, Board, Move, Moves};

use crate::Error;

/// A row of marbles, displayed as `0 1 2 3`.
///
/// It is parsed from numbers with spaces, commas or brackets, which may count from 1.
///
/// ```
/// # use tripole::marbles::MarblesBoard;
/// let board: MarblesBoard = "[2, 4, 1, 3]".parse()?;
/// assert_eq!(board.to_string(), "1 3 0 2");
///
/// let error = "0 1 1".parse::<MarblesBoard>().unwrap_err();
/// assert_eq!(error.to_string(), "marble 1 is repeated; marble 2 is missing");
/// # Ok::<(), tripole::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MarblesBoard(Board);

impl MarblesBoard {
    /// `n` marbles in order. With fewer than two, the board is always solved.
    ///
    /// ```
    /// # use tripole::marbles::MarblesBoard;
    /// assert_eq!(MarblesBoard::new(4).to_string(), "0 1 2 3");
    /// ```
    pub fn new(n: usize) -> MarblesBoard {
        MarblesBoard(Board::solved(n))
    }

    /// The board with these marbles, which count from 1 if none is 0. A repeated or missing marble
    /// is named in an [`Error::InvalidBoard`].
    ///
    /// ```
    /// # use tripole::marbles::MarblesBoard;
    /// assert_eq!(MarblesBoard::from_marbles(&[1, 2, 3]), Ok(MarblesBoard::new(3)));
    /// assert!(MarblesBoard::from_marbles(&[0, 2]).is_err());
    /// ```
    pub fn from_marbles(marbles: &[usize]) -> Result<MarblesBoard, Error> {
        Board::from_marbles(marbles).map(MarblesBoard).map_err(invalid)
    }

    /// The marbles from left to right, counted from 0.
    ///
    /// ```
    /// # use tripole::marbles::MarblesBoard;
    /// assert_eq!(MarblesBoard::new(3).marbles(), [0, 1, 2]);
    /// ```
    pub fn marbles(&self) -> Vec<usize> {
        self.0.marbles().collect()
    }

    /// Puts the marbles in an order that is as likely as any other.
    ///
    /// ```
    /// # use tripole::marbles::MarblesBoard;
    /// let mut board = MarblesBoard::new(50);
    /// board.shuffle();
    /// assert!(!board.is_solved());
    /// ```
    pub fn shuffle(&mut self) {
        self.shuffle_with_seed(rand::random());
    }

    /// Shuffles into an order that depends only on `seed` and the number of marbles, in every
    /// release. It is the first board of `tripole marbles shuffle N --seed SEED`.
    ///
    /// ```
    /// # use tripole::marbles::MarblesBoard;
    /// let mut board = MarblesBoard::new(6);
    /// board.shuffle_with_seed(1);
    /// assert_eq!(board.to_string(), "5 4 1 2 0 3");
    /// ```
    pub fn shuffle_with_seed(&mut self, seed: u64) {
        self.0 = Board::random(self.0.size(), &mut Scrambler::new(seed));
    }

    /// Swaps the first two marbles.
    ///
    /// ```
    /// # use tripole::marbles::MarblesBoard;
    /// let mut board = MarblesBoard::new(4);
    /// board.switch();
    /// assert_eq!(board.to_string(), "1 0 2 3");
    /// ```
    pub fn switch(&mut self) {
        self.0.play(Move::Switch);
    }

    /// Moves the first marble to the end, and the rest one place left.
    ///
    /// ```
    /// # use tripole::marbles::MarblesBoard;
    /// let mut board = MarblesBoard::new(4);
    /// board.rotate();
    /// assert_eq!(board.to_string(), "1 2 3 0");
    /// ```
    pub fn rotate(&mut self) {
        self.0.play(Move::Rotate);
    }

    /// Whether the marbles are in order.
    ///
    /// ```
    /// # use tripole::marbles::MarblesBoard;
    /// let mut board = MarblesBoard::new(4);
    /// assert!(board.is_solved());
    /// board.rotate();
    /// assert!(!board.is_solved());
    /// ```
    pub fn is_solved(&self) -> bool {
        self.0.is_solved()
    }
}

fn invalid(cause: BadBoard) -> Error {
    Error::InvalidBoard(cause.to_string())
}

impl FromStr for MarblesBoard {
    type Err = Error;

    fn from_str(text: &str) -> Result<MarblesBoard, Error> {
        text.parse().map(MarblesBoard).map_err(invalid)
    }
}

impl fmt::Display for MarblesBoard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// Plays a board to the end in the fewest moves, and yields the board after every move.
///
/// ```
/// # use tripole::marbles::{MarblesBoard, Solver};
/// let mut board = MarblesBoard::new(20);
/// board.shuffle_with_seed(7);
/// assert_eq!(Solver::new(board).last(), Some(MarblesBoard::new(20)));
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    board: Board,
    moves: Moves,
    left: u64,
}

impl Solver {
    /// Finds and replays a shortest solution. For N marbles this takes time in proportion to N²
    /// and memory in proportion to N.
    ///
    /// ```
    /// # use tripole::marbles::{MarblesBoard, Solver};
    /// assert_eq!(Solver::new(MarblesBoard::new(4)).next(), None);
    /// ```
    pub fn new(MarblesBoard(board): MarblesBoard) -> Solver {
        let solution = board.solve().expect("the plan is proved to solve every board");
        Solver { board, moves: solution.moves(), left: solution.length() }
    }

    /// How many moves are left. No solution from here has fewer.
    ///
    /// ```
    /// # use tripole::marbles::Solver;
    /// let mut solver = Solver::new("3 6 7 4 1 0 8 2 5".parse()?);
    /// assert_eq!(solver.moves_left(), 30);
    /// solver.next();
    /// assert_eq!(solver.moves_left(), 29);
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn moves_left(&self) -> u64 {
        self.left
    }

    /// The moves that are left, as the letters `S` and `R`, without playing them.
    ///
    /// ```
    /// # use tripole::marbles::Solver;
    /// let solver = Solver::new("1 3 0 2".parse()?);
    /// assert_eq!(solver.moves().collect::<String>(), "SRS");
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn moves(&self) -> impl Iterator<Item = char> + use<> {
        self.moves.clone().map(Move::letter)
    }
}

impl Iterator for Solver {
    type Item = MarblesBoard;

    fn next(&mut self) -> Option<MarblesBoard> {
        self.board.play(self.moves.next()?);
        self.left -= 1;
        Some(MarblesBoard(self.board.clone()))
    }
}

impl FusedIterator for Solver {}
