//! The search of one stage: its roots, which are each variant after each premove, cut into tasks.

use std::cell::Cell;

use tripole_core::{Alg, Depth, Path};

use super::{
    TwoPhase, Variant,
    mask_search::MaskSearch,
    premoves::{self, PremoveClass},
    schedule::SearchStage,
};
use crate::{
    Meter, Stop,
    ida::{self, Iteration, SearchRoot},
    node::Node,
};

/// A stage of this many reads repays the time that it takes to look for symmetry.
const WORTH_SYMMETRY: f64 = 200_000.0;
/// About this many reads make a task, and the first task that succeeds ends its stage.
const TASK: f64 = 1500.0;

pub(super) struct StageSearch<'a> {
    engine: &'a TwoPhase,
    variants: &'a [Variant],
    stage: SearchStage,
    premoves: &'a [PremoveClass],
    /// The numbers of the roots, unless they are all of them.
    chosen: Option<Vec<usize>>,
}

impl<'a> StageSearch<'a> {
    pub fn new(
        engine: &'a TwoPhase,
        variants: &'a [Variant],
        stage: SearchStage,
    ) -> StageSearch<'a> {
        let premoves = engine.premoves(stage.premove);
        let mut search = StageSearch { engine, variants, stage, premoves, chosen: None };
        search.chosen = (stage.reads > WORTH_SYMMETRY).then(|| search.distinct_roots());
        search
    }

    pub fn tasks(&self) -> usize {
        self.roots().div_ceil(self.roots_per_task())
    }

    fn roots(&self) -> usize {
        self.chosen.as_ref().map_or(self.premoves.len() * self.variants.len(), Vec::len)
    }

    fn roots_per_task(&self) -> usize {
        let roots = self.roots().max(1);
        roots.div_ceil(1 + (self.stage.reads / TASK).min(roots as f64) as usize)
    }

    /// The roots after these premoves, less those that a variant's own symmetry repeats.
    ///
    /// With the empty premove a variant has one root, so symmetry removes nothing. A variant with
    /// more than two symmetries would repeat its work many times there, so it is left out.
    fn distinct_roots(&self) -> Vec<usize> {
        let (premoves, mut roots) = (self.premoves, Vec::new());
        for (index, Variant { cube, .. }) in self.variants.iter().enumerate() {
            let mut stabiliser = self.engine.faces.symmetries();
            stabiliser.retain(|symmetry| symmetry.cube(cube) == *cube);
            if stabiliser.len() == 1 {
                roots.extend(
                    (0..premoves.len()).map(|premove| premove * self.variants.len() + index),
                );
            } else if premoves.len() > 1 || stabiliser.len() <= 2 {
                let distinct = premoves::distinct(premoves, &stabiliser).into_iter();
                roots.extend(distinct.map(|premove| premove * self.variants.len() + index));
            }
        }
        roots.sort_unstable();
        roots
    }

    /// Shows `visit` the solutions of one task that are within `limit`, which it may lower, until it
    /// returns one. That is the result.
    pub fn run(
        &self,
        task: usize,
        limit: &Cell<Depth>,
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(Alg, &mut Meter<'_>) -> Option<Alg>,
    ) -> Result<Option<Alg>, Stop> {
        let StageSearch { engine, variants, stage, premoves, ref chosen } = *self;
        let ((pruning, branches), per_task) = (&engine.first, self.roots_per_task());
        let parts = |root: u16| {
            let (premove, variant) = (root / variants.len() as u16, root % variants.len() as u16);
            (&premoves[usize::from(premove)], &variants[usize::from(variant)])
        };
        let root = |index: usize| {
            let index = task * per_task + index;
            let root = chosen.as_ref().map_or(index, |chosen| chosen[index]) as u16;
            let (premove, variant) = parts(root);
            SearchRoot { first: &premove.cube, second: &variant.cube, path: Path::from_root(root) }
        };
        let iteration = Iteration { pruning, branches, simd: engine.simd, chunk: ida::CHUNK };
        let roots = (per_task.min(self.roots() - task * per_task), root);
        let mask_search = MaskSearch {
            move_masks: &engine.move_masks,
            branches,
            last_branches: engine.second.last_branches,
            simd: engine.simd,
        };
        let (floor, depth) = (engine.move_masks.top(), stage.outside - stage.premove);
        iteration.run_down_to(floor, roots, depth, meter, |left, nodes, meter| {
            if left > floor {
                return Ok(None);
            }
            mask_search.run(nodes, left, meter, |first_phases, meter| {
                let Some(room) = limit.get().checked_sub(stage.outside) else { return Ok(None) };
                let premove_of = |node: &Node| parts(node.path.root).0;
                engine.second.finish(
                    first_phases,
                    premove_of,
                    room,
                    meter,
                    |first, solution, meter| {
                        visit(parts(first.path.root).1.restore(&solution), meter)
                    },
                )
            })
        })
    }
}
