//! The order of the stages of a two-phase search: the best chance of success for the time comes
//! first.

use tripole_core::{Depth, Metric, Path};
use tripole_tables::catalog::Faces;

use super::premoves;
use crate::estimate::sequences_on;

/// All solutions with `outside` moves outside the second phase, `premove` of them after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct SearchStage {
    pub outside: Depth,
    pub premove: Depth,
    /// The reads that it is expected to take.
    pub reads: f64,
}

/// The stages, for tables that prune first phases of up to `top` moves.
pub(super) fn stages(metric: Metric, faces: Faces, top: Depth) -> Vec<SearchStage> {
    // A premove shortens the first phase at the price of one read for each root. That pays until
    // the first phase is so short that hardly any root has one.
    let shortest_first_phase = match metric {
        Metric::Htm => 7,
        Metric::Qtm => 8,
        Metric::Axial => 5,
        Metric::Stm | Metric::AxialQtm => 6,
    };
    let sequences = |depth| sequences_on(faces, metric, depth);
    let mut stages = Vec::new();
    for outside in 0..=Path::CAPACITY as Depth {
        for premove in
            0..=premoves::longest(metric).min(outside.saturating_sub(shortest_first_phase))
        {
            let reads = reads(sequences, outside, premove, top);
            stages.push(SearchStage { outside, premove, reads });
        }
    }
    // One more move outside the second phase gives many times as many first phases, but each is
    // less likely to have a short enough second phase. Short first phases without premoves take
    // almost no time and solve easy cubes, so they come first.
    let price = |stage: &SearchStage| match stage.premove == 0 && stage.outside <= top {
        true => 0.0,
        false => stage.reads / sequences(stage.outside).powf(0.3),
    };
    stages.sort_by(|a, b| price(a).total_cmp(&price(b)));
    stages
}

fn reads(sequences: impl Fn(Depth) -> f64, outside: Depth, premove: Depth, top: Depth) -> f64 {
    /// One sequence in this many leads to a read of the move masks or of the second phase's table.
    const FOLLOWED: f64 = 1.4e9;
    /// Six variants, and about five spellings to a class of premoves.
    const ROOTS: f64 = 6.0 / 5.0;
    /// The reads that take as long as starting a stage does.
    const START: f64 = 20.0;
    let unpruned = sequences((outside - premove).saturating_sub(top));
    let roots = (ROOTS * sequences(premove)).max(6.0);
    START + roots * unpruned + sequences(outside) / FOLLOWED
}
