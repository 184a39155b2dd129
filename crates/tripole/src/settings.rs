//! A solver's options, checked and with every default filled in.

use std::time::Duration;

use tripole_core::{Depth, Path, simd::Simd};
use tripole_search::quest::Aim;
use tripole_tables::{Size, Store, catalog::FastTier, memory};

use crate::{Engine, Error, Metric, SolverBuilder, goal::Request};

/// Up to this many cubes, the time saved by not copying the tables outweighs slower reads.
const FEW_CUBES: u64 = 200;

/// The limit that is none: no goal is this far in any metric.
const NO_LIMIT: Depth = 240;

pub(crate) struct Settings {
    pub request: Request,
    pub metric: Metric,
    pub engine: Engine,
    pub aim: Aim,
    /// The length limit that was asked for.
    pub max_length: Option<Depth>,
    /// The same for a goal, which may be too far away for a path to hold.
    goal_max_length: Option<Depth>,
    pub time_limit: Option<Duration>,
    pub memory: Option<u64>,
    pub expected_cubes: Option<u64>,
    pub store: Store,
}

impl Settings {
    pub fn resolve(options: &SolverBuilder) -> Result<Settings, Error> {
        let refuse = |cause: &str| Err(Error::InvalidOptions(cause.to_owned()));
        let metric = match (options.engine, options.metric) {
            (Engine::Near, None | Some(Metric::Axial)) => Metric::Axial,
            (Engine::Near, Some(_)) => return refuse("the near engine counts only axial moves"),
            (Engine::Auto, metric) => metric.unwrap_or_default(),
        };
        if options.time_limit == Some(Duration::ZERO) {
            return refuse("the time limit must be more than zero");
        }
        let threads = match options.threads {
            Some(0) => return refuse("at least one thread is needed"),
            Some(threads) => threads,
            None => std::thread::available_parallelism().map_or(1, usize::from),
        };
        if let Some(bytes) = options.memory {
            check_budget(bytes, options.engine)?;
        }
        let simd = Simd::from_env().map_err(|error| Error::InvalidOptions(error.to_string()))?;
        let request = Request::resolve(options, metric)?;
        let (max_length, is_shortest) = implied(options, &request, metric);
        let aim = match (options.optimal, options.time_limit) {
            (true, _) => Aim::Proof,
            (false, Some(_)) => Aim::Short,
            (false, None) if is_shortest => Aim::Proof,
            (false, None) => Aim::First,
        };
        let brief = aim == Aim::First
            && options.memory.is_none()
            && options.max_length.is_none()
            && options.expected_cubes.is_some_and(|cubes| cubes <= FEW_CUBES);
        let store = Store::new(options.tables.clone(), threads, simd);
        Ok(Settings {
            request,
            metric,
            engine: options.engine,
            aim,
            // No cube needs as many moves as a path holds, so a higher limit is no limit.
            max_length: max_length.map(|moves| moves.min(Path::CAPACITY as u32) as Depth),
            goal_max_length: max_length.map(|moves| moves.min(NO_LIMIT.into()) as Depth),
            time_limit: options.time_limit,
            memory: options.memory,
            expected_cubes: options.expected_cubes,
            store: Store { shared: options.share_tables || brief, ..store },
        })
    }

    /// The length limit of a whole cube's solution.
    pub fn limit(&self) -> Depth {
        self.max_length.unwrap_or(match self.aim {
            Aim::Short | Aim::Proof => Path::CAPACITY as Depth,
            Aim::First => default_limit(self.metric),
        })
    }

    /// The length limit of any other solution.
    pub fn goal_limit(&self) -> Depth {
        self.goal_max_length.unwrap_or_else(|| self.limit())
    }

    /// The length limit of the near engine, whose table reaches `depth`.
    pub fn near_limit(&self, depth: Depth) -> Depth {
        const BEYOND_THE_TABLE: Depth = 5;
        match (self.max_length, self.aim) {
            (None, Aim::First) => depth + BEYOND_THE_TABLE,
            _ => self.limit(),
        }
    }
}

/// The length limit that the options set, and whether they call for a shortest solution unasked.
fn implied(options: &SolverBuilder, request: &Request, metric: Metric) -> (Option<u32>, bool) {
    let wants_shortest = request.auf || request.listing.is_some();
    if options.engine == Engine::Near {
        (options.max_length, false)
    } else if options.moves.is_some() || !options.goals.is_empty() {
        let limit = options.max_length.unwrap_or(NO_LIMIT.into());
        (Some(limit), wants_shortest || request.moves.missing_face().is_none())
    } else if metric == Metric::Stm && options.max_length.is_none() {
        // This limit is for cubes of algorithm length, and two phases are little help within it.
        let is_limited = !options.optimal && options.time_limit.is_none();
        (is_limited.then(|| default_limit(metric).into()), true)
    } else {
        (options.max_length, wants_shortest)
    }
}

fn default_limit(metric: Metric) -> Depth {
    match metric {
        Metric::Htm => 20,
        Metric::Qtm => 26,
        Metric::Axial => 16,
        Metric::Stm => 14,
    }
}

/// Refuses a memory budget that is too small for any tables, or more than the machine can give.
pub fn check_budget(bytes: u64, engine: Engine) -> Result<(), Error> {
    let least = if engine == Engine::Near { 2_000_000 } else { FastTier::Small.bytes() };
    if bytes < least {
        let (asked, least) = (Size(bytes), Size(least));
        let cause = format!("a memory budget of {asked} is too small; the least is {least}");
        return Err(Error::InvalidOptions(cause));
    }
    let available = memory::available();
    if bytes > available {
        let (asked, available) = (Size(bytes), Size(available));
        let cause = format!("a memory budget of {asked} is more than the {available} that is free");
        return Err(Error::Resources(cause));
    }
    Ok(())
}
