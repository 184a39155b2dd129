//! The pruning table of a space of any size: every state near the targets, in a Bloom filter.
//!
//! It has the layers of the cube's pruning tables, one for each distance, and its key is the hash
//! of a whole state. So it needs to know nothing of the puzzle, and with it IDA* meets in the middle:
//! a search of `n` moves on a table of depth `d` looks at about the sequences of `n - d`.

mod build;
mod recipe;
mod symmetric_hash;
mod symmetry;

use std::sync::Arc;

pub use recipe::PruningRecipe;
use recipe::Speed;
pub(crate) use symmetric_hash::SymmetricHash;
use tripole_core::{
    Depth,
    simd::{Bytes, Kernel, Queries, Routine, Simd},
};
use tripole_tables::{Table, memory::BURST, pruning::LayeredFilter};

use crate::{Problem, layout::hash};

/// The highest layer that a table may have. The one above it admits everything.
const HIGHEST: Depth = 60;

/// A table that answers "might this state be within `n` moves of a target?" No is always right.
pub struct PruningTable {
    filter: LayeredFilter,
    symmetric: Option<Arc<SymmetricHash>>,
    speed: Speed,
}

impl PruningTable {
    /// Reads `table`, which `recipe` built.
    pub fn new(recipe: &PruningRecipe<'_>, table: Table) -> PruningTable {
        let symmetric = recipe.symmetric.cloned();
        PruningTable { filter: LayeredFilter::new(table), symmetric, speed: recipe.speed() }
    }

    /// The distance up to which it holds every state.
    pub(crate) fn depth(&self) -> Depth {
        self.speed.depth
    }

    /// About how many table reads a search of `length` moves takes.
    pub(crate) fn reads(&self, problem: &Problem, length: Depth) -> f64 {
        self.speed.reads(problem, length)
    }

    /// About how long one core takes to search `length` moves, in seconds.
    pub fn seconds(&self, problem: &Problem, length: Depth) -> f64 {
        self.speed.seconds(problem, length)
    }

    /// Whether `state` might be within `left` moves. The plain twin of [`Probes`].
    pub(crate) fn admits(&self, state: &[Bytes], left: Depth) -> bool {
        let hash = self.symmetric.as_ref().map_or_else(|| hash(state), |it| it.hash(state));
        self.filter.reader().admits(hash, left.min(HIGHEST + 1))
    }
}

/// Writes the hash of each of `states` to `hashes`.
#[inline(always)]
fn hash_all(symmetric: Option<&SymmetricHash>, states: &[Bytes], width: usize, hashes: &mut [u64]) {
    // With constants for arguments, each call is compiled for its own case.
    #[inline(always)]
    fn each(symmetric: Option<&SymmetricHash>, states: &[Bytes], width: usize, hashes: &mut [u64]) {
        for (state, slot) in states.chunks_exact(width).zip(hashes) {
            *slot = match symmetric {
                Some(symmetric) => symmetric.hash(state),
                None => hash(state),
            };
        }
    }
    match (symmetric, width) {
        (Some(symmetric), _) => each(Some(symmetric), states, width, hashes),
        (None, 1) => each(None, states, 1, hashes),
        (None, 2) => each(None, states, 2, hashes),
        (None, _) => each(None, states, width, hashes),
    }
}

/// Room for a batch of questions to a table, whose reads are all started before any is looked at.
#[derive(Default)]
pub(crate) struct Probes {
    words: Vec<usize>,
    masks: Vec<u64>,
    tags: Vec<u32>,
}

impl Probes {
    /// Writes to `kept` the numbers of the `states` that `table` admits with what each has `left`.
    /// Returns how many.
    pub fn filter(
        &mut self,
        (table, simd): (&PruningTable, Simd),
        states: &[Bytes],
        left: &[Depth],
        kept: &mut [u32],
    ) -> usize {
        if self.tags.len() < kept.len() {
            self.tags = (0..kept.len() as u32).collect();
            (self.words, self.masks) = (vec![0; kept.len()], vec![0; kept.len()]);
        }
        if left.iter().fold(Depth::MAX, |least, &left| least.min(left)) > table.depth() {
            kept[..left.len()].copy_from_slice(&self.tags[..left.len()]);
            return left.len();
        }
        simd.run(AdmitStates { probes: self, table, states, left, kept })
    }
}

struct AdmitStates<'a> {
    probes: &'a mut Probes,
    table: &'a PruningTable,
    states: &'a [Bytes],
    left: &'a [Depth],
    kept: &'a mut [u32],
}

impl Routine for AdmitStates<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> usize {
        let AdmitStates { probes, table, states, left, kept } = self;
        let (words, masks) = (&mut probes.words[..left.len()], &mut probes.masks[..left.len()]);
        let (filter, width) = (table.filter.reader(), states.len() / left.len());
        let questions = states.chunks(BURST * width).zip(left.chunks(BURST));
        for ((states, left), (words, masks)) in
            questions.zip(words.chunks_mut(BURST).zip(masks.chunks_mut(BURST)))
        {
            hash_all(table.symmetric.as_deref(), states, width, masks);
            for ((word, mask), &left) in words.iter_mut().zip(masks).zip(left) {
                (*word, *mask) = filter.locate(*mask, left.min(HIGHEST + 1));
                k.prefetch(filter.words, *word);
            }
        }
        k.filter(filter.words, Queries { words, masks, tags: &probes.tags[..left.len()] }, kept)
    }
}
