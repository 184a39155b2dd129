//! The runs of some branches: every way to turn about one axis before going on to another.

use tripole_core::{Branch, Branches, ColdSort, Cube, Depth, Move, Path};

/// Branches about one axis, in the order that a search takes them.
#[derive(Clone, Copy)]
pub struct AxisRun {
    /// What they do together.
    pub cube: Cube,
    /// The branches.
    pub path: Path,
    /// What they cost together.
    pub cost: Depth,
}

/// The runs about each axis.
#[derive(Clone)]
pub struct AxisRuns {
    /// By branch, the number of its axis.
    axes: [u8; 64],
    /// By axis, cheapest first.
    runs: [Vec<AxisRun>; 3],
}

impl AxisRuns {
    /// The runs of `branches`, if each branch turns only outer layers.
    pub(in crate::goal) fn new(branches: &Branches) -> Option<AxisRuns> {
        let mut axes = [0; 64];
        for branch in branches.all() {
            axes[branch.index()] =
                Move::all().find(|it| it.cube() == branches.cube(branch))?.axis() as u8;
        }
        let mut runs = AxisRuns { axes, runs: Default::default() };
        let mut waiting: Vec<Path> =
            branches.all().map(|branch| Path::default().then(branch)).collect();
        while let Some(path) = waiting.pop() {
            waiting.extend(runs.continuations(branches, &path));
            let run = AxisRun { cube: branches.cube_of(&path), cost: branches.length(&path), path };
            runs.runs[runs.axis_of(path.branches()[0])].push(run);
        }
        runs.runs.iter_mut().for_each(|runs| runs.cold_sort_by_key(|run| run.cost));
        Some(runs)
    }

    /// The number of the axis that `branch` turns about.
    #[inline(always)]
    pub fn axis_of(&self, branch: Branch) -> usize {
        self.axes[branch.index()].into()
    }

    /// The runs about the axis with this number, cheapest first.
    #[inline(always)]
    pub fn about(&self, axis: usize) -> &[AxisRun] {
        &self.runs[axis]
    }

    /// `path` with each branch that may follow it about the axis of its last.
    pub fn continuations(&self, branches: &Branches, path: &Path) -> Vec<Path> {
        let axis = path.branches().last().map(|&last| self.axis_of(last));
        let parallel = branches.next(path).filter(|&branch| Some(self.axis_of(branch)) == axis);
        parallel.map(|branch| path.then(branch)).collect()
    }
}
