//! The solver that callers build once and share.

use tripole_batch::{CubeTask, Solve};
use tripole_core::Sides;
use tripole_formats::record::Record;
use tripole_solve::Attempt;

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
        self.0.pool().install(|| self.solve_nth(cube, 0, &Attempt::alone(&cancel.0)))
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
        if self.0.puzzle().has_cubes() {
            return self.solve(&text.parse()?);
        }
        let (task, mut record) = (Solve(self.0.clone()), Record::default());
        self.0
            .pool()
            .install(|| task.answer_text((None, Ok(text)), &mut record, &Cancel::new().0))?;
        Outcome::of(record)
    }

    /// Solves the cube that has `earlier` cubes before it in its batch, on a thread of the pool.
    pub(crate) fn solve_nth(
        &self,
        cube: &Cube,
        earlier: u64,
        attempt: &Attempt<'_>,
    ) -> Result<Outcome, Error> {
        let mut record = Record { index: earlier + 1, ..Record::default() };
        Solve(self.0.clone()).answer_cube(Ok((cube.0, Sides::HOME)), &mut record, attempt)?;
        Outcome::of(record)
    }
}
