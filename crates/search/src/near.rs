//! The axis-grouped search, which stops where it meets the near table.

use tripole_core::{
    Alg, Branches, Cube, Depth, Metric, Path,
    simd::{Kernel, Routine, Simd},
};
use tripole_tables::{coordinate::Coordinate, near::NearTable};

use crate::{Meter, Stop, estimate, split};

/// Finds shortest solutions in the axial metric, with no table but the near one.
pub struct NearEngine {
    table: NearTable,
    branches: Branches,
    simd: Simd,
}

impl NearEngine {
    /// The engine that stops at `table`.
    pub fn new(table: NearTable, simd: Simd) -> NearEngine {
        NearEngine { table, branches: Branches::of(Metric::Axial), simd }
    }

    /// Its table.
    pub fn table(&self) -> &NearTable {
        &self.table
    }

    /// The distance of `cube` if the table has it, and otherwise one more than the table reaches.
    pub fn lower_bound(&self, cube: &Cube) -> Depth {
        let recipe = self.table.recipe();
        let way = self.table.path_to_goal(cube, recipe.coord.key_of(cube));
        way.map_or(recipe.depth + 1, |way| way.count() as Depth)
    }

    /// A solution of `length` moves, if there is one, given that none is shorter.
    ///
    /// The first length whose search meets the table meets its outermost layer, so the part of the
    /// solution that the table holds has exactly the table's depth.
    pub fn search(
        &self,
        cube: &Cube,
        length: Depth,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Alg>, Stop> {
        let recipe = self.table.recipe();
        if length > recipe.depth {
            return self.meet(cube, length - recipe.depth, meter);
        }
        meter.charge(1)?;
        let way = self.table.path_to_goal(cube, recipe.coord.key_of(cube));
        Ok(way.filter(|way| way.count() == length.into()).map(Iterator::collect))
    }

    fn meet(&self, cube: &Cube, depth: Depth, meter: &mut Meter<'_>) -> Result<Option<Alg>, Stop> {
        let firsts = self.branches.prefixes(Depth::from(depth > 1));
        split::first(
            firsts.len(),
            estimate::sequences(Metric::Axial, depth),
            meter,
            |index, meter| {
                let path = firsts[index];
                let start = (*cube * self.branches.cube_of(&path), path);
                self.simd.run(Meet { engine: self, start, depth: depth.into(), meter })
            },
        )
    }
}

/// Looks up the end of every path of `depth` branches that begins as `start` does.
struct Meet<'a, 'm> {
    engine: &'a NearEngine,
    start: (Cube, Path),
    depth: usize,
    meter: &'a mut Meter<'m>,
}

impl Routine for Meet<'_, '_> {
    type Output = Result<Option<Alg>, Stop>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Self::Output {
        let NearEngine { table, branches, .. } = self.engine;
        let coord = &table.recipe().coord;
        let mut waiting = vec![self.start];
        let mut keys = Vec::new();
        while let Some((cube, path)) = waiting.pop() {
            let next = branches.next(&path);
            if path.branches().len() + 1 < self.depth {
                for branch in next {
                    waiting.push((cube.compose(branches.cube(branch), k), path.then(branch)));
                }
                continue;
            }
            keys.clear();
            let labels = coord.labels(k, &cube);
            for branch in next {
                let key = coord.key(k, labels, branches.cube(branch));
                table.prefetch(k, key);
                keys.push(key);
            }
            self.meter.charge(keys.len() as u64)?;
            for (branch, &key) in next.zip(&keys) {
                if let Some(way) = table.path_to_goal(&cube.compose(branches.cube(branch), k), key)
                {
                    return Ok(Some(path.then(branch).moves().chain(way).collect()));
                }
            }
        }
        Ok(None)
    }
}
