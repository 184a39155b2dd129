//! The solver: options, tables and threads, built once and shared.

use std::sync::Arc;

use crate::{Cancel, Cube, Error, Metric, Outcome, SolverBuilder};

/// Solves cubes. Build one and share it: clones use the same tables and threads.
#[derive(Clone)]
pub struct Solver {
    options: SolverBuilder,
    pool: Arc<rayon::ThreadPool>,
}

impl Solver {
    /// The default options, to change and then build.
    pub fn builder() -> SolverBuilder {
        SolverBuilder::default()
    }

    pub(crate) fn new(options: SolverBuilder) -> Result<Solver, Error> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(options.threads.unwrap_or(0)).build();
        Ok(Solver { options, pool: Arc::new(pool.map_err(|e| Error::Resources(e.to_string()))?) })
    }

    /// What one move is.
    pub fn metric(&self) -> Metric {
        self.options.metric.unwrap_or_default()
    }

    /// Loads, and builds if need be, the tables that the first cube will use. Returns their names.
    pub fn prepare(&self, cancel: &Cancel) -> Result<Vec<String>, Error> {
        let _ = cancel.flag();
        todo!()
    }

    /// Solves one cube.
    pub fn solve(&self, cube: &Cube) -> Result<Outcome, Error> {
        self.solve_until(cube, &Cancel::new())
    }

    /// Solves one cube, unless `cancel` stops it first.
    pub fn solve_until(&self, cube: &Cube, cancel: &Cancel) -> Result<Outcome, Error> {
        self.pool.install(|| self.solve_nth(cube, 0, cancel))
    }

    /// For Tripole's own crates; not part of the stable interface.
    ///
    /// Solves the cube that has `earlier` cubes before it in its batch, which fixes its tables.
    /// Call it on a thread of [`Solver::pool`]; idle threads of the pool help with a hard cube.
    #[doc(hidden)]
    pub fn solve_nth(&self, cube: &Cube, earlier: u64, cancel: &Cancel) -> Result<Outcome, Error> {
        let _ = (cube, earlier, cancel);
        todo!()
    }

    /// For Tripole's own crates; not part of the stable interface.
    #[doc(hidden)]
    pub fn pool(&self) -> &Arc<rayon::ThreadPool> {
        &self.pool
    }
}
