//! A permutation of up to 16 items in one machine word.

/// An order of the numbers 0 to 15, four bits each:
///
/// ```text
/// bits    63..60  ...  7..4  3..0
/// place     15    ...    1     0
/// ```
///
/// A permutation of fewer items leaves the rest in their places, so only the operations that
/// depend on the length take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Perm(u64);

const FACTORIALS: [u64; Perm::CAPACITY + 1] = {
    let mut table = [1; Perm::CAPACITY + 1];
    let mut n = 1;
    while n < table.len() {
        table[n] = table[n - 1] * n as u64;
        n += 1;
    }
    table
};

/// A one in each of the 16 places.
const ONES: u64 = u64::MAX / 0xf;

/// The bits of the first `len` places.
fn first(len: usize) -> u64 {
    1u64.unbounded_shl(4 * len as u32).wrapping_sub(1)
}

impl Perm {
    /// The most items that fit.
    pub const CAPACITY: usize = 16;

    /// Every item in its own place.
    pub const IDENTITY: Perm = Perm(0xfedc_ba98_7654_3210);

    /// How many permutations of `len` items there are.
    pub fn count(len: usize) -> u64 {
        FACTORIALS[len]
    }

    /// The item at `place`.
    #[inline]
    pub fn at(self, place: usize) -> usize {
        (self.0 >> (4 * place) & 0xf) as usize
    }

    /// The first `len` items.
    pub fn items(self, len: usize) -> impl Iterator<Item = usize> {
        (0..len).map(move |place| self.at(place))
    }

    /// These items rearranged as `next` rearranges the identity.
    pub fn compose(self, next: Perm) -> Perm {
        Perm((0..Perm::CAPACITY).map(|at| (self.at(next.at(at)) as u64) << (4 * at)).sum())
    }

    /// The permutation that undoes this one.
    pub fn invert(self) -> Perm {
        Perm((0..Perm::CAPACITY).map(|at| (at as u64) << (4 * self.at(at))).sum())
    }

    /// With the items at two places exchanged.
    #[inline]
    pub fn swap(self, a: usize, b: usize) -> Perm {
        let difference = (self.at(a) ^ self.at(b)) as u64;
        Perm(self.0 ^ difference << (4 * a) ^ difference << (4 * b))
    }

    /// With the first item moved to the end of the first `len`, of which there is at least one.
    #[inline]
    pub fn rotate_left(self, len: usize) -> Perm {
        let moved = (self.0 & first(len)) >> 4 | (self.0 & 0xf) << (4 * (len - 1));
        Perm(self.0 & !first(len) | moved)
    }

    /// With the last of the first `len` items, of which there is at least one, moved to the front.
    #[inline]
    pub fn rotate_right(self, len: usize) -> Perm {
        let moved = self.0 << 4 & first(len) | self.at(len - 1) as u64;
        Perm(self.0 & !first(len) | moved)
    }

    /// Its place, from 0, among the permutations of `len` items in dictionary order.
    #[inline]
    pub fn rank(self, len: usize) -> u64 {
        // Place `i` of `smaller` counts the items below `i` that are still to come.
        let mut smaller = Perm::IDENTITY;
        let mut rank = 0;
        for (place, item) in self.items(len).enumerate() {
            rank += smaller.at(item) as u64 * FACTORIALS[len - 1 - place];
            smaller.0 -= ONES << 4 << (4 * item);
        }
        rank
    }

    /// The permutation of `len` items that has this [`rank`](Perm::rank).
    #[inline]
    pub fn unrank(len: usize, mut rank: u64) -> Perm {
        debug_assert!(rank < FACTORIALS[len]);
        // From the back: each digit becomes the first item, and pushes up the items it does not
        // exceed. A byte for each item leaves room to compare them all in one subtraction.
        const BYTES: u128 = u128::MAX / 0xff;
        let mut items = 0u128;
        // The loop has a fixed length so that it unrolls, and every division is by a constant.
        for radix in 1..=Perm::CAPACITY as u64 {
            if radix > len as u64 {
                break;
            }
            let digit = u128::from(rank % radix);
            rank /= radix;
            items += ((items | BYTES << 7) - digit * BYTES) >> 7 & BYTES;
            items = items << 8 | digit;
        }
        let bytes = items.to_le_bytes().into_iter().rev();
        let packed = bytes.fold(0, |packed, item| packed << 4 | u64::from(item & 0xf));
        Perm(packed & first(len) | Perm::IDENTITY.0 & !first(len))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scrambler;

    fn list(perm: Perm) -> Vec<usize> {
        perm.items(Perm::CAPACITY).collect()
    }

    fn plain_unrank(len: usize, rank: u64) -> Vec<usize> {
        let mut left = list(Perm::IDENTITY);
        let digit = |after| (rank / Perm::count(after)) as usize % (after + 1);
        let front: Vec<_> = (0..len).rev().map(|after| left.remove(digit(after))).collect();
        [front, left].concat()
    }

    /// Lengths from 1 to 16, each with its first rank, its last and some random ones.
    fn samples() -> impl Iterator<Item = (usize, u64)> {
        let mut random = Scrambler::new(1);
        (1..=Perm::CAPACITY).flat_map(move |len| {
            let count = Perm::count(len);
            let mut ranks = vec![0, count - 1];
            ranks.extend((0..50).map(|_| random.below(count as usize) as u64));
            ranks.into_iter().map(move |rank| (len, rank))
        })
    }

    #[test]
    fn ranks_follow_dictionary_order() {
        assert_eq!(Perm::unrank(0, 0), Perm::IDENTITY);
        for (len, rank) in samples() {
            let perm = Perm::unrank(len, rank);
            assert_eq!(list(perm), plain_unrank(len, rank));
            assert_eq!(perm.rank(len), rank);
        }
    }

    #[test]
    fn swaps_and_rotations_agree_with_a_slice() {
        for (len, rank) in samples() {
            let perm = Perm::unrank(len, rank);
            let mut items = list(perm);
            items[..len].rotate_left(1);
            assert_eq!(list(perm.rotate_left(len)), items);
            assert_eq!(perm.rotate_left(len).rotate_right(len), perm);
            items.swap(0, len - 1);
            assert_eq!(list(perm.rotate_left(len).swap(0, len - 1)), items);
        }
    }

    #[test]
    fn composing_applies_a_rearrangement_and_the_inverse_undoes_it() {
        for (len, rank) in samples() {
            let perm = Perm::unrank(len, rank);
            assert_eq!(perm.compose(Perm::IDENTITY.rotate_left(len)), perm.rotate_left(len));
            assert_eq!(perm.compose(perm.invert()), Perm::IDENTITY);
        }
    }
}
