//! Listing the solutions of a whole cube, with the optimal engine.

use std::ops::ControlFlow;

use tripole_core::{Alg, Cube, Depth, Metric, Path};

use super::{TASK, Visit, in_order};
use crate::{Meter, Stop, estimate, optimal::Optimal};

/// Shows `visit` every solution of exactly `depth` moves, in the order of their branches.
pub fn list_whole(
    (engine, metric): (&Optimal, Metric),
    cube: &Cube,
    depth: Depth,
    meter: &mut Meter<'_>,
    visit: Visit<'_, Alg>,
) -> Result<ControlFlow<()>, Stop> {
    let reads = estimate::exhaustive(metric, depth, engine.tier());
    let cuts =
        (1..=depth.min(3)).take_while(|&cut| estimate::sequences(metric, cut) <= reads / TASK);
    let solutions = |prefix: Path, meter: &mut Meter<'_>| {
        let mut found = Vec::new();
        engine.list(cube, prefix, depth, meter, &mut |alg| {
            found.push(engine.branches().spell(&alg))
        })?;
        Ok(found)
    };
    let prefixes = engine.branches().prefixes(cuts.last().unwrap_or(0));
    in_order(&prefixes, reads, meter, solutions, &mut |path| visit(&path.alg()))
}
