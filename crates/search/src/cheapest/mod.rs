//! The search for the cheapest solution, when turns and pairs of turns have any positive costs.
//!
//! A node is cut when its cost so far and an admissible bound on the rest come to more than a
//! solution in hand. Cheap turns that lead in circles would swamp a depth-first search, and a hard
//! cube would swamp the memory of A*. So A* goes first, and if it fills its memory,
//! IDA* goes on from each of its open nodes.

mod best_first;
mod expand;
mod runs;

use best_first::BestFirst;
use expand::{Expander, PricedNode};
pub use runs::{Price, PricedRuns};
use tripole_core::{Cube, Goal, notation::Turn, simd::Simd};
use tripole_tables::{coordinate::MaskedCoordinate, goal::GoalTable};

use crate::{Meter, Stop, goal::GoalEngine, optimal::Optimal};

/// The nodes that A* holds, unless memory is short.
pub const MAX_NODES: usize = 300_000;
/// About what each takes, with its places in the queue and the map.
pub const NODE_BYTES: u64 = 170;

/// Where solutions go.
pub trait SolutionSink {
    /// Only solutions that cost less than this are wanted.
    fn limit(&self) -> f64;

    /// Takes a solution from the root at this place. It may have come before.
    fn take(&mut self, root: usize, turns: Vec<Turn>);
}

/// Costs that agree to eleven digits are equal, since the order of a sum changes its last ones.
fn highest_wanted(found: &dyn SolutionSink) -> f64 {
    found.limit().min(f64::MAX) * (1.0 - 1e-11) - f64::MIN_POSITIVE
}

/// The tables that bound the cost of the rest of a solution.
#[derive(Clone, Copy)]
pub struct BoundTables<'a> {
    /// A table of the search's goal engine.
    pub goal: &'a GoalTable,
    /// The optimal engine in the metric of the runs, if the goal is the solved cube.
    pub whole: Option<&'a Optimal>,
}

/// Supplies the tables. Any tables lead to the same cheapest cost, so they may be replaced by
/// larger ones during a search.
pub trait TableSource {
    /// The tables for the next part of the search, after one that took `reads`. It will be some
    /// [`GROWTH`] times as long.
    fn after(&mut self, reads: u64, meter: &mut Meter<'_>) -> Result<BoundTables<'_>, Stop>;
}

/// How many times as long each part of a search is meant to be as the one before.
pub const GROWTH: u64 = 4;

/// A goal as the search needs it.
pub struct CheapestGoal {
    /// The goal, in every orientation that wide and slice turns can leave the cube in.
    goal: Goal,
    /// Two cubes with the same key under it have the same solutions.
    coord: MaskedCoordinate,
    /// A solved cube in each way that the turns can leave it held.
    grips: Vec<Cube>,
}

impl CheapestGoal {
    /// The cubes of `goal` after any of `free_turns`, for these `runs`; and the engine whose tables
    /// bound the way there.
    pub fn new(
        goal: &Goal,
        free_turns: &[Cube],
        runs: &PricedRuns,
        simd: Simd,
    ) -> (CheapestGoal, GoalEngine) {
        let (engine, grips) =
            (GoalEngine::new(goal, free_turns, &runs.rounded, simd), runs.rounded.grips());
        let coord = if engine.sees_all() {
            engine.space().coord.clone()
        } else {
            MaskedCoordinate::clear()
        };
        (CheapestGoal { goal: goal.after_any(free_turns).after_any(&grips), coord, grips }, engine)
    }
}

/// A search from some cubes to one goal.
pub struct Cheapest<'a> {
    /// The turns and their costs.
    pub runs: &'a PricedRuns,
    /// The goal.
    pub target: &'a CheapestGoal,
    /// The engine that came with it.
    pub engine: &'a GoalEngine,
    /// The cubes to start from. At least one can reach the goal.
    pub roots: &'a [Cube],
    /// The turns that only lead from one root to another.
    pub free_first_turns: &'a [Turn],
    /// How many of the cheapest solutions are wanted.
    pub wanted: usize,
    /// How many nodes A* may hold.
    pub most_nodes: usize,
    /// The kernel to run on.
    pub simd: Simd,
}

impl<'a> Cheapest<'a> {
    /// Gives `found` solutions until there is no other that it wants.
    pub fn run(
        &'a self,
        tables: &mut dyn TableSource,
        found: &mut dyn SolutionSink,
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let (mut start, mut expander) = (BestFirst::new(self, found), Expander::new(self));
        let mut reads = 0;
        while !start.is_full() {
            let bounds = tables.after(reads, meter)?;
            let enough = GROWTH * std::mem::take(&mut reads).max(500);
            while reads < enough && !start.is_full() {
                match start.expand_best(&mut expander, bounds, found, meter)? {
                    Some(taken) => reads += taken,
                    None => return Ok(()),
                }
            }
        }
        let frontier = start.frontier();
        let Some(mut searched) = frontier.first().map(|&it| start.node(it).estimate) else {
            return Ok(());
        };
        let mut deepening = CostDeepening { search: self, start, frontier, expander };
        let (mut threshold, mut rise) = (searched, self.runs.unit / 4.0);
        while searched <= highest_wanted(found) {
            let bounds = tables.after(reads, meter)?;
            let taken = deepening.iterate([searched, threshold], bounds, found, meter)?;
            // Costs are real numbers, so raising the threshold to the least estimate that was cut
            // may add only one node. The rise is adjusted so that each iteration takes about
            // `GROWTH` times the last.
            match taken {
                _ if taken < reads * GROWTH / 2 => rise *= 2.0,
                _ if taken > reads * GROWTH * 2 => rise /= 2.0,
                _ => {}
            }
            (reads, searched) = (taken, deepening.expander.least_cut);
            threshold = searched.max(threshold + rise);
        }
        Ok(())
    }

    /// `cube` with each sticker named after the side that its centre is now on.
    #[inline(always)]
    fn about_centres(&self, cube: &Cube) -> Cube {
        const DIAGONALS: std::ops::Range<usize> = 28..32;
        let is_upright =
            |cube: &Cube| cube.bytes().0[DIAGONALS] == Cube::SOLVED.bytes().0[DIAGONALS];
        let mut turned = self.target.grips.iter().skip(1).map(|grip| *grip * *cube);
        if is_upright(cube) {
            *cube
        } else {
            turned.find(is_upright).expect("the grips are a group")
        }
    }
}

/// IDA* from each node of the frontier that A* has left.
struct CostDeepening<'a> {
    search: &'a Cheapest<'a>,
    start: BestFirst<'a>,
    frontier: Vec<u32>,
    expander: Expander<'a>,
}

impl CostDeepening<'_> {
    /// Finds the solutions that cost from `searched` to `threshold`, and yields the reads taken.
    /// Any other that is wanted costs at least the expander's `least_cut`.
    fn iterate(
        &mut self,
        [searched, threshold]: [f64; 2],
        bounds: BoundTables<'_>,
        found: &mut dyn SolutionSink,
        meter: &mut Meter<'_>,
    ) -> Result<u64, Stop> {
        /// Only turns that cost next to nothing make a path this long, and those may go in circles.
        const SUSPICIOUS: usize = 64;
        let CostDeepening { search, start, frontier, expander } = self;
        let mut threshold = threshold.min(highest_wanted(found));
        let (mut waiting, mut path, mut reads) = (Vec::new(), Vec::<PricedNode<'_>>::new(), 0);
        expander.least_cut = f64::INFINITY;
        for &visit in frontier.iter() {
            waiting.push((0, *start.node(visit)));
            while let Some((depth, node)) = waiting.pop() {
                path.truncate(depth);
                let is_same = |other: &PricedNode<'_>| {
                    (other.cube, other.state()) == (node.cube, node.state())
                };
                if node.estimate > threshold {
                    expander.least_cut = expander.least_cut.min(node.estimate);
                    continue;
                } else if depth > SUSPICIOUS && path.iter().any(is_same) {
                    continue;
                }
                path.push(node);
                if node.cost >= searched * (1.0 - 1e-9) && search.target.goal.contains(&node.cube) {
                    let (root, mut turns) = start.path(visit);
                    turns.extend(
                        path[1..].iter().filter_map(|it| it.run).flat_map(|run| &run.turns),
                    );
                    found.take(root, turns);
                    threshold = threshold.min(highest_wanted(found));
                }
                let taken = expander.expand(&node, threshold, bounds);
                waiting.extend(expander.children.iter().rev().map(|&child| (depth + 1, child)));
                reads += taken;
                meter.charge(taken)?;
            }
        }
        Ok(reads)
    }
}
