//! A [`Step`]'s solutions, one length at a time.

use std::ops::{ControlFlow, RangeInclusive};

use tripole_core::Depth;
use tripole_search::Meter;

use super::beam::Halt;
use crate::{
    Error,
    context::Context,
    driver::{Aim, Collector},
    step::{Listing, Query, Replay, Solution, Step},
};

/// Shows `visit` the solutions that have one of these `lengths` and no useless turn: with [`Aim::Proof`]
/// all of them, and else the first that comes. Returns the least greater length that may have any.
pub(super) fn solutions<S: Step>(
    (cx, step, start): (Context<'_>, &S, &S::Start),
    (aim, lengths): (Aim, RangeInclusive<Depth>),
    meter: &mut Meter<'_>,
    visit: &mut dyn FnMut(Solution<S>) -> ControlFlow<()>,
) -> Result<Option<Depth>, Halt> {
    let listing = (aim == Aim::Proof).then_some(Listing { slack: Depth::MAX, most: usize::MAX });
    let (cx, limit) = (Context { attempt: None, ..cx }, *lengths.end());
    let query = Query { cx, step, start, limit: Some(limit), aim, listing };
    let mut relay = Relay { query, lengths, visit, is_done: false, fault: None };
    let proof = meter.paused(|effort| S::search(query, &mut relay, effort)).map_err(Halt::Fault)?;
    relay.fault.map(Halt::Fault).or(proof.stop.map(Halt::Stop)).map_or(Ok(()), Err)?;
    Ok(proof.lower_bound.filter(|&next| next > limit && aim == Aim::Proof))
}

struct Relay<'a, 'v, S: Step> {
    query: Query<'a, S>,
    lengths: RangeInclusive<Depth>,
    visit: &'v mut dyn FnMut(Solution<S>) -> ControlFlow<()>,
    is_done: bool,
    fault: Option<Error>,
}

impl<S: Step> Collector<Solution<S>> for Relay<'_, '_, S> {
    fn take(&mut self, mut solution: Solution<S>, length: Depth) {
        if self.is_done || !self.lengths.contains(&length) {
            return;
        }
        let Query { step, start, aim, .. } = self.query;
        match step.replay(start, &mut solution, aim == Aim::Proof) {
            Replay::Wrong => {
                (self.is_done, self.fault) = (true, Some(Error::FailedReplay(solution.text(step))));
            }
            Replay::Redundant if aim == Aim::Proof => {}
            _ => self.is_done = (self.visit)(solution).is_break() || aim != Aim::Proof,
        }
    }

    fn shortest(&self) -> Option<Depth> {
        None
    }

    fn longest_wanted(&self) -> Option<Depth> {
        Some(*self.lengths.end()).filter(|_| !self.is_done)
    }
}
