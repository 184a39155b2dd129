//! The exact, breadth-first start of a build: one path to each key near the goal. Keys that a
//! symmetry carries into each other count as one.

use hashbrown::HashSet;
use tripole_core::{
    Branches, Cube, Depth, Path,
    simd::{Kernel, Routine, Simd},
};

use super::recipe::{LayerRule, PruningRecipe};
use crate::{
    Error, Monitor,
    coordinate::{Coordinate, Key},
};

/// For each distance from 0, one shortest path to each key at that distance.
pub(crate) struct Seed {
    pub levels: Vec<Vec<Path>>,
}

impl Seed {
    /// The farthest distance whose keys it has.
    pub fn reach(&self) -> Depth {
        self.levels.len() as Depth - 1
    }

    /// The number of keys at `distance`: counted, or else carried on at the last rate of growth.
    pub fn keys_at(&self, distance: Depth) -> f64 {
        let count = |distance: Depth| self.levels[usize::from(distance)].len() as f64;
        let reach = self.reach();
        if distance <= reach || reach < 2 {
            return count(distance.min(reach));
        }
        // Two levels at a time, since branches that cost two make the counts alternate.
        let growth = count(reach) / count(reach - 2).max(1.0);
        self.keys_at(distance - 2) * growth
    }

    /// The number of keys at up to `distance`.
    pub fn keys_within(&self, distance: Depth) -> f64 {
        (0..=distance).map(|distance| self.keys_at(distance)).sum()
    }
}

impl<L: Coordinate> PruningRecipe<L> {
    /// A seed of at most `farthest` moves. It stays in memory during the build, so it is limited to
    /// about an eighth of the table's size.
    pub(crate) fn seed(
        &self,
        farthest: Depth,
        simd: Simd,
        monitor: &dyn Monitor,
    ) -> Result<Seed, Error> {
        let most_paths = (self.bytes as usize / 8 / size_of::<Path>()).clamp(50_000, 8_000_000);
        simd.run(BreadthFirst { recipe: self, farthest, most_paths, monitor })
    }
}

/// Finds up to `farthest` levels, while the next is expected to leave the total under `most_paths`.
struct BreadthFirst<'a, L> {
    recipe: &'a PruningRecipe<L>,
    farthest: Depth,
    most_paths: usize,
    monitor: &'a dyn Monitor,
}

impl<L: Coordinate> Routine for BreadthFirst<'_, L> {
    type Output = Result<Seed, Error>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Self::Output {
        let PruningRecipe { coord, branches, rule, goals, .. } = self.recipe;
        let mut seen: HashSet<(Option<Key>, bool)> = HashSet::new();
        let mut seed = Seed { levels: vec![Vec::new()] };
        for (root, goal) in goals.iter().enumerate() {
            let mut least = None;
            coord.aliases(k, &coord.partial_key_of(k, goal), &mut least);
            if seen.insert((least, false)) {
                seed.levels[0].push(Path::from_root(root as u16));
            }
        }
        for distance in 1..=self.farthest {
            let can_foresee = distance > 3 || distance == 3 && goals.len() > 16;
            if can_foresee && seen.len() as f64 + seed.keys_at(distance) > self.most_paths as f64 {
                break;
            }
            let odd = *rule == LayerRule::SameParity && distance % 2 == 1;
            let mut level = Vec::new();
            for (parents, from) in seed.levels.iter().zip(0..) {
                let crossing = branches
                    .all()
                    .filter(|&branch| from + branches.cost(branch) == distance)
                    .collect();
                for parent in parents.iter().take_while(|_| crossing != Default::default()) {
                    if self.monitor.is_cancelled() {
                        return Err(Error::Cancelled);
                    }
                    let labels = coord.labels(k, &follow(k, goals, branches, parent));
                    for branch in branches.next(parent) & crossing {
                        let mut least = None;
                        coord.aliases(
                            k,
                            &coord.partial_key(k, labels, branches.cube(branch)),
                            &mut least,
                        );
                        if seen.insert((least, odd)) {
                            level.push(parent.then(branch).any_order());
                        }
                    }
                }
            }
            seed.levels.push(level);
        }
        Ok(seed)
    }
}

/// The cube at the end of `path`.
#[inline(always)]
pub(crate) fn follow<K: Kernel>(k: K, goals: &[Cube], branches: &Branches, path: &Path) -> Cube {
    let mut cube = goals[usize::from(path.root)];
    for &branch in path.branches() {
        cube = cube.compose(branches.cube(branch), k);
    }
    cube
}
