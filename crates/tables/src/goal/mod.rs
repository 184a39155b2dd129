//! The tables of a goal, derived from its outline and the steps that may be taken.

mod exact;

use std::{sync::Arc, time::Duration};

pub use exact::Distances;
use tripole_core::{Cube, Depth, Outline, Path, Steps};
use xxhash_rust::xxh3::Xxh3;

use crate::{
    coordinate::MaskedCoordinate,
    pruning::{LayerRule, PruningRecipe, fill_time},
};

/// The keys that a goal's tables speak of.
pub struct Space {
    /// What the tables see.
    pub coord: Arc<MaskedCoordinate>,
    /// The cubes at distance 0.
    pub goals: Vec<Cube>,
    /// The steps between keys.
    pub steps: Steps,
    /// No more keys than this can reach the goal.
    pub keys: f64,
    /// How many paths cost at most the index.
    paths: [f64; Path::CAPACITY + 1],
}

impl Space {
    /// The space around the cubes of `outline`, each after each of `endings`.
    ///
    /// From all the endings together the steps reach `reach` cubes, held in `grips` ways.
    pub fn new(
        outline: &Outline,
        endings: &[Cube],
        steps: Steps,
        reach: f64,
        grips: usize,
    ) -> Space {
        let ended = outline.cubes.iter().flat_map(|&cube| endings.iter().map(move |&it| cube * it));
        let goals: Vec<Cube> = ended.collect();
        Space {
            coord: Arc::new(MaskedCoordinate::of_sights(|piece| outline.sight(piece))),
            keys: (reach * outline.cubes.len() as f64).min(outline.variety() * grips as f64),
            paths: count_paths(&steps),
            goals,
            steps,
        }
    }

    /// How many paths cost at most `depth`.
    pub fn paths(&self, depth: Depth) -> f64 {
        self.paths[usize::from(depth).min(Path::CAPACITY)]
    }

    /// The highest layer of its pruning table of `bytes`. A build walks paths, and in a small group very
    /// many of them lead to few keys, so their number is held to the size.
    fn highest(&self, bytes: u64) -> Depth {
        let affordable = 32.0 * bytes as f64 / self.goals.len() as f64;
        self.paths.iter().rposition(|&paths| paths <= affordable).unwrap_or(0) as Depth
    }

    /// Roughly how long one core takes to build its pruning table of `bytes`.
    pub fn pruning_time(&self, bytes: u64) -> Duration {
        // The paths nearest to the goal are surveyed one by one, which is most of a small build.
        let from_all = |depth| self.goals.len() as f64 * self.paths(depth);
        let surveyed = from_all(self.highest(bytes)).min(from_all(2).max(50_000.0));
        Duration::from_secs_f64(3e-4 + surveyed * 1e-7) + fill_time(bytes)
    }

    /// Its pruning table of `bytes`.
    pub fn pruning_recipe(&self, bytes: u64) -> PruningRecipe<MaskedCoordinate> {
        PruningRecipe {
            name: self.name(bytes),
            bytes,
            coord: self.coord.clone(),
            goals: self.goals.clone(),
            steps: self.steps.clone(),
            rule: LayerRule::Cumulative,
            highest: self.highest(bytes),
        }
    }

    /// The name in the store of its pruning table of `bytes`, such as `goal-<hash>-16MB`.
    pub fn name(&self, bytes: u64) -> String {
        let mut hash = Xxh3::new();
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
