//! Coordinates: the part of a cube that a table keeps, as a key to hash.
//!
//! A coordinate gives each place a *label* that says less than its piece and orientation do. The
//! cubes that have the solved cube's labels form a group `H`, and a cube's key names its coset `H *
//! cube`. A move takes cubes with equal keys to cubes with equal keys, so the distance between keys
//! is a lower bound on the distance between cubes.

mod masked;
mod pole;
mod reduced;
mod symmetric;

pub use masked::MaskedCoordinate;
pub use pole::PoleCoordinate;
pub(crate) use pole::{Canonical, Edges, HALF_TURNS, PoleEntry, Twin, scale32};
pub use reduced::{AxisCoordinate, PartialAxisKey, ReducedCoordinate};
pub use symmetric::SymCoordinate;
pub(crate) use symmetric::{slice, tetrad};
use tripole_core::{
    Cube,
    simd::{Bytes, Kernel, Plain},
};

/// The labels of the twenty places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    corners: u64,
    edges: (u64, u32),
}

impl Key {
    /// The key with these labels, laid out as the bytes of a [`Cube`] are.
    #[inline(always)]
    pub fn new<K: Kernel>(k: K, labels: K::Vector) -> Key {
        let [corners, first_edges, last_edges] = k.words(labels);
        Key { corners, edges: (first_edges, last_edges as u32) }
    }

    /// The same, and how the cube is held: two bits of each diagonal go above an edge's label.
    #[inline(always)]
    fn held<K: Kernel>(k: K, labels: K::Vector) -> Key {
        let [corners, first_edges, last_edges] = k.words(labels);
        let moved = ((last_edges >> 32) as u32 ^ 0x0302_0100) & 0x0303_0303;
        Key { corners, edges: (first_edges, last_edges as u32 | moved << 6) }
    }

    /// Its labels of the corners, and those of the edges and the centres.
    #[inline(always)]
    pub(crate) fn halves(self) -> [(u64, u32); 2] {
        [(self.corners, 0), self.edges]
    }

    /// 64 well-mixed bits. Table files depend on them.
    #[inline(always)]
    pub fn hash64(self) -> u64 {
        // The constants are digits of pi.
        let first =
            fold(self.corners ^ 0x243f_6a88_85a3_08d3, self.edges.0 ^ 0xa409_3822_299f_31d0);
        fold(first ^ u64::from(self.edges.1), 0xc0ac_29b7_c97c_50dd)
    }
}

/// The two halves of a product, combined: every bit of it depends on every bit of the factors.
#[inline(always)]
pub fn fold(a: u64, b: u64) -> u64 {
    let (low, high) = wide_product(a, b);
    low ^ high
}

/// The place, among `count`, that the high bits of a hash choose.
#[inline(always)]
pub fn scale(hash: u64, count: usize) -> usize {
    wide_product(hash, count as u64).1 as usize
}

/// A key that is half made.
///
/// A key is one long chain of dependent instructions, of which a processor can overlap only a few.
/// Hot loops cut the chain in two: they make a cube's partial key, and finish it a few cubes later.
#[derive(Clone, Copy, Default)]
pub struct PartialKey {
    labels: Bytes,
    /// The symmetry that a [`SymCoordinate`] has chosen, and its flags.
    choice: u8,
}

/// A map from cubes to keys.
///
/// A search wants the keys of products that share a factor, so it labels the left factor once and
/// never forms the products themselves.
pub trait Coordinate: Send + Sync {
    /// The labels of `cube`, ready to be a left factor.
    fn labels<K: Kernel>(&self, k: K, cube: &Cube) -> K::Vector;

    /// The first half of the work towards the key of the cube that has `labels`, times `right`.
    fn partial_key<K: Kernel>(&self, k: K, labels: K::Vector, right: &Cube) -> PartialKey;

    /// The partial key of `cube` itself.
    #[inline(always)]
    fn partial_key_of<K: Kernel>(&self, k: K, cube: &Cube) -> PartialKey {
        self.partial_key(k, self.labels(k, &Cube::SOLVED), cube)
    }

    /// The second half.
    fn finish_key<K: Kernel>(&self, k: K, partial: &PartialKey) -> Key;

    /// Both halves.
    #[inline(always)]
    fn key<K: Kernel>(&self, k: K, labels: K::Vector, right: &Cube) -> Key {
        self.finish_key(k, &self.partial_key(k, labels, right))
    }

    /// Gives `each` the cube's *aliases*: every key that a cube symmetric to it can have. A table
    /// must hold them all.
    #[inline(always)]
    fn aliases<K: Kernel>(&self, k: K, partial: &PartialKey, each: &mut impl KeySink) {
        each.take(k, self.finish_key(k, partial));
    }

    /// The mean number of aliases of a cube's key.
    fn redundancy(&self) -> f64 {
        1.0
    }

    /// The key of `cube`, on the plain kernel.
    fn key_of(&self, cube: &Cube) -> Key {
        self.key(Plain, self.labels(Plain, cube), &Cube::SOLVED)
    }
}

/// A receiver of [`Coordinate::aliases`]. Unlike a closure, it can be forced inline into a kernel's
/// code.
pub trait KeySink {
    /// Takes one key.
    fn take<K: Kernel>(&mut self, k: K, key: Key);
}

/// Keeps the least key.
impl KeySink for Option<Key> {
    #[inline(always)]
    fn take<K: Kernel>(&mut self, _: K, key: Key) {
        *self = Some(self.map_or(key, |least| least.min(key)));
    }
}

/// The low and the high half of `a * b`.
#[inline(always)]
fn wide_product(a: u64, b: u64) -> (u64, u64) {
    // WebAssembly has no such instruction, and the compiler would call a function for it.
    if cfg!(target_family = "wasm") {
        return (a.wrapping_mul(b), high_half_by_parts(a, b));
    }
    let product = u128::from(a) * u128::from(b);
    (product as u64, (product >> 64) as u64)
}

/// Long multiplication in base 2^32. No sum overflows, since (2^32 - 1)^2 + 2^32 is under 2^64.
///
/// The last carry is read off the low half. The compiler recognises the textbook's way, and turns that
/// back into the call that this is to avoid.
#[inline(always)]
fn high_half_by_parts(a: u64, b: u64) -> u64 {
    let [(a0, a1), (b0, b1)] = [a, b].map(|it| (it & 0xffff_ffff, it >> 32));
    let first = a1 * b0 + ((a0 * b0) >> 32);
    let second = a0 * b1;
    let carry = a.wrapping_mul(b) >> 32 < second & 0xffff_ffff;
    a1 * b1 + (first >> 32) + (second >> 32) + u64::from(carry)
}

#[test]
fn the_product_by_parts_is_the_wide_one() {
    let factors = [0, 1, 0xffff_ffff, 1 << 32, 0x9e37_79b9_7f4a_7c15, u64::MAX];
    for (a, b) in factors.into_iter().flat_map(|a| factors.map(|b| (a, b))) {
        assert_eq!(high_half_by_parts(a, b), wide_product(a, b).1);
    }
}
