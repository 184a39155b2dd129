//! The solver: options, tables and threads, built once and shared.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tripole_core::{Depth, Metric, Position, simd::Simd};
use tripole_tables::{
    Store,
    catalog::{FastTier, OptimalTier},
};

use crate::{
    Caller, Cancel, Error, Listener, Options, Outcome, Resources,
    context::Context,
    cube::CubeSolver,
    driver::Aim,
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
    cube: CubeSolver,
    listener: Option<Listener>,
    pool: Arc<ThreadPool>,
}

impl Solver {
    /// Checks the options. Tables are loaded when they are first needed.
    pub fn new(options: Options, resources: Resources) -> Result<Solver, Error> {
        Solver::build(options, resources, None)
    }

    /// A solver whose tables for whole cubes are of these tiers, whatever would suit the job.
    pub fn on_tiers(
        options: Options,
        resources: Resources,
        (fast, optimal): (FastTier, OptimalTier),
    ) -> Result<Solver, Error> {
        Solver::build(options, resources, Some(Tiers::fixed(fast, optimal)))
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
        memory.map_or(Ok(()), |bytes| check_budget(bytes, settings.engine))?;
        let simd = Simd::from_env().map_err(|error| refusal(error.to_string()))?;
        let cube = CubeSolver::new(&options, &settings, simd)?;

        let demand = cube.demand(&settings);
        let is_brief = demand.aim == Aim::First
            && (memory, options.max_length) == (None, None)
            && resources.expected_cubes.is_some_and(|cubes| cubes <= FEW_CUBES);
        let shared = resources.share_tables || is_brief;
        let store = Store { shared, ..Store::new(resources.tables, threads, simd) };
        let expected = resources.expected_cubes;
        let tiers = tiers.unwrap_or_else(|| Tiers::choose(&demand, memory, expected, &store));
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|error| Error::Resources(format!("cannot start threads: {error}")))?;
        Ok(Solver(Arc::new(Shared {
            options: cube.respell(settings.respell(options)),
            tables: Tables::new(store, memory, expected, &demand, tiers),
            settings,
            cube,
            listener: resources.listener,
            pool: pool.into(),
        })))
    }

    /// Its options, spelled so that two ways to ask for the same results compare equal.
    pub fn options(&self) -> &Options {
        &self.0.options
    }

    /// What one move is.
    pub fn metric(&self) -> Metric {
        self.0.settings.metric
    }

    /// Its threads.
    pub fn pool(&self) -> &Arc<ThreadPool> {
        &self.0.pool
    }

    /// Its tables.
    pub fn tables(&self) -> &Tables {
        &self.0.tables
    }

    /// Loads, and builds if need be, the tables that the first cube will use. Returns their names.
    pub fn prepare(&self, cancel: &Cancel) -> Result<Vec<String>, Error> {
        self.0.cube.prepare(self.context(0, cancel)).map_err(Error::from_table)
    }

    /// Solves the cube that has `earlier` cubes before it in its batch, which fixes its tables.
    ///
    /// Call it on a thread of [`Solver::pool`]; idle threads of the pool help with a hard cube.
    pub fn solve(&self, cube: &Position, earlier: u64, cancel: &Cancel) -> Result<Outcome, Error> {
        self.solve_within(cube, None, earlier, cancel)
    }

    /// The same under another length limit, on the tables that were chosen for the options' own.
    pub fn solve_within(
        &self,
        cube: &Position,
        limit: Option<Depth>,
        earlier: u64,
        cancel: &Cancel,
    ) -> Result<Outcome, Error> {
        if cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        self.0.cube.solve(self.context(earlier, cancel), cube, limit)
    }

    fn context<'a>(&'a self, earlier: u64, cancel: &'a Cancel) -> Context<'a> {
        let Shared { settings, tables, listener, .. } = &*self.0;
        Context {
            settings,
            tables,
            earlier,
            caller: Caller { listener: listener.as_ref(), cancel },
        }
    }
}
