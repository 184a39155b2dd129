//! The runs of some steps: every way to turn about one axis before going on to another.

use tripole_core::{Cube, Depth, Move, Path, Step, Steps};

/// Steps about one axis, in the order that a search takes them.
#[derive(Clone, Copy)]
pub struct Run {
    /// What they do together.
    pub cube: Cube,
    /// The steps.
    pub path: Path,
    /// What they cost together.
    pub cost: Depth,
}

/// The runs about each axis.
#[derive(Clone)]
pub struct Runs {
    /// By step, the number of its axis.
    axes: [u8; 64],
    /// By axis, cheapest first.
    runs: [Vec<Run>; 3],
}

impl Runs {
    /// The runs of `steps`, if each step turns only outer layers.
    pub(in crate::goal) fn new(steps: &Steps) -> Option<Runs> {
        let mut axes = [0; 64];
        for step in steps.all() {
            axes[step.index()] = Move::all().find(|it| it.cube() == steps.cube(step))?.axis() as u8;
        }
        let mut runs = Runs { axes, runs: Default::default() };
        let mut waiting: Vec<Path> = steps.all().map(|step| Path::default().then(step)).collect();
        while let Some(path) = waiting.pop() {
            waiting.extend(runs.continuations(steps, &path));
            let run = Run { cube: steps.cube_of(&path), cost: steps.length(&path), path };
            runs.runs[runs.axis_of(path.steps()[0])].push(run);
        }
        runs.runs.iter_mut().for_each(|runs| runs.sort_by_key(|run| run.cost));
        Some(runs)
    }

    /// The number of the axis that `step` turns about.
    #[inline(always)]
    pub fn axis_of(&self, step: Step) -> usize {
        self.axes[step.index()].into()
    }

    /// The runs about the axis with this number, cheapest first.
    #[inline(always)]
    pub fn about(&self, axis: usize) -> &[Run] {
        &self.runs[axis]
    }

    /// `path` with each step that may follow it about the axis of its last.
    pub fn continuations(&self, steps: &Steps, path: &Path) -> Vec<Path> {
        let axis = path.steps().last().map(|&last| self.axis_of(last));
        let parallel = steps.next(path).filter(|&step| Some(self.axis_of(step)) == axis);
        parallel.map(|step| path.then(step)).collect()
    }
}
