//! A node that waits for a sweep, in 16 bytes.

use tripole_core::{Alg, Branch, Branches, Cube, Depth, Path, Symmetry, simd::Kernel};

use crate::optimal::deepening::TaskId;

/// Which task of which search a node is of. Tasks sort as a single search takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SweepTask {
    /// The place of the search among those of the sweep.
    pub search: usize,
    pub place: TaskId,
    /// Whether its pass solves the cube's inverse.
    pub inverted: bool,
}

impl SweepTask {
    /// The most searches of one sweep.
    pub const SEARCHES: usize = 1 << 18;

    /// The solution of its search's cube that one of its own stands for.
    pub fn restore(self, solution: Alg) -> Alg {
        if self.inverted { solution.inverse() } else { solution }
    }

    /// A task that no other of its depth comes after.
    pub fn last_of_its_depth(self) -> SweepTask {
        SweepTask { place: TaskId { pass: 15, task: u16::MAX, ..self.place }, ..self }
    }

    /// A number that rises with the tasks of one search.
    #[inline(always)]
    pub fn rank(self) -> u32 {
        u32::from(self.place.depth) << 20
            | u32::from(self.place.pass) << 16
            | u32::from(self.place.task)
    }
}

/// ```text
/// bit   0..54        54..58     58..64     64..89   89         90..108   108..128
///       branches,    how many   symmetry   rank     inverted   search    shelf
///       each plus 1  open it
/// ```
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Waiting(u128);

impl Waiting {
    /// The most branches in its path.
    pub const BRANCHES: usize = 9;

    /// The image under `symmetry` of the node at the end of `path`, which has two parts.
    #[inline(always)]
    pub fn new(task: SweepTask, path: &Path, symmetry: Symmetry, shelf: usize) -> Waiting {
        let branches =
            path.branches().iter().rfold(0, |bits, branch| bits << 6 | (branch.index() as u64 + 1));
        let low = branches | (path.parts().0.len() as u64) << 54 | (symmetry.index() as u64) << 58;
        let search = (task.search as u64) << 1 | u64::from(task.inverted);
        let high = u64::from(task.rank()) | search << 25 | (shelf as u64) << 44;
        Waiting(u128::from(high) << 64 | u128::from(low))
    }

    #[inline(always)]
    fn bits(self, first: u32, count: u32) -> usize {
        (self.0 >> first) as usize % (1 << count)
    }

    #[inline(always)]
    pub fn shelf(self) -> usize {
        self.bits(108, 20)
    }

    #[inline(always)]
    pub fn symmetry(self) -> Symmetry {
        Symmetry::from_index(self.bits(58, 6))
    }

    #[inline(always)]
    pub fn task(self) -> SweepTask {
        SweepTask {
            search: self.bits(90, 18),
            place: TaskId {
                depth: self.bits(84, 5) as Depth,
                pass: self.bits(80, 4) as u8,
                task: self.bits(64, 16) as u16,
            },
            inverted: self.bits(89, 1) == 1,
        }
    }

    /// One of its branches, or past their end [`Branch::NONE`].
    #[inline(always)]
    fn branch(self, at: usize) -> Branch {
        Branch::from_index((self.0 as u64 >> (6 * at)) as usize % 64 + Branch::NONE.index())
    }

    /// How many branches its opening has, and how many it has in all.
    #[inline(always)]
    fn counts(self) -> (usize, usize) {
        let used = u64::BITS - (self.0 as u64 % (1 << 54)).leading_zeros();
        (self.bits(54, 4), used.div_ceil(6) as usize)
    }

    /// What its branches cost.
    #[inline(always)]
    pub fn length(self, turns: &Branches) -> Depth {
        (0..Waiting::BRANCHES).map(|at| turns.cost(self.branch(at))).sum()
    }

    /// Its cube, given the `inverse` of the cube that its pass solves.
    #[inline(always)]
    pub fn cube<K: Kernel>(self, k: K, turns: &Branches, inverse: &Cube) -> Cube {
        let ((opening, all), mut cube) = (self.counts(), *inverse);
        for at in 0..opening {
            cube = turns.inverse(self.branch(at)).compose(&cube, k);
        }
        for at in opening..all {
            cube = cube.compose(turns.cube(self.branch(at)), k);
        }
        cube
    }

    /// Its path, with this `origin`, for the branches of a match to follow.
    #[inline(always)]
    pub fn path(self, origin: u16) -> Path {
        let ((opening, all), mut path) = (self.counts(), Path::default());
        path.push_some::<{ Waiting::BRANCHES }>(&std::array::from_fn(|at| self.branch(at)), all);
        path.split(opening, origin);
        path
    }
}
