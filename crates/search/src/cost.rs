//! What searches are expected to cost, in table reads.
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

/// Whether a random cube has so many solutions of `depth` moves that two phases soon find one.
pub fn has_many_solutions(metric: Metric, depth: Depth) -> bool {
    solutions(metric, depth) > 30.0
}

/// Ruling out every sequence of `depth` moves, with the tables of `tier`.
pub fn exhaustive(metric: Metric, depth: Depth, tier: OptimalTier) -> f64 {
    let PoleLayout { top, bits, .. } = tier.layout(metric);
    // The second term is for the pole table's wrong "maybe"s.
    sequences(metric, depth.saturating_sub(top + 1)) * (0.43 + 17.0 / (bits * bits))
}

/// About how long one core takes over `reads`.
pub fn time(reads: f64) -> Duration {
    Duration::try_from_secs_f64(reads * 20e-9).unwrap_or(Duration::MAX)
}

/// About how much sooner the large fast tier solves a random cube within `limit` than the small one.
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
