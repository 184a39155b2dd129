//! The layered Bloom filter, of 64-bit hashes, that pruning tables of every puzzle are made of.
//!
//! A hash picks one word, and in it a few bits for each layer. What is hashed, and how all that
//! lies near a goal is enumerated, is up to each kind of table.

use tripole_core::{Depth, simd::Kernel};

use super::{LayerBits, LayerRule, layers::Patterns};
use crate::{
    Error, Table,
    build::fill::Bits,
    coordinate::{Key, KeySink, scale},
    memory::{Pages, Words},
};

/// A finished filter.
pub struct LayeredFilter {
    words: Words,
    patterns: Box<Patterns>,
    top: Depth,
}

impl LayeredFilter {
    /// Builds the table of a filter that has these `layers` and about so many `entries`. `fill`
    /// adds the hashes, through one clone of the writer for each task.
    pub fn build(
        (layers, rule): (LayerBits, LayerRule),
        bytes: u64,
        entries: f64,
        fill: impl FnOnce(&FilterWriter<'_>) -> Result<(), Error>,
    ) -> Result<Table, Error> {
        let mut pages = Pages::new(bytes as usize / 8)?;
        fill(&FilterWriter { marks: &layers.marks(rule), bits: Bits::new(pages.as_atomic()) })?;
        let (words, parameters) = (Words::Private(pages), layers.parameters());
        Ok(Table { words, entries: entries as u64, parameters })
    }

    /// Reads `table`, which [`LayeredFilter::build`] made.
    pub fn new(table: Table) -> LayeredFilter {
        let layers = LayerBits::from_parameters(table.parameters);
        LayeredFilter { words: table.words, patterns: layers.patterns(), top: layers.top() }
    }

    /// Its highest layer. Above that, every answer is "maybe".
    #[inline(always)]
    pub fn top(&self) -> Depth {
        self.top
    }

    /// What answers questions about it. A hot loop gets this once.
    #[inline(always)]
    pub fn reader(&self) -> FilterReader<'_> {
        FilterReader { words: &self.words, patterns: &self.patterns }
    }
}

/// Answers questions about a [`LayeredFilter`].
#[derive(Clone, Copy)]
pub struct FilterReader<'a> {
    /// The filter's body.
    pub words: &'a [u64],
    patterns: &'a Patterns,
}

impl FilterReader<'_> {
    /// The index of the word of `hash`, and the bits that are set there if `layer` has it.
    #[inline(always)]
    pub fn locate(&self, hash: u64, layer: Depth) -> (usize, u64) {
        (scale(hash, self.words.len()), self.patterns.mask(layer, hash))
    }

    /// Starts to read the word of `hash`.
    #[inline(always)]
    pub fn prefetch<K: Kernel>(&self, k: K, hash: u64) {
        k.prefetch(self.words, scale(hash, self.words.len()));
    }

    /// Whether `layer`, which is under 64, might have `hash`.
    #[inline(always)]
    pub fn admits(&self, hash: u64, layer: Depth) -> bool {
        let (word, mask) = self.locate(hash, layer);
        self.words[word] & mask == mask
    }
}

/// Adds hashes to a filter that is being built.
#[derive(Clone)]
pub struct FilterWriter<'a> {
    marks: &'a Patterns,
    bits: Bits<'a>,
}

impl FilterWriter<'_> {
    /// Adds `hash` to each layer that holds its `distance`, by the next flush at the latest.
    #[inline(always)]
    pub fn add(&mut self, hash: u64, distance: Depth) {
        self.bits.set(scale(hash, self.bits.words()), self.marks.mask(distance, hash));
    }

    /// Writes what is pending. A task must end with this.
    pub fn flush(&mut self) {
        self.bits.flush();
    }
}

/// Adds the keys that it takes at one distance.
impl KeySink for (&mut FilterWriter<'_>, Depth) {
    #[inline(always)]
    fn take<K: Kernel>(&mut self, _: K, key: Key) {
        self.0.add(key.hash64(), self.1);
    }
}
