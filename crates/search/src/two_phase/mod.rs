//! The fast engine: Kociemba's two phases, into the domino group and then to solved within it.
//!
//! A solution is `first * second * premove`: a premove is put before the scramble, as min2phase
//! does, and so comes last in the solution. The shorter the first phase, the likelier a second
//! phase fits in what is left. So the search looks for very short first phases in many places at
//! once: on three axes, on the cube and its inverse, and after every short premove.

mod mask_search;
mod premoves;
mod schedule;

use std::sync::OnceLock;

use mask_search::MaskSearch;
use premoves::PremoveClass;
use schedule::Stage;
use tripole_core::{
    Alg, Cube, Depth, Face, Metric, Move, Path, Step, StepMask, Steps, Symmetry, simd::Simd,
};
use tripole_tables::{
    Error, Monitor, Store,
    catalog::{FastTier, Role, is_domino},
    coordinate::SymCoordinate,
    move_masks::MoveMasks,
    pruning::PruningTable,
};

use crate::{
    Meter, Stop,
    ida::{self, Iteration, Root},
    node::Node,
    split,
};

/// A stage of this many reads repays the time that it takes to look for symmetry.
const WORTH_SYMMETRY: f64 = 200_000.0;
/// About this many reads make a task, and the first task that succeeds ends its stage.
const TASK: f64 = 1500.0;
/// Second phases followed together. One that the pruning table admits nearly always ends solved.
const SECOND_PHASES: usize = 2;

/// The two-phase engine for one metric and one size of tables.
pub struct TwoPhase {
    metric: Metric,
    first: (PruningTable<SymCoordinate>, Steps),
    move_masks: MoveMasks,
    second: (PruningTable<SymCoordinate>, Steps),
    /// The premoves of each length.
    premoves: Vec<OnceLock<Vec<PremoveClass>>>,
    stages: Vec<Stage>,
    /// Each brings to U/D an axis that the first phase may aim at.
    axes: Vec<Symmetry>,
    simd: Simd,
}

impl TwoPhase {
    /// The engine with these tables, from the store.
    pub fn load(
        tier: FastTier,
        metric: Metric,
        store: &Store,
        monitor: &dyn Monitor,
    ) -> Result<TwoPhase, Error> {
        let [first, move_masks, second] = tier.specs(metric);
        let first = (first.load(store, monitor)?, Role::Phase1.steps(metric));
        let move_masks = move_masks.load_move_masks(store, monitor)?;
        let second = (second.load(store, monitor)?, Role::Phase2.steps(metric));
        let longest_premove = premoves::longest(metric);
        Ok(TwoPhase {
            metric,
            stages: schedule::stages(metric, first.0.top().max(move_masks.top())),
            premoves: (0..=longest_premove).map(|_| OnceLock::new()).collect(),
            first,
            move_masks,
            second,
            simd: store.simd,
            axes: Symmetry::DIAGONAL.into(),
        })
    }

    /// This engine, before its first search, made to leave `face` alone.
    ///
    /// Every variant puts that face at the back. With fewer steps the tables are still lower
    /// bounds.
    pub fn without(mut self, face: Face) -> TwoPhase {
        let spares = |turn: Move| turn.face_turns().all(|(face, _)| face != Face::B);
        self.first.1 = Steps::subgroup(self.metric, spares);
        self.second.1 = Steps::subgroup(self.metric, |turn| spares(turn) && is_domino(turn));
        self.axes = Symmetry::rotations().filter(|it| it.face(face) == Face::B).collect();
        self.axes.sort_by_key(|it| it.inverse().face(Face::U).axis());
        self.axes.dedup_by_key(|it| it.inverse().face(Face::U).axis());
        self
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
        TwoPhaseSearch { engine: self, variants, stages: &self.stages, spent: 0.0 }
    }

    /// A second phase of at most `room` moves, and a premove, for one of these first phases.
    fn finish<'e>(
        &self,
        first_phases: &[Node],
        premove_of: impl Fn(&Node) -> &'e PremoveClass,
        room: Depth,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Path, Alg)>, Stop> {
        let mut starts = Vec::with_capacity(4 * first_phases.len());
        for node in first_phases {
            // A first phase whose last move stays in the group is a shorter one with its second
            // phase begun.
            if node.cube.is_domino() && !node.path.moves().next_back().is_some_and(is_domino) {
                starts.extend(premove_of(node).spellings.iter().map(|spelling| (node, spelling)));
            }
        }
        let root = |index: usize| {
            let (node, spelling) = starts[index];
            Root { first: &spelling.shift, second: &node.cube, path: Path::from_root(index as u16) }
        };
        let (pruning, steps) = &self.second;
        let iteration = Iteration { pruning, steps, simd: self.simd, chunk: SECOND_PHASES };
        iteration.run((starts.len(), root), self.second_phase_depth(room), meter, |_, nodes, _| {
            Ok(nodes.iter().find(|node| node.cube.is_solved()).map(
                |Node { path: second, .. }| {
                    let (node, spelling) = starts[usize::from(second.root)];
                    let moves =
                        node.path.moves().chain(second.moves()).chain(spelling.path.moves());
                    (node.path, moves.collect())
                },
            ))
        })
    }

    /// Far above its table's top layer, a second phase costs more than many other first phases do.
    fn second_phase_depth(&self, room: Depth) -> Depth {
        let most = self.second.0.top() + 2;
        let excess = room.saturating_sub(most);
        room - if self.metric.keeps_parity() { excess.next_multiple_of(2) } else { excess }
    }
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
    stages: &'a [Stage],
    /// The reads that the stages before those were expected to take.
    spent: f64,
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
                // A stage that succeeds may hold shorter solutions too, so it stays next.
                if let Some(solution) = self.run(*stage, limit, meter)? {
                    return Ok(Some(solution));
                }
                self.spent += stage.reads;
            }
            self.stages = later;
        }
        Ok(None)
    }

    /// The roots after these premoves, less those that a variant's own symmetry repeats.
    ///
    /// With the empty premove there is one root and nothing to drop. A very symmetric variant would
    /// repeat its work many times there, so it is left out.
    fn distinct_roots(&self, premoves: &[PremoveClass]) -> Vec<usize> {
        let steps = &self.engine.first.1;
        let keeps_steps = |symmetry: &Symmetry| {
            let image = |step: Step| Step::of(symmetry.turn(step.turn()));
            steps.all().map(image).collect::<StepMask>() == steps.all()
        };
        let mut roots = Vec::new();
        for (index, Variant { cube, .. }) in self.variants.iter().enumerate() {
            let keeping_ud = Symmetry::all().take(16).filter(keeps_steps);
            let stabiliser: Vec<_> =
                keeping_ud.filter(|symmetry| symmetry.cube(cube) == *cube).collect();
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

    fn run(&self, stage: Stage, limit: Depth, meter: &mut Meter<'_>) -> Result<Option<Alg>, Stop> {
        let TwoPhaseSearch { engine, variants, .. } = self;
        let (pruning, steps) = &engine.first;
        let premoves = engine.premoves[usize::from(stage.premove)]
            .get_or_init(|| premoves::of_length(steps, stage.premove));
        let parts = |root: u16| {
            let (premove, variant) = (root / variants.len() as u16, root % variants.len() as u16);
            (&premoves[usize::from(premove)], &variants[usize::from(variant)])
        };
        let reads = stage.reads;
        let chosen = (reads > WORTH_SYMMETRY).then(|| self.distinct_roots(premoves));
        let roots = chosen.as_ref().map_or(premoves.len() * variants.len(), Vec::len);
        if roots == 0 {
            return Ok(None);
        }
        let per_task = roots.div_ceil(1 + (reads / TASK).min(roots as f64) as usize);

        split::first(roots.div_ceil(per_task), reads, meter, |task, meter| {
            let root = |index: usize| {
                let index = task * per_task + index;
                let root = chosen.as_ref().map_or(index, |chosen| chosen[index]) as u16;
                let (premove, variant) = parts(root);
                Root { first: &premove.cube, second: &variant.cube, path: Path::from_root(root) }
            };
            let iteration = Iteration { pruning, steps, simd: engine.simd, chunk: ida::CHUNK };
            let roots = (per_task.min(roots - task * per_task), root);
            let mask_search =
                MaskSearch { move_masks: &engine.move_masks, steps, simd: engine.simd };
            let (floor, depth) = (engine.move_masks.top(), stage.outside - stage.premove);
            iteration.run_down_to(floor, roots, depth, meter, |left, nodes, meter| {
                if left > floor {
                    return Ok(None);
                }
                mask_search.run(nodes, left, meter, |first_phases, meter| {
                    let premove_of = |node: &Node| parts(node.path.root).0;
                    let found =
                        engine.finish(first_phases, premove_of, limit - stage.outside, meter)?;
                    Ok(found.map(|(first, solution)| parts(first.root).1.restore(&solution)))
                })
            })
        })
    }
}
