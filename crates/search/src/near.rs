//! The axis-grouped search, which stops where it meets the near table.

use tripole_core::{
    Alg, Cube, Depth, Metric, Path, Steps,
    simd::{Kernel, Routine, Simd},
};
use tripole_tables::{coordinate::Coordinate, near::NearTable};

use crate::{Answer, Meter, Stop, cost, split};

/// Finds shortest solutions in the axial metric, with no table but the near one.
pub struct NearEngine {
    table: NearTable,
    steps: Steps,
    simd: Simd,
}

impl NearEngine {
    /// The engine that stops at `table`.
    pub fn new(table: NearTable, simd: Simd) -> NearEngine {
        NearEngine { table, steps: Steps::of(Metric::Axial), simd }
    }

    /// Its table.
    pub fn table(&self) -> &NearTable {
        &self.table
    }

    /// A shortest way from `cube` to the table's goal, if there is one within `limit` moves.
    pub fn solve(&self, cube: &Cube, limit: Depth, meter: &mut Meter<'_>) -> Answer {
        let recipe = self.table.recipe();
        let mut answer = Answer { solution: None, lower_bound: recipe.depth + 1, stop: None };
        if let Some(way) = self.table.path_to_goal(cube, recipe.coord.key_of(cube)) {
            answer.lower_bound = way.count() as Depth;
            answer.solution = (answer.lower_bound <= limit).then(|| way.collect());
            answer.stop = meter.charge(1).err();
            return answer;
        }
        // The first depth that meets the table does so at its greatest distance, or a lesser depth
        // would have met it. So the whole solution is a shortest one.
        while answer.lower_bound <= limit && answer.solution.is_none() && answer.stop.is_none() {
            match self.meet(cube, answer.lower_bound - recipe.depth, meter) {
                Ok(None) => answer.lower_bound += 1,
                Ok(solution) => answer.solution = solution,
                Err(stop) => answer.stop = Some(stop),
            }
        }
        answer
    }

    fn meet(&self, cube: &Cube, depth: Depth, meter: &mut Meter<'_>) -> Result<Option<Alg>, Stop> {
        let firsts = self.steps.prefixes(Depth::from(depth > 1));
        split::first(firsts.len(), cost::sequences(Metric::Axial, depth), meter, |index, meter| {
            let path = firsts[index];
            let start = (*cube * self.steps.cube_of(&path), path);
            self.simd.run(Meet { engine: self, start, depth: depth.into(), meter })
        })
    }
}

/// Looks up the end of every path of `depth` steps that begins as `start` does.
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
        let NearEngine { table, steps, .. } = self.engine;
        let coord = &table.recipe().coord;
        let mut waiting = vec![self.start];
        let mut keys = Vec::new();
        while let Some((cube, path)) = waiting.pop() {
            let next = steps.next(&path);
            if path.steps().len() + 1 < self.depth {
                for step in next {
                    waiting.push((cube.compose(steps.cube(step), k), path.then(step)));
                }
                continue;
            }
            keys.clear();
            let labels = coord.labels(k, &cube);
            for step in next {
                let key = coord.key(k, labels, steps.cube(step));
                table.prefetch(k, key);
                keys.push(key);
            }
            self.meter.charge(keys.len() as u64)?;
            for (step, &key) in next.zip(&keys) {
                if let Some(way) = table.path_to_goal(&cube.compose(steps.cube(step), k), key) {
                    return Ok(Some(path.then(step).moves().chain(way).collect()));
                }
            }
        }
        Ok(None)
    }
}
