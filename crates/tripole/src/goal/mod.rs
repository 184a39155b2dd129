//! Every request beyond one way to the solved cube: goals, gray stickers, move sets and lists.
//!
//! A [`Request`] becomes a [`Plan`] for each painting of the cube. A plan gives each cube its
//! [`source`]s, which are searched one length at a time, and the [`Harvest`] replays what they find.

mod deepen;
mod guide;
mod harvest;
mod options;
mod plan;
mod request;
mod room;
mod source;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use deepen::Deepening;
use harvest::Harvest;
use plan::Plan;
pub(crate) use request::Request;
use room::Room;
use tripole_core::{Cube, Face, Metric, Position, Stickers};
use tripole_search::{Effort, Stop, two_phase::TwoPhase};
use tripole_tables::catalog::FastTier;

use crate::{Error, Outcome, Status, job::Job, settings::Settings, shelf::Slot};

/// The most paintings whose tables are kept.
const MOST_PLANS: usize = 64;

/// A solver's plans and their tables.
pub(crate) struct Goals {
    room: Arc<Room>,
    whole: Plan,
    painted: Mutex<HashMap<Stickers, Arc<Plan>>>,
    five_faces: Slot<TwoPhase>,
}

impl Goals {
    pub fn new(settings: &Settings) -> Result<Goals, Error> {
        let beside = settings.request.moves.missing_face().map_or(0, |_| FastTier::Small.bytes());
        let room = Arc::new(Room::new(settings, beside));
        let whole = Plan::new(settings, None, &room)?;
        Ok(Goals { room, whole, painted: Mutex::default(), five_faces: Slot::default() })
    }

    /// Whether whole cubes go to the whole-cube engines.
    pub fn use_whole_tables(&self) -> bool {
        !self.whole.cubes.is_empty()
    }

    pub fn solve(
        &self,
        job: &Job<'_>,
        position: &Position,
        effort: &Effort<'_>,
    ) -> Result<Outcome, Error> {
        self.room.begin();
        match position {
            Position::Whole(cube) => follow(job, &self.whole, *cube, effort),
            Position::Partial(stickers) => {
                let cube = stickers.fit().map_err(|cause| Error::InvalidCube(cause.to_string()))?;
                follow(job, &*self.plan(job.settings, stickers.paint(&cube))?, cube, effort)
            }
        }
    }

    fn plan(&self, settings: &Settings, paint: Stickers) -> Result<Arc<Plan>, Error> {
        let plans = || self.painted.lock().expect("nothing panics under this lock");
        if let Some(plan) = plans().get(&paint) {
            return Ok(plan.clone());
        }
        let plan = Arc::new(Plan::new(settings, Some(&paint), &self.room)?);
        let mut plans = plans();
        if plans.len() >= MOST_PLANS || self.room.is_crowded() {
            plans.clear();
        }
        Ok(plans.entry(paint).or_insert(plan).clone())
    }
}

impl Job<'_> {
    /// The metric where only faces may turn. Without slices, a move in stm is a face turn.
    fn face_metric(&self) -> Metric {
        Some(self.settings.metric.core()).filter(|&it| it != Metric::Stm).unwrap_or(Metric::Htm)
    }

    /// The two-phase engine that never turns `face`.
    fn five_faces(&self, face: Face) -> Result<&TwoPhase, tripole_tables::Error> {
        let Job { settings, goals, caller, .. } = self;
        goals.five_faces.get(caller.cancel, || {
            let engine =
                TwoPhase::load(FastTier::Small, self.face_metric(), &settings.store, caller);
            Ok(engine?.without(face))
        })
    }
}

/// Solves `cube` as `plan` says, and words the result.
fn follow<'a>(
    job: &'a Job<'a>,
    plan: &'a Plan,
    cube: Cube,
    effort: &Effort<'_>,
) -> Result<Outcome, Error> {
    let request = &job.settings.request;
    let sources = source::all(job, plan, &cube)?;
    let least = sources.iter().map(|source| source.bound).min();
    let harvest = Harvest::new(request, plan, cube);
    let mut search =
        Deepening { job, plan, cube, sources, harvest, bound: least.unwrap_or(0), quick: None };
    let stop = least.and_then(|_| search.run(&mut effort.meter()).err());

    let Deepening { mut harvest, bound, quick, .. } = search;
    let mut length = bound;
    if let Some((moves, quick_length)) = quick.filter(|_| harvest.solutions.is_empty()) {
        let _ = harvest.take(moves);
        length = quick_length;
    }
    let is_solved = !harvest.solutions.is_empty();
    let status = match (harvest.failed.take(), stop) {
        (Some(solution), _) => return Err(Error::FailedReplay(solution)),
        (_, Some(Stop::NoTable(error))) => return Err(Error::from_table(error)),
        (_, Some(Stop::Cancelled | Stop::Superseded)) => return Err(Error::Cancelled),
        _ if is_solved => Status::Solved,
        (_, Some(Stop::OutOfTime)) => Status::Timeout,
        (_, None) => Status::None,
    };
    let (goal, orientation) = (harvest.goal(), harvest.orientation());
    let (solution, solutions) = match request.listing {
        Some(_) => (harvest.solutions.first().cloned(), Some(harvest.solutions)),
        None => (harvest.solutions.pop(), None),
    };
    Ok(Outcome {
        status,
        solution,
        length: is_solved.then_some(length.into()),
        metric: job.settings.metric,
        goal,
        orientation,
        solutions: solutions.filter(|_| is_solved),
        optimal: is_solved && length == bound,
        lower_bound: least.map(|_| bound.into()),
        nodes: effort.nodes(),
        time: effort.time(),
    })
}
