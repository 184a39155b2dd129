//! How one depth is divided into passes, which try the solutions that are cheapest to find first.
//!
//! Which solution comes first depends on this and on the [tasks](super::tasks), so neither looks at
//! a table. `docs/inside/proof.md` argues that the passes together try every sequence.

use hashbrown::HashSet;
use tripole_core::{Cube, Depth, Metric, Path, Symmetry};
use tripole_tables::catalog::OptimalTier;

use super::openings::{AxisMoves, GroupKind, Heads, Openings};
use crate::estimate;

/// A search of this many reads repays the time that it takes to prepare the optional passes.
const WORTH_PLANNING: f64 = 50_000.0;

/// The tables that the passes over a depth are sized for. Any other tables give the same solution.
#[derive(Clone, Copy, Debug)]
pub struct PassPlan {
    /// The top layer of the pole table. No opening of a pass leaves fewer than `top + 1` moves.
    pub top: Depth,
    /// The reads that ruling the depth out is expected to take.
    pub reads: f64,
}

impl PassPlan {
    /// The plan for searching `depth` moves with tables of `tier`.
    pub fn new(metric: Metric, depth: Depth, tier: OptimalTier) -> PassPlan {
        PassPlan { top: tier.layout(metric).top, reads: estimate::exhaustive(metric, depth, tier) }
    }

    /// The least depth that has passes: that which leaves room for an opening of two half turns.
    pub fn least_depth(self, metric: Metric) -> Depth {
        self.top + 1 + 2 * metric.stride()
    }
}

/// A search of the solutions that begin with one kind of opening.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    pub kind: GroupKind,
    /// Whether it solves the cube's inverse, so that its openings are at the solution's end.
    pub inverted: bool,
    /// Whether an earlier pass has tried every opening with a run of two at this one's far end.
    pub skips_runs: bool,
    /// Its share of [`PassPlan::reads`].
    pub share: f64,
}

impl Pass {
    /// Whether it is the last pass, which tries every sequence that no other has.
    pub fn is_refined(self) -> bool {
        self.kind.leftover && self.kind.heads == Heads::Narrow
    }
}

/// The division of one depth of one cube.
pub(super) struct Passes<'a> {
    pub moves: &'a AxisMoves,
    pub depth: Depth,
    pub plan: PassPlan,
    /// The ways to begin the backward search: only the empty one, unless the cube is symmetric.
    pub suffixes: Vec<Path>,
}

impl<'a> Passes<'a> {
    /// The passes, unless `depth` is too shallow for any.
    pub fn new(
        moves: &'a AxisMoves,
        cube: &Cube,
        depth: Depth,
        plan: PassPlan,
    ) -> Option<Passes<'a>> {
        let longest = (depth >= plan.least_depth(moves.metric)).then(|| depth - plan.top - 1)?;
        let suffixes = match plan.reads >= WORTH_PLANNING {
            true => distinct_suffixes(moves, cube, longest),
            false => vec![Path::default()],
        };
        Some(Passes { moves, depth, plan, suffixes })
    }

    /// The passes, in order. Those of single runs from the start, and the leftovers, try every
    /// sequence that the others have not. The rest are optional: their groups are so large that
    /// they cost little, and often end the search.
    pub fn all(&self) -> Vec<Pass> {
        let AxisMoves { metric, openings: Openings { half, wide, .. }, .. } = *self.moves;
        let cheap_and_wide = wide & self.moves.turns.within(half);
        let mut passes: Vec<Pass> = Vec::new();
        let mut add = |halves: Depth, leftover: bool, heads, inverted: bool, share| {
            let rules_runs_out = |it: &Pass| it.kind.run == 2 * half && it.inverted != inverted;
            // `skips_from` assumes that an opening counts at least `half + 1`, and a wide head
            // alone may count less.
            let may_skip = !leftover || heads == Heads::Narrow || cheap_and_wide.is_empty();
            let skips_runs = may_skip && passes.iter().any(rules_runs_out);
            let kind = GroupKind { run: halves * half, leftover, heads };
            let pass = Pass { kind, inverted, skips_runs, share };
            let fits = kind.run <= self.longest(kind, self.depth);
            if fits && !(heads == Heads::Wide && wide.is_empty()) {
                passes.push(pass);
            }
        };
        // For a symmetric cube, a pass tries only one symmetric image of each solution. A later
        // pass could then skip nothing safely, so there are no optional passes.
        let is_planned = self.plan.reads >= WORTH_PLANNING && self.suffixes == [Path::default()];
        let solutions = if is_planned { estimate::solutions(metric, self.depth) } else { 0.0 };
        // The shares are as measured in htm. Where half turns cost two they are rare, and most of a
        // depth's reads are for leftovers.
        let runs = if half == 1 { 0.3 } else { 0.05 };
        // Searching single runs from both ends tries some sequences twice. That pays only if the
        // pass is short, or the depth almost certainly has a solution.
        let from_both_ends = solutions > if half > 1 { 0.5 } else { 10.0 };
        if is_planned {
            add(3, false, Heads::Any, true, runs / 60.0);
            add(3, false, Heads::Any, false, runs / 60.0);
            // Later passes skip what this one has tried, which saves more reads than it takes.
            add(2, false, Heads::Any, true, runs / 4.5);
            if solutions > 0.5 {
                add(2, false, Heads::Any, false, runs / 4.5);
            }
        }
        for (heads, share) in [(Heads::Wide, runs / 40.0), (Heads::Narrow, runs)] {
            add(1, false, heads, false, share);
            if from_both_ends {
                add(1, false, heads, true, share);
            }
        }
        add(1, true, Heads::Wide, false, 0.17);
        add(1, true, Heads::Narrow, false, 0.8 - runs);
        passes
    }

    /// The most that an opening may cost in the passes of this `run`, if a solution has so much
    /// `room`.
    ///
    /// A sweep saves reads only on nodes that have moves left beyond the top layer, and the longest
    /// openings leave none. Where there would be many such groups, openings are cut shorter than
    /// the plan allows. In qtm the groups with runs are few and hold many solutions, so they are
    /// cut short only at depths where solutions are common.
    pub fn longest_with(&self, run: Depth, room: Depth) -> Depth {
        let AxisMoves { metric, openings: Openings { half, .. }, .. } = *self.moves;
        let most = room.saturating_sub(self.plan.top + 1);
        let longest = match metric {
            Metric::Qtm if estimate::is_barren(metric, self.depth) => most,
            _ if run > half => most.saturating_sub(1),
            _ => most.min(self.longest_leftover(room) + 1),
        };
        // At shallower depths a sweep can afford some thousands of such groups: prefixes of about
        // three moves.
        let prefix = if metric == Metric::Axial { 2 } else { 3 };
        let few =
            if estimate::is_barren(metric, self.depth) { most.min(prefix + 1 + run) } else { 0 };
        longest.max(few).max(self.longest_leftover(room))
    }

    /// The same for the leftovers, before they are refined. They are most of a depth's reads.
    fn longest_leftover(&self, room: Depth) -> Depth {
        let shared = if matches!(self.moves.metric, Metric::Htm | Metric::Qtm) { 3 } else { 2 };
        room.saturating_sub(self.plan.top + 1 + shared).max(2 * self.moves.openings.half)
    }

    /// The same for a pass of any `kind`.
    pub fn longest(&self, kind: GroupKind, room: Depth) -> Depth {
        if kind.leftover { self.longest_leftover(room) } else { self.longest_with(kind.run, room) }
    }
}

/// The ways to begin the backward search, less those that a symmetry of `cube` repeats.
///
/// A symmetry of the cube takes its solutions to solutions, so one that ends with a dropped suffix
/// has an image that ends with a kept one. The suffix's moves come off the longest opening, which
/// costs about as much as a symmetry of order two saves, so such a cube keeps the empty suffix.
fn distinct_suffixes(moves: &AxisMoves, cube: &Cube, longest: Depth) -> Vec<Path> {
    let AxisMoves { turns, openings, .. } = moves;
    let stabiliser: Vec<_> = Symmetry::all().filter(|it| it.cube(cube) == *cube).collect();
    let wanted = match stabiliser.len() {
        0..=2 => 0,
        3..=16 => 2,
        _ => 3,
    };
    // A suffix's last move may overshoot by its cost less one, and must still leave room for an
    // opening of two half turns.
    let room = longest.saturating_sub(2 * openings.half + turns.max_cost() - 1);
    let mut suffixes = turns.prefixes(room.min(wanted));
    let mut seen = HashSet::new();
    suffixes.retain(|suffix| {
        let new = !seen.contains(&suffix.alg());
        if new {
            seen.extend(stabiliser.iter().map(|symmetry| symmetry.alg(&suffix.alg())));
        }
        new
    });
    suffixes
}
