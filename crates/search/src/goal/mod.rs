//! The goal engine: every way of one length to any cube of a goal, with any branches.
//!
//! Solutions come in the order of their branches, whatever the table and however many the threads.

mod by_axis;
mod descent;
mod factored;
mod whole;

use std::{ops::ControlFlow, sync::OnceLock};

use by_axis::ByAxis;
use descent::TableDescent;
pub use factored::{FactoredSearch, Narrowing};
use tripole_core::{Branch, BranchSet, Cube, Depth, Goal, Group, MoveSet, Path, simd::Simd};
use tripole_tables::{
    coordinate::{Coordinate, ReducedCoordinate},
    goal::{GoalSpace, GoalTable},
};
pub use whole::list_whole;

use crate::{
    Meter, Stop,
    ida::{Iteration, SearchRoot},
    split,
};

/// The most cubes that a table is built around.
const MAX_GOALS: usize = 2048;
/// The reads of a task: enough to hand to a thread, and few enough to waste after a first solution.
const TASK: f64 = 3_000.0;
/// The most tasks that one length is cut into.
const MAX_TASKS: f64 = 5_000.0;

/// Takes solutions one by one, until it has had enough. Costing one may take as long as thousands
/// of reads, so the clock is read after each.
pub type Visit<'a, T> = &'a mut dyn FnMut(&T) -> ControlFlow<()>;

/// The solutions that start with a prefix.
type Solutions<'a> = dyn Fn(Path, &mut Meter<'_>) -> Result<Vec<Path>, Stop> + Sync + 'a;

/// The search for one goal with one set of moves.
pub struct GoalEngine {
    /// The goal, in every orientation that wide and slice turns can leave the cube in.
    goal: Goal,
    space: GoalSpace,
    /// What the moves can do, unless that is everything.
    group: Option<Group>,
    /// The branches that a solution may begin with.
    first_branches: BranchSet,
    prefixes: [OnceLock<Vec<Path>>; 8],
    simd: Simd,
}

impl GoalEngine {
    /// The engine that reaches a cube of `goal` after any one of `free_turns`, which are a group.
    ///
    /// The caller searches from the cube after each free turn, so no solution begins with one.
    pub fn new(goal: &Goal, free_turns: &[Cube], moves: &MoveSet, simd: Simd) -> GoalEngine {
        let (grips, branches) = (moves.grips(), moves.branches());
        let held =
            free_turns.iter().flat_map(|&ending| grips.iter().map(move |&grip| ending * grip));
        let endings: Vec<Cube> = held.collect();
        let mask = goal.mask(MAX_GOALS / endings.len());
        let group = (!moves.is_complete()).then(|| Group::toward(moves.generators(), goal));
        let reach = group.as_ref().map_or(f64::MAX, |group| reach(group, &endings));
        GoalEngine {
            goal: goal.after_any(&endings),
            space: GoalSpace::new(mask, &endings, branches.clone(), reach, grips.len()),
            group,
            first_branches: branches
                .all()
                .filter(|&it| !free_turns.contains(branches.cube(it)))
                .collect(),
            prefixes: Default::default(),
            simd,
        }
    }

    /// What its tables are built from.
    pub fn space(&self) -> &GoalSpace {
        &self.space
    }

    /// The kernel that it runs on.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// Whether every cube that its tables put at distance 0 meets the goal.
    pub fn sees_all(&self) -> bool {
        self.space.mask.exact
    }

    /// Whether any sequence of its moves takes `cube` to the goal, if a real cube meets it at all.
    pub fn can_solve(&self, cube: &Cube) -> bool {
        self.group.as_ref().is_none_or(|group| group.reaches(cube, &self.goal))
    }

    /// Why none does, in words, for a cube that it cannot solve.
    pub fn obstacle(&self, cube: &Cube) -> Option<String> {
        self.group.as_ref().map(|group| self.goal.obstacle(group, cube))
    }

    /// The least length that `table` does not rule out for `cube`.
    pub fn lower_bound(&self, table: &GoalTable, cube: &Cube) -> Depth {
        match table {
            GoalTable::Dense(dense) => dense.distance(cube),
            GoalTable::Hashed(hashed) => {
                hashed.get(self.space.coord.key_of(cube)).unwrap_or(Depth::MAX)
            }
            GoalTable::Pruning(pruning) => {
                let key = pruning.coord().key_of(cube);
                (0..=pruning.top()).take_while(|&it| !pruning.admits_key(key, it)).count() as Depth
            }
            GoalTable::Axis(_) if self.goal.contains(cube) => 0,
            GoalTable::Axis(table) => {
                // The cube is among its own turns about each axis, and a solution starts with one.
                let [a, b, c] = table.bounds(cube, self.simd);
                a.max(b).max(c).max(a.min(b).min(c) + 1)
            }
        }
    }

    /// Shows `visit` every solution of exactly `depth` moves that does not meet the goal on the way.
    /// That should take about `reads`.
    ///
    /// With a pruning table, `depth` is at most [`Path::CAPACITY`].
    pub fn list(
        &self,
        table: &GoalTable,
        cube: &Cube,
        (depth, reads): (Depth, f64),
        meter: &mut Meter<'_>,
        visit: Visit<'_, [Branch]>,
    ) -> Result<ControlFlow<()>, Stop> {
        let (branches, goal, simd) = (&self.space.branches, &self.goal, self.simd);
        let mut each_prefix = |solutions: &Solutions<'_>, meter: &mut Meter<'_>| {
            in_order(self.prefixes(depth, reads), reads, meter, solutions, &mut |it| match self
                .meets_on_the_way(cube, it)
            {
                true => ControlFlow::Continue(()),
                false => visit(it.branches()),
            })
        };
        match table {
            GoalTable::Dense(_) | GoalTable::Hashed(_) => {
                simd.run(TableDescent { engine: self, table, cube, depth, meter, visit })
            }
            _ if depth > 0 && goal.contains(cube) => Ok(ControlFlow::Continue(())),
            GoalTable::Pruning(pruning) => {
                let iteration = Iteration { pruning, branches, simd, chunk: crate::ida::CHUNK };
                each_prefix(
                    &|path, meter| self.by_branch(&iteration, cube, path, depth, meter),
                    meter,
                )
            }
            GoalTable::Axis(table) => {
                let search = ByAxis { table: table.reader(), branches, goal, simd };
                each_prefix(&|prefix, meter| search.solutions(cube, prefix, depth, meter), meter)
            }
        }
    }

    /// Whether `path` has `cube` at the goal before its end. An exact table's descent never takes
    /// such a path, and every table must list the same.
    fn meets_on_the_way(&self, cube: &Cube, path: &Path) -> bool {
        let mut cube = *cube;
        path.branches().iter().any(|&branch| {
            let next = cube * *self.space.branches.cube(branch);
            self.goal.contains(&std::mem::replace(&mut cube, next))
        })
    }

    /// The solutions of `cube` that have `depth` moves and start with `path`, in any order.
    fn by_branch(
        &self,
        iteration: &Iteration<'_, ReducedCoordinate>,
        cube: &Cube,
        path: Path,
        depth: Depth,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Path>, Stop> {
        let (branches, mut found) = (&self.space.branches, Vec::new());
        let Some(left) = depth.checked_sub(branches.length(&path)) else { return Ok(found) };
        let second = &branches.cube_of(&path);
        iteration.run(
            (1, |_| SearchRoot { first: cube, second, path }),
            left,
            meter,
            |left, nodes, _| {
                let leaves = nodes.iter().filter(|it| left == 0 && self.goal.contains(&it.cube));
                found.extend(leaves.map(|leaf| leaf.path));
                Ok(None::<()>)
            },
        )?;
        Ok(found)
    }

    fn prefixes(&self, depth: Depth, reads: f64) -> &[Path] {
        let few_enough = |&cut: &Depth| self.space.paths(cut) <= (reads / TASK).min(MAX_TASKS);
        let cuts = 0..=depth.min(self.prefixes.len() as Depth - 1);
        let least = Depth::from(depth > 0 && self.first_branches != self.space.branches.all());
        let cut = cuts.take_while(few_enough).last().unwrap_or(0).max(least);
        self.prefixes[usize::from(cut)].get_or_init(|| {
            let mut prefixes = self.space.branches.prefixes(cut);
            prefixes.retain(|path| {
                path.branches().first().is_none_or(|&it| self.first_branches.contains(it))
            });
            prefixes
        })
    }
}

/// How many different cubes the members of `group` make of `starts`. Two starts that differ by a
/// member give the same cubes, and count once.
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
        found.sort_unstable();
        for path in &found {
            if visit(path).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            meter.check()?;
        }
        prefixes = &prefixes[task + 1..];
    }
}
