//! The solver: options, tables and threads, built once and shared.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tripole_core::Position;
use tripole_search::{Effort, Stop, quest::Answer};
use tripole_tables::Recipe;

use crate::{
    Cancel, Cube, Engine, Error, Metric, Outcome, SolverBuilder, Status,
    event::{Caller, Listener},
    goal::Goals,
    job::Job,
    settings::Settings,
    shelf::Shelf,
};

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
pub struct Solver(Arc<Shared>);

struct Shared {
    settings: Settings,
    shelf: Shelf,
    goals: Goals,
    listener: Option<Listener>,
    pool: Arc<ThreadPool>,
}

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

    pub(crate) fn new(options: SolverBuilder) -> Result<Solver, Error> {
        let settings = Settings::resolve(&options)?;
        let pool = ThreadPoolBuilder::new().num_threads(settings.store.threads).build();
        let pool =
            pool.map_err(|error| Error::Resources(format!("cannot start threads: {error}")))?;
        let (shelf, goals) = (Shelf::new(&settings), Goals::new(&settings)?);
        Ok(Solver(Arc::new(Shared {
            settings,
            shelf,
            goals,
            listener: options.listener,
            pool: pool.into(),
        })))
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
        self.0.settings.metric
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
        let Job { settings, shelf, goals, caller, .. } = self.job(0, cancel);
        let names = match settings.engine {
            // A goal's tables grow as its searches need them, and never change a solution.
            _ if !goals.use_whole_tables() => Ok(Vec::new()),
            Engine::Near => {
                shelf.near(settings, caller).map(|near| vec![near.table().recipe().name()])
            }
            Engine::Auto => shelf.fast(settings, 0, caller).map(|fast| fast.tables.clone()),
        };
        names.map_err(Error::from_table)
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
        self.0.pool.install(|| self.solve_nth(cube, 0, cancel))
    }

    /// For Tripole's own crates; not part of the stable interface.
    ///
    /// Solves the cube that has `earlier` cubes before it in its batch, which fixes its tables.
    /// Call it on a thread of [`Solver::pool`]; idle threads of the pool help with a hard cube.
    #[doc(hidden)]
    pub fn solve_nth(&self, cube: &Cube, earlier: u64, cancel: &Cancel) -> Result<Outcome, Error> {
        if cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let job = self.job(earlier, cancel);
        let effort = Effort::new(cancel.flag(), job.settings.time_limit);
        match cube.position() {
            Position::Whole(cube) if job.settings.request.is_plain() => {
                self.outcome(cube, search(&job, cube, &effort).map_err(Error::from_table)?, &effort)
            }
            position => job.goals.solve(&job, position, &effort),
        }
    }

    /// For Tripole's own crates; not part of the stable interface.
    #[doc(hidden)]
    pub fn pool(&self) -> &Arc<ThreadPool> {
        &self.0.pool
    }

    fn job<'a>(&'a self, earlier: u64, cancel: &'a Cancel) -> Job<'a> {
        let Shared { settings, shelf, goals, listener, .. } = &*self.0;
        Job {
            settings,
            shelf,
            goals,
            earlier,
            caller: Caller { listener: listener.as_ref(), cancel },
        }
    }

    /// Replays the answer's solution, and words it.
    fn outcome(
        &self,
        cube: &tripole_core::Cube,
        Answer { solution, lower_bound, stop }: Answer,
        effort: &Effort<'_>,
    ) -> Result<Outcome, Error> {
        let status = match (&solution, stop) {
            (_, Some(Stop::NoTable(error))) => return Err(Error::from_table(error)),
            (_, Some(Stop::Cancelled | Stop::Superseded)) => return Err(Error::Cancelled),
            (Some(alg), _) if !cube.after(alg.moves()).is_solved() => {
                return Err(Error::FailedReplay(alg.to_string()));
            }
            (Some(_), _) => Status::Solved,
            (None, Some(Stop::OutOfTime)) => Status::Timeout,
            (None, None) => Status::None,
        };
        let length = solution.as_ref().map(|alg| alg.length(self.metric().core()));
        Ok(Outcome {
            status,
            solution: solution.map(|alg| alg.to_string()),
            length,
            metric: self.metric(),
            goal: None,
            orientation: None,
            solutions: None,
            optimal: length == Some(lower_bound.into()),
            lower_bound: Some(lower_bound.into()),
            nodes: effort.nodes(),
            time: effort.time(),
        })
    }
}

/// Looks for one way from a whole cube to the solved one, with every move.
fn search(
    job: &Job<'_>,
    cube: &tripole_core::Cube,
    effort: &Effort<'_>,
) -> Result<Answer, tripole_tables::Error> {
    let Job { settings, shelf, caller, .. } = *job;
    if settings.engine == Engine::Near {
        let near = shelf.near(settings, caller)?;
        let limit = settings.near_limit(near.table().recipe().depth);
        return Ok(near.solve(cube, limit, &mut effort.meter()));
    }
    Ok(job.quest(job.fast()?, cube, settings.aim, settings.limit(), &mut effort.meter()))
}
