//! Estimates of how long searches take, in table reads or in seconds.
//!
//! The estimates choose between searches and between tables. They are good to a factor of about
//! two, and use no clock, so that the same cube always gets the same treatment.

use std::time::Duration;

use tripole_core::{Depth, Metric};
use tripole_tables::{
    catalog::{Faces, OptimalTier},
    poles::PoleLayout,
};

/// About how many sequences of `depth` moves a search tree has.
pub fn sequences(metric: Metric, depth: Depth) -> f64 {
    let (first, growth): (f64, f64) = match metric {
        Metric::Htm => (18.2, 13.35),
        Metric::Qtm => (12.2, 9.37),
        Metric::Axial => (45.0, 30.0),
        Metric::AxialQtm => (24.0, 16.83),
        Metric::Stm => (27.0, 18.5),
    };
    if depth == 0 { 1.0 } else { first * growth.powi(i32::from(depth) - 1) }
}

/// The same where only `faces` may turn.
pub fn sequences_on(faces: Faces, metric: Metric, depth: Depth) -> f64 {
    let slower_by: f64 = match (faces, metric) {
        (Faces::Six, _) => return sequences(metric, depth),
        (Faces::Five, Metric::Htm | Metric::Qtm | Metric::Stm) => 0.81,
        (Faces::Five, Metric::Axial) => 0.66,
        (Faces::Five, Metric::AxialQtm) => 0.70,
    };
    sequences(metric, depth) * slower_by.powi(depth.into())
}

/// About how many solutions of `depth` moves a random cube has.
pub fn solutions(metric: Metric, depth: Depth) -> f64 {
    const CUBES: f64 = 4.3e19;
    sequences(metric, depth) / CUBES
}

/// About what share of random cubes need more than `depth` moves. In qtm, it is the share of those
/// that have the parity of `depth`.
fn share_beyond(metric: Metric, depth: Depth) -> f64 {
    // Fitted to the published lengths of random cubes: some sequences make the same cube, and
    // solutions come in clusters.
    let distinct = match metric {
        Metric::Htm | Metric::Qtm => 0.75,
        Metric::Axial | Metric::AxialQtm | Metric::Stm => 0.4,
    };
    let depths = (0..=depth).rev().step_by(metric.stride().into());
    let all: f64 = depths.map(|depth| solutions(metric, depth)).sum();
    (1.0 + distinct * all * f64::from(metric.stride()) / 6.0).powi(-6)
}

/// About what share of random cubes have no solution within `limit`.
pub fn share_unsolved(metric: Metric, limit: Depth) -> f64 {
    let of_each_parity =
        (0..metric.stride()).map(|less| share_beyond(metric, limit.saturating_sub(less)));
    of_each_parity.sum::<f64>() / f64::from(metric.stride())
}

/// The mean reads, on the tables of `tier`, to find a shortest solution of a random cube within
/// `limit` or to prove that there is none.
pub fn shortest(metric: Metric, limit: Depth, tier: OptimalTier) -> f64 {
    until_shortest(metric, limit, |depth| exhaustive(metric, depth, tier))
}

/// The mean number of sequences that the search of [`shortest`] tries.
pub fn shortest_work(metric: Metric, limit: Depth) -> f64 {
    until_shortest(metric, limit, |depth| sequences(metric, depth))
}

/// The mean of some quantity over such a search, given how much of it `each` whole depth takes. The
/// depth that has the solution is searched only in part.
fn until_shortest(metric: Metric, limit: Depth, each: impl Fn(Depth) -> f64) -> f64 {
    let stride = metric.stride();
    let at = |depth: Depth| {
        let (before, after) = (share_beyond(metric, depth - stride), share_beyond(metric, depth));
        let until_found = 0.4 / (1.0 + f64::from(stride) * solutions(metric, depth));
        each(depth) * (after + (before - after) * until_found)
    };
    (stride..=limit).map(at).sum::<f64>() / f64::from(stride)
}

/// Whether fewer than about one random cube in ten has a solution of `depth` moves.
pub fn is_barren(metric: Metric, depth: Depth) -> bool {
    solutions(metric, depth) * f64::from(metric.stride()) < 0.1
}

/// Whether a random cube has so many solutions of `depth` moves that two phases soon find one.
pub fn has_many_solutions(metric: Metric, depth: Depth) -> bool {
    solutions(metric, depth) > 30.0
}

/// The reads of a pole table's top layer, of `top` moves, for each of the sequences that they rule
/// out.
pub fn reads_of_a_sequence(metric: Metric, top: Depth) -> f64 {
    sequences(metric, 1) / sequences(metric, top + 2) * grouping(metric)
}

/// The share of the reads that remain when openings are searched in groups. In qtm a half turn is
/// two moves, so groups are small and save little.
fn grouping(metric: Metric) -> f64 {
    if metric == Metric::Qtm { 0.95 } else { 0.5 }
}

/// The reads that rule out every sequence of `depth` moves, with the tables of `tier`.
pub fn exhaustive(metric: Metric, depth: Depth, tier: OptimalTier) -> f64 {
    /// The classes of the pole table's coordinate, as its entries count them.
    const ENTRIES: f64 = 4e11;
    let layout @ PoleLayout { top, entries, growth, .. } = tier.layout(metric);
    // The nodes below the top layer: those that the table admits wrongly, and those that it should.
    let wrongly = layout.false_positives();
    let below = 0.7 * growth * wrongly * (1.0 + wrongly) + 20.0 * entries / ENTRIES;
    sequences(metric, depth.saturating_sub(top + 1)) * grouping(metric) * (1.0 + below)
}

/// About how long one core takes over `reads`.
pub fn time(reads: f64) -> Duration {
    Duration::try_from_secs_f64(seconds(reads)).unwrap_or(Duration::MAX)
}

/// [`time`] in seconds.
pub fn seconds(reads: f64) -> f64 {
    reads * 20e-9
}

/// About how much sooner the large fast tier solves a random cube within `limit` than the small
/// one.
pub fn saved_by_large_tier(metric: Metric, limit: Depth) -> Duration {
    // The work falls with the number of solutions, until setting a cube up is most of it.
    let work = match metric {
        Metric::Htm | Metric::Stm => 6e26,
        Metric::Qtm => 5e30,
        Metric::Axial => 4e28,
        Metric::AxialQtm => 4e31,
    };
    time((work / sequences(metric, limit)).max(2000.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lengths_of_random_cubes_are_near_those_that_rokicki_published() {
        use Metric::{Axial, Htm, Qtm, Stm};
        let published = [(Htm, 17, 0.704), (Htm, 18, 0.034), (Qtm, 20, 0.59), (Qtm, 21, 0.16)];
        for (metric, limit, share) in
            published.into_iter().chain([(Stm, 15, 0.89), (Axial, 13, 0.79)])
        {
            let estimate = share_unsolved(metric, limit);
            assert!((estimate - share).abs() < 0.03, "{metric} {limit}: {estimate}");
        }
    }
}
