//! How many layers a pruning table has, and which bits of a word each one uses.

use tripole_core::{Depth, Scrambler};

use crate::build::recipe::LayerRule;

/// How many bits a key sets in each layer; zero above the top one.
///
/// The first bit is the same in every layer. So the top layer, which holds nine keys in ten, can
/// take as little as one bit a key, while the layers below have few false positives for little more
/// room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LayerBits([u8; 64]);

/// Bits set, for each bit of the table, beyond which one more layer is not worth having.
const FULLEST: f64 = 0.97;
/// The load to aim at: about half the bits end up set, which is where a Bloom filter says most.
const BEST: f64 = 0.85;
const MAX_BITS: u8 = 8;

impl LayerBits {
    /// The most layers that fit in `bits`, and then the most bits for each, given the keys at each
    /// distance.
    pub fn plan(keys: &[f64], bits: f64, rule: LayerRule) -> LayerBits {
        let load = |layers: &LayerBits| layers.bits_set(keys, rule) / bits;
        let mut tops = (0..keys.len() as Depth).rev();
        let top = tops.find(|&top| load(&LayerBits::new(top, 1)) <= FULLEST).unwrap_or(0);
        let mut sharpest_first = (2..=MAX_BITS).rev().map(|bits| LayerBits::new(top, bits));
        sharpest_first.find(|layers| load(layers) <= BEST).unwrap_or(LayerBits::new(top, 1))
    }

    fn new(top: Depth, top_bits: u8) -> LayerBits {
        LayerBits(std::array::from_fn(|layer| match usize::from(top).checked_sub(layer) {
            Some(below) => (top_bits + 4 * below as u8).min(MAX_BITS),
            None => 0,
        }))
    }

    fn bits_set(&self, keys: &[f64], rule: LayerRule) -> f64 {
        let bits_of = |distance: Depth| -> f64 {
            let held = (0..=self.top()).filter(|&layer| rule.holds(distance, layer));
            1.0 + held.map(|layer| f64::from(self.0[usize::from(layer)] - 1)).sum::<f64>()
        };
        (0..=self.top()).map(|distance| keys[usize::from(distance)] * bits_of(distance)).sum()
    }

    /// The layers that a table was built with.
    pub(super) fn from_parameters(parameters: [u8; 64]) -> LayerBits {
        LayerBits(parameters)
    }

    /// What a table keeps of them.
    pub(super) fn parameters(&self) -> [u8; 64] {
        self.0
    }

    /// The highest layer.
    pub fn top(&self) -> Depth {
        self.0.iter().rposition(|&bits| bits > 0).unwrap_or(0) as Depth
    }

    /// The bits to look for in each layer. Table files depend on the random generator's seed.
    pub(super) fn patterns(&self) -> Box<Patterns> {
        let mut random = Scrambler::new(0);
        Box::new(Patterns(self.0.map(|bits| {
            [u64::from(bits > 0); 16].map(|mut pattern| {
                while pattern.count_ones() < bits.into() {
                    pattern |= 1 << random.below(64);
                }
                pattern
            })
        })))
    }

    /// The bits to set for a key at each distance: those of every layer that holds it.
    pub(super) fn marks(&self, rule: LayerRule) -> Box<Patterns> {
        let patterns = self.patterns();
        Box::new(Patterns(std::array::from_fn(|distance| {
            std::array::from_fn(|shape| {
                let held = (0..=self.top()).filter(|&layer| rule.holds(distance as Depth, layer));
                held.fold(0, |mark, layer| mark | patterns.0[usize::from(layer)][shape])
            })
        })))
    }
}

/// Sixteen bit patterns for each depth. Bits 6 to 9 of a hash pick one and bits 0 to 5 rotate it.
pub(super) struct Patterns([[u64; 16]; 64]);

impl Patterns {
    /// The bits of a word that stand for `hash` at `depth`.
    #[inline(always)]
    pub fn mask(&self, depth: Depth, hash: u64) -> u64 {
        self.0[usize::from(depth % 64)][(hash >> 6) as usize % 16].rotate_left(hash as u32)
    }
}
