//! What a solver is asked to do.

use std::{path::PathBuf, sync::Arc, time::Duration};

use tripole_solve::{
    Options, Resources,
    units::{ByteSize, TimeSpan},
};

use crate::{Engine, Error, Event, Solver};

/// What counts as one move.
///
/// ```
/// use tripole::Metric;
///
/// assert_eq!("qtm".parse(), Ok(Metric::Qtm));
/// assert_eq!(Metric::default().to_string(), "htm");
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_metric)]
#[non_exhaustive]
pub enum Metric {
    /// A face turn.
    #[default]
    Htm,
    /// A quarter turn of a face.
    Qtm,
    /// Any turn of one or both faces of an axis.
    Axial,
    /// A face turn or a slice turn.
    Stm,
    /// A quarter turn of one or both faces of an axis. A step that has a half turn costs two.
    AxialQtm,
}

impl Metric {
    /// The name that flags and result records use.
    ///
    /// ```
    /// assert_eq!(tripole::Metric::Axial.name(), "axial");
    /// ```
    pub fn name(self) -> &'static str {
        self.into()
    }
}

fn unknown_metric(_: &str) -> Error {
    let cause = "".parse::<tripole_core::Metric>().expect_err("no metric is nameless");
    Error::InvalidOptions(cause.to_string())
}

/// The options of a [`Solver`]. Each has the meaning of the `tripole solve` flag of the same name.
///
/// ```
/// # let tables = std::env::temp_dir().join("tripole-examples");
/// let builder = tripole::Solver::builder().optimal(true).threads(2).tables(tables);
/// assert_eq!(builder.build()?.solve(&"R U".parse()?)?.length, Some(2));
/// # Ok::<(), tripole::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct SolverBuilder {
    pub(crate) options: Options,
    pub(crate) resources: Resources,
    /// As it was given, until it is read.
    pub(crate) puzzle: Option<String>,
}

impl SolverBuilder {
    /// The puzzle: `333`, `222`, `pyram`, `skewb`, `all` four of a labelled [file](Self::file), `minx`, or
    /// a KPuzzle definition, as its path or its JSON. Only the 3x3x3 is a [`Cube`](crate::Cube); the
    /// others are solved from a file or by [`Solver::solve_text`].
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// let solver = builder.puzzle("pyram").to_text("U").build()?;
    /// assert_eq!(solver.solve_text("U R l")?.solution.as_deref(), Some("R' l'"));
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn puzzle(mut self, puzzle: impl Into<String>) -> Self {
        self.puzzle = Some(puzzle.into());
        self
    }

    /// As [`to`](Self::to), for any [puzzle](Self::puzzle): moves, stickers, or a pattern or its path.
    pub fn to_text(mut self, target: impl Into<String>) -> Self {
        self.options.to = Some(target.into());
        self
    }

    pub(crate) fn with_puzzle_read(mut self) -> Result<Self, Error> {
        if let Some(puzzle) = self.puzzle.take() {
            self.options.puzzle = Some(puzzle.parse()?);
        }
        Ok(self)
    }

    /// What one move is. The default is [`Metric::Htm`], or [`Metric::Axial`] for [`Engine::Near`].
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// let solver = builder.metric(tripole::Metric::Qtm).build()?;
    /// assert_eq!(solver.solve(&"R2 U".parse()?)?.length, Some(3));
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn metric(mut self, metric: Metric) -> Self {
        self.options.metric = metric.name().parse().ok();
        self
    }

    /// Which search does the work.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// let solver = builder.engine(tripole::Engine::Near).build()?;
    /// assert_eq!(solver.solve(&"R L2 U".parse()?)?.length, Some(2));
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn engine(mut self, engine: Engine) -> Self {
        self.options.engine = Some(engine);
        self
    }

    /// Whether to find a shortest solution and prove it so.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// let outcome = builder.optimal(true).build()?.solve(&"(R U)3".parse()?)?;
    /// assert_eq!((outcome.length, outcome.optimal), (Some(6), true));
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn optimal(mut self, optimal: bool) -> Self {
        self.options.optimal = optimal;
        self
    }

    /// The longest solution to accept.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// let outcome = builder.max_length(2).build()?.solve(&"R U F".parse()?)?;
    /// assert_eq!((outcome.status, outcome.lower_bound), (tripole::Status::None, Some(3)));
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn max_length(mut self, moves: u32) -> Self {
        self.options.max_length = Some(moves);
        self
    }

    /// Searches for shorter solutions until this much time is spent on the cube: by the clock, added up
    /// over the threads that work on it.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// let solver = builder.time_limit(std::time::Duration::from_secs(60)).build()?;
    /// // A proof ends the search early.
    /// assert!(solver.solve(&"R U F".parse()?)?.optimal);
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.options.time_limit = Some(TimeSpan(limit));
        self
    }

    /// Uses the strongest tables that fit in this many bytes.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// assert!(builder.clone().memory(1_000).build().is_err());
    /// let solver = builder.memory(16_000_000).build()?;
    /// assert_eq!(solver.solve(&"R".parse()?)?.length, Some(1));
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn memory(mut self, bytes: u64) -> Self {
        self.options.memory = Some(ByteSize(bytes));
        self
    }

    /// The folder that keeps the tables. The default is `TRIPOLE_TABLES`, or else a cache folder.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// let solver = tripole::Solver::builder().tables(&tables).build()?;
    /// solver.solve(&"R".parse()?)?;
    /// assert!(tables.is_dir());
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn tables(mut self, folder: impl Into<PathBuf>) -> Self {
        self.resources.tables = Some(folder.into());
        self
    }

    /// Whether to map table files, so that all processes on a host share one copy in memory.
    ///
    /// Otherwise each process copies its tables to huge pages, which are faster to search.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// let solver = builder.share_tables(true).build()?;
    /// assert_eq!(solver.solve(&"R".parse()?)?.length, Some(1));
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn share_tables(mut self, share: bool) -> Self {
        self.resources.share_tables = share;
        self
    }

    /// How many threads search. The default is one for each core that the process may use.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// let cube = "R U F2 D".parse()?;
    /// let (one, four) = (builder.clone().threads(1).build()?, builder.threads(4).build()?);
    /// assert_eq!(one.solve(&cube)?.solution, four.solve(&cube)?.solution);
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn threads(mut self, threads: usize) -> Self {
        self.resources.threads = Some(threads);
        self
    }

    /// About how many cubes are coming, so that the tables that finish them soonest are chosen.
    ///
    /// Without it or [`memory`](Self::memory), tables start small and grow as cubes keep coming.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// let cubes = vec!["R".parse()?, "U".parse()?];
    /// let solver = builder.expected_cubes(cubes.len() as u64).build()?;
    /// assert_eq!(solver.solve_many(cubes).count(), 2);
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn expected_cubes(mut self, cubes: u64) -> Self {
        self.resources.expected_cubes = Some(cubes);
        self
    }

    /// Calls `listener`, from any thread, with news of table builds and long searches.
    ///
    /// ```
    /// # let tables = std::env::temp_dir().join("tripole-examples");
    /// # let builder = tripole::Solver::builder().tables(tables);
    /// let solver = builder.on_event(|event| eprintln!("{event:?}")).build()?;
    /// assert_eq!(solver.solve(&"R".parse()?)?.length, Some(1));
    /// # Ok::<(), tripole::Error>(())
    /// ```
    pub fn on_event(mut self, listener: impl Fn(Event<'_>) + Send + Sync + 'static) -> Self {
        self.resources.listener = Some(Arc::new(listener));
        self
    }

    /// Checks the options and makes the solver. Tables are loaded when they are first needed.
    ///
    /// ```
    /// use tripole::{Engine, Metric, Solver};
    ///
    /// let near = Solver::builder().engine(Engine::Near);
    /// assert!(near.clone().build().is_ok());
    /// assert!(near.metric(Metric::Qtm).build().is_err());
    /// ```
    pub fn build(self) -> Result<Solver, Error> {
        let SolverBuilder { options, resources, .. } = self.with_puzzle_read()?;
        tripole_solve::Solver::new(options, resources).map(Solver)
    }
}
