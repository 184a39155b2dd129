//! How one depth is divided: into passes that try the solutions cheapest to find first, and each
//! pass into parts of about equal size.
//!
//! Which solution comes first depends on all of this, so none of it looks at a table.
//! `docs/proof.md` argues that the passes together try every sequence.

use hashbrown::HashSet;
use tripole_core::{Cube, Depth, Metric, Path, Symmetry, simd::Simd};
use tripole_tables::catalog::OptimalTier;

use super::openings::{AddGroups, AxisMoves, GroupKind, Heads, Openings, Prefix};
use crate::{cost, frontier::Frontier, node::Node};

/// About this many reads make a task for a thread.
pub(super) const TASK: f64 = 16_000.0;
/// The most moves that a part fixes; there are some thousands of ways to.
const MOST_FIXED: Depth = 3;
/// A search of this many reads repays the time that it takes to prepare the optional passes.
const WORTH_PLANNING: f64 = 50_000.0;

/// The tables that the passes over a depth are sized for. Any other tables give the same solution.
#[derive(Clone, Copy, Debug)]
pub struct PassPlan {
    /// The top layer of the pole table. The longest opening leaves `top + 1` moves.
    pub top: Depth,
    /// The reads that ruling the depth out is expected to take.
    pub reads: f64,
}

impl PassPlan {
    /// The plan for searching `depth` moves with tables of `tier`.
    pub fn new(metric: Metric, depth: Depth, tier: OptimalTier) -> PassPlan {
        PassPlan { top: tier.layout(metric).top, reads: cost::exhaustive(metric, depth, tier) }
    }
}

/// A search of the solutions that begin with one kind of opening.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    kind: GroupKind,
    /// Whether it solves the cube's inverse, so that its openings are at the solution's end.
    pub inverted: bool,
    /// Whether an earlier pass has tried every opening with a run of two at this one's far end.
    skips_runs: bool,
    /// Its share of [`PassPlan::reads`].
    pub share: f64,
}

/// The solutions of a pass that have this prefix and end with `suffix`.
pub(super) struct PassPart {
    prefix: Prefix,
    /// Whether it has the groups of every longer prefix too.
    grows: bool,
    /// The first moves of the backward search.
    suffix: Path,
    /// The most that an opening may cost.
    longest: Depth,
}

/// The division of one depth of one cube.
pub(super) struct Passes<'a> {
    moves: &'a AxisMoves,
    depth: Depth,
    plan: PassPlan,
    /// The most that an opening may cost.
    longest: Depth,
    /// The ways to begin the backward search: only the empty one, unless the cube is symmetric.
    suffixes: Vec<Path>,
}

impl<'a> Passes<'a> {
    /// The passes, unless `depth` leaves no room for an opening of two half turns.
    pub fn new(
        moves: &'a AxisMoves,
        cube: &Cube,
        depth: Depth,
        plan: PassPlan,
    ) -> Option<Passes<'a>> {
        let has_room = |&longest: &Depth| longest >= 2 * moves.openings.half;
        let longest = depth.checked_sub(plan.top + 1).filter(has_room)?;
        let suffixes = match plan.reads >= WORTH_PLANNING {
            true => distinct_suffixes(moves, cube, longest),
            false => vec![Path::default()],
        };
        Some(Passes { moves, depth, plan, longest, suffixes })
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
            // A wide head alone may cost less than `skips_from` takes every opening to.
            let may_skip = !leftover || heads == Heads::Narrow || cheap_and_wide.is_empty();
            let skips_runs = may_skip && passes.iter().any(rules_runs_out);
            if halves * half <= self.longest && !(heads == Heads::Wide && wide.is_empty()) {
                let kind = GroupKind { run: halves * half, leftover, heads };
                passes.push(Pass { kind, inverted, skips_runs, share });
            }
        };
        // With fixed suffixes a pass tries only one image of each solution, and that is not enough
        // for a later pass to skip anything.
        let is_planned = self.plan.reads >= WORTH_PLANNING && self.suffixes.len() == 1;
        let solutions = if is_planned { cost::solutions(metric, self.depth) } else { 0.0 };
        // Where half turns cost two they are rare, and most of a depth's reads are for leftovers.
        let runs = if half == 1 { 0.4 } else { 0.08 };
        let from_both_ends = half > 1 && solutions > 0.5;
        if is_planned {
            add(3, false, Heads::Any, true, runs / 40.0);
            add(3, false, Heads::Any, false, runs / 40.0);
            // This one costs less than it saves the passes that skip what it has tried.
            add(2, false, Heads::Any, true, runs / 4.0);
            if solutions > 0.5 {
                add(2, false, Heads::Any, false, runs / 4.0);
            }
        }
        for (heads, share) in [(Heads::Wide, runs / 20.0), (Heads::Narrow, runs)] {
            add(1, false, heads, false, share);
            if from_both_ends {
                add(1, false, heads, true, share);
            }
        }
        add(1, true, Heads::Wide, false, 0.3 - runs / 2.0);
        add(1, true, Heads::Narrow, false, 0.65 - runs / 2.0);
        passes
    }

    /// With this many moves left or more, the backward search of `pass` may skip a run of two.
    ///
    /// An opening costs at least `half + 1`, so the moves before the skipped one cost at most
    /// `longest + 1 - 3 * half`. The run thus ends within `longest`, where the earlier pass saw it.
    pub fn skips_from(&self, pass: Pass) -> Depth {
        if pass.skips_runs { self.plan.top + 2 * self.moves.openings.half - 1 } else { Depth::MAX }
    }

    /// The parts of a pass. Each fixes the same number of moves: of its prefix, and where that is
    /// too short, of the backward search too.
    pub fn parts(&self, pass: Pass) -> Vec<PassPart> {
        let AxisMoves { metric, turns, turns_without_runs, openings } = self.moves;
        let tasks = pass.share * self.plan.reads / TASK;
        let enough = |&fixed: &Depth| cost::sequences(*metric, fixed) >= tasks;
        let fixed = (0..MOST_FIXED).find(enough).unwrap_or(MOST_FIXED).min(self.longest);
        let mut parts = Vec::new();
        for base in &self.suffixes {
            let longest = self.longest - turns.length(base);
            // A run that begins among the fixed moves must end within `longest` to be skipped.
            let skips = pass.skips_runs && fixed + 2 * openings.half <= longest;
            let backward = if skips { turns_without_runs } else { turns };
            let mut prefixes = vec![openings.start(pass.kind)];
            while let Some(prefix) = prefixes.pop() {
                let short_by = fixed.saturating_sub(turns.length(base) + prefix.length);
                let grows = short_by == 0;
                if grows || !openings.heads(turns, &prefix, pass.kind, longest).is_empty() {
                    let mut suffixes = Vec::new();
                    backward.extend(*base, short_by, &mut suffixes);
                    let part = |suffix| PassPart { prefix, grows, suffix, longest };
                    parts.extend(suffixes.into_iter().map(part));
                }
                if !grows {
                    let longer = openings.grow(turns, prefix, pass.kind, longest);
                    prefixes.extend(longer.map(|(_, prefix)| prefix));
                }
            }
        }
        parts
    }

    /// Each call of the result adds some of the groups of `parts` to a frontier, as roots of the
    /// backward search, and says whether there are more. The pass solves the inverse of `inverse`.
    pub fn roots(
        &self,
        pass: Pass,
        mut parts: &[PassPart],
        inverse: Cube,
        simd: Simd,
    ) -> impl FnMut(&mut Frontier<Node>) -> bool {
        let AxisMoves { turns, openings, .. } = self.moves;
        let mut prefixes = Vec::new();
        move |roots| {
            let [PassPart { prefix, grows, suffix, longest }, later @ ..] = parts else {
                return false;
            };
            if prefixes.is_empty() {
                let undone = prefix.path.moves().rev().map(|turn| turn.inverse());
                let rest = Cube::SOLVED.after(undone) * inverse.after(suffix.moves());
                prefixes.push((*prefix, rest));
            }
            simd.run(AddGroups {
                openings,
                turns,
                kind: pass.kind,
                longest: *longest,
                grows: *grows,
                prefixes: &mut prefixes,
                suffix,
                left: self.depth - turns.length(suffix),
                roots,
            });
            if prefixes.is_empty() {
                parts = later;
            }
            !parts.is_empty()
        }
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
