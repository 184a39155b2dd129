//! The choice of a table: the one whose price and searches add up to the least time.
//! All times are one core's seconds.

use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use crate::context::Context;

/// A table is not built and stored beside a smaller stored one unless it is this many times as fast.
const LEAST_SPEEDUP: f64 = 4.0 / 3.0;

/// How a table is had, and the time that this takes.
#[derive(Clone, Copy)]
pub(crate) enum Price {
    Load(f64),
    Build(f64),
    BuildAndStore(f64),
}

impl Price {
    pub fn seconds(self) -> f64 {
        let (Price::Load(seconds) | Price::Build(seconds) | Price::BuildAndStore(seconds)) = self;
        seconds
    }
}

/// The time to read `bytes` of stored tables into memory.
pub(super) fn load_seconds(bytes: u64) -> f64 {
    bytes as f64 * 1e-9
}

/// What a candidate table would take.
pub(crate) struct Estimate<C> {
    pub candidate: C,
    pub bytes: u64,
    pub price: Price,
    /// The time of the searches to come, on this table.
    pub searches: f64,
}

impl<C> Estimate<C> {
    pub fn total(&self) -> f64 {
        self.price.seconds() + self.searches
    }
}

/// A table to change to.
pub(crate) struct Choice<C> {
    pub candidate: C,
    pub bytes: u64,
    /// How long to wait for its memory. Tables of whole cubes have no limit: others make way for them.
    pub patience: Option<Duration>,
}

/// The candidate that ends the searches soonest, at a price of at most `max_price`, unless the table
/// in hand does, on which they take `now`.
///
/// No table is added to the store if one there, and within the budget, serves about as well.
pub(crate) fn choose<C>(
    cx: &Context<'_>,
    (now, max_price): (f64, f64),
    mut estimates: Vec<Estimate<C>>,
) -> Option<Choice<C>> {
    let serves_for = |old: &Estimate<C>, new: &Estimate<C>| {
        let speedup = if old.bytes < new.bytes { LEAST_SPEEDUP } else { 1.0 };
        matches!((old.price, new.price), (Price::Load(_), Price::BuildAndStore(_)))
            && old.bytes <= cx.tables.budget.limit()
            && old.searches <= speedup * new.searches
    };
    let (best, total) = (estimates.iter().enumerate())
        .filter(|(_, it)| it.total() < now && it.price.seconds() <= max_price)
        .filter(|(_, new)| !estimates.iter().any(|old| serves_for(old, new)))
        .map(|(place, it)| (place, it.total()))
        .min_by(|a, b| a.1.total_cmp(&b.1))?;
    let Estimate { candidate, bytes, .. } = estimates.swap_remove(best);
    // A wait for memory is worth as much time as the table would save.
    let patience = Duration::try_from_secs_f64((now - total).max(1.0)).unwrap_or(Duration::MAX);
    Some(Choice { candidate, bytes, patience: Some(patience) })
}

/// What the positions so far say of the rest of a batch.
pub(super) struct Forecast {
    pub begun: f64,
    /// The searches to come, as a multiple of those so far.
    scale: f64,
    /// Under a time limit, a table must not take longer than all the searches together may.
    pub max_price: f64,
}

impl Forecast {
    pub fn new(cx: &Context<'_>) -> Forecast {
        let begun = cx.tables.begun.load(Relaxed).max(1);
        // This includes the position in hand. A batch that outlasts its count is of unknown length.
        let rest = cx.tables.expected_cubes.map(|all| all.saturating_sub(begun - 1));
        let (begun, rest) = (begun as f64, rest.filter(|&it| it > 0).unwrap_or(begun) as f64);
        let limit = cx.settings.time_limit.map_or(f64::INFINITY, |limit| limit.as_secs_f64());
        // Up to seven more count as seen, so that one hard first position does not set the mean.
        let scale = rest / (begun + rest.min(8.0) - 1.0);
        Forecast { begun, scale, max_price: (limit * rest).max(0.1) }
    }

    /// The time of the searches to come, from that of the `past` ones and of those that are `next`.
    pub fn seconds(&self, past: f64, next: f64) -> f64 {
        next.max(self.scale * (past + next))
    }
}
