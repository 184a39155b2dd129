//! The solver: options, tables and threads, built once and shared.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use rayon::ThreadPool;
use tripole_core::{Depth, Metric, simd::Simd};
use tripole_tables::{Store, catalog::FastTier, platform::thread_pool};

use crate::{
    Attempt, Caller, Cancel, EngineChoice, Error, Listener, Options, Outcome, Position,
    PuzzleChoice, Resources, WaitListener,
    context::Context,
    cost::Costing,
    driver::Aim,
    goals_of_method,
    settings::Settings,
    step::AnyStep,
    tables::{Tables, Tiers, check_budget},
    target_file,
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
    /// One for each of its puzzles.
    steps: Vec<AnyStep>,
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
        let has_cubes = options.puzzle().has_cubes();
        // The other puzzles get by with as little as the near engine.
        let engine = if has_cubes { settings.engine } else { EngineChoice::Near };
        memory.map_or(Ok(()), |bytes| check_budget(bytes, engine))?;
        let simd = Simd::from_env().map_err(|error| refusal(error.to_string()))?;
        let steps = AnyStep::all(&options, &settings, simd)?;
        let demand = steps[0].demand(&settings);
        let is_brief = has_cubes
            && demand.aim == Aim::First
            && (memory, options.max_length) == (None, None)
            && resources.expected_cubes.is_some_and(|cubes| cubes <= FEW_CUBES);
        let shared = resources.share_tables || is_brief;
        let store = Store { shared, ..Store::new(resources.tables, threads, simd) };
        let expected = resources.expected_cubes;
        let chain = options.method.as_deref().map_or(Vec::new(), goals_of_method);
        let targets =
            options.goal.iter().chain(&options.to).chain(&chain).filter_map(|it| target_file(it));
        let targets = targets.chain(options.algs.iter().map(Path::new).filter(|it| it.exists()));
        let files =
            options.puzzle().file().into_iter().chain(targets).chain(Costing::file(&options));
        let files = files.map(Path::to_owned).chain(resources.files).collect();
        let pool = thread_pool(threads).map_err(Error::from_table)?;
        Ok(Solver(Arc::new(Shared {
            options: steps[0].respell(settings.respell(options)),
            tables: Tables::new(store, memory, expected, &demand, tiers),
            settings,
            steps,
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

    /// Whether its outcomes tell each solution's slot, axis or place.
    pub fn has_variants(&self) -> bool {
        self.0.options.method.is_some()
            || self.0.steps[0].of_cube().is_some_and(|it| it.has_variants())
    }

    /// What one move is.
    pub fn metric(&self) -> Metric {
        self.0.settings.metric
    }

    /// The puzzle that it is for.
    pub fn puzzle(&self) -> &PuzzleChoice {
        self.0.options.puzzle()
    }

    /// Its threads.
    pub fn pool(&self) -> &Arc<ThreadPool> {
        &self.0.pool
    }

    /// Its tables.
    pub fn tables(&self) -> &Tables {
        &self.0.tables
    }

    /// Whether the deep searches of a batch may wait for each other, to be made in sweeps.
    pub fn may_sweep(&self) -> bool {
        self.0.tables.tiers.may_defer
    }

    /// The bytes that a memory budget has for the cubes that a batch has read and not yet begun.
    pub fn most_read_ahead(&self) -> Option<u64> {
        self.0.options.memory.map(|bytes| bytes.0 / 64)
    }

    /// Loads, and builds if need be, the tables that the first cube will use. Returns their names.
    pub fn prepare(&self, cancel: &Cancel) -> Result<Vec<String>, Error> {
        let names = self.0.steps.iter().map(|step| step.prepare(self.context(0, cancel)));
        Ok(names.collect::<Result<Vec<_>, _>>().map_err(Error::from_table)?.concat())
    }

    /// Solves the position that has `earlier` ones before it in its batch, which fixes its tables.
    ///
    /// Call it on a thread of [`Solver::pool`]; idle threads of the pool help with a hard position.
    pub fn solve(
        &self,
        position: impl Into<Position>,
        earlier: u64,
        cancel: &Cancel,
    ) -> Result<Outcome, Error> {
        self.attempt(&position.into(), None, earlier, &Attempt::alone(cancel))
    }

    /// The same as one attempt of a batch. One that puts its search aside ends as a cancelled one does.
    ///
    /// A `limit` takes the place of the options' own, on the tables that were chosen for that.
    pub fn attempt(
        &self,
        position: &Position,
        limit: Option<Depth>,
        earlier: u64,
        attempt: &Attempt<'_>,
    ) -> Result<Outcome, Error> {
        if attempt.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let step = self.0.steps.iter().find(|step| step.entry() == position.entry());
        let step = step.ok_or_else(|| position.is_of_another_puzzle())?;
        let cx = Context { attempt: Some(attempt), ..self.context(earlier, attempt.cancel) };
        if step.grows_tables(position) {
            cx.tables.begin_cube();
        }
        step.solve(cx, position, None, limit)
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
