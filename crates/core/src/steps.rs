//! The branches of a search tree: which steps exist, what they cost, and which may come next.

use crate::{Alg, Axis, Cube, Depth, Metric, Move};

/// One of up to 64 steps of a [`Steps`]. In a metric's own steps, its index is that of its [`Move`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step(u8);

impl Step {
    /// Pads a list of moves. Among the steps of a metric, it does nothing and costs nothing.
    pub const NONE: Step = Step(63);

    /// The step with this index, modulo 64.
    #[inline(always)]
    pub const fn from_index(index: usize) -> Step {
        Step(index as u8 % 64)
    }

    /// The step with the same index as `turn`.
    #[inline(always)]
    pub const fn of(turn: Move) -> Step {
        Step::from_index(turn.index())
    }

    /// Its index, which the compiler knows to be under 64.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % 64
    }

    /// The axis of the move with the same index.
    #[inline(always)]
    pub fn axis(self) -> Axis {
        let is_on = |axis| usize::from(StepMask::on(axis).contains(self));
        Axis::ALL[is_on(Axis::RL) + 2 * is_on(Axis::FB)]
    }

    /// The move with the same index.
    #[inline]
    pub const fn turn(self) -> Move {
        Move::from_index(self.index())
    }
}

/// A set of steps, one bit each, that iterates in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StepMask(pub u64);

impl StepMask {
    /// The moves of `axis`.
    #[inline(always)]
    pub const fn on(axis: Axis) -> StepMask {
        let axis = axis as u32;
        StepMask(0o7007 << (3 * axis) | 0o777 << (18 + 9 * axis))
    }

    /// Whether the set has no step.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `step` is in the set.
    #[inline(always)]
    pub fn contains(self, step: Step) -> bool {
        self.0 >> step.index() & 1 == 1
    }
}

impl Iterator for StepMask {
    type Item = Step;

    #[inline(always)]
    fn next(&mut self) -> Option<Step> {
        let bits = std::num::NonZeroU64::new(self.0)?;
        self.0 &= self.0 - 1;
        Some(Step(bits.trailing_zeros() as u8))
    }
}

impl FromIterator<Step> for StepMask {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> StepMask {
        StepMask(steps.into_iter().fold(0, |bits, step| bits | 1 << step.index()))
    }
}

impl std::ops::BitOr for StepMask {
    type Output = StepMask;

    #[inline(always)]
    fn bitor(self, other: StepMask) -> StepMask {
        StepMask(self.0 | other.0)
    }
}

impl std::ops::Not for StepMask {
    type Output = StepMask;

    #[inline(always)]
    fn not(self) -> StepMask {
        StepMask(!self.0)
    }
}

impl std::ops::BitAnd for StepMask {
    type Output = StepMask;

    #[inline(always)]
    fn bitand(self, other: StepMask) -> StepMask {
        StepMask(self.0 & other.0)
    }
}

/// The steps from the root of a search to a node. Paths sort in the order of a depth-first walk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path {
    steps: [Step; Path::CAPACITY],
    len: u8,
    /// The row of [`Steps::next`]: 0 at the root, and else the last step plus 64, or plus 128 after
    /// [`Path::any_order`], or plus 192 after [`Path::axis_closed`].
    row: u8,
    /// The caller's name for the root that this path starts from.
    pub root: u16,
}

impl Path {
    /// The most steps that a path holds.
    pub const CAPACITY: usize = 28;
    /// How many origins a path of two parts can tell apart.
    pub const ORIGINS: usize = 2048;

    /// The empty path from the root that the caller calls `root`.
    #[inline(always)]
    pub fn from_root(root: u16) -> Path {
        Path { root, ..Path::default() }
    }

    /// Appends `step`.
    #[inline(always)]
    pub fn push(&mut self, step: Step) {
        self.steps[usize::from(self.len)] = step;
        self.len += 1;
        self.row = 64 + step.0;
    }

    /// Appends `step` to this fresh copy of `parent`. To read the copy, a processor would have to
    /// wait for it to be written.
    #[inline(always)]
    pub fn push_after(&mut self, parent: &Path, step: Step) {
        self.steps[usize::from(parent.len)] = step;
        (self.len, self.row) = (parent.len + 1, 64 + step.0);
    }

    /// Appends the first `count` of `steps`, which is one or more, with no branch on `count`. The rest
    /// stay behind its end, so do not compare it with other paths.
    #[inline(always)]
    pub fn push_some<const N: usize>(&mut self, steps: &[Step; N], count: usize) {
        let len = self.len;
        self.steps[len.into()..][..N].copy_from_slice(steps);
        (self.len, self.row) = (len + count as u8, 64 + steps[count - 1].0);
    }

    /// This path and one more step.
    #[inline(always)]
    pub fn then(mut self, step: Step) -> Path {
        self.push(step);
        self
    }

    /// This path, to be followed by any step that does not shorten it, in canonical order or not.
    ///
    /// A path that stands in for others, equal to it or symmetric, cannot insist on its own order
    /// of the last axis's faces: it may end with D where they end with U, which D may follow.
    #[inline(always)]
    pub fn any_order(mut self) -> Path {
        self.row = self.steps().last().map_or(0, |last| 128 + last.0);
        self
    }

    /// This path of moves, to be followed only by a step on another axis than its last.
    #[inline(always)]
    pub fn axis_closed(mut self) -> Path {
        self.row |= if self.row == 0 { 0 } else { 192 };
        self
    }

    /// Begins a second part, which may start with any step. The root then has the length of the
    /// first in its low bits, and above them the `origin`, which is under [`Path::ORIGINS`].
    #[inline(always)]
    pub fn begin_second_part(&mut self, origin: u16) {
        self.row = 0;
        self.split(self.len.into(), origin);
    }

    /// Takes its steps to be of two such parts, with `first` of them in the first.
    #[inline(always)]
    pub fn split(&mut self, first: usize, origin: u16) {
        self.root = 32 * origin + first as u16;
    }

    /// The steps before [`Path::begin_second_part`], and those since.
    #[inline(always)]
    pub fn parts(&self) -> (&[Step], &[Step]) {
        self.steps().split_at(usize::from(self.root % 32))
    }

    /// What [`Path::begin_second_part`] was given.
    #[inline(always)]
    pub fn origin(&self) -> usize {
        usize::from(self.root / 32)
    }

    /// Its steps, in order.
    #[inline]
    pub fn steps(&self) -> &[Step] {
        &self.steps[..self.len.into()]
    }

    /// Its moves, if its steps are a metric's own.
    #[inline]
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> {
        self.steps().iter().map(|step| step.turn())
    }

    /// Its moves as a sequence.
    pub fn alg(&self) -> Alg {
        self.moves().collect()
    }
}

/// The steps that a search may take.
#[derive(Clone)]
pub struct Steps {
    cubes: [Cube; 64],
    inverses: [Cube; 64],
    costs: [Depth; 64],
    /// What may come next, by a path's `row`.
    next: [StepMask; 256],
    /// The steps that cost no more than the index.
    affordable: [StepMask; 8],
}

impl Steps {
    /// Every step of `metric`.
    pub fn of(metric: Metric) -> Steps {
        Steps::subgroup(metric, |_| true)
    }

    /// The steps of `metric` that pass `keep`, which must hold of a group on each axis.
    pub fn subgroup(metric: Metric, keep: impl Fn(Move) -> bool) -> Steps {
        let steps = metric.steps().filter(|&turn| keep(turn));
        let shortens = |last: Move, next: Move| {
            let merged = || last.merged(next).map_or(0, |turn| metric.cost(turn));
            last.axis() == next.axis() && merged() < metric.cost(last) + metric.cost(next)
        };
        let mut steps = Steps::custom(
            steps.map(|turn| (Step::of(turn), *turn.cube(), metric.cost(turn))),
            |last, next| metric.may_follow(last.turn(), next.turn()),
            |last, next| shortens(last.turn(), next.turn()),
        );
        for last in Move::all() {
            steps.next[192 + last.index()] = steps.all() & !StepMask::on(last.axis());
        }
        steps
    }

    /// All 45 moves, each as one step at its cost in `metric`. A move follows one on another axis,
    /// unless the pair is `barred`.
    pub fn axis_moves(metric: Metric, barred: impl Fn(Move, Move) -> bool) -> Steps {
        let crosses = |last: Step, next: Step| last.axis() != next.axis();
        Steps::custom(
            Move::all().map(|turn| (Step::of(turn), *turn.cube(), metric.cost(turn))),
            |last, next| crosses(last, next) && !barred(last.turn(), next.turn()),
            |last, next| !crosses(last, next),
        )
    }

    /// Any steps, each with its effect and a cost from 1 to 7.
    ///
    /// Every sequence must have a *canonical* spelling, that costs no more, in which each step
    /// `may_follow` the one before. A pair `shortens` only if it has a cheaper spelling.
    pub fn custom(
        steps: impl IntoIterator<Item = (Step, Cube, Depth)>,
        may_follow: impl Fn(Step, Step) -> bool,
        shortens: impl Fn(Step, Step) -> bool,
    ) -> Steps {
        let (mut cubes, mut costs) = ([Cube::SOLVED; 64], [0; 64]);
        let mut inverses = cubes;
        let mut all = StepMask(0);
        for (step, cube, cost) in steps {
            assert!((1..8).contains(&cost));
            (cubes[step.index()], inverses[step.index()]) = (cube, cube.inverse());
            costs[step.index()] = cost;
            all.0 |= 1 << step.index();
        }
        let mut next = [all; 256];
        for last in all {
            next[64 + last.index()] = all.filter(|&step| may_follow(last, step)).collect();
            next[128 + last.index()] = all.filter(|&step| !shortens(last, step)).collect();
        }
        let within = |most| all.filter(|step| usize::from(costs[step.index()]) <= most).collect();
        Steps { cubes, inverses, costs, next, affordable: std::array::from_fn(within) }
    }

    /// Every step.
    pub fn all(&self) -> StepMask {
        self.next[0]
    }

    /// The steps that cost at most `budget`.
    #[inline(always)]
    pub fn within(&self, budget: Depth) -> StepMask {
        self.affordable[usize::from(budget.min(7))]
    }

    /// The steps that may extend `path`.
    #[inline(always)]
    pub fn next(&self, path: &Path) -> StepMask {
        self.next[usize::from(path.row)]
    }

    /// A solved cube after `step`.
    #[inline(always)]
    pub fn cube(&self, step: Step) -> &Cube {
        &self.cubes[step.index()]
    }

    /// The cube that `step` solves.
    #[inline(always)]
    pub fn inverse(&self, step: Step) -> &Cube {
        &self.inverses[step.index()]
    }

    /// What `step` counts as.
    #[inline(always)]
    pub fn cost(&self, step: Step) -> Depth {
        self.costs[step.index()]
    }

    /// The most that a step counts as.
    pub fn max_cost(&self) -> Depth {
        self.costs.into_iter().max().unwrap_or(0)
    }

    /// What `path` counts as.
    pub fn length(&self, path: &Path) -> Depth {
        path.steps().iter().map(|&step| self.cost(step)).sum()
    }

    /// A solved cube after `path`.
    pub fn cube_of(&self, path: &Path) -> Cube {
        path.steps().iter().fold(Cube::SOLVED, |cube, &step| cube * *self.cube(step))
    }

    /// `alg` in these steps, which are a metric's own.
    pub fn spell(&self, alg: &Alg) -> Path {
        let mut path = Path::default();
        for turn in alg.moves() {
            if self.all().contains(Step::of(turn)) {
                path.push(Step::of(turn));
            } else {
                turn.face_turns().for_each(|(face, n)| path.push(Step::of(Move::turn(face, n))));
            }
        }
        path
    }

    /// In order, the paths that cost at least `depth` and would not without their last step.
    ///
    /// Every longer path starts with exactly one of them.
    pub fn prefixes(&self, depth: Depth) -> Vec<Path> {
        let mut found = Vec::new();
        self.extend(Path::default(), depth, &mut found);
        found
    }

    /// Adds to `found` the [prefixes](Steps::prefixes) of `left` moves that can follow `path`.
    pub fn extend(&self, path: Path, left: Depth, found: &mut Vec<Path>) {
        if left == 0 {
            return found.push(path);
        }
        for step in self.next(&path) {
            self.extend(path.then(step), left.saturating_sub(self.cost(step)), found);
        }
    }
}
