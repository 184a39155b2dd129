//! The search of one group of [openings](super::openings): backward from the solution's end, and
//! then forward from its start.
//!
//! If `opening * middle * suffix` solves the cube `c`, then `opening⁻¹ * c⁻¹ * suffix⁻¹` is
//! `middle`. The backward search builds `suffix⁻¹` move by move, and that is how the code keeps a
//! suffix. Its cube has the same key for every opening of a group, so one search serves them all,
//! and the pole table prunes nearly all of its nodes.
//!
//! For each survivor the search switches to the inverse side, `suffix * c * prefix`. It tries the
//! group's heads and runs one by one, and leaves the middle to the [last moves](super::last_moves).

use tripole_core::{
    Alg, Branch, BranchSet, Branches, Cube, Depth, Path,
    simd::{Kernel, Routine},
};

use super::{Optimal, expand::ExpandAxes, openings::AxisMoves};
use crate::{
    Meter, Stop,
    frontier::Frontier,
    node::Node,
    scratch::{self, Scratch},
};

/// Nodes expanded together, at two reads each.
pub(super) const CHUNK: usize = 256;
/// Survivors that are switched to the inverse together, so that their reads overlap.
const BATCH: usize = 256;
/// How many moves the pole table's lowest layer is below its top. With fewer moves left than that
/// layer, the table prunes few nodes.
pub(super) const LOWEST: Depth = 2;

/// A search for the solutions of some cubes, each of one length.
///
/// Its callbacks are `dyn`, so that its loops are compiled once, and in this crate.
pub(super) struct BothEnds<'a> {
    pub engine: &'a Optimal,
    /// By the [origin](Path::origin) of a node's path.
    pub origins: &'a [Origin<'a>],
    /// With this many moves left or more, the backward search skips runs of two half turns.
    pub skips_from: Depth,
    /// Takes an origin and a solution.
    pub found: &'a mut dyn FnMut(usize, Alg),
}

/// The cube and the length that some nodes of a search belong to.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub cube: &'a Cube,
    /// In how many moves.
    pub depth: Depth,
    /// The nodes switch to the inverse with this many moves fewer left than the pole table's top
    /// layer.
    ///
    /// Each move further back weeds out nodes that the table admitted wrongly, and is wasted on
    /// others.
    pub switches_under: Depth,
}

impl<'a> Origin<'a> {
    /// The origin of nodes that no table has yet been asked about.
    pub fn new(cube: &'a Cube, depth: Depth) -> Origin<'a> {
        Origin { cube, depth, switches_under: LOWEST }
    }
}

/// A node of the backward search that is switched to the inverse.
#[derive(Clone, Copy)]
struct Survivor {
    /// In [two parts](Path::parts): the group's prefix and head, and the backward search's moves.
    path: Path,
    left: Depth,
}

impl<'a> BothEnds<'a> {
    /// One that skips nothing.
    pub fn new(
        engine: &'a Optimal,
        origins: &'a [Origin<'a>],
        found: &'a mut dyn FnMut(usize, Alg),
    ) -> Self {
        BothEnds { engine, origins, skips_from: Depth::MAX, found }
    }

    /// Searches backward from the roots that `add_roots` adds, for as long as it says that there
    /// are more.
    pub fn run(
        &mut self,
        meter: &mut Meter<'_>,
        add_roots: &mut dyn FnMut(&mut Frontier<Node>) -> bool,
    ) -> Result<(), Stop> {
        let Optimal { poles, moves, simd, .. } = self.engine;
        let (origins, mut survivors) = (self.origins, Vec::new());
        let soonest = origins.iter().map(|origin| origin.switches_under).min().unwrap_or(LOWEST);
        scratch::with(|Scratch { one_sided, probes, .. }| {
            let mut more = true;
            while more {
                more = add_roots(one_sided);
                one_sided.try_drain(CHUNK, |chunk| {
                    let left = chunk.left;
                    let any_switch = left + soonest <= poles.top();
                    let switches =
                        |path: &Path| left + origins[path.origin()].switches_under <= poles.top();
                    if any_switch {
                        let paths = chunk.nodes.iter().map(|node| node.path).filter(switches);
                        survivors.extend(paths.map(|path| Survivor { path, left }));
                        if survivors.len() >= BATCH {
                            self.switch_to_inverse(&survivors, meter)?;
                            survivors.clear();
                        }
                        if left + LOWEST <= poles.top() {
                            return Ok(());
                        }
                    }
                    let turns = moves.backward(left, self.skips_from);
                    let onward = |path: &Path| match any_switch && switches(path) {
                        true => BranchSet::default(),
                        false => turns.next(path),
                    };
                    meter.charge(simd.run(ExpandAxes { poles, turns, onward, chunk, probes }))
                })?;
            }
            self.switch_to_inverse(&survivors, meter)
        })
    }

    /// Searches forward from the survivors' prefixes: through each head of the family, then through
    /// half turns until no more moves are left than the survivor had, and then through the middle.
    fn switch_to_inverse(
        &mut self,
        survivors: &[Survivor],
        meter: &mut Meter<'_>,
    ) -> Result<(), Stop> {
        let Optimal { poles, moves, last_moves, simd, .. } = self.engine;
        let AxisMoves { turns, openings, .. } = moves;
        scratch::with(|Scratch { one_sided, two_sided, probes, rounds }| {
            simd.run(SwitchToInverse { turns, origins: self.origins, survivors, roots: one_sided });
            one_sided.try_drain(CHUNK, |chunk| {
                let (left, survivor) =
                    (chunk.left, |path: &Path| &survivors[usize::from(path.root)]);
                let past_opening = |path: &Path| left <= survivor(path).left;
                let is_low = left + LOWEST <= poles.top();
                let done = chunk.nodes.iter().filter(|node| is_low && past_opening(&node.path));
                last_moves.search((done, left), two_sided, rounds, meter, |middle| {
                    if let Some(solution) = survivor(middle).solution(middle) {
                        (self.found)(survivor(middle).path.origin(), solution);
                    }
                })?;
                let onward = |path: &Path| match survivor(path).head() {
                    _ if past_opening(path) && is_low => BranchSet::default(),
                    _ if past_opening(path) => turns.next(path),
                    Some(head) if path.branches().is_empty() => openings.family(head),
                    _ => turns.next(path) & openings.half_turns,
                };
                meter.charge(simd.run(ExpandAxes { poles, turns, onward, chunk, probes }))
            })
        })
    }
}

impl Survivor {
    /// The move that stands for its group's heads; `None` in a search without openings.
    #[inline(always)]
    fn head(&self) -> Option<Branch> {
        self.path.parts().0.last().copied()
    }

    /// Its prefix, and the backward search's moves: the inverse of the solution's suffix.
    #[inline(always)]
    fn ends(&self) -> (&[Branch], &[Branch]) {
        let (opening, suffix) = self.path.parts();
        (opening.split_last().map_or(&[], |(_, prefix)| prefix), suffix)
    }

    /// The solution through `middle`, unless the suffix starts on the axis where that ends. The two
    /// moves would merge, and the node whose suffix starts with the merged move gives that
    /// solution.
    fn solution(&self, middle: &Path) -> Option<Alg> {
        let (prefix, suffix) = self.ends();
        let axis = |branches: &[Branch]| branches.last().map(|branch| branch.axis());
        let undone = suffix.iter().rev().map(|branch| branch.turn().inverse());
        let moves = prefix.iter().map(|branch| branch.turn()).chain(middle.moves()).chain(undone);
        (suffix.is_empty() || axis(suffix) != axis(middle.branches())).then(|| moves.collect())
    }
}

/// Adds to `roots`, for each survivor, the cube that the moves between its prefix and its suffix
/// must solve.
struct SwitchToInverse<'a> {
    turns: &'a Branches,
    origins: &'a [Origin<'a>],
    survivors: &'a [Survivor],
    roots: &'a mut Frontier<Node>,
}

impl Routine for SwitchToInverse<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let SwitchToInverse { turns, origins, survivors, roots } = self;
        for (survivor, index) in survivors.iter().zip(0..) {
            let ((prefix, suffix), origin) = (survivor.ends(), origins[survivor.path.origin()]);
            let (mut cube, mut left) = (*origin.cube, origin.depth);
            for &branch in prefix {
                (cube, left) = (cube.compose(turns.cube(branch), k), left - turns.cost(branch));
            }
            for &branch in suffix {
                (cube, left) = (turns.inverse(branch).compose(&cube, k), left - turns.cost(branch));
            }
            roots.level(left).push(Node { cube, path: Path::from_root(index) });
        }
    }
}
