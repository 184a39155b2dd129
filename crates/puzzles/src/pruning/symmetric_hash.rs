//! A hash that symmetric states share, so that a pruning table holds each class of them once.
//!
//! Give every pair of a point and a colour a random number, and let `h(x)` be their sum over a state.
//! For a symmetry `s`, `h(s(x))` is again a sum with one term for each byte of `x`. So one table
//! row for each byte, with a 16-bit lane for each symmetry, gives all of them by vector additions. A
//! symmetry of `x` only reorders the lanes, and the hash is a sum over the lanes, so it stays the same:
//! there is no canonical form to find and no tie to break.
//!
//! Where all pieces are distinct, a state is a member of the group, and its inverse is as far from
//! the target. That is one more sum of the same kind, and doubles the lanes.

use hashbrown::HashMap;
use tripole_core::{ColdSort, Scrambler, simd::Bytes};
use tripole_tables::coordinate::fold;

use super::symmetry::{PointColour, Points};
use crate::{Moves, Space};

const LANES: usize = 16;
/// The rows for one byte of a state. It has more than a byte has values, so that the few rows in use
/// for one byte and the next do not compete for the same sets of the cache.
const ROWS: usize = 256 + 33;
/// The bytes that are looked up together.
const RUN: usize = 4;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct LaneTerms([u16; LANES]);

/// The hash of one problem.
pub(crate) struct SymmetricHash {
    /// How many symmetries it has. Their lanes come first, the identity's first of all.
    pub symmetries: usize,
    /// How many states share a hash, unless they are symmetric themselves.
    pub class_size: usize,
    /// The runs of a state's bytes that are in use.
    runs: Vec<usize>,
    /// For each set of lanes, and then by run, byte and value.
    rows: Vec<[[LaneTerms; ROWS]; RUN]>,
}

impl SymmetricHash {
    /// The hash for `space`, unless its symmetries are too few to repay the hash's cost.
    pub fn new(space: &Space, moves: &Moves) -> Option<SymmetricHash> {
        let points = (space.targets.len() == 1).then(|| Points::new(space))?;
        let symmetries = points.symmetries(moves);
        // A point that has each colour in the target.
        let homes: HashMap<PointColour, usize> = points.home.iter().copied().zip(0..).collect();
        let inverts = homes.len() == points.home.len() && symmetries.len() <= LANES;
        let class_size = symmetries.len() << usize::from(inverts);
        if class_size < 4 || homes.is_empty() {
            return None;
        }
        // Spare lanes repeat the classes with other random numbers, which adds bits to the hash.
        let sets = class_size.div_ceil(LANES);
        let lanes = sets * LANES / class_size * class_size;
        let mut random = Scrambler::new(0);
        let [for_point, for_home] = [(); 2].map(|()| {
            let count = points.home.len() * LANES;
            let mut half = || random.below(1 << 31) as u64;
            (0..count).map(|_| half() << 33 | half()).collect::<Vec<_>>()
        });
        let term = |lane: usize, point: usize, colour: &PointColour| {
            let images = &symmetries[lane % symmetries.len()];
            // A colour that the target lacks is in no state that can be solved.
            let Some(&home) = homes.get(colour) else { return 0 };
            let (point, home) = (images[point], homes[&points.home[images[home]]]);
            let (point, home) =
                if lane % class_size < symmetries.len() { (point, home) } else { (home, point) };
            let copy = lane / class_size;
            fold(for_point[point * LANES + copy], for_home[home * LANES + copy]) as u16
        };

        let parts = &space.layout.parts;
        let mut runs: Vec<usize> = parts
            .iter()
            .flat_map(|part| (0..part.places.len()).map(|at| (part.offset + at) / RUN))
            .collect();
        runs.cold_sort();
        runs.dedup();
        let mut rows = vec![[[LaneTerms([0; LANES]); ROWS]; RUN]; sets * runs.len()];
        for (number, part) in parts.iter().enumerate() {
            for (at, byte) in (part.offset..part.offset + part.places.len()).enumerate() {
                let run = runs.partition_point(|&run| run < byte / RUN);
                for value in (0..=u8::MAX).take(part.classes.len() * part.sides()) {
                    let piece = part.piece(value);
                    for (point, colour) in points.shown((number, part), at, piece) {
                        for lane in 0..lanes {
                            let row = &mut rows[lane / LANES * runs.len() + run][byte % RUN]
                                [usize::from(value)];
                            row.0[lane % LANES] =
                                row.0[lane % LANES].wrapping_add(term(lane, point, &colour));
                        }
                    }
                }
            }
        }
        Some(SymmetricHash { symmetries: symmetries.len(), class_size, runs, rows })
    }

    /// How many rows a hash adds up.
    pub fn terms(&self) -> usize {
        RUN * self.rows.len()
    }

    /// The sums of one set of lanes, given its rows.
    #[inline(always)]
    fn sums(&self, rows: &[[[LaneTerms; ROWS]; RUN]], state: &[Bytes]) -> [u16; LANES] {
        let (bytes, mut sums): (&[[u8; RUN]], _) = (bytemuck::cast_slice(state), [0u16; LANES]);
        for (&run, rows) in self.runs.iter().zip(rows) {
            for (&value, rows) in bytes[run].iter().zip(rows) {
                let row = &rows[usize::from(value)].0;
                (0..LANES).for_each(|lane| sums[lane] = sums[lane].wrapping_add(row[lane]));
            }
        }
        sums
    }

    /// The hash of `state`, which is that of every state of its class.
    #[inline(always)]
    pub fn hash(&self, state: &[Bytes]) -> u64 {
        let (mut low, mut high, mut rows) = (0u32, 0u32, &self.rows[..]);
        while let Some((set, later)) = rows.split_at_checked(self.runs.len()) {
            for sum in self.sums(set, state) {
                // The terms must not be linear in the sums, or different classes would add up alike.
                let spread = u32::from(sum).wrapping_mul(0x9e37_79b1);
                let mixed = spread ^ spread >> 15;
                low = low.wrapping_add(mixed);
                high = high.wrapping_add(mixed.wrapping_mul(spread));
            }
            rows = later;
        }
        fold(u64::from(high) << 32 | u64::from(low), 0xe703_7ed1_a0b4_28db)
    }

    /// Whether `state` has the least `h` among its images. Some state of each class has.
    pub fn is_representative(&self, state: &[Bytes]) -> bool {
        let sums: Vec<u16> =
            self.rows.chunks(self.runs.len()).flat_map(|set| self.sums(set, state)).collect();
        sums[..self.symmetries].iter().all(|&sum| sums[0] <= sum)
    }
}
