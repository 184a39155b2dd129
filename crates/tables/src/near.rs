//! The near table: every position within a few axial moves of the goal, with a shortest path there.

use std::time::Duration;

use tripole_core::{
    Branches, Cube, Depth, Metric, Move, Path,
    simd::{Kernel, Routine, Simd},
};

use crate::{
    Error, Monitor, Recipe, Table,
    coordinate::{Coordinate, Key, MaskedCoordinate, scale},
    memory::{Pages, Words},
};

/// A hash table with linear probing. An empty slot is zero.
///
/// ```text
/// bit  63    62..30               29..0
///      1  |  bits of the hash  |  the path: up to five moves, each 1 + its index, first lowest
/// ```
///
/// The position itself is not stored. A path is played before it is believed, so a chance match of
/// hash bits can do no harm.
pub struct NearTable {
    recipe: NearRecipe,
    slots: Words,
}

/// Everything that decides a near table's contents.
#[derive(Clone, Debug)]
pub struct NearRecipe {
    /// How many axis-grouped moves it reaches, up to [`NearRecipe::MAX_DEPTH`].
    pub depth: Depth,
    /// The coordinate that makes its keys.
    pub coord: MaskedCoordinate,
    /// The keys at distance 0, in order, each with a cube that has it.
    goals: Vec<(Key, Cube)>,
}

const PATH_BITS: u32 = 30;

impl NearRecipe {
    /// The depth when none is asked for.
    pub const DEFAULT_DEPTH: Depth = 3;
    /// The most moves that a slot holds.
    pub const MAX_DEPTH: Depth = 5;

    /// The table around the solved cube.
    pub fn solved(depth: Depth) -> NearRecipe {
        NearRecipe::around(depth, MaskedCoordinate::clear(), &[Cube::SOLVED])
    }

    /// The table around all cubes that have the key of one of `goals`.
    pub fn around(depth: Depth, coord: MaskedCoordinate, goals: &[Cube]) -> NearRecipe {
        let mut goals: Vec<_> = goals.iter().map(|goal| (coord.key_of(goal), *goal)).collect();
        goals.sort_unstable();
        goals.dedup_by_key(|(key, _)| *key);
        NearRecipe { depth, coord, goals }
    }

    /// The deepest table that fits in `bytes`, or else the smallest.
    pub fn within(bytes: u64) -> NearRecipe {
        let mut deepest_first = (2..=NearRecipe::MAX_DEPTH).rev().map(NearRecipe::solved);
        deepest_first.find(|recipe| recipe.bytes() <= bytes).unwrap_or(NearRecipe::solved(1))
    }

    /// The recipe that has this name in the store.
    pub fn named(name: &str) -> Option<NearRecipe> {
        (1..=NearRecipe::MAX_DEPTH).map(NearRecipe::solved).find(|recipe| recipe.name() == name)
    }

    /// Small tables are kept sparse, so that nearly every miss is settled by one slot.
    fn slots(&self) -> usize {
        let sequences: usize = (0..self.depth).map(|moves| 45 * 30usize.pow(moves.into())).sum();
        let slots_for_each = if self.depth <= NearRecipe::DEFAULT_DEPTH { 4 } else { 2 };
        slots_for_each * sequences * self.goals.len().max(1)
    }

    /// The path to the goal from `cube`, whose key is `key`, or else the free slot where it
    /// belongs.
    #[inline(always)]
    fn find(&self, slots: &[u64], cube: &Cube, key: Key) -> Result<NearPath, usize> {
        let hash = key.hash64();
        let mut at = scale(hash, slots.len());
        while slots[at] != 0 {
            let way = NearPath(slots[at] % (1 << PATH_BITS));
            if slots[at] - way.0 == signature(hash) && self.reaches_goal(cube, way) {
                return Ok(way);
            }
            at = if at + 1 == slots.len() { 0 } else { at + 1 };
        }
        Err(at)
    }

    fn reaches_goal(&self, cube: &Cube, way: NearPath) -> bool {
        let end = self.coord.key_of(&cube.after(way));
        self.goals.binary_search_by_key(&end, |&(key, _)| key).is_ok()
    }
}

impl Default for NearRecipe {
    fn default() -> NearRecipe {
        NearRecipe::solved(NearRecipe::DEFAULT_DEPTH)
    }
}

fn signature(hash: u64) -> u64 {
    hash << PATH_BITS | 1 << 63
}

/// A shortest sequence of axis-grouped moves to the goal.
#[derive(Clone, Copy, Debug)]
pub struct NearPath(u64);

impl NearPath {
    fn undoing(path: &Path) -> NearPath {
        NearPath(path.moves().fold(0, |way, turn| way << 6 | (1 + turn.inverse().index() as u64)))
    }
}

impl Iterator for NearPath {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let index = (self.0 % 64).checked_sub(1)?;
        self.0 >>= 6;
        Some(Move::from_index(index as usize))
    }
}

impl Recipe for NearRecipe {
    /// Only the tables around the solved cube are stored.
    fn name(&self) -> String {
        format!("near-{}", self.depth)
    }

    fn bytes(&self) -> u64 {
        8 * self.slots() as u64
    }

    fn build_time(&self) -> Duration {
        Duration::from_nanos(200) * self.slots() as u32
    }

    fn build(&self, simd: Simd, monitor: &dyn Monitor) -> Result<Table, Error> {
        let mut pages = Pages::new(self.slots())?;
        let entries = simd.run(Enumerate { recipe: self, slots: pages.as_mut_slice(), monitor })?;
        Ok(Table { words: Words::Private(pages), entries, parameters: [0; 64] })
    }
}

/// Enters every sequence, shortest first, whose position is new. Yields the number entered.
struct Enumerate<'a> {
    recipe: &'a NearRecipe,
    slots: &'a mut [u64],
    monitor: &'a dyn Monitor,
}

impl Routine for Enumerate<'_> {
    type Output = Result<u64, Error>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Self::Output {
        let Enumerate { recipe, slots, monitor } = self;
        let branches = Branches::of(Metric::Axial);
        for (key, goal) in &recipe.goals {
            if let Err(free) = recipe.find(slots, goal, *key) {
                slots[free] = signature(key.hash64());
            }
        }
        let mut entries = recipe.goals.len() as u64;
        for depth in 1..=recipe.depth {
            let parents = branches.prefixes(depth - 1);
            let starts = parents.iter().enumerate();
            let starts =
                starts.flat_map(|start| recipe.goals.iter().map(move |goal| (start, goal.1)));
            for ((i, parent), goal) in starts {
                if monitor.is_cancelled() {
                    return Err(Error::Cancelled);
                } else if depth == recipe.depth && i % 1024 == 0 {
                    monitor.advanced(i as f64 / parents.len() as f64);
                }
                let cube = goal * branches.cube_of(parent);
                let labels = recipe.coord.labels(k, &cube);
                for branch in branches.next(parent) {
                    let hash = recipe.coord.key(k, labels, branches.cube(branch)).hash64();
                    k.prefetch(slots, scale(hash, slots.len()));
                }
                for branch in branches.next(parent) {
                    let key = recipe.coord.key(k, labels, branches.cube(branch));
                    if let Err(free) =
                        recipe.find(slots, &cube.compose(branches.cube(branch), k), key)
                    {
                        slots[free] =
                            signature(key.hash64()) | NearPath::undoing(&parent.then(branch)).0;
                        entries += 1;
                    }
                }
            }
        }
        Ok(entries)
    }
}

impl NearTable {
    /// Reads `table`, which `recipe` built.
    pub fn new(recipe: NearRecipe, table: Table) -> NearTable {
        NearTable { recipe, slots: table.words }
    }

    /// What it holds.
    pub fn recipe(&self) -> &NearRecipe {
        &self.recipe
    }

    /// Its slots, for measuring how fast they can be read.
    pub fn words(&self) -> &[u64] {
        &self.slots
    }

    /// Starts to read the slot of `key`.
    #[inline(always)]
    pub fn prefetch<K: Kernel>(&self, k: K, key: Key) {
        k.prefetch(&self.slots, scale(key.hash64(), self.slots.len()));
    }

    /// A shortest path to the goal from `cube`, whose key is `key`, if it is in the table.
    #[inline(always)]
    pub fn path_to_goal(&self, cube: &Cube, key: Key) -> Option<NearPath> {
        self.recipe.find(&self.slots, cube, key).ok()
    }
}
