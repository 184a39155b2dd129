//! The solver that callers build once and share.

use tripole_batch::{Solve, Task};
use tripole_formats::record::Record;
use tripole_solve::{Attempt, Position, PuzzleChoice};

use crate::{Cancel, Cube, Error, Metric, Outcome, SolverBuilder};

/// Solves cubes. Build one and share it: clones use the same tables and threads.
///
/// ```
/// # let tables = std::env::temp_dir().join("tripole-examples");
/// let solver = tripole::Solver::builder().tables(tables).build()?;
/// let length = |text: &str| solver.solve(&text.parse()?).map(|outcome| outcome.length);
/// std::thread::scope(|scope| {
///     scope.spawn(|| assert_eq!(length("R U"), Ok(Some(2))));
///     scope.spawn(|| assert_eq!(length("F2"), Ok(Some(1))));
/// });
/// # Ok::<(), tripole::Error>(())
/// ```
#[derive(Clone)]
pub struct Solver(pub(crate) tripole_solve::Solver);

impl Solver {
    /// The default options, to change and then build.
    ///
    /// ```
    /// let solver = tripole::Solver::builder().build()?;
    /// assert_eq!(solver.metric(), tripole::Metric::Htm);
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn builder() -> SolverBuilder {
        SolverBuilder::default()
    }

    /// What one move is.
    ///
    /// ```
    /// use tripole::{Engine, Metric, Solver};
    ///
    /// assert_eq!(Solver::builder().engine(Engine::Near).build()?.metric(), Metric::Axial);
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn metric(&self) -> Metric {
        self.0.metric().name().parse().expect("every metric is offered")
    }

    /// Loads, and builds if need be, the tables that the first cube will use. Returns their names.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let solver = tripole::Solver::builder().tables(tables).build()?;
    /// let names = solver.prepare(&tripole::Cancel::new())?;
    /// assert!(!names.is_empty());
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn prepare(&self, cancel: &Cancel) -> Result<Vec<String>, Error> {
        self.0.prepare(&cancel.0)
    }

    /// Solves one cube.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let solver = tripole::Solver::builder().tables(tables).build()?;
    /// let outcome = solver.solve(&"R U".parse()?)?;
    /// assert_eq!(outcome.solution.as_deref(), Some("U' R'"));
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn solve(&self, cube: &Cube) -> Result<Outcome, Error> {
        self.solve_until(cube, &Cancel::new())
    }

    /// Solves one cube, unless `cancel` stops it first.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let solver = tripole::Solver::builder().tables(tables).build()?;
    /// let (cube, cancel) = ("R U".parse()?, tripole::Cancel::new());
    /// assert!(solver.solve_until(&cube, &cancel).is_ok());
    /// cancel.cancel();
    /// assert_eq!(solver.solve_until(&cube, &cancel), Err(tripole::Error::Cancelled));
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn solve_until(&self, cube: &Cube, cancel: &Cancel) -> Result<Outcome, Error> {
        self.0.pool().install(|| self.solve_nth((&cube.0).into(), 0, &Attempt::alone(&cancel.0)))
    }

    /// Solves a position of the solver's [puzzle](SolverBuilder::puzzle), given as text.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// assert_eq!(builder.puzzle("222").build()?.solve_text("R L")?.length, Some(1));
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn solve_text(&self, text: &str) -> Result<Outcome, Error> {
        let position = position_in(self.0.puzzle(), text)?;
        self.0.pool().install(|| self.solve_nth(position, 0, &Attempt::alone(&Cancel::new().0)))
    }

    /// Solves the cube that has `earlier` cubes before it in its batch, on a thread of the pool.
    pub(crate) fn solve_nth(
        &self,
        position: Position,
        earlier: u64,
        attempt: &Attempt<'_>,
    ) -> Result<Outcome, Error> {
        let mut record = Record { index: earlier + 1, ..Record::default() };
        Solve(self.0.clone()).answer(Ok(position), &mut record, attempt)?;
        Outcome::of(record)
    }
}

/// The position of `puzzle` in `text`. That of a 3x3x3 is the [`Cube`] that the text parses to.
pub(crate) fn position_in(puzzle: &PuzzleChoice, text: &str) -> Result<Position, Error> {
    if puzzle.has_cubes() { Ok((&text.parse::<Cube>()?.0).into()) } else { puzzle.position(text) }
}
