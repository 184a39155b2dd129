//! Following a factored table to its goal, with no turn that the goal can do without.

use std::ops::ControlFlow;

use tripole_core::{
    Branch, BranchSet, Branches, Conjugator, Cube, Depth, Path,
    simd::{Kernel, Routine, Simd},
};
use tripole_tables::goal::{FactoredTable, Indices};

use super::Visit;
use crate::Meter;

/// The search on one table.
pub struct FactoredSearch {
    table: FactoredTable,
    simd: Simd,
    branches: Branches,
    /// By branch, those that commute with it.
    parallel: [BranchSet; 64],
}

/// The only branches that are wanted in the middle of a solution.
#[derive(Clone, Copy)]
pub struct Narrowing {
    /// Those branches. One that commutes with the last before it is taken too.
    pub middle: BranchSet,
    /// How many branches come before the middle.
    pub before: usize,
    /// The length that comes after it.
    pub after: Depth,
}

impl FactoredSearch {
    /// The search with `branches`, which are those of `table`.
    pub fn new(table: FactoredTable, branches: Branches, simd: Simd) -> FactoredSearch {
        let parallel = std::array::from_fn(|index| {
            let own = *branches.cube(Branch::from_index(index));
            branches
                .all()
                .filter(|&it| own * *branches.cube(it) == *branches.cube(it) * own)
                .collect()
        });
        FactoredSearch { table, simd, branches, parallel }
    }

    /// The coordinates and the distance of the image of `cube`, if the table has it.
    pub fn locate(&self, image: &Conjugator, cube: &Cube) -> Option<(Indices, Depth)> {
        self.simd.run(Locate(&self.table, image, cube))
    }

    /// Shows `visit`, in order, every solution of exactly `depth` moves whose first moves are not one
    /// already. It takes microseconds for each, so it only counts its reads.
    pub fn list(
        &self,
        start: Indices,
        (depth, narrowing): (Depth, Option<Narrowing>),
        meter: &mut Meter<'_>,
        visit: Visit<'_, [Branch]>,
    ) -> ControlFlow<()> {
        if self.table.distance(start) == 0 {
            return if depth == 0 { visit(&[]) } else { ControlFlow::Continue(()) };
        }
        let mut walk =
            Walk { search: self, start, narrowing, path: [Branch::NONE; 256], nodes: 0, visit };
        let flow = walk.descend(start, 0, depth, self.branches.all());
        meter.count(walk.nodes * self.branches.all().count() as u64);
        flow
    }

    /// Whether `path` meets the goal early if some parallel turns come in another order. The descent
    /// has ruled out its own order.
    fn has_useless_turn(&self, mut indices: Indices, path: &[Branch]) -> bool {
        let after = |indices, &branch| self.table.after(indices, branch);
        for run in path.chunk_by(|a, b| self.parallel[a.index()].contains(*b)) {
            let some = |set: u32| run.iter().enumerate().filter(move |it| set >> it.0 & 1 == 1);
            let meets =
                |set| self.table.distance(some(set).map(|it| it.1).fold(indices, after)) == 0;
            if (2..(1 << run.len()) - 1).any(meets) {
                return true;
            }
            indices = run.iter().fold(indices, after);
        }
        false
    }
}

struct Locate<'a>(&'a FactoredTable, &'a Conjugator, &'a Cube);

impl Routine for Locate<'_> {
    type Output = Option<(Indices, Depth)>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Self::Output {
        self.0.locate(k, &self.1.apply(k, self.2))
    }
}

struct Walk<'a, 'v> {
    search: &'a FactoredSearch,
    start: Indices,
    narrowing: Option<Narrowing>,
    path: [Branch; 256],
    nodes: u64,
    visit: Visit<'v, [Branch]>,
}

impl Walk<'_, '_> {
    fn descend(
        &mut self,
        at: Indices,
        made: usize,
        left: Depth,
        mut allowed: BranchSet,
    ) -> ControlFlow<()> {
        let search @ FactoredSearch { table, branches, .. } = self.search;
        self.nodes += 1;
        if let Some(it) = self.narrowing.filter(|it| made >= it.before && left > it.after) {
            let parallel = self.path[..made].last().map(|last| search.parallel[last.index()]);
            allowed = allowed & (it.middle | parallel.unwrap_or(BranchSet(0)));
        }
        for branch in table.onward(at, left) & allowed {
            self.path[made] = branch;
            match left - branches.cost(branch) {
                0 if search.has_useless_turn(self.start, &self.path[..=made]) => {}
                0 => (self.visit)(&self.path[..=made])?,
                left => {
                    let next = branches.next(&Path::default().then(branch));
                    self.descend(table.after(at, branch), made + 1, left, next)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
