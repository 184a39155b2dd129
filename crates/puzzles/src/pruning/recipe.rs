//! The candidate pruning tables of a problem, with the time that each takes to build and to search.

use std::{sync::Arc, time::Duration};

use tripole_core::{Depth, simd::Simd};
use tripole_tables::{
    Error, Monitor, Recipe, Table,
    pruning::{FilterWriter, LayerBits, LayerRule, LayeredFilter},
};

use super::{HIGHEST, SymmetricHash, build};
use crate::{Problem, levels::Levels};

/// The bits for a key beyond which a sharper filter saves next to nothing.
const AMPLE_BITS: f64 = 10.0;
/// A build's seeds may take an eighth of the table's memory, or be this many.
const FEW_SEEDS: f64 = 5000.0;
/// One core's time to follow a branch in the search for the seeds.
const SECONDS_PER_SEED: f64 = 200e-9;

/// How to make a [`PruningTable`](super::PruningTable) of one depth and size.
#[derive(Clone, Copy)]
pub struct PruningRecipe<'a> {
    pub(super) problem: &'a Problem,
    /// The hash, if symmetric states share one. It is slower, and the table that much smaller.
    pub(super) symmetric: Option<&'a Arc<SymmetricHash>>,
    depth: Depth,
    bytes: u64,
}

/// What decides the time of a search on a table.
#[derive(Clone, Copy)]
pub(super) struct Speed {
    pub depth: Depth,
    /// The share of the states beyond its depth that it admits.
    false_admissions: f64,
    seconds_per_read: f64,
}

impl Speed {
    pub fn reads(&self, problem: &Problem, length: Depth) -> f64 {
        let (sequences, open) =
            (&problem.growth().1, usize::from(length.saturating_sub(self.depth)));
        let beyond = sequences.get(open + 1).map_or(0.0, |count| count * self.false_admissions);
        sequences[..=open].iter().sum::<f64>() + beyond
    }

    pub fn seconds(&self, problem: &Problem, length: Depth) -> f64 {
        self.reads(problem, length) * self.seconds_per_read
    }
}

impl Problem {
    /// The deepest pruning table that fits in `bytes` with few false positives. It is for searches
    /// too short to be worth comparing tables for.
    pub fn first_pruning_recipe(&self, bytes: u64) -> PruningRecipe<'_> {
        let is_small =
            |it: &PruningRecipe<'_>| it.bytes <= bytes && it.seeds().1 <= 1e-6 * bytes as f64;
        let recipes = self.recipes(None, u64::MAX).take_while(|it| it.depth == 0 || is_small(it));
        recipes.last().expect("the targets alone make a table")
    }

    /// The pruning tables that are worth having in `memory`.
    pub fn pruning_recipes(&self, memory: u64) -> Vec<PruningRecipe<'_>> {
        // Sizes are rounded so that a table is found again when the free memory has changed a little.
        let room = (memory - memory / 9).max(64);
        let room = room >> (room.ilog2() - 3) << (room.ilog2() - 3);
        let symmetric =
            self.symmetric_hash().into_iter().flat_map(|it| self.recipes(Some(it), room));
        self.recipes(None, room).chain(symmetric).collect()
    }

    fn recipes<'a>(
        &'a self,
        symmetric: Option<&'a Arc<SymmetricHash>>,
        room: u64,
    ) -> impl Iterator<Item = PruningRecipe<'a>> {
        (0..=HIGHEST).map_while(move |depth| {
            let mut recipe = PruningRecipe { problem: self, symmetric, depth, bytes: 0 };
            recipe.bytes = ((recipe.keys() * AMPLE_BITS / 8.0).max(64.0) as u64).min(room) / 8 * 8;
            (recipe.layers().top() == depth).then_some(recipe)
        })
    }
}

impl PruningRecipe<'_> {
    /// The distance up to which its table holds every state.
    pub fn depth(&self) -> Depth {
        self.depth
    }

    /// How many states share a key.
    pub fn class_size(&self) -> usize {
        self.symmetric.map_or(1, |it| it.class_size)
    }

    /// The memory that a build takes, with the states that it keeps meanwhile.
    pub fn peak_bytes(&self) -> u64 {
        self.bytes + self.bytes / 8
    }

    /// About how long one core takes to search `length` moves with its table, in seconds.
    pub fn seconds(&self, length: Depth) -> f64 {
        self.speed().seconds(self.problem, length)
    }

    pub(super) fn speed(&self) -> Speed {
        // The best that a Bloom filter can do with so many bits for a key.
        let false_admissions = 0.62f64.powf(8.0 * self.bytes as f64 / self.keys());
        Speed { depth: self.depth, false_admissions, seconds_per_read: self.seconds_per_state() }
    }

    /// One core's time to make a state, hash it and reach its word, as measured on a Zen 3.
    fn seconds_per_state(&self) -> f64 {
        let hashing = self.symmetric.map_or(0.0, |it| 4.0 + 0.4 * it.terms() as f64);
        let reading = if self.bytes < 16_000_000 { 7.0 } else { 13.0 };
        1e-9 * (self.problem.space.layout.nanoseconds_per_branch() + hashing + reading)
    }

    /// About how many keys lie at `distance`.
    fn keys_at(&self, distance: usize) -> f64 {
        (self.problem.growth().0.at(distance) / self.class_size() as f64).ceil()
    }

    fn keys(&self) -> f64 {
        (0..=self.depth.into()).map(|distance| self.keys_at(distance)).sum()
    }

    /// The distance of the seeds that makes the build quickest, and one core's seconds for it.
    ///
    /// A seed takes far longer than a branch of the walk, but in a small space the walk meets the
    /// same states over and over. Symmetries shorten the walk; inverses do not.
    pub(super) fn seeds(&self) -> (Depth, f64) {
        let ((growth, sequences), space) = (self.problem.growth(), &self.problem.space);
        let room = (self.bytes as f64 / 8.0 / Levels::bytes_per_state(space)).max(FEW_SEEDS);
        let symmetries = self.symmetric.map_or(1, |it| it.symmetries) as f64;
        let seconds = |distance: Depth| {
            let walks: f64 = sequences[1..=usize::from(self.depth - distance)].iter().sum();
            // Some seeds are symmetric themselves, and their classes are smaller.
            let seeds = growth.at(distance.into());
            let walked = seeds.min(seeds / symmetries + seeds.sqrt()) * walks;
            let tried = growth.within(distance.into()) - growth.at(distance.into());
            tried * space.basic.len() as f64 * SECONDS_PER_SEED
                + walked * (self.seconds_per_state() + 6e-9)
        };
        let fitting =
            (0..=self.depth).take_while(|&it| it == 0 || growth.within(it.into()) <= room);
        let costs = fitting.map(|distance| (distance, seconds(distance)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).expect("the targets always fit")
    }

    fn layers(&self) -> LayerBits {
        let keys: Vec<f64> = (0..=self.depth.into()).map(|it| self.keys_at(it)).collect();
        LayerBits::plan(&keys, 8.0 * self.bytes as f64, LayerRule::Cumulative)
    }
}

impl Recipe for PruningRecipe<'_> {
    fn name(&self) -> String {
        let (space, megabytes) = (self.problem.space.fingerprint(), self.bytes / 1_000_000);
        format!("puzzle-{space:016x}-d{}-s{}-{megabytes}MB", self.depth, self.class_size())
    }

    fn bytes(&self) -> u64 {
        self.bytes
    }

    fn build_time(&self) -> Duration {
        Duration::from_secs_f64(1e-3 + self.seeds().1.min(1e12))
    }

    fn build(&self, simd: Simd, monitor: &dyn Monitor) -> Result<Table, Error> {
        let fill = |writer: &FilterWriter<'_>| build::fill(self, writer, simd, monitor);
        LayeredFilter::build((self.layers(), LayerRule::Cumulative), self.bytes, self.keys(), fill)
    }
}
