//! The solver: options, tables and threads, built once and shared.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use rayon::ThreadPool;
use tripole_core::{Depth, Metric, Position, Sides, simd::Simd};
use tripole_puzzles::wca::Event;
use tripole_tables::{Store, catalog::FastTier, platform::thread_pool};

use crate::{
    Attempt, Caller, Cancel, EngineChoice, Error, Listener, Options, Outcome, PuzzleChoice,
    Resources, WaitListener,
    context::Context,
    cube::{Costing, CubeSolver},
    driver::Aim,
    puzzle::{PuzzleSolver, target_file},
    settings::Settings,
    tables::{Tables, Tiers, check_budget},
};

/// Up to this many cubes, the time saved by not copying the tables outweighs slower reads.
const FEW_CUBES: u64 = 200;

/// Solves positions. Clones use the same tables and threads.
#[derive(Clone)]
pub struct Solver(Arc<Shared>);

struct Shared {
    options: Options,
    settings: Settings,
    tables: Tables,
    /// Where the options do not ask for the 3x3x3, it has none of them and is never used.
    cube: CubeSolver,
    others: Vec<PuzzleSolver>,
    listener: Option<Listener>,
    waits: Option<WaitListener>,
    files: Vec<PathBuf>,
    pool: Arc<ThreadPool>,
}

impl Solver {
    /// Checks the options. Tables are loaded when they are first needed.
    pub fn new(options: Options, resources: Resources) -> Result<Solver, Error> {
        Solver::build(options, resources, None)
    }

    /// A solver whose tables for whole cubes are of this tier, whatever would suit the job.
    pub fn on_tier(
        options: Options,
        resources: Resources,
        tier: FastTier,
    ) -> Result<Solver, Error> {
        Solver::build(options, resources, Some(Tiers::fixed(tier)))
    }

    fn build(
        options: Options,
        resources: Resources,
        tiers: Option<Tiers>,
    ) -> Result<Solver, Error> {
        let refusal = |cause: String| Error::InvalidOptions(cause);
        let settings = Settings::new(&options)?;
        let threads = match resources.threads {
            Some(0) => return Err(refusal("at least one thread is needed".to_owned())),
            Some(threads) => threads,
            None => std::thread::available_parallelism().map_or(1, usize::from),
        };
        let memory = options.memory.map(|bytes| bytes.0);
        let has_cubes = options.puzzle.as_ref().is_none_or(PuzzleChoice::has_cubes);
        // The other puzzles get by with as little as the near engine.
        let engine = if has_cubes { settings.engine } else { EngineChoice::Near };
        memory.map_or(Ok(()), |bytes| check_budget(bytes, engine))?;
        let simd = Simd::from_env().map_err(|error| refusal(error.to_string()))?;
        let others = PuzzleSolver::all(&options, &settings, simd)?;
        let unused = Options::default();
        let cube = CubeSolver::new(if has_cubes { &options } else { &unused }, &settings, simd)?;

        let demand = cube.demand(&settings);
        let is_brief = has_cubes
            && demand.aim == Aim::First
            && (memory, options.max_length) == (None, None)
            && resources.expected_cubes.is_some_and(|cubes| cubes <= FEW_CUBES);
        let shared = resources.share_tables || is_brief;
        let store = Store { shared, ..Store::new(resources.tables, threads, simd) };
        let expected = resources.expected_cubes;
        let definition = options.puzzle.as_ref().and_then(PuzzleChoice::file);
        let files =
            [definition, options.to.as_deref().and_then(target_file), Costing::file(&options)];
        let files =
            files.into_iter().flatten().map(Path::to_owned).chain(resources.files).collect();
        let pool = thread_pool(threads).map_err(Error::from_table)?;
        Ok(Solver(Arc::new(Shared {
            options: match settings.respell(options) {
                options if has_cubes => cube.respell(options),
                options => others[0].respell(options),
            },
            tables: Tables::new(store, memory, expected, &demand, tiers),
            settings,
            cube,
            others,
            listener: resources.listener,
            waits: resources.waits,
            files,
            pool,
        })))
    }

    /// Its options, spelled so that two ways to ask for the same results compare equal.
    pub fn options(&self) -> &Options {
        &self.0.options
    }

    /// The files that its options were read from.
    pub fn files(&self) -> &[PathBuf] {
        &self.0.files
    }

    /// What one move is.
    pub fn metric(&self) -> Metric {
        self.0.settings.metric
    }

    /// The puzzle that it is for.
    pub fn puzzle(&self) -> &PuzzleChoice {
        self.0.options.puzzle.as_ref().unwrap_or(&PuzzleChoice::Cube)
    }

    /// Its threads.
    pub fn pool(&self) -> &Arc<ThreadPool> {
        &self.0.pool
    }

    /// Its tables.
    pub fn tables(&self) -> &Tables {
        &self.0.tables
    }

    /// The bytes that a memory budget has for the cubes that a batch has read and not yet begun.
    pub fn most_read_ahead(&self) -> Option<u64> {
        self.0.options.memory.map(|bytes| bytes.0 / 64)
    }

    /// Loads, and builds if need be, the tables that the first cube will use. Returns their names.
    pub fn prepare(&self, cancel: &Cancel) -> Result<Vec<String>, Error> {
        let cx = self.context(0, cancel);
        self.0.others.iter().try_for_each(|other| other.prepare(&cx))?;
        if self.puzzle().has_cubes() {
            self.0.cube.prepare(cx).map_err(Error::from_table)
        } else {
            Ok(Vec::new())
        }
    }

    /// Solves the cube that has `earlier` cubes before it in its batch, which fixes its tables.
    ///
    /// Call it on a thread of [`Solver::pool`]; idle threads of the pool help with a hard cube.
    pub fn solve(&self, cube: &Position, earlier: u64, cancel: &Cancel) -> Result<Outcome, Error> {
        self.solve_held((cube, Sides::HOME), earlier, &Attempt::alone(cancel))
    }

    /// The same for a cube whose colours may have left home, which matters if the options name any.
    ///
    /// An attempt that puts its search aside ends as a cancelled one does.
    pub fn solve_held(
        &self,
        cube: (&Position, Sides),
        earlier: u64,
        attempt: &Attempt<'_>,
    ) -> Result<Outcome, Error> {
        self.solve_any(cube, None, earlier, attempt)
    }

    /// The same under another length limit, on the tables that were chosen for the options' own.
    pub fn solve_within(
        &self,
        cube: &Position,
        limit: Option<Depth>,
        earlier: u64,
        attempt: &Attempt<'_>,
    ) -> Result<Outcome, Error> {
        self.solve_any((cube, Sides::HOME), limit, earlier, attempt)
    }

    fn solve_any(
        &self,
        cube: (&Position, Sides),
        limit: Option<Depth>,
        earlier: u64,
        attempt: &Attempt<'_>,
    ) -> Result<Outcome, Error> {
        if attempt.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        } else if !self.puzzle().has_cubes() {
            return Err(Error::InvalidCube(
                "this is a 3x3x3, and the solver is for another puzzle".to_owned(),
            ));
        }
        let cx = Context { attempt: Some(attempt), ..self.context(earlier, attempt.cancel) };
        self.0.cube.solve(cx, cube, limit)
    }

    /// Solves the position in `text`, which is of `event` or else of the options' one puzzle, and not
    /// of the 3x3x3. Returns its stickers too, if the puzzle has any.
    pub fn solve_text(
        &self,
        event: Option<Event>,
        text: &str,
        cancel: &Cancel,
    ) -> Result<(Outcome, Option<String>), Error> {
        if cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let solver = self.0.others.iter().find(|it| event.is_none() || it.event() == event);
        let unasked = || Error::InvalidCube("the solver is not for this puzzle".to_owned());
        solver.ok_or_else(unasked)?.solve(self.context(0, cancel), text)
    }

    /// Its settings and its kernel, for further requests that share its tables.
    pub(crate) fn settings(&self) -> (&Settings, Simd) {
        (&self.0.settings, self.0.tables.simd())
    }

    pub(crate) fn context<'a>(&'a self, earlier: u64, cancel: &'a Cancel) -> Context<'a> {
        let Shared { settings, tables, listener, waits, .. } = &*self.0;
        Context {
            settings,
            tables,
            earlier,
            attempt: None,
            caller: Caller { listener: listener.as_ref(), waits: waits.as_ref(), cancel },
        }
    }
}
