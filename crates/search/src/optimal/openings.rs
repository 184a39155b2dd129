//! The ways that a solution can begin, in groups that the pole table cannot tell apart.
//!
//! The table's coordinate gives `h * x` the key of `x` whenever `h` is made of half turns. The
//! backward search starts from `opening⁻¹ * cube⁻¹`, so half turns at the end of an opening do not
//! change its key: `p R U2`, `p R' U2` and `p R F2` are alike, for `R'` is `R R2`. One search thus
//! serves about nine openings, or forty if they end with two half turns.
//!
//! ```text
//! prefix    head       run
//! F U2 D    R or R'    any half turns that cost this much
//! ```
//!
//! A *run* is the cost of consecutive half turns, counting any that are part of the head, as `L2`
//! is of `R L2`. A prefix grows until the first run of the wanted cost. A sequence that has none
//! for as long as openings get is in a *leftover* group: a prefix and a head alone.
//!
//! A head is *wide* if it stands for more moves than others do, as `R L` does for four where `R`
//! does for two. Its groups are so much cheaper that a leftover's prefix ends at the first one.

use tripole_core::{
    Branch, BranchSet, Branches, Cube, Depth, Metric, Move, Path,
    simd::{Kernel, Routine},
};

use crate::{frontier::Frontier, node::Node};

/// The 45 moves of whole axes as the branches of a search, and their part in openings.
pub(super) struct AxisMoves {
    pub metric: Metric,
    /// Each move may follow any of another axis.
    pub turns: Branches,
    /// The same, less the half turns that complete a run of two.
    pub turns_without_runs: Branches,
    pub openings: Openings,
}

impl AxisMoves {
    pub fn new(metric: Metric) -> AxisMoves {
        let openings = Openings::new(metric);
        AxisMoves {
            metric,
            turns: Branches::axis_moves(metric, |_, _| false),
            turns_without_runs: Branches::axis_moves(metric, |a, b| {
                openings.makes_double_run(a, b)
            }),
            openings,
        }
    }

    /// The branches of a backward search that has `left` moves left.
    #[inline]
    pub fn backward(&self, left: Depth, skips_from: Depth) -> &Branches {
        if left < skips_from { &self.turns } else { &self.turns_without_runs }
    }
}

/// What each of the 45 moves does at the end of an opening.
pub(super) struct Openings {
    /// The least that a half turn adds to a sequence. In axial-qtm that is 1, by `R L2` over `R`.
    pub half: Depth,
    /// The moves made only of half turns. The others are *visible*: they change the key.
    pub half_turns: BranchSet,
    /// For each move, its *family*: those of its axis that differ from it only by half turns. All
    /// of `half_turns` are one family.
    families: [BranchSet; 64],
    /// One of the cheapest moves of each visible family.
    heads: BranchSet,
    /// The moves of the families that have wide heads.
    pub wide: BranchSet,
    /// For each move, the cost of the run that it ends with: its own cost, less that of its head.
    runs: [Depth; 64],
    /// By the cost of a run: the visible moves that end with a shorter one.
    short_of: [BranchSet; 16],
}

/// Which groups to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GroupKind {
    /// The cost of the half turns that end an opening.
    pub run: Depth,
    /// Whether to make the leftover groups instead of those that end with the run.
    pub leftover: bool,
    pub heads: Heads,
}

/// Which heads a kind of group has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heads {
    Any,
    Wide,
    /// Those that are not wide.
    Narrow,
}

/// The start of some openings.
#[derive(Clone, Copy)]
pub(super) struct OpeningPrefix {
    pub path: Path,
    pub length: Depth,
    /// The cost of the half turns that would complete a run here.
    owed: Depth,
}

impl Openings {
    fn new(metric: Metric) -> Openings {
        let odd = |turn: Move| turn.quarters().map(|quarters| quarters % 2 == 1);
        let coset = |turn: Move| odd(turn).contains(&true).then_some((turn.axis(), odd(turn)));
        let family = |turn: Move| Move::all().filter(move |&it| coset(it) == coset(turn));
        let head = |turn: Move| family(turn).min_by_key(|&it| metric.cost(it)).unwrap_or(turn);
        let visible = || Move::all().filter(|&turn| coset(turn).is_some());
        let (mut families, mut runs) = ([BranchSet::default(); 64], [0; 64]);
        for turn in Move::all() {
            families[turn.index()] = family(turn).map(Branch::of).collect();
            runs[turn.index()] =
                metric.cost(turn) - coset(turn).map_or(0, |_| metric.cost(head(turn)));
        }
        let half_turns: BranchSet =
            Move::all().filter(|&it| coset(it).is_none()).map(Branch::of).collect();
        let short_of = |run| {
            visible().filter(|it| usize::from(runs[it.index()]) < run).map(Branch::of).collect()
        };
        let width = |turn| family(turn).filter(|it| runs[it.index()] == 0).count();
        let narrowest = visible().map(width).min();
        Openings {
            wide: visible().filter(|&it| Some(width(it)) > narrowest).map(Branch::of).collect(),
            half: runs.into_iter().filter(|&run| run > 0).min().unwrap_or(1),
            half_turns,
            families,
            heads: visible().map(head).map(Branch::of).collect(),
            runs,
            short_of: std::array::from_fn(short_of),
        }
    }

    /// The moves that differ from `branch` only by half turns.
    #[inline(always)]
    pub fn family(&self, branch: Branch) -> BranchSet {
        self.families[branch.index()]
    }

    /// Whether `next` is a half turn that, with what `last` ends in, makes a run of two.
    fn makes_double_run(&self, last: Move, next: Move) -> bool {
        self.half_turns.contains(Branch::of(next))
            && self.runs[last.index()] + self.runs[next.index()] >= 2 * self.half
    }

    /// The empty prefix. A run at the very start has no head, and must be of two half turns or
    /// more: one alone is too small a group to be worth a search.
    pub fn start(&self, kind: GroupKind) -> OpeningPrefix {
        OpeningPrefix { path: Path::default(), length: 0, owed: kind.run.max(2 * self.half) }
    }

    /// The heads of the groups of `kind` that have this prefix, within `longest` moves. One half
    /// turn stands for the group that starts with its run.
    #[inline(always)]
    pub fn heads(
        &self,
        turns: &Branches,
        prefix: &OpeningPrefix,
        kind: GroupKind,
        longest: Depth,
    ) -> BranchSet {
        let with_run = turns.within(longest.saturating_sub(prefix.length + kind.run));
        let heads = match (kind.leftover, prefix.length) {
            (true, _) => self.heads & (!with_run | self.wide),
            (false, 0) => self.heads & with_run | self.half_turns.take(1).collect(),
            (false, _) => self.heads & with_run,
        };
        let heads = turns.next(&prefix.path) & heads;
        match kind.heads {
            Heads::Any => heads,
            Heads::Wide => heads & self.wide,
            Heads::Narrow => heads & !self.wide,
        }
    }

    /// The prefixes one move longer that complete no run and can have groups of `kind` within
    /// `longest` moves.
    #[inline(always)]
    pub fn grow(
        &self,
        turns: &Branches,
        prefix: OpeningPrefix,
        kind: GroupKind,
        longest: Depth,
    ) -> impl Iterator<Item = (Branch, OpeningPrefix)> {
        let OpeningPrefix { path, length, owed } = prefix;
        let room = longest.saturating_sub(length + kind.run + Depth::from(!kind.leftover));
        let ends_no_run =
            self.short_of[usize::from(kind.run % 16)] | self.half_turns & turns.within(owed - 1);
        let open = if kind.leftover { ends_no_run & !self.wide } else { ends_no_run };
        (turns.next(&path) & open & turns.within(room)).map(move |branch| {
            let owed = if self.half_turns.contains(branch) { owed } else { kind.run };
            let (length, owed) = (length + turns.cost(branch), owed - self.runs[branch.index()]);
            (branch, OpeningPrefix { path: path.then(branch), length, owed })
        })
    }
}

/// The limits on the lengths of openings in one part of a pass.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// The most that an opening of the pass may cost.
    pub longest: Depth,
    /// The same for the pass of single runs. For leftovers it is no less.
    pub tried: Depth,
    /// The same where leftover groups are *refined*: split into the groups of longer openings, with
    /// and without a run. Those hold the same sequences, and take fewer reads where there is room.
    pub refined: Depth,
}

impl Openings {
    /// The groups of `kind` that have this prefix: the heads of those that end with a run, and of
    /// those that don't.
    #[inline(always)]
    pub fn groups(
        &self,
        turns: &Branches,
        prefix: &OpeningPrefix,
        kind: GroupKind,
        extent: Extent,
    ) -> [BranchSet; 2] {
        let heads = |kind, longest| self.heads(turns, prefix, kind, longest);
        if !kind.leftover {
            return [heads(kind, extent.longest), BranchSet::default()];
        }
        let runs = GroupKind { leftover: false, ..kind };
        let longer_runs = heads(runs, extent.refined) & !heads(runs, extent.tried);
        // The pass of wide leftovers has no prefix that is this long.
        let is_new = prefix.length + kind.run > extent.longest;
        let leftovers = if is_new { GroupKind { heads: Heads::Any, ..kind } } else { kind };
        [longer_runs, heads(leftovers, extent.refined)]
    }
}

/// Adds to `roots` a node for each group of the `prefixes`, until there are enough or no prefixes.
///
/// A node's cube is `head⁻¹ * prefix⁻¹ * cube⁻¹`, then `suffix`. Its path has [two
/// parts](Path::parts): the prefix and head, and `suffix`.
pub(super) struct AddGroups<'a> {
    pub openings: &'a Openings,
    pub turns: &'a Branches,
    pub kind: GroupKind,
    pub extent: Extent,
    /// Whether longer prefixes are wanted too.
    pub grows: bool,
    /// Each with `prefix⁻¹ * cube⁻¹`, then `suffix`.
    pub prefixes: &'a mut Vec<(OpeningPrefix, Cube)>,
    /// The first moves of the backward search.
    pub suffix: &'a Path,
    /// The moves of a solution, less `suffix`.
    pub left: Depth,
    pub roots: &'a mut Frontier<Node>,
}

/// Roots are added this many at a time. The last few descendants of each batch are too few for
/// their reads to overlap, so batches should be large.
const ENOUGH: usize = 1024;

impl Routine for AddGroups<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let AddGroups { openings, turns, kind, extent, grows, prefixes, suffix, left, roots } =
            self;
        let mut count = 0;
        while count < ENOUGH
            && let Some((prefix, rest)) = prefixes.pop()
        {
            let [with_run, without] = openings.groups(turns, &prefix, kind, extent);
            for head in with_run | without {
                let spent = match openings.half_turns.contains(head) {
                    true => prefix.owed,
                    false if without.contains(head) => turns.cost(head),
                    false => turns.cost(head) + kind.run,
                };
                let root = Node { cube: turns.inverse(head).compose(&rest, k), path: prefix.path };
                let path = &mut roots.level(left - prefix.length - spent).push_mut(root).path;
                path.push_after(&prefix.path, head);
                path.begin_second_part(0);
                suffix.branches().iter().for_each(|&branch| path.push(branch));
                count += 1;
            }
            if grows {
                for (branch, longer) in openings.grow(turns, prefix, kind, extent.refined) {
                    prefixes.push((longer, turns.inverse(branch).compose(&rest, k)));
                }
            }
        }
    }
}
