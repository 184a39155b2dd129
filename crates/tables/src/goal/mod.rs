//! The tables of a goal, derived from its mask and the branches that a search may take.

mod axis;
mod candidates;

mod dense;
mod factored;
mod hashed;

use std::sync::{Arc, OnceLock};

pub use axis::{AxisReader, AxisRun, AxisRuns, AxisTable};
pub use candidates::Candidate;
use dense::PieceIndex;
pub use dense::{DenseTable, DenseViews};
pub use factored::{FactoredTable, Indices};
pub use hashed::HashedTable;
use tripole_core::{Branches, Cube, Depth, GoalMask, Path};
use xxhash_rust::xxh3::Xxh3;

use crate::{
    coordinate::{AxisCoordinate, MaskedCoordinate, ReducedCoordinate},
    pruning::PruningTable,
};

/// A dense table of more rows takes longer to build than a pruning table that serves as well.
const MAX_DENSE_ROWS: usize = 8_000_000;
/// With fewer branches, an axis has too few turns to repay the second entry that each key then
/// needs.
const FEWEST_AXIS_BRANCHES: usize = 12;

/// A table of a [`GoalSpace`]. A search finds the same solutions on any of them.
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

/// The graph that a goal's tables measure distances in: cosets of its mask, joined by branches.
pub struct GoalSpace {
    /// Which pieces and orientations the tables tell apart.
    pub mask: GoalMask,
    /// Gives each coset of the mask a key.
    pub coord: MaskedCoordinate,
    /// The cubes at distance 0.
    pub goals: Vec<Cube>,
    /// The branches between keys.
    pub branches: Branches,
    /// No more keys than this can reach the goal.
    pub keys: f64,
    /// How many paths cost at most the index.
    paths: [f64; Path::CAPACITY + 1],
    /// The index of its dense table, if it can have one that is not mostly empty.
    index: Option<PieceIndex>,
    reduced: OnceLock<Arc<ReducedCoordinate>>,
    by_axis: OnceLock<Option<Arc<(AxisCoordinate, AxisRuns)>>>,
}

impl GoalSpace {
    /// The space whose goals are the cosets of `mask`, each followed by each of `endings`.
    ///
    /// `reach` is the number of cubes that the branches reach from all the endings together, and
    /// `grips` the number of orientations that they can leave the cube in.
    pub fn new(
        mask: GoalMask,
        endings: &[Cube],
        branches: Branches,
        reach: f64,
        grips: usize,
    ) -> GoalSpace {
        let ended = mask.cosets.iter().flat_map(|&cube| endings.iter().map(move |&it| cube * it));
        let keys = (reach * mask.cosets.len() as f64).min(mask.most_cosets() * grips as f64);
        let is_worthwhile = |index: &PieceIndex| {
            grips == 1 && index.rows() <= MAX_DENSE_ROWS && 4.0 * index.rows() as f64 <= keys
        };
        GoalSpace {
            coord: MaskedCoordinate::of_equivalences(|piece| mask.equivalence(piece)),
            goals: ended.collect(),
            keys,
            paths: count_paths(&branches),
            index: PieceIndex::new(&mask, &branches).filter(is_worthwhile),
            reduced: OnceLock::new(),
            by_axis: OnceLock::new(),
            mask,
            branches,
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
        let equivalence = |piece| self.mask.equivalence(piece);
        self.reduced.get_or_init(|| {
            Arc::new(ReducedCoordinate::new(equivalence, &self.goals, &self.branches))
        })
    }

    /// What its axis tables need, if it can have any and they beat plain pruning tables.
    fn by_axis(&self) -> Option<&Arc<(AxisCoordinate, AxisRuns)>> {
        let make = || {
            let runs = AxisRuns::new(&self.branches)
                .filter(|_| self.branches.all().count() >= FEWEST_AXIS_BRANCHES)?;
            let equivalence = |piece| self.mask.equivalence(piece);
            Some(Arc::new((AxisCoordinate::new(equivalence, &self.goals, &self.branches)?, runs)))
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
        for branch in self.branches.all() {
            hash.update(&self.branches.cube(branch).bytes().0);
            hash.update(&[self.branches.cost(branch)]);
        }
        format!("goal-{:016x}-{}MB", hash.digest(), bytes / 1_000_000)
    }
}

fn count_paths(branches: &Branches) -> [f64; Path::CAPACITY + 1] {
    // By cost, and then by last branch.
    let mut ending = [[0.0; 64]; Path::CAPACITY + 8];
    branches
        .all()
        .for_each(|branch| ending[usize::from(branches.cost(branch))][branch.index()] = 1.0);
    let mut total = 1.0;
    std::array::from_fn(|cost| {
        for last in branches.all() {
            let count = ending[cost][last.index()];
            total += count;
            for branch in branches.next(&Path::default().then(last)) {
                ending[cost + usize::from(branches.cost(branch))][branch.index()] += count;
            }
        }
        total
    })
}
