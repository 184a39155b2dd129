//! The tables of a goal, derived from its outline and the steps that may be taken.

mod axis;
mod candidates;
mod dense;
mod hashed;
mod looks;

use std::sync::{Arc, OnceLock};

pub use axis::{AxisReader, AxisTable, Run, Runs};
pub use candidates::Candidate;
use dense::PieceIndex;
pub use dense::{DenseTable, DenseViews};
pub use hashed::HashedTable;
use tripole_core::{Cube, Depth, Outline, Path, Steps};
use xxhash_rust::xxh3::Xxh3;

use crate::{
    coordinate::{AxisCoordinate, MaskedCoordinate, ReducedCoordinate},
    pruning::PruningTable,
};

/// A dense table of more rows takes longer to build than a pruning table that serves as well.
const MOST_DENSE_ROWS: usize = 8_000_000;
/// With fewer steps, an axis has too few turns to repay the second entry that each key then needs.
const FEWEST_AXIS_STEPS: usize = 12;

/// A table of a [`Space`]. A search finds the same solutions on any of them.
pub enum GoalTable {
    /// Every distance, for a goal of a few pieces.
    Dense(DenseTable),
    /// Every distance, for any other goal that has few keys.
    Hashed(HashedTable),
    /// The keys near the goal, one of each symmetric family.
    Pruning(PruningTable<ReducedCoordinate>),
    /// The same keys, each together with its turns about one axis.
    Axis(AxisTable),
}

/// The keys that a goal's tables speak of.
pub struct Space {
    /// What the tables see of each piece.
    pub outline: Outline,
    /// The keys that this makes of cubes.
    pub coord: MaskedCoordinate,
    /// The cubes at distance 0.
    pub goals: Vec<Cube>,
    /// The steps between keys.
    pub steps: Steps,
    /// No more keys than this can reach the goal.
    pub keys: f64,
    /// How many paths cost at most the index.
    paths: [f64; Path::CAPACITY + 1],
    /// The index of its dense table, if it can have one that is not mostly empty.
    index: Option<PieceIndex>,
    reduced: OnceLock<Arc<ReducedCoordinate>>,
    by_axis: OnceLock<Option<Arc<(AxisCoordinate, Runs)>>>,
}

impl Space {
    /// The space around the cubes of `outline`, each after each of `endings`.
    ///
    /// From all the endings together the steps reach `reach` cubes, held in `grips` ways.
    pub fn new(
        outline: Outline,
        endings: &[Cube],
        steps: Steps,
        reach: f64,
        grips: usize,
    ) -> Space {
        let ended = outline.cubes.iter().flat_map(|&cube| endings.iter().map(move |&it| cube * it));
        let keys = (reach * outline.cubes.len() as f64).min(outline.variety() * grips as f64);
        let is_worthwhile = |index: &PieceIndex| {
            grips == 1 && index.rows() <= MOST_DENSE_ROWS && 4.0 * index.rows() as f64 <= keys
        };
        Space {
            coord: MaskedCoordinate::of_sights(|piece| outline.sight(piece)),
            goals: ended.collect(),
            keys,
            paths: count_paths(&steps),
            index: PieceIndex::new(&outline, &steps).filter(is_worthwhile),
            reduced: OnceLock::new(),
            by_axis: OnceLock::new(),
            outline,
            steps,
        }
    }

    /// How many paths cost at most `depth`.
    pub fn paths(&self, depth: Depth) -> f64 {
        self.paths[usize::from(depth).min(Path::CAPACITY)]
    }

    /// Whether its exact table is a dense one.
    pub fn has_dense_table(&self) -> bool {
        self.index.is_some()
    }

    /// The coordinate of its pruning tables.
    pub fn reduced(&self) -> &Arc<ReducedCoordinate> {
        let sight = |piece| self.outline.sight(piece);
        self.reduced
            .get_or_init(|| Arc::new(ReducedCoordinate::new(sight, &self.goals, &self.steps)))
    }

    /// What its axis tables need, if it can have any and they beat plain pruning tables.
    fn by_axis(&self) -> Option<&Arc<(AxisCoordinate, Runs)>> {
        let make = || {
            let runs =
                Runs::new(&self.steps).filter(|_| self.steps.all().count() >= FEWEST_AXIS_STEPS)?;
            let sight = |piece| self.outline.sight(piece);
            Some(Arc::new((AxisCoordinate::new(sight, &self.goals, &self.steps)?, runs)))
        };
        self.by_axis.get_or_init(make).as_ref()
    }

    /// The name in the store of its table of this `kind` and size, such as `goal-<hash>-16MB`.
    fn name(&self, kind: &str, bytes: u64) -> String {
        let mut hash = Xxh3::new();
        hash.update(kind.as_bytes());
        hash.update(bytemuck::cast_slice(&self.coord.identity()));
        hash.update(&(self.goals.len() as u64).to_le_bytes());
        self.goals.iter().for_each(|goal| hash.update(&goal.bytes().0));
        for step in self.steps.all() {
            hash.update(&self.steps.cube(step).bytes().0);
            hash.update(&[self.steps.cost(step)]);
        }
        format!("goal-{:016x}-{}MB", hash.digest(), bytes / 1_000_000)
    }
}

fn count_paths(steps: &Steps) -> [f64; Path::CAPACITY + 1] {
    // By cost, and then by last step.
    let mut ending = [[0.0; 64]; Path::CAPACITY + 8];
    steps.all().for_each(|step| ending[usize::from(steps.cost(step))][step.index()] = 1.0);
    let mut total = 1.0;
    std::array::from_fn(|cost| {
        for last in steps.all() {
            let count = ending[cost][last.index()];
            total += count;
            for step in steps.next(&Path::default().then(last)) {
                ending[cost + usize::from(steps.cost(step))][step.index()] += count;
            }
        }
        total
    })
}
