//! The fast engine: Kociemba's two phases, into the domino group and then to solved within it.
//!
//! A solution is `first * second * premove`: a premove is put before the scramble, as min2phase
//! does, and so comes last in the solution. The shorter the first phase, the likelier a second
//! phase fits in what is left. So the search looks for very short first phases in many places at
//! once: on three axes, on the cube and its inverse, and after every short premove.

mod mask_search;
mod premoves;
mod schedule;
mod second_phase;
mod stage;

use std::{cell::Cell, sync::OnceLock};

use premoves::PremoveClass;
use schedule::SearchStage;
use second_phase::SecondPhase;
use stage::StageSearch;
use tripole_core::{Alg, Branches, ColdSort, Cube, Depth, Face, Metric, Symmetry, simd::Simd};
use tripole_tables::{
    Error, Monitor, Store,
    catalog::{Faces, FastTier},
    coordinate::SymCoordinate,
    move_masks::MoveMasks,
    pruning::PruningTable,
};

use crate::{Meter, Stop, split};

/// The two-phase engine for one metric and one size of tables.
pub struct TwoPhase {
    metric: Metric,
    faces: Faces,
    first: (PruningTable<SymCoordinate>, Branches),
    move_masks: MoveMasks,
    second: SecondPhase,
    /// The premoves of each length.
    premoves: Vec<OnceLock<Vec<PremoveClass>>>,
    stages: Vec<SearchStage>,
    /// Each brings to U/D an axis that the first phase may aim at.
    axes: Vec<Symmetry>,
    /// Whether a search for a shorter solution goes on from the task that had the last one, or from
    /// the start of its stage. Both find the same; the node signatures of `bench` count the second.
    keeps_place: bool,
    simd: Simd,
}

impl TwoPhase {
    /// The engine with these tables, from the store. It never turns the `spared` face.
    pub fn load(
        tier: FastTier,
        metric: Metric,
        spared: Option<Face>,
        store: &Store,
        monitor: &dyn Monitor,
    ) -> Result<TwoPhase, Error> {
        let faces = Faces::without(spared);
        let [first, move_masks, second] = tier.specs(metric, faces);
        let first = (first.load(store, monitor)?, first.branches());
        let move_masks = move_masks.load_move_masks(store, monitor)?;
        let second = (second.load(store, monitor)?, second.branches());
        let second = SecondPhase::new(second, &first.1, metric, store.simd);
        let is_for_robots = FastTier::Medium.serves(metric, faces);
        let engine = TwoPhase {
            keeps_place: is_for_robots,
            metric,
            faces,
            stages: schedule::stages(metric, faces, first.0.top().max(move_masks.top())),
            premoves: (0..=premoves::longest(metric)).map(|_| OnceLock::new()).collect(),
            first,
            move_masks,
            second,
            simd: store.simd,
            axes: spared.map_or_else(|| Symmetry::DIAGONAL.into(), axes_beside),
        };
        // Premoves are otherwise listed on first use, which would add milliseconds to a robot's
        // first cube.
        if is_for_robots && tier > FastTier::Small {
            (0..=premoves::longest(metric)).for_each(|length| _ = engine.premoves(length));
        }
        Ok(engine)
    }

    fn premoves(&self, length: Depth) -> &[PremoveClass] {
        self.premoves[usize::from(length)]
            .get_or_init(|| premoves::of_length(&self.first.1, self.metric, length))
    }

    /// Its first phase's main table.
    pub fn move_masks(&self) -> &MoveMasks {
        &self.move_masks
    }

    /// Starts a search for solutions of `cube`.
    pub fn start(&self, cube: &Cube) -> TwoPhaseSearch<'_> {
        let mut variants: Vec<Variant> = Vec::with_capacity(6);
        for (cube, inverted) in [(*cube, false), (cube.inverse(), true)] {
            for &symmetry in &self.axes {
                let cube = symmetry.cube(&cube);
                if variants.iter().all(|variant| variant.cube != cube) {
                    variants.push(Variant { cube, symmetry, inverted });
                }
            }
        }
        TwoPhaseSearch { engine: self, variants, stages: &self.stages, spent: 0.0, tasks_done: 0 }
    }
}

/// For each of the two axes beside `face`, a rotation that brings it to U/D and `face` to the back.
fn axes_beside(face: Face) -> Vec<Symmetry> {
    let mut axes: Vec<_> = Symmetry::rotations().filter(|it| it.face(face) == Face::B).collect();
    axes.cold_sort_by_key(|it| it.inverse().face(Face::U).axis());
    axes.dedup_by_key(|it| it.inverse().face(Face::U).axis());
    axes
}

/// The cube or its inverse, with one of its axes brought to U/D.
struct Variant {
    cube: Cube,
    symmetry: Symmetry,
    inverted: bool,
}

impl Variant {
    /// The solution of the real cube, given one of this variant's.
    fn restore(&self, solution: &Alg) -> Alg {
        let solution = self.symmetry.inverse().alg(solution);
        if self.inverted { solution.inverse() } else { solution }
    }
}

/// A two-phase search in progress. It is not exhaustive: finding nothing proves nothing.
pub struct TwoPhaseSearch<'a> {
    engine: &'a TwoPhase,
    variants: Vec<Variant>,
    stages: &'a [SearchStage],
    /// The reads that the stages before those were expected to take.
    spent: f64,
    /// How many tasks of the next stage are known to have no solution within the limit.
    tasks_done: usize,
}

impl TwoPhaseSearch<'_> {
    /// Goes on until it has a solution of at most `limit` moves, or until another stage would take
    /// the reads expected since its start past `budget`.
    ///
    /// `limit` never rises from call to call. Where the metric keeps parity, it has the cube's.
    pub fn resume(
        &mut self,
        limit: Depth,
        budget: f64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Alg>, Stop> {
        while let [stage, later @ ..] = self.stages {
            if stage.outside <= limit {
                if self.spent + stage.reads > budget {
                    break;
                }
                let (search, done) =
                    (StageSearch::new(self.engine, &self.variants, *stage), self.tasks_done);
                let found =
                    split::first(search.tasks() - done, stage.reads, meter, |task, meter| {
                        let found =
                            search.run(done + task, &Cell::new(limit), meter, &mut |it, _| {
                                Some(it)
                            })?;
                        Ok(found.map(|solution| (done + task, solution)))
                    })?;
                // A task that succeeds may hold shorter solutions too, so it stays next.
                if let Some((task, solution)) = found {
                    self.tasks_done = if self.engine.keeps_place { task } else { 0 };
                    return Ok(Some(solution));
                }
                self.spent += stage.reads;
            }
            (self.stages, self.tasks_done) = (later, 0);
        }
        Ok(None)
    }

    /// Shows `visit` every solution that it comes to within `limit`, on this thread, until it has
    /// taken about `budget` reads. `visit` gives the limit from then on, as [`Self::resume`] takes
    /// it.
    pub fn list(
        self,
        limit: Depth,
        budget: f64,
        meter: &mut Meter<'_>,
        mut visit: impl FnMut(Alg) -> Depth,
    ) -> Result<(), Stop> {
        let reads = |meter: &mut Meter<'_>| meter.paused(|effort| effort.nodes()) as f64;
        let (limit, enough) = (Cell::new(limit), reads(meter) + budget);
        for stage in self.stages.iter().filter(|stage| stage.outside <= limit.get()) {
            let search = StageSearch::new(self.engine, &self.variants, *stage);
            for task in 0..search.tasks() {
                let show = &mut |solution: Alg, meter: &mut Meter<'_>| {
                    limit.set(visit(solution));
                    meter.check().is_err().then(Alg::default)
                };
                // A cause to stop persists, so the check after this call reports it.
                search.run(task, &limit, meter, show)?;
                meter.check()?;
                if reads(meter) > enough {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
