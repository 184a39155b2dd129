//! How one depth is searched: in passes that take its solutions cheapest first, each cut into tasks.
//!
//! Which solution comes first depends on all of this, so none of it may depend on the tables at hand.

use hashbrown::HashSet;
use tripole_core::{Alg, Cube, Depth, Metric, Path, Symmetry};
use tripole_tables::catalog::OptimalTier;

use super::{
    Optimal,
    both_ends::BothEnds,
    openings::{AddGroups, GroupKind, Prefix},
};
use crate::{Meter, Stop, cost, split};

/// About this many reads make a task.
const TASK: f64 = 16_000.0;
/// The most moves that a task fixes; there are some thousands of ways to.
const LONGEST_CUT: Depth = 3;
/// A search of this many reads repays the time that it takes to prepare more than one pass.
const WORTH_PLANNING: f64 = 50_000.0;

/// What the passes over a depth are made for.
#[derive(Clone, Copy, Debug)]
pub struct PassPlan {
    /// The top layer of the pole table. An opening leaves one move more.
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
#[derive(Clone, Copy)]
struct Pass {
    kind: GroupKind,
    /// Whether it is of the cube's inverse, so that its openings are the solution's endings.
    inverted: bool,
    /// Whether an earlier pass has ruled out runs of two half turns at the other end.
    skips_runs: bool,
    /// Its share of [`PassPlan::reads`].
    share: f64,
}

/// A part of a pass, of about the size of any other.
struct PassPart {
    prefix: Prefix,
    /// Whether it has the groups of every longer prefix too.
    grows: bool,
    suffix: Path,
    longest: Depth,
}

/// The search of one depth of one cube.
pub(super) struct Passes<'a> {
    pub engine: &'a Optimal,
    pub cube: &'a Cube,
    pub depth: Depth,
    pub plan: PassPlan,
}

impl Passes<'_> {
    /// The first solution of the first pass that has one.
    pub fn run(&self, meter: &mut Meter<'_>) -> Result<Option<Alg>, Stop> {
        let Passes { engine, cube, depth, plan } = *self;
        let Some(longest) =
            depth.checked_sub(plan.top + 1).filter(|&it| it >= 2 * engine.openings.half)
        else {
            let mut first = None;
            engine.list(cube, Path::default(), depth, meter, |alg| keep_least(&mut first, alg))?;
            return Ok(first);
        };
        let suffixes = self.distinct_suffixes(longest);
        for pass in self.passes(longest, suffixes.len() > 1) {
            if let Some(solution) = self.search(pass, &suffixes, longest, meter)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// The last two passes try every sequence between them. Those before try a few again, in groups
    /// so large that they cost next to nothing and often end the search.
    fn passes(&self, longest: Depth, symmetric: bool) -> Vec<Pass> {
        let half = self.engine.openings.half;
        let mut passes: Vec<Pass> = Vec::new();
        let mut add = |halves: Depth, leftover, inverted: bool, share| {
            let rules_runs_out = |it: &Pass| it.kind.run == 2 * half && it.inverted != inverted;
            let skips_runs = passes.iter().any(rules_runs_out);
            if halves * half <= longest {
                let kind = GroupKind { run: halves * half, leftover };
                passes.push(Pass { kind, inverted, skips_runs, share });
            }
        };
        // A symmetry may reorder the turns of an axis, so it does not keep runs.
        if self.plan.reads >= WORTH_PLANNING && !symmetric {
            add(3, false, true, 0.01);
            add(3, false, false, 0.01);
            // This one costs less than it saves the passes that skip what it has tried.
            add(2, false, true, 0.1);
            if cost::solutions(self.engine.metric, self.depth) > 1.0 {
                add(2, false, false, 0.1);
            }
        }
        add(1, false, false, 0.4);
        add(1, true, false, 0.5);
        passes
    }

    /// The ways to begin the search from the far end, less those that the cube's symmetry repeats.
    ///
    /// A symmetry of the cube takes its solutions to solutions, so one that ends with a dropped way
    /// has an image that ends with a kept one. But their moves come off the openings, which save as
    /// much as a symmetry of order two does.
    fn distinct_suffixes(&self, longest: Depth) -> Vec<Path> {
        let Passes { engine: Optimal { turns, openings, .. }, cube, plan, .. } = *self;
        let own: Vec<_> = match plan.reads >= WORTH_PLANNING {
            true => Symmetry::all().filter(|it| it.cube(cube) == *cube).collect(),
            false => Vec::new(),
        };
        let wanted = match own.len() {
            0..=2 => 0,
            3..=16 => 2,
            _ => 3,
        };
        // The last turn may overshoot, and must still leave room for the shortest openings.
        let room = longest.saturating_sub(2 * openings.half + turns.max_cost() - 1);
        let mut suffixes = turns.prefixes(room.min(wanted));
        let mut seen = HashSet::new();
        suffixes.retain(|suffix| {
            let new = !seen.contains(&suffix.alg());
            if new {
                seen.extend(own.iter().map(|symmetry| symmetry.alg(&suffix.alg())));
            }
            new
        });
        suffixes
    }

    fn search(
        &self,
        pass: Pass,
        suffixes: &[Path],
        longest: Depth,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Alg>, Stop> {
        let Passes { engine, cube, depth, plan } = *self;
        let Optimal { turns, openings, simd, .. } = engine;
        let (cube, inverse) =
            if pass.inverted { (cube.inverse(), *cube) } else { (*cube, cube.inverse()) };
        // The other end's openings were `longest` moves at most, and these take two or more.
        let skips_from =
            if pass.skips_runs { plan.top + 2 * openings.half - 1 } else { Depth::MAX };
        let reads = pass.share * plan.reads;
        let parts = self.parts(pass, suffixes, longest);
        let per_task =
            (parts.len() as f64 * TASK / reads).ceil().min(parts.len() as f64).max(1.0) as usize;
        let found = split::first(parts.len().div_ceil(per_task), reads, meter, |task, meter| {
            let mut parts = parts.chunks(per_task).nth(task).unwrap_or_default();
            let (mut first, mut prefixes) = (None, Vec::new());
            let found = |alg| keep_least(&mut first, alg);
            BothEnds { engine, cube: &cube, depth, skips_from, found }.run(meter, |roots| {
                let [PassPart { prefix, grows, suffix, longest }, later @ ..] = parts else {
                    return false;
                };
                if prefixes.is_empty() {
                    let undone = prefix.path.moves().rev().map(|turn| turn.inverse());
                    let rest = Cube::SOLVED.after(undone) * inverse.after(suffix.moves());
                    prefixes.push((*prefix, rest));
                }
                let (kind, left) = (pass.kind, depth - turns.length(suffix));
                let (longest, grows, prefixes) = (*longest, *grows, &mut prefixes);
                simd.run(AddGroups {
                    openings,
                    turns,
                    kind,
                    longest,
                    grows,
                    prefixes,
                    suffix,
                    left,
                    roots,
                });
                if prefixes.is_empty() {
                    parts = later;
                }
                !parts.is_empty()
            })?;
            Ok(first)
        })?;
        Ok(found.map(|alg| if pass.inverted { alg.inverse() } else { alg }))
    }

    /// The parts of a pass. Each fixes the same number of moves: of its prefix, or where that is too
    /// short, of the search from the far end.
    fn parts(&self, pass: Pass, suffixes: &[Path], longest: Depth) -> Vec<PassPart> {
        let Optimal { metric, turns, turns_without_runs, openings, .. } = self.engine;
        let tasks = pass.share * self.plan.reads / TASK;
        let enough = |&cut: &Depth| cut == LONGEST_CUT || cost::sequences(*metric, cut) >= tasks;
        let cut = (0..).find(enough).unwrap_or(0).min(longest);
        let mut parts = Vec::new();
        for base in suffixes {
            let longest = longest - turns.length(base);
            let mut prefixes = vec![openings.start(pass.kind)];
            while let Some(prefix) = prefixes.pop() {
                let short_by = cut.saturating_sub(turns.length(base) + prefix.length);
                let mut suffixes = Vec::new();
                let walk = if pass.skips_runs && cut + 2 * openings.half <= longest {
                    turns_without_runs
                } else {
                    turns
                };
                walk.extend(*base, short_by, &mut suffixes);
                let grows = short_by == 0;
                if grows || !openings.heads(turns, &prefix, pass.kind, longest).is_empty() {
                    parts.extend(suffixes.into_iter().map(|suffix| PassPart {
                        prefix,
                        grows,
                        suffix,
                        longest,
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
}

fn keep_least(least: &mut Option<Alg>, alg: Alg) {
    *least = least.take().into_iter().chain([alg]).min();
}
