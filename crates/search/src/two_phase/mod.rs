//! The fast engine: into the domino group, then home within it.
//!
//! A solution is `first * second * ending`. The first phase is the cheap one to keep short, and the
//! shorter it is, the likelier a second phase fits in what is left. So the search looks for very
//! short first phases in many places at once: on three axes, on the cube and its inverse, and under
//! every short ending, which is put before the scramble as min2phase does.

mod endings;
mod homing;
mod schedule;

use std::sync::OnceLock;

use endings::Ending;
use homing::Homing;
use schedule::Stage;
use tripole_core::{
    Alg, Cube, Depth, Face, Metric, Move, Path, Step, StepMask, Steps, Symmetry, simd::Simd,
};
use tripole_tables::{
    Error, Monitor, Store,
    catalog::{FastTier, Role, is_domino},
    compass::Compass,
    lens::Symmetric,
    sieve::Sieve,
};

use crate::{
    Meter, Stop, split,
    walk::{self, Node, Root, Walk},
};

/// A stage of this many reads repays the time that it takes to look for symmetry.
const WORTH_THINNING: f64 = 200_000.0;
/// About this many reads make a task, and the first task that succeeds ends its stage.
const TASK: f64 = 1500.0;
/// Second phases followed together. One that the sieve admits nearly always ends solved.
const SECOND_PHASES: usize = 2;

/// The two-phase engine for one metric and one size of tables.
pub struct TwoPhase {
    metric: Metric,
    first: (Sieve<Symmetric>, Steps),
    compass: Compass,
    second: (Sieve<Symmetric>, Steps),
    /// The endings of each length.
    endings: Vec<OnceLock<Vec<Ending>>>,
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
        let [first, compass, second] = tier.specs(metric);
        let first = (first.load(store, monitor)?, Role::Phase1.steps(metric));
        let compass = compass.load_compass(store, monitor)?;
        let second = (second.load(store, monitor)?, Role::Phase2.steps(metric));
        let longest_ending = endings::longest(metric);
        Ok(TwoPhase {
            metric,
            stages: schedule::stages(metric, first.0.top().max(compass.reach())),
            endings: (0..=longest_ending).map(|_| OnceLock::new()).collect(),
            first,
            compass,
            second,
            simd: store.simd,
            axes: Symmetry::DIAGONAL.into(),
        })
    }

    /// This engine, before its first search, made to leave `face` alone.
    ///
    /// Every view puts that face at the back. With fewer steps the sieves are still lower bounds.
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
    pub fn compass(&self) -> &Compass {
        &self.compass
    }

    /// Starts a search for solutions of `cube`.
    pub fn hunt(&self, cube: &Cube) -> Hunt<'_> {
        let mut views: Vec<View> = Vec::with_capacity(6);
        for (cube, inverted) in [(*cube, false), (cube.inverse(), true)] {
            for &symmetry in &self.axes {
                let cube = symmetry.cube(&cube);
                if views.iter().all(|view| view.cube != cube) {
                    views.push(View { cube, symmetry, inverted });
                }
            }
        }
        Hunt { engine: self, views, stages: &self.stages, spent: 0.0 }
    }

    /// A second phase of at most `room` moves, and an ending, for one of these first phases.
    fn finish<'e>(
        &self,
        arrivals: &[Node],
        ending_of: impl Fn(&Node) -> &'e Ending,
        room: Depth,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Path, Alg)>, Stop> {
        let mut starts = Vec::with_capacity(4 * arrivals.len());
        for node in arrivals {
            // A first phase that ends inside the group is a shorter one with its second phase begun.
            if node.cube.is_domino() && !node.path.moves().next_back().is_some_and(is_domino) {
                starts.extend(ending_of(node).spellings.iter().map(|spelling| (node, spelling)));
            }
        }
        let root = |index: usize| {
            let (node, spelling) = starts[index];
            Root { first: &spelling.shift, second: &node.cube, path: Path::from_root(index as u16) }
        };
        let (sieve, steps) = &self.second;
        let walk = Walk { sieve, steps, simd: self.simd, chunk: SECOND_PHASES };
        walk.run((starts.len(), root), self.second_phase_depth(room), meter, |_, nodes, _| {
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

/// The cube as one of the searches sees it.
struct View {
    cube: Cube,
    symmetry: Symmetry,
    inverted: bool,
}

impl View {
    /// The solution of the real cube, given one of this view's.
    fn restore(&self, solution: &Alg) -> Alg {
        let solution = self.symmetry.inverse().alg(solution);
        if self.inverted { solution.inverse() } else { solution }
    }
}

/// A two-phase search in progress. It is not exhaustive: finding nothing proves nothing.
pub struct Hunt<'a> {
    engine: &'a TwoPhase,
    views: Vec<View>,
    stages: &'a [Stage],
    /// The reads that the stages before those were expected to take.
    spent: f64,
}

impl Hunt<'_> {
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

    /// The roots under these endings, less those that a view's own symmetry repeats.
    ///
    /// The empty ending has nothing to thin, so a very symmetric view does without it.
    fn distinct_roots(&self, endings: &[Ending]) -> Vec<usize> {
        let steps = &self.engine.first.1;
        let keeps_steps = |symmetry: &Symmetry| {
            let image = |step: Step| Step::of(symmetry.turn(step.turn()));
            steps.all().map(image).collect::<StepMask>() == steps.all()
        };
        let mut roots = Vec::new();
        for (index, View { cube, .. }) in self.views.iter().enumerate() {
            let upright = Symmetry::all().take(16).filter(keeps_steps);
            let own: Vec<_> = upright.filter(|symmetry| symmetry.cube(cube) == *cube).collect();
            if own.len() == 1 {
                roots.extend((0..endings.len()).map(|ending| ending * self.views.len() + index));
            } else if endings.len() > 1 || own.len() <= 2 {
                let distinct = endings::distinct(endings, &own).into_iter();
                roots.extend(distinct.map(|ending| ending * self.views.len() + index));
            }
        }
        roots.sort_unstable();
        roots
    }

    fn run(&self, stage: Stage, limit: Depth, meter: &mut Meter<'_>) -> Result<Option<Alg>, Stop> {
        let Hunt { engine, views, .. } = self;
        let (sieve, steps) = &engine.first;
        let endings = engine.endings[usize::from(stage.ending)]
            .get_or_init(|| endings::of_length(steps, stage.ending));
        let parts = |root: u16| {
            let (ending, view) = (root / views.len() as u16, root % views.len() as u16);
            (&endings[usize::from(ending)], &views[usize::from(view)])
        };
        let reads = stage.reads;
        let chosen = (reads > WORTH_THINNING).then(|| self.distinct_roots(endings));
        let roots = chosen.as_ref().map_or(endings.len() * views.len(), Vec::len);
        if roots == 0 {
            return Ok(None);
        }
        let per_task = roots.div_ceil(1 + (reads / TASK).min(roots as f64) as usize);

        split::first(roots.div_ceil(per_task), reads, meter, |task, meter| {
            let root = |index: usize| {
                let index = task * per_task + index;
                let root = chosen.as_ref().map_or(index, |chosen| chosen[index]) as u16;
                let (ending, view) = parts(root);
                Root { first: &ending.cube, second: &view.cube, path: Path::from_root(root) }
            };
            let walk = Walk { sieve, steps, simd: engine.simd, chunk: walk::CHUNK };
            let roots = (per_task.min(roots - task * per_task), root);
            let homing = Homing { compass: &engine.compass, steps, simd: engine.simd };
            let (floor, depth) = (engine.compass.reach(), stage.outside - stage.ending);
            walk.run_down_to(floor, roots, depth, meter, |left, nodes, meter| {
                if left > floor {
                    return Ok(None);
                }
                homing.run(nodes, left, meter, |arrivals, meter| {
                    let ending_of = |node: &Node| parts(node.path.root).0;
                    let found = engine.finish(arrivals, ending_of, limit - stage.outside, meter)?;
                    Ok(found.map(|(first, solution)| parts(first.root).1.restore(&solution)))
                })
            })
        })
    }
}
