//! Counting the positions at each distance.

use std::ops::ControlFlow;

use tripole_core::simd::Simd;
use tripole_tables::{Error, Monitor, memory::Pages};

use crate::{
    Space, chain, distances,
    index::{Index, IndexPlan},
    levels::{self, Growth, Levels, SHARDS},
};

/// A count of the positions of a space that is known, or expected, to fit in some memory.
pub struct Census<'a> {
    space: &'a Space,
    /// The numbering for two bits a position. Without one, whole states are kept.
    index: Option<Index>,
    depth: Option<usize>,
    memory: u64,
    simd: Simd,
}

/// Why a census was refused.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TooLarge {
    /// About how many bytes a whole census would need.
    pub bytes: f64,
    /// The last distance that is expected to fit if whole states are kept.
    pub depth: usize,
}

/// How a census ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every position was counted.
    Complete,
    /// It came to the depth that it was given.
    AtDepth,
    /// The levels grew faster than was expected, and the next does not fit.
    OutOfMemory,
}

/// Growth is not extrapolated beyond this distance: what fits so far fits to the end.
const FARTHEST: usize = 1000;
/// A level that is not kept is counted in at most this many passes, a share of it in each.
const MAX_PASSES: usize = SHARDS / 2;

impl<'a> Census<'a> {
    /// Chooses how to count within `memory`, up to `depth` or else to the end.
    pub fn new(
        space: &'a Space,
        depth: Option<usize>,
        memory: u64,
        simd: Simd,
    ) -> Result<Census<'a>, TooLarge> {
        let (growth, plan) = (Growth::survey(space, simd), IndexPlan::new(space));
        let (numbers, per_state) = (plan.numbers(space), Levels::bytes_per_state(space));
        let by_states = Census { space, index: None, depth, memory, simd };
        let passes = |depth: usize| passes(space, &growth, depth, memory);
        let fits = |&depth: &usize| passes(depth - 1) <= 1 && passes(depth) <= MAX_PASSES;
        let deepest = (1..=FARTHEST).take_while(fits).last().unwrap_or(0);
        let states_fit = deepest == FARTHEST || depth.is_some_and(|depth| depth <= deepest);
        // Keeping a whole state takes about a hundred times as long as scanning a two-bit entry.
        let states = growth.within(depth.unwrap_or(FARTHEST).min(FARTHEST));
        if states_fit && 100.0 * states < numbers {
            return Ok(by_states);
        }
        let index = space.unit().and_then(|_| plan.build(space, simd));
        let bytes = match &index {
            Some(index) => (index.numbers() / 4 + index.bytes()) as f64,
            None if space.unit().is_some() => group_positions(space).unwrap_or(numbers) / 4.0,
            None => numbers * per_state,
        };
        if bytes <= memory as f64 {
            Ok(Census { index, ..by_states })
        } else if states_fit {
            Ok(by_states)
        } else {
            Err(TooLarge { bytes, depth: deepest })
        }
    }

    /// Counts on rayon's current threads. `level` hears each distance and its count, in order.
    pub fn run(
        &self,
        monitor: &dyn Monitor,
        mut level: impl FnMut(usize, u64) -> ControlFlow<()>,
    ) -> Result<Ending, Error> {
        let Some(index) = &self.index else { return self.run_by_states(monitor, &mut level) };
        let mut pages = Pages::new(index.numbers().div_ceil(distances::PER_WORD) as usize)?;
        let unit = usize::from(self.space.unit().expect("an index needs branches of one cost"));
        let (mut distance, mut ending) = (0, Ending::Complete);
        distances::fill(index, &self.space.targets, pages.as_atomic(), monitor, |count| {
            let heard = level(distance, count);
            distance += unit;
            if heard.is_break() || self.depth.is_some_and(|depth| distance > depth) {
                ending = Ending::AtDepth;
                return ControlFlow::Break(());
            }
            heard
        })?;
        Ok(ending)
    }

    fn run_by_states(
        &self,
        monitor: &dyn Monitor,
        level: &mut dyn FnMut(usize, u64) -> ControlFlow<()>,
    ) -> Result<Ending, Error> {
        let mut levels = Levels::new(self.space, self.simd);
        for distance in 0.. {
            let count = levels.counts[distance];
            if levels.is_done() {
                break;
            } else if count > 0 && level(distance, count).is_break() || self.depth == Some(distance)
            {
                return Ok(Ending::AtDepth);
            }
            let growth = Growth::of(&levels);
            let share = |done: f64| {
                let all = growth.within(self.depth.unwrap_or(distance + 2).min(FARTHEST));
                (growth.within(distance) + done * growth.at(distance + 1)) / all
            };
            monitor.advanced(share(0.0));
            match passes(self.space, &growth, distance + 1, self.memory) {
                0 | 1 => levels.advance(monitor)?,
                passes @ 2..=SHARDS => {
                    let mut count = 0;
                    for pass in 0..passes {
                        count +=
                            levels::count(&levels.next_shards(|it| it % passes == pass, monitor)?);
                        monitor.advanced(share((pass + 1) as f64 / passes as f64));
                    }
                    let _ = level(distance + 1, count);
                    let is_last = self.depth == Some(distance + 1);
                    return Ok(if is_last { Ending::AtDepth } else { Ending::OutOfMemory });
                }
                _ => return Ok(Ending::OutOfMemory),
            }
        }
        Ok(Ending::Complete)
    }
}

/// The number of positions, if the space has one target whose pieces are all distinct and its
/// stabiliser chain is quick to build. It is then the order of the group.
pub(crate) fn group_positions(space: &Space) -> Option<f64> {
    let [target] = &space.targets[..] else { return None };
    let parts = &space.layout.parts;
    let places: Vec<usize> = parts.iter().flat_map(|part| part.places.clone()).collect();
    let base: Vec<_> = places.iter().map(|&at| target.0[at].class.modulus).enumerate().collect();
    let effects: Vec<_> =
        space.basic.iter().map(|&it| space.effects[it].restricted(&places)).collect();
    let is_distinct = parts.iter().all(|part| part.classes.len() == part.places.len());
    Some(is_distinct.then(|| chain::if_brief(&effects, &base))??.count(base.len()))
}

/// In how many shares the states at `depth` fit beside the levels that they are checked against.
fn passes(space: &Space, growth: &Growth, depth: usize, memory: u64) -> usize {
    let room = memory as f64 / Levels::bytes_per_state(space);
    let window = 2 * space.basic.iter().map(|&it| usize::from(space.costs[it])).max().unwrap_or(1);
    let kept: f64 = (depth.saturating_sub(window)..depth).map(|it| growth.at(it)).sum();
    if kept < room { (growth.at(depth) / (room - kept)).ceil() as usize } else { usize::MAX }
}
