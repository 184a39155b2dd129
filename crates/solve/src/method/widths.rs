//! One beam search after another, each wider than the last, while the options call for more.

use hashbrown::HashSet;
use tripole_core::Depth;
use tripole_search::{Effort, Meter, Stop};

use super::{
    MAX_WIDTH, Method,
    beam::{Beam, Halt, Walk, Written},
};
use crate::{Error, MAX_SOLUTIONS, Outcome, context::Context, step::Listing};

/// About what a search holds for each unit of its width.
const BYTES_OF_A_WIDTH: u64 = 1000;
/// Unless a width is given, a search that finds nothing is tried again with up to this many times its own,
/// and at most this.
const MAX_WIDENING: usize = 64;
const MAX_WIDENED: usize = 64_000;

/// The solutions of one beam search, in print.
pub(super) struct Round {
    pub solutions: Vec<(Written, f32)>,
    pub is_cut: bool,
    /// Whether a step has solutions that no width would bring in.
    pub has_left_out: bool,
    pub first_total: Option<Depth>,
    pub dead_end: Option<usize>,
}

impl Round {
    /// A wider list is better unless it has lost the best solution.
    fn is_better_than(&self, earlier: &Round, beam: Beam) -> bool {
        let rank = |round: &Round| match round.solutions.first() {
            Some((_, cost)) if beam.is_by_cost => *cost,
            Some((written, _)) => written.length as f32,
            None => f32::INFINITY,
        };
        rank(self) <= rank(earlier)
    }
}

impl Method {
    /// Searches at one width after another, and keeps the best round.
    pub(super) fn outcome(
        &self,
        cx: Context<'_>,
        walk: &impl Walk,
        mut beam: Beam,
    ) -> Result<Outcome, Error> {
        let time_limit = cx.settings.time_limit;
        let (effort, own_width) = (Effort::new(cx.caller.cancel.flag(), time_limit), beam.width);
        let widest =
            (cx.tables.bytes_for_a_search() / BYTES_OF_A_WIDTH).min(MAX_WIDTH as u64) as usize;
        // Some solution must be in hand before time runs out.
        beam.width = if time_limit.is_some() { 1 } else { own_width };
        let mut best: Option<Round> = None;
        loop {
            let before = effort.time();
            let round = match self.round(cx, walk, beam, &mut effort.meter()) {
                Ok(round) => round,
                Err(Halt::Stop(Stop::OutOfTime)) => break,
                Err(Halt::Stop(Stop::NoTable(error))) => return Err(Error::from_table(error)),
                Err(Halt::Stop(_)) => return Err(Error::Cancelled),
                Err(Halt::Fault(error)) => return Err(error),
            };
            let is_cut = round.is_cut;
            let best = match &mut best {
                Some(best) if !round.is_better_than(best, beam) => best,
                best => best.insert(round),
            };
            let shortest = best.solutions.first().map(|it| it.0.length as Depth);
            let width = match time_limit {
                // A round takes about as long as it is wide, and one that is cut off is lost.
                Some(limit) => {
                    let fits = 0.8
                        * limit
                            .saturating_sub(effort.time())
                            .div_duration_f64(effort.time() - before);
                    let least = if shortest.is_some() { 1.0 } else { 2.0 };
                    let grown = (beam.width as f64 * fits.max(least).min(8.0)) as usize;
                    grown.min(self.given.0.unwrap_or(widest))
                }
                None if shortest.is_some() || self.given.0.is_some() => break,
                None => (8 * beam.width).min(MAX_WIDENING * own_width).min(MAX_WIDENED),
            };
            if !is_cut || width <= beam.width + beam.width / 4 {
                best.is_cut = is_cut;
                break;
            }
            beam.width = width;
            if let Some(length) = shortest.filter(|_| !beam.is_by_cost && beam.listing.is_none()) {
                beam.limit = length.saturating_sub(1);
            }
        }
        Ok(self.print(cx, best, beam, &effort))
    }

    /// One beam search, with its solutions in print and in order.
    fn round<W: Walk>(
        &self,
        cx: Context<'_>,
        walk: &W,
        beam: Beam,
        meter: &mut Meter<'_>,
    ) -> Result<Round, Halt> {
        let Listing { slack, most } = beam.listing.unwrap_or(Listing { slack: 0, most: 1 });
        let mut asked = most;
        let (layers, mut solutions) = loop {
            let listing = beam.listing.map(|_| Listing { slack, most: asked });
            let layers = Beam { listing, ..beam }.search(walk, meter)?;
            let (found, mut texts) = (layers.solutions(), HashSet::new());
            if found.len() > MAX_SOLUTIONS {
                return Err(Halt::Fault(Error::too_many_solutions()));
            }
            let mut solutions = Vec::new();
            for node in found.iter().take(if listing.is_some() { usize::MAX } else { 1 }) {
                let written = meter.paused(|_| walk.write(&layers.path(node), listing.is_some()));
                let written = written.map_err(Halt::Fault)?;
                solutions
                    .extend(texts.insert(written.solution.clone()).then_some((written, node.cost)));
            }
            // Different steps may add up to the same moves, so a list of a given size may need more.
            if solutions.len() >= most || found.len() < asked || asked >= MAX_SOLUTIONS {
                break (layers, solutions);
            }
            asked = MAX_SOLUTIONS.min(2 * asked);
        };
        let shortest = solutions.iter().map(|it| it.0.length).min().unwrap_or(0);
        solutions.retain(|it| it.0.length <= shortest + u32::from(slack));
        let costing = cx.settings.costing.as_ref();
        if costing.is_none() {
            solutions.sort_by_cached_key(|(it, _)| (it.length, it.solution.contains('(')));
        }
        let is_cut = layers.is_cut || solutions.len() > most;
        solutions.truncate(most.min(costing.and_then(|it| it.best).unwrap_or(most)));
        Ok(Round {
            solutions,
            is_cut,
            has_left_out: walk.has_left_out(),
            first_total: layers.first_total,
            dead_end: layers.dead_end(),
        })
    }
}
