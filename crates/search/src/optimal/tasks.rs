//! How a pass is cut into parts of about equal size, and those into tasks for threads.

use tripole_core::{Cube, Depth, Path, simd::Simd};

use super::{
    openings::{AddGroups, AxisMoves, Extent, OpeningPrefix},
    passes::{Pass, Passes},
};
use crate::{estimate, frontier::Frontier, node::Node};

/// About this many reads make a task.
const TASK: f64 = 16_000.0;
/// The most moves that a part fixes; there are some thousands of ways to.
const MAX_FIXED: Depth = 3;

/// The solutions of a pass that have this prefix and end with `suffix`.
struct PassPart {
    prefix: OpeningPrefix,
    /// Whether it has the groups of every longer prefix too.
    grows: bool,
    /// The first moves of the backward search.
    suffix: Path,
    /// The moves of a solution, less those that are fixed because the cube is symmetric.
    room: Depth,
}

/// The tasks of one pass.
pub(super) struct Tasks<'a> {
    passes: &'a Passes<'a>,
    pub pass: Pass,
    parts: Vec<PassPart>,
    per_task: usize,
}

impl Passes<'_> {
    /// The tasks of `pass`.
    pub fn tasks(&self, pass: Pass) -> Tasks<'_> {
        let parts = self.parts(pass);
        let wanted = (pass.share * self.plan.reads / TASK).clamp(1.0, u16::MAX.into());
        let per_task = (parts.len() as f64 / wanted).ceil().max(1.0) as usize;
        Tasks { passes: self, pass, parts, per_task }
    }

    /// The parts of a pass. Each fixes the same number of moves: of its prefix, and where that is
    /// too short, of the backward search too.
    fn parts(&self, pass: Pass) -> Vec<PassPart> {
        let AxisMoves { metric, turns, turns_without_runs, openings } = self.moves;
        let tasks = pass.share * self.plan.reads / TASK;
        // There are about three parts for each sequence of the fixed moves.
        let enough = |&fixed: &Depth| 3.0 * estimate::sequences(*metric, fixed) >= tasks;
        // Only a part that grows can be refined, so the last pass fixes no more than its prefixes
        // have.
        let longest = self.longest(pass.kind, self.depth);
        let most = longest - Depth::from(pass.is_refined()) * openings.half;
        let fixed = (0..MAX_FIXED).find(enough).unwrap_or(MAX_FIXED).min(most);
        // Otherwise the last fixed move could overlap the opening.
        assert!(fixed == 0 || self.depth - longest + 1 >= fixed + turns.max_cost());
        // A run that begins among the fixed moves must end where the earlier pass saw it.
        let skips = pass.skips_runs
            && fixed + 2 * openings.half <= self.longest_with(2 * openings.half, self.depth);
        let backward = if skips { turns_without_runs } else { turns };
        let (mut parts, mut suffixes) = (Vec::new(), Vec::new());
        for base in &self.suffixes {
            let room = self.depth - turns.length(base);
            let longest = self.longest(pass.kind, room);
            let mut prefixes = vec![openings.start(pass.kind)];
            while let Some(prefix) = prefixes.pop() {
                let short_by = fixed.saturating_sub(turns.length(base) + prefix.length);
                let grows = short_by == 0;
                if grows || !openings.heads(turns, &prefix, pass.kind, longest).is_empty() {
                    let count = short_by.min(self.most_of_suffix(pass, room - prefix.length));
                    backward.extend(*base, count, &mut suffixes);
                    parts.extend(suffixes.drain(..).map(|suffix| PassPart {
                        prefix,
                        grows,
                        suffix,
                        room,
                    }));
                }
                if !grows {
                    let longer = openings.grow(turns, prefix, pass.kind, longest);
                    prefixes.extend(longer.map(|(_, prefix)| prefix));
                }
            }
        }
        parts
    }

    /// The most moves of the backward search that a part may fix, with so many `left` after its
    /// prefix.
    ///
    /// Passes with long runs leave few moves, and a sweep needs two of them unfixed. So their parts
    /// fix fewer moves, and are less even in size.
    fn most_of_suffix(&self, pass: Pass, left: Depth) -> Depth {
        const SHARED: Depth = 2;
        match pass.kind.run > self.moves.openings.half {
            true => left.saturating_sub(1 + pass.kind.run + self.plan.top + 1 + SHARED),
            false => MAX_FIXED,
        }
    }
}

impl Tasks<'_> {
    /// How many there are, which fits in 16 bits.
    pub fn count(&self) -> usize {
        self.parts.len().div_ceil(self.per_task)
    }

    /// The length of their solutions.
    pub fn depth(&self) -> Depth {
        self.passes.depth
    }

    /// The reads that all are expected to take.
    pub fn reads(&self) -> f64 {
        self.pass.share * self.passes.plan.reads
    }

    /// With this many moves left or more, their backward search may skip a run of two.
    ///
    /// An opening costs at least `half + 1`, and the skipped move at most `2 * half`. The run thus
    /// ends where the earlier pass saw it.
    pub fn skips_from(&self) -> Depth {
        let half = self.passes.moves.openings.half;
        let from = self.depth() - self.passes.longest_with(2 * half, self.depth()) + 2 * half - 2;
        if self.pass.skips_runs { from } else { Depth::MAX }
    }

    /// Each call of the result adds some of the groups of `task` to a frontier, as roots of the
    /// backward search, and says whether there are more. The pass solves the inverse of `inverse`.
    ///
    /// The groups suit a search that wants its roots to have `least_left` moves left. Whatever that
    /// is, they hold the same sequences.
    pub fn roots(
        &self,
        task: usize,
        inverse: Cube,
        least_left: Depth,
        simd: Simd,
    ) -> impl FnMut(&mut Frontier<Node>) -> bool {
        let Tasks { passes, pass, per_task, .. } = *self;
        let AxisMoves { turns, openings, .. } = passes.moves;
        let mut parts = self.parts.chunks(per_task).nth(task).unwrap_or_default();
        let mut prefixes = Vec::new();
        move |roots| {
            let [PassPart { prefix, grows, suffix, room }, later @ ..] = parts else {
                return false;
            };
            if prefixes.is_empty() {
                let undone = prefix.path.moves().rev().map(|turn| turn.inverse());
                let rest = Cube::SOLVED.after(undone) * inverse.after(suffix.moves());
                prefixes.push((*prefix, rest));
            }
            let longest = passes.longest(pass.kind, *room);
            let tried = passes.longest_with(openings.half, *room);
            let refined =
                if *grows && pass.is_refined() { room.saturating_sub(least_left) } else { 0 };
            simd.run(AddGroups {
                openings,
                turns,
                kind: pass.kind,
                extent: Extent { longest, tried, refined: refined.max(longest) },
                grows: *grows,
                prefixes: &mut prefixes,
                suffix,
                left: passes.depth - turns.length(suffix),
                roots,
            });
            if prefixes.is_empty() {
                parts = later;
            }
            !parts.is_empty()
        }
    }
}
