//! One cube's search: each length in turn across all its sources, with a quicker find in between
//! where a shortest solution is not promised or may not come in time.

use tripole_core::{Cube, Depth, Path};
use tripole_search::{
    Meter, Stop, cost,
    quest::{Aim, shallow_depth},
};

use super::{
    Job,
    harvest::{Harvest, Moves},
    plan::Plan,
    source::Source,
};

pub(super) struct Deepening<'a> {
    pub job: &'a Job<'a>,
    pub plan: &'a Plan,
    pub cube: Cube,
    pub sources: Vec<Source<'a>>,
    pub harvest: Harvest<'a>,
    /// The first length that has not been searched, or that has a solution.
    pub bound: Depth,
    /// A solution that is not known to be shortest, and its length.
    pub quick: Option<(Moves, Depth)>,
}

impl Deepening<'_> {
    /// Searches until the request is met, or its limit is.
    pub fn run(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let settings = self.job.settings;
        let near_limit = self
            .sources
            .iter()
            .filter_map(Source::near_depth)
            .max()
            .map(|it| settings.near_limit(it));
        let limit = near_limit.unwrap_or_else(|| settings.goal_limit());
        let lists = settings.request.listing.is_some();
        let may_be_longer = settings.aim != Aim::Proof && self.plan.pinned.is_some();
        if let [only] = &self.sources[..]
            && only.is_whole()
            && !lists
        {
            let aim = if may_be_longer || settings.time_limit.is_some() {
                settings.aim
            } else {
                Aim::Proof
            };
            let (bound, ended) = self.quest(aim, limit, meter);
            self.bound = bound;
            return ended;
        }
        if !lists && (may_be_longer || settings.time_limit.is_some()) {
            if self.deepen(limit.min(shallow_depth(settings.metric.core())), meter)? {
                return Ok(());
            } else if self.bound <= limit {
                self.find_quickly(limit, meter)?;
            }
            if settings.aim == Aim::First && self.quick.is_some() {
                return Ok(());
            }
        }
        let longest = self.quick.as_ref().map_or(limit, |(_, length)| length - 1);
        self.deepen(longest, meter).map(drop)
    }

    /// Searches each length up to `limit`, and says whether one has solutions.
    fn deepen(&mut self, limit: Depth, meter: &mut Meter<'_>) -> Result<bool, Stop> {
        let slack = self.job.settings.request.listing.map_or(0, |listing| listing.slack);
        let mut depth = self.bound;
        while depth <= limit && depth - self.bound <= slack {
            for source in &mut self.sources {
                let flow = source.search(self.job, depth, meter, &mut self.harvest)?;
                if flow.is_none_or(|flow| flow.is_break()) {
                    return Ok(!self.harvest.solutions.is_empty());
                }
            }
            depth += 1;
            if self.harvest.solutions.is_empty() {
                self.bound = depth;
            }
        }
        Ok(!self.harvest.solutions.is_empty())
    }

    fn find_quickly(&mut self, limit: Depth, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let metric = self.job.settings.metric.core();
        if self.sources.iter().any(Source::is_whole) {
            let roomy =
                (1..Path::CAPACITY as Depth).find(|&depth| cost::has_many_solutions(metric, depth));
            let limit = match self.job.settings.aim {
                Aim::First => limit,
                _ => limit.min(roomy.unwrap_or(limit) + 1),
            };
            self.quest(Aim::First, limit, meter).1
        } else {
            self.hunt_with_five_faces(limit, meter)
        }
    }

    /// Solves the first whole source alone. Yields the bound that is proved for it, stopped or not.
    fn quest(
        &mut self,
        aim: Aim,
        limit: Depth,
        meter: &mut Meter<'_>,
    ) -> (Depth, Result<(), Stop>) {
        let job = self.job;
        let source = self.sources.iter().find(|it| it.is_whole()).expect("the caller saw one");
        let fast = match job.fast() {
            Ok(fast) => fast,
            Err(error) => return (self.bound, Err(error.into())),
        };
        let answer = job.quest(fast, &source.cube, aim, limit, meter);
        if let Some(alg) = &answer.solution {
            let length = alg.length(job.settings.metric.core()) as Depth;
            self.quick = source.images(job, alg).next().map(|moves| (moves, length));
        }
        (answer.lower_bound, answer.stop.map_or(Ok(()), Err))
    }

    fn hunt_with_five_faces(&mut self, limit: Depth, meter: &mut Meter<'_>) -> Result<(), Stop> {
        /// Longer than any two phases are.
        const ANY_LENGTH: Depth = 60;
        let (settings, metric) = (self.job.settings, self.job.face_metric());
        let (Some(goal), Some(face)) = (self.plan.pinned, settings.request.moves.missing_face())
        else {
            return Ok(());
        };
        let engine = meter.paused(|_| self.job.five_faces(face))?;
        let cube = goal.inverse() * self.cube;
        let Some(mut longest) = metric.longest_within(limit.min(ANY_LENGTH), &cube) else {
            return Ok(());
        };
        let mut hunt = engine.start(&cube);
        while longest >= self.bound
            && let Some(alg) = hunt.resume(longest, f64::INFINITY, meter)?
        {
            let length = alg.length(metric) as Depth;
            let turns = settings.request.moves.spell_alg(&alg);
            self.quick = Some((Moves { before: 0, turns }, length));
            if settings.aim == Aim::First {
                break;
            }
            longest = length - metric.stride();
        }
        Ok(())
    }
}
