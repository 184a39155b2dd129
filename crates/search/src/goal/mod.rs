//! The goal engine: every way of one length to any cube of a goal, with any steps.
//!
//! Solutions come in the order of their steps, whatever the table and however many the threads.

mod descent;
mod whole;

use std::{ops::ControlFlow, sync::OnceLock};

use tripole_core::{Cube, Depth, Goal, Group, MoveSet, Path, Step, simd::Simd};
use tripole_tables::{
    coordinate::{Coordinate, MaskedCoordinate},
    goal::{Distances, Space},
    pruning::PruningTable,
};
pub use whole::list_whole;

use crate::{
    Meter, Stop,
    ida::{Iteration, Root},
    split,
};

/// The most cubes that a table is built around.
const MOST_GOALS: usize = 2048;
/// The reads that make a task worth handing to a thread.
const TASK: f64 = 10_000.0;
/// The most tasks that one length is cut into.
const MOST_TASKS: f64 = 5_000.0;

/// Takes solutions one by one, until it has had enough.
pub type Visit<'a, T> = &'a mut dyn FnMut(&T) -> ControlFlow<()>;

/// A table of a [`GoalEngine`]'s space.
#[derive(Clone, Copy)]
pub enum GoalTable<'a> {
    /// Every distance.
    Exact(&'a Distances),
    /// The keys near the goal.
    Pruning(&'a PruningTable<MaskedCoordinate>),
}

/// The search for one goal with one set of moves.
pub struct GoalEngine {
    /// The goal as an onlooker sees it, in every way that the moves can leave the cube held.
    goal: Goal,
    space: Space,
    sees_all: bool,
    /// What the moves can do, unless that is everything.
    group: Option<Group>,
    prefixes: [OnceLock<Vec<Path>>; 8],
    simd: Simd,
}

impl GoalEngine {
    /// The engine that reaches a cube of `goal` after any one of `endings`.
    pub fn new(goal: &Goal, endings: &[Cube], moves: &MoveSet, simd: Simd) -> GoalEngine {
        let grips = moves.grips();
        let held = endings.iter().flat_map(|&ending| grips.iter().map(move |&grip| ending * grip));
        let endings: Vec<Cube> = held.collect();
        let outline = goal.outline(MOST_GOALS / endings.len());
        let group = (!moves.is_complete()).then(|| Group::toward(moves.generators(), goal));
        let reach = group.as_ref().map_or(f64::MAX, |group| reach(group, &endings));
        GoalEngine {
            goal: goal.after_any(&endings),
            space: Space::new(&outline, &endings, moves.steps().clone(), reach, grips.len()),
            sees_all: outline.exact,
            group,
            prefixes: Default::default(),
            simd,
        }
    }

    /// What its tables are built from.
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// Whether every cube that its tables put at distance 0 meets the goal.
    pub fn sees_all(&self) -> bool {
        self.sees_all
    }

    /// Whether any sequence of its moves takes `cube` to the goal, if a real cube meets it at all.
    pub fn can_solve(&self, cube: &Cube) -> bool {
        self.group.as_ref().is_none_or(|group| group.reaches(cube, &self.goal))
    }

    /// The least length that `table` does not rule out for `cube`.
    pub fn lower_bound(&self, table: GoalTable<'_>, cube: &Cube) -> Depth {
        let key = self.space.coord.key_of(cube);
        match table {
            GoalTable::Exact(distances) => distances.get(key).unwrap_or(Depth::MAX),
            GoalTable::Pruning(pruning) => (0..=pruning.top())
                .take_while(|&depth| !pruning.admits_key(key, depth))
                .count() as Depth,
        }
    }

    /// Shows `visit` every solution of exactly `depth` moves, which should take about `reads`.
    ///
    /// With a pruning table, `depth` is at most [`Path::CAPACITY`].
    pub fn list(
        &self,
        table: GoalTable<'_>,
        cube: &Cube,
        (depth, reads): (Depth, f64),
        meter: &mut Meter<'_>,
        visit: Visit<'_, [Step]>,
    ) -> Result<ControlFlow<()>, Stop> {
        let pruning = match table {
            GoalTable::Pruning(pruning) => pruning,
            GoalTable::Exact(distances) => {
                let job = descent::Descent { engine: self, distances, cube, depth, meter, visit };
                return self.simd.run(job);
            }
        };
        let steps = &self.space.steps;
        let walk = Iteration { pruning, steps, simd: self.simd, chunk: crate::ida::CHUNK };
        let solutions = |path: Path, meter: &mut Meter<'_>| {
            let mut found = Vec::new();
            if let Some(left) = depth.checked_sub(steps.length(&path)) {
                let second = &steps.cube_of(&path);
                walk.run(
                    (1, |_| Root { first: cube, second, path }),
                    left,
                    meter,
                    |left, nodes, _| {
                        let leaves =
                            nodes.iter().filter(|it| left == 0 && self.goal.contains(&it.cube));
                        found.extend(leaves.map(|leaf| leaf.path));
                        Ok(None::<()>)
                    },
                )?;
            }
            Ok(found)
        };
        in_order(self.prefixes(depth, reads), reads, meter, solutions, &mut |it| visit(it.steps()))
    }

    fn prefixes(&self, depth: Depth, reads: f64) -> &[Path] {
        let few_enough = |&cut: &Depth| self.space.paths(cut) <= (reads / TASK).min(MOST_TASKS);
        let cuts = 0..=depth.min(self.prefixes.len() as Depth - 1);
        let cut = cuts.take_while(few_enough).last().unwrap_or(0);
        self.prefixes[usize::from(cut)].get_or_init(|| self.space.steps.prefixes(cut))
    }
}

/// How many cubes the members of `group` make of `starts`. Starts that one joins reach the same.
fn reach(group: &Group, starts: &[Cube]) -> f64 {
    let is_new = |&(index, start): &(usize, &Cube)| {
        !starts[..index].iter().any(|earlier| group.contains(&(earlier.inverse() * *start)))
    };
    group.order() as f64 * starts.iter().enumerate().filter(is_new).count() as f64
}

/// Shows `visit` the `solutions` of each prefix in turn, while idle threads look ahead for the next
/// prefix that has any.
fn in_order(
    mut prefixes: &[Path],
    reads: f64,
    meter: &mut Meter<'_>,
    solutions: impl Fn(Path, &mut Meter<'_>) -> Result<Vec<Path>, Stop> + Sync,
    visit: Visit<'_, Path>,
) -> Result<ControlFlow<()>, Stop> {
    let each = reads / prefixes.len().max(1) as f64;
    loop {
        let next =
            split::first(prefixes.len(), each * prefixes.len() as f64, meter, |task, meter| {
                let found = solutions(prefixes[task], meter)?;
                Ok((!found.is_empty()).then_some((task, found)))
            })?;
        let Some((task, mut found)) = next else { return Ok(ControlFlow::Continue(())) };
        found.sort();
        if found.iter().try_for_each(&mut *visit).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        prefixes = &prefixes[task + 1..];
    }
}
