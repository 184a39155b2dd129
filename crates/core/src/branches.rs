//! The branches of a search tree: which exist, what each counts as, and which may come next.
//!
//! A *branch* is what a search applies to a node to get a child. It is usually one move, but it may
//! be several turns of one axis that a metric counts together.

use crate::{Alg, Axis, Cube, Depth, Metric, Move};

/// One of up to 64 branches of a [`Branches`]. In a metric's own branches, its index is that of its
/// [`Move`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Branch(u8);

impl Branch {
    /// Pads a list of moves. Among the branches of a metric, it does nothing and costs nothing.
    pub const NONE: Branch = Branch(63);

    /// The branch with this index, modulo 64.
    #[inline(always)]
    pub const fn from_index(index: usize) -> Branch {
        Branch(index as u8 % 64)
    }

    /// The branch with the same index as `turn`.
    #[inline(always)]
    pub const fn of(turn: Move) -> Branch {
        Branch::from_index(turn.index())
    }

    /// Its index, which the compiler knows to be under 64.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % 64
    }

    /// The axis of the move with the same index.
    #[inline(always)]
    pub fn axis(self) -> Axis {
        let is_on = |axis| usize::from(BranchSet::on(axis).contains(self));
        Axis::ALL[is_on(Axis::RL) + 2 * is_on(Axis::FB)]
    }

    /// The move with the same index.
    #[inline]
    pub const fn turn(self) -> Move {
        Move::from_index(self.index())
    }
}

/// A set of branches, one bit each, that iterates in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BranchSet(pub u64);

impl BranchSet {
    /// The moves of `axis`.
    #[inline(always)]
    pub const fn on(axis: Axis) -> BranchSet {
        let axis = axis as u32;
        BranchSet(0o7007 << (3 * axis) | 0o777 << (18 + 9 * axis))
    }

    /// Whether the set has no branch.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `branch` is in the set.
    #[inline(always)]
    pub fn contains(self, branch: Branch) -> bool {
        self.0 >> branch.index() & 1 == 1
    }
}

impl Iterator for BranchSet {
    type Item = Branch;

    #[inline(always)]
    fn next(&mut self) -> Option<Branch> {
        let bits = std::num::NonZeroU64::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(Branch(bits.trailing_zeros() as u8))
    }
}

impl FromIterator<Branch> for BranchSet {
    fn from_iter<I: IntoIterator<Item = Branch>>(branches: I) -> BranchSet {
        BranchSet(branches.into_iter().fold(0, |bits, branch| bits | 1 << branch.index()))
    }
}

impl std::ops::BitOr for BranchSet {
    type Output = BranchSet;

    #[inline(always)]
    fn bitor(self, other: BranchSet) -> BranchSet {
        BranchSet(self.0 | other.0)
    }
}

impl std::ops::Not for BranchSet {
    type Output = BranchSet;

    #[inline(always)]
    fn not(self) -> BranchSet {
        BranchSet(!self.0)
    }
}

impl std::ops::BitAnd for BranchSet {
    type Output = BranchSet;

    #[inline(always)]
    fn bitand(self, other: BranchSet) -> BranchSet {
        BranchSet(self.0 & other.0)
    }
}

/// The branches from the root of a search to a node. Paths sort in the order of a depth-first walk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path {
    branches: [Branch; Path::CAPACITY],
    len: u8,
    /// The row of [`Branches::next`]: 0 at the root, and else the last branch plus 64, or plus 128
    /// after [`Path::any_order`], or plus 192 after [`Path::axis_closed`].
    row: u8,
    /// The caller's name for the root that this path starts from.
    pub root: u16,
}

impl Path {
    /// The most branches that a path holds.
    pub const CAPACITY: usize = 28;
    /// How many origins a path of two parts can tell apart.
    pub const ORIGINS: usize = 2048;

    /// The empty path from the root that the caller calls `root`.
    #[inline(always)]
    pub fn from_root(root: u16) -> Path {
        Path { root, ..Path::default() }
    }

    /// Appends `branch`.
    #[inline(always)]
    pub fn push(&mut self, branch: Branch) {
        self.branches[usize::from(self.len)] = branch;
        self.len += 1;
        self.row = 64 + branch.0;
    }

    /// Appends `branch` to this path, which has just been copied from `parent`. It reads the length
    /// from `parent`, because a read of the copy would stall until the copy is written.
    #[inline(always)]
    pub fn push_after(&mut self, parent: &Path, branch: Branch) {
        self.branches[usize::from(parent.len)] = branch;
        (self.len, self.row) = (parent.len + 1, 64 + branch.0);
    }

    /// Appends the first `count` of `branches`, which is one or more, with no conditional jump on
    /// `count`. The rest stay behind its end, so do not compare it with other paths.
    #[inline(always)]
    pub fn push_some<const N: usize>(&mut self, branches: &[Branch; N], count: usize) {
        let len = self.len;
        self.branches[len.into()..][..N].copy_from_slice(branches);
        (self.len, self.row) = (len + count as u8, 64 + branches[count - 1].0);
    }

    /// This path and one more branch.
    #[inline(always)]
    pub fn then(mut self, branch: Branch) -> Path {
        self.push(branch);
        self
    }

    /// This path, to be followed by any branch that does not shorten it, in canonical order or not.
    ///
    /// The canonical order turns U before D. A path that represents several equal or symmetric
    /// paths cannot keep to it: it may end with D where another ends with U, and D may follow that.
    #[inline(always)]
    pub fn any_order(mut self) -> Path {
        self.row = self.branches().last().map_or(0, |last| 128 + last.0);
        self
    }

    /// This path of moves, to be followed only by a branch on another axis than its last.
    #[inline(always)]
    pub fn axis_closed(mut self) -> Path {
        self.row |= if self.row == 0 { 0 } else { 192 };
        self
    }

    /// Begins a second part, which may start with any branch. The root then has the length of the
    /// first in its low bits, and above them the `origin`, which is under [`Path::ORIGINS`].
    #[inline(always)]
    pub fn begin_second_part(&mut self, origin: u16) {
        self.row = 0;
        self.split(self.len.into(), origin);
    }

    /// Marks its `first` branches as the first part, as [`Path::begin_second_part`] does.
    #[inline(always)]
    pub fn split(&mut self, first: usize, origin: u16) {
        self.root = 32 * origin + first as u16;
    }

    /// The branches before [`Path::begin_second_part`], and those since.
    #[inline(always)]
    pub fn parts(&self) -> (&[Branch], &[Branch]) {
        self.branches().split_at(usize::from(self.root % 32))
    }

    /// What [`Path::begin_second_part`] was given.
    #[inline(always)]
    pub fn origin(&self) -> usize {
        usize::from(self.root / 32)
    }

    /// Its branches, in order.
    #[inline]
    pub fn branches(&self) -> &[Branch] {
        &self.branches[..self.len.into()]
    }

    /// Its moves, if its branches are a metric's own.
    #[inline]
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.branches().iter().map(|branch| branch.turn())
    }

    /// Its moves as a sequence.
    pub fn alg(&self) -> Alg {
        self.moves().collect()
    }
}

/// The branches that a search may take.
#[derive(Clone)]
pub struct Branches {
    cubes: [Cube; 64],
    inverses: [Cube; 64],
    costs: [Depth; 64],
    /// What may come next, by a path's `row`.
    next: [BranchSet; 256],
    /// The branches that cost no more than the index.
    affordable: [BranchSet; 8],
}

impl Branches {
    /// Every branch of `metric`.
    pub fn of(metric: Metric) -> Branches {
        Branches::subgroup(metric, |_| true)
    }

    /// The branches of `metric` that pass `keep`, which must hold of a group on each axis.
    pub fn subgroup(metric: Metric, keep: impl Fn(Move) -> bool) -> Branches {
        let branches = metric.branches().filter(|&turn| keep(turn));
        let shortens = |last: Move, next: Move| {
            let merged = || last.merged(next).map_or(0, |turn| metric.cost(turn));
            last.axis() == next.axis() && merged() < metric.cost(last) + metric.cost(next)
        };
        let mut branches = Branches::custom(
            branches.map(|turn| (Branch::of(turn), *turn.cube(), metric.cost(turn))),
            |last, next| metric.may_follow(last.turn(), next.turn()),
            |last, next| shortens(last.turn(), next.turn()),
        );
        for last in Move::all() {
            branches.next[192 + last.index()] = branches.all() & !BranchSet::on(last.axis());
        }
        branches
    }

    /// All 45 moves, each as one branch at its cost in `metric`. A move follows one on another
    /// axis, unless the pair is `barred`.
    pub fn axis_moves(metric: Metric, barred: impl Fn(Move, Move) -> bool) -> Branches {
        let crosses = |last: Branch, next: Branch| last.axis() != next.axis();
        Branches::custom(
            Move::all().map(|turn| (Branch::of(turn), *turn.cube(), metric.cost(turn))),
            |last, next| crosses(last, next) && !barred(last.turn(), next.turn()),
            |last, next| !crosses(last, next),
        )
    }

    /// Any branches, each with its effect and a cost from 1 to 7.
    ///
    /// Every sequence must have a *canonical* spelling, that costs no more, in which each branch
    /// `may_follow` the one before. A pair `shortens` only if it has a cheaper spelling.
    pub fn custom(
        branches: impl IntoIterator<Item = (Branch, Cube, Depth)>,
        may_follow: impl Fn(Branch, Branch) -> bool,
        shortens: impl Fn(Branch, Branch) -> bool,
    ) -> Branches {
        let (mut cubes, mut costs) = ([Cube::SOLVED; 64], [0; 64]);
        let mut inverses = cubes;
        let mut all = BranchSet(0);
        for (branch, cube, cost) in branches {
            assert!((1..8).contains(&cost));
            (cubes[branch.index()], inverses[branch.index()]) = (cube, cube.inverse());
            costs[branch.index()] = cost;
            all.0 |= 1 << branch.index();
        }
        let mut next = [all; 256];
        for last in all {
            next[64 + last.index()] = all.filter(|&branch| may_follow(last, branch)).collect();
            next[128 + last.index()] = all.filter(|&branch| !shortens(last, branch)).collect();
        }
        let within =
            |most| all.filter(|branch| usize::from(costs[branch.index()]) <= most).collect();
        Branches { cubes, inverses, costs, next, affordable: std::array::from_fn(within) }
    }

    /// Every branch.
    pub fn all(&self) -> BranchSet {
        self.next[0]
    }

    /// The branches that cost at most `budget`.
    #[inline(always)]
    pub fn within(&self, budget: Depth) -> BranchSet {
        self.affordable[usize::from(budget.min(7))]
    }

    /// The branches that may extend `path`.
    #[inline(always)]
    pub fn next(&self, path: &Path) -> BranchSet {
        self.next[usize::from(path.row)]
    }

    /// A solved cube after `branch`.
    #[inline(always)]
    pub fn cube(&self, branch: Branch) -> &Cube {
        &self.cubes[branch.index()]
    }

    /// The cube that `branch` solves.
    #[inline(always)]
    pub fn inverse(&self, branch: Branch) -> &Cube {
        &self.inverses[branch.index()]
    }

    /// What `branch` counts as.
    #[inline(always)]
    pub fn cost(&self, branch: Branch) -> Depth {
        self.costs[branch.index()]
    }

    /// The most that a branch counts as.
    pub fn max_cost(&self) -> Depth {
        self.costs.into_iter().max().unwrap_or(0)
    }

    /// What `path` counts as.
    pub fn length(&self, path: &Path) -> Depth {
        path.branches().iter().map(|&branch| self.cost(branch)).sum()
    }

    /// A solved cube after `path`.
    pub fn cube_of(&self, path: &Path) -> Cube {
        path.branches().iter().fold(Cube::SOLVED, |cube, &branch| cube * *self.cube(branch))
    }

    /// `alg` in these branches, which are a metric's own.
    pub fn spell(&self, alg: &Alg) -> Path {
        let mut path = Path::default();
        for turn in alg.moves() {
            if self.all().contains(Branch::of(turn)) {
                path.push(Branch::of(turn));
            } else {
                turn.face_turns().for_each(|(face, n)| path.push(Branch::of(Move::turn(face, n))));
            }
        }
        path
    }

    /// In order, the paths that cost at least `depth` and would not without their last branch.
    ///
    /// Every longer path starts with exactly one of them.
    pub fn prefixes(&self, depth: Depth) -> Vec<Path> {
        let mut found = Vec::new();
        self.extend(Path::default(), depth, &mut found);
        found
    }

    /// Adds to `found` the [prefixes](Branches::prefixes) of `left` moves that can follow `path`.
    pub fn extend(&self, path: Path, left: Depth, found: &mut Vec<Path>) {
        if left == 0 {
            return found.push(path);
        }
        for branch in self.next(&path) {
            self.extend(path.then(branch), left.saturating_sub(self.cost(branch)), found);
        }
    }
}
