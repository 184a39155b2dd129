//! Many cubes at once, as an ordered stream of outcomes.

use tripole_batch::{Answers, SizeOf};
use tripole_solve::Attempt;

use crate::{Cancel, Cube, Error, Outcome, Solver};

impl Solver {
    /// Solves `cubes` on all threads, and yields their outcomes in the same order as they are ready.
    ///
    /// The cubes are read on a thread of their own, a bounded number ahead, so they may be endless or
    /// slow to come. Those that need deep searches for shortest solutions are searched together, as
    /// many as have come, which is several times faster than one by one.
    ///
    /// ```
    /// use tripole::{Cube, Solver};
    ///
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// let solver = Solver::builder().tables(tables).build()?;
    /// for outcome in solver.solve_many(vec![Cube::SOLVED; 3]) {
    ///     assert_eq!(outcome?.length, Some(0));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the system refuses to start a thread.
    pub fn solve_many<I>(&self, cubes: I) -> Outcomes
    where
        I: IntoIterator<Item = Cube, IntoIter: Send + 'static>,
    {
        let cancel = Cancel::new();
        let solver = self.clone();
        let solve = move |(earlier, cube): (u64, Cube), attempt: &Attempt<'_>| {
            solver.solve_nth((&cube.0).into(), earlier, attempt)
        };
        let (workers, sizes) =
            ((self.0.pool(), Some(&self.0)), SizeOf { item: |_| 0, result: solutions_size });
        Outcomes {
            results: Answers::new(workers, &cancel.0, (0..).zip(cubes), sizes, solve),
            cancel,
        }
    }
}

pub(crate) fn solutions_size(result: &Result<Outcome, Error>) -> usize {
    let solutions = result.iter().flat_map(|outcome| outcome.solutions.iter().flatten());
    solutions.map(String::len).sum()
}

/// The outcomes of [`Solver::solve_many`], in the order of the cubes. Dropping it stops the work.
///
/// ```
/// use tripole::{Cube, Solver};
///
/// # let tables = std::env::temp_dir().join("tripole-examples");
/// let solver = Solver::builder().tables(tables).build()?;
/// let endless = solver.solve_many(std::iter::repeat(Cube::SOLVED));
/// assert_eq!(endless.take(5).count(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "dropping the stream stops its work"]
pub struct Outcomes {
    results: Answers<(u64, Cube), Result<Outcome, Error>>,
    cancel: Cancel,
}

impl Iterator for Outcomes {
    type Item = Result<Outcome, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.results.next()
    }
}

impl Drop for Outcomes {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
