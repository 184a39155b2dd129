//! The coordinate under which a cube and its fifteen turns about one axis get the same key.

use tripole_core::{
    Axis, Cube, Face, Move, Symmetry,
    simd::{Bytes, Kernel, Routine, Simd},
};

use super::{
    Coordinate, SymCoordinate, fold,
    symmetric::{Conjugation, NUMBERS},
};

/// One of the sixteen cubes that share a key: 4 * quarter turns of U + quarter turns of D, counted
/// from the canonical one of them.
pub(crate) type PoleEntry = u8;

/// The number of U2 D2, as a entry or in a transform. An exclusive or adds it to any other.
pub(crate) const HALF_TURNS: u8 = 4 * 2 + 2;

/// A cube's key on one axis.
#[derive(Clone, Copy, Default)]
pub(crate) struct PoleKey {
    pub hash: u64,
    /// A transform that entries the cube and its turns as the key does.
    pub transform: u8,
    /// Whether the transform with [`HALF_TURNS`] added gives the same key.
    pub either: bool,
}

/// [`SymCoordinate::half_turns`], also blind to a last turn of one axis.
///
/// It brings the axis to U/D. The corners then choose a *transform*: the symmetry that keeps that axis,
/// and the turn of it, which together give their canonical pattern. A transform is 16 * symmetry + turn.
/// Where several transforms do, a table must hold the key and the entry that each gives: the aliases.
///
/// Poses come in pairs that the corners never tell apart, for turning the whole cube by half about U
/// and then U2 D2 moves only the four middle edges. Those edges choose between the two.
pub struct PoleCoordinate {
    classes: Bytes,
    digits: Bytes,
    /// By axis; padded so that two bits index it unchecked.
    frames: [Conjugation; 4],
    upright: [Conjugation; 16],
    /// The turns of U and D, which move labels and change none.
    turns: [Bytes; 16],
    /// For each number of the corners: the transform that makes it canonical.
    transforms: Box<[u8; NUMBERS]>,
    /// For each number: its index in `ties`, or zero if the corners cannot be so.
    families: Box<[u16; NUMBERS]>,
    /// For each canonical pattern: the transforms that keep it, besides the one that does nothing.
    ties: Vec<Vec<u8>>,
    /// For each transform: where it entries the cube after each turn.
    entries: [[PoleEntry; 16]; 256],
}

impl PoleCoordinate {
    /// The coordinate that follows `coord`, which is [`SymCoordinate::half_turns`].
    pub fn new(coord: &SymCoordinate, simd: Simd) -> Box<PoleCoordinate> {
        let to_top = |axis: Axis| {
            let lifts = |symmetry: &Symmetry| symmetry.face(axis.faces()[0]) == Face::U;
            Symmetry::DIAGONAL.into_iter().find(lifts).expect("a third of a turn does")
        };
        let entry = |transform: usize, turn: usize| {
            let turn = PoleCoordinate::turn(Axis::UD, turn as PoleEntry);
            let seen =
                turn.map_or([0; 2], |it| Symmetry::from_index(transform / 16).turn(it).quarters());
            4 * ((4 + seen[0] - transform as u8 / 4 % 4) % 4)
                + (4 + seen[1] - transform as u8 % 4) % 4
        };
        let mut pole = Box::new(PoleCoordinate {
            classes: coord.classes,
            digits: coord.digits,
            frames: std::array::from_fn(|axis| {
                coord.conjugations[to_top(Axis::ALL[axis % 3]).index()]
            }),
            upright: std::array::from_fn(|symmetry| coord.conjugations[symmetry]),
            turns: std::array::from_fn(|turn| {
                *PoleCoordinate::turn(Axis::UD, turn as PoleEntry)
                    .map_or(&Cube::SOLVED, Move::cube)
                    .bytes()
            }),
            transforms: vec![0; NUMBERS].try_into().expect("the lengths agree"),
            families: vec![0; NUMBERS].try_into().expect("the lengths agree"),
            ties: vec![Vec::new()],
            entries: std::array::from_fn(|transform| {
                std::array::from_fn(|turn| entry(transform, turn))
            }),
        });
        simd.run(ChooseTransforms { pole: &mut pole, coord });
        pole
    }

    /// The move on `axis` that is numbered like a entry, unless it does nothing.
    pub(crate) fn turn(axis: Axis, number: PoleEntry) -> Option<Move> {
        Move::on_axis(axis, [number / 4, number % 4])
    }

    /// Where `transform` entries the cube after each turn; the cube itself comes first.
    #[inline(always)]
    pub(crate) fn entries(&self, transform: u8) -> &[PoleEntry; 16] {
        &self.entries[usize::from(transform)]
    }

    /// The labels of `cube`, for its keys on any axis.
    #[inline(always)]
    pub(crate) fn labels<K: Kernel>(&self, k: K, cube: &Cube) -> K::Vector {
        let cube = k.load(cube.bytes());
        k.add(k.shuffle(k.load(&self.classes), cube), k.high_nibbles(cube))
    }

    /// The labels with `axis` brought to U/D, and the number of their corners.
    #[inline(always)]
    pub(crate) fn frame<K: Kernel>(&self, k: K, labels: K::Vector, axis: usize) -> (Bytes, u32) {
        let labels = self.frames[axis % 4].apply(k, labels);
        (k.store(labels), self.number(k, labels) as u32)
    }

    /// The transform that makes the corners with this number canonical.
    #[inline(always)]
    pub(crate) fn transform(&self, number: u32) -> u8 {
        self.transforms[number as usize]
    }

    /// The key of framed `labels` in `transform`.
    #[inline(always)]
    pub(crate) fn finish_key<K: Kernel>(&self, k: K, labels: &Bytes, transform: u8) -> PoleKey {
        let [corners, edges, middle] = k.words(self.transformed(k, k.load(labels), transform));
        let (middle, opposite) = (middle as u32, (middle as u32).rotate_left(16));
        // A label has four bits. The constants are digits of pi.
        let (outer, inner) = (corners << 4 | edges, u64::from(middle.min(opposite)));
        PoleKey {
            hash: fold(
                outer ^ 0x243f_6a88_85a3_08d3,
                inner.wrapping_mul(0xc0ac_29b7_c97c_50dd) ^ 0xa409_3822_299f_31d0,
            ),
            transform: transform ^ (HALF_TURNS * u8::from(opposite < middle)),
            either: opposite == middle,
        }
    }

    /// The transforms that take the canonical view of the corners with this number to its other aliases.
    #[inline(always)]
    pub(crate) fn ties(&self, number: u32) -> &[u8] {
        &self.ties[usize::from(self.families[number as usize])]
    }

    #[inline(always)]
    fn number<K: Kernel>(&self, k: K, labels: K::Vector) -> usize {
        k.base_six(k.shuffle(k.load(&self.digits), labels))
    }

    /// Framed `labels` as `transform` shows them.
    #[inline(always)]
    pub(crate) fn transformed<K: Kernel>(
        &self,
        k: K,
        labels: K::Vector,
        transform: u8,
    ) -> K::Vector {
        let labels = self.upright[usize::from(transform / 16)].apply(k, labels);
        k.shuffle(labels, k.load(&self.turns[usize::from(transform % 16)]))
    }
}

/// Fills `transforms`, `families` and `ties`, by a walk over the corner patterns that makes the first of
/// each family its canonical.
struct ChooseTransforms<'a> {
    pole: &'a mut PoleCoordinate,
    coord: &'a SymCoordinate,
}

impl Routine for ChooseTransforms<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let ChooseTransforms { pole, coord } = self;
        // The turn that undoes a transform is the one to the entry where it leaves the cube, seen back.
        let undoing: [u8; 256] = std::array::from_fn(|transform| {
            let back = Symmetry::from_index(transform / 16).inverse().index();
            16 * back as u8 + pole.entries[16 * back][usize::from(pole.entries[transform][0])]
        });
        let sideways = Move::turn(Face::R, 1).cube();
        let mut waiting = vec![k.store(coord.labels(k, &Cube::SOLVED))];
        let mut patterns = 0;
        while let Some(labels) = waiting.pop() {
            let labels = k.load(&labels);
            let canonical = pole.number(k, labels);
            if pole.families[canonical] != 0 {
                continue;
            }
            let mut ties = Vec::new();
            // One of each pair: its symmetry leaves R/L the way round that it was.
            for transform in (0..=u8::MAX).filter(|transform| transform / 16 % 4 < 2) {
                let image = pole.transformed(k, labels, transform);
                let number = pole.number(k, image);
                pole.transforms[number] = undoing[usize::from(transform)];
                pole.families[number] = pole.ties.len() as u16;
                if number == canonical && transform != 0 {
                    ties.push(transform);
                }
                // Every turn of U and D, under two symmetries, is enough to lead everywhere.
                if transform / 16 % 8 == 0 {
                    waiting.push(k.store(pole.transformed(
                        k,
                        coord.product(k, image, sideways),
                        0,
                    )));
                }
            }
            patterns += 128 / (1 + ties.len());
            pole.ties.push(ties);
        }
        assert_eq!(patterns, 70 * 3usize.pow(7), "the walk meets every tetrad and twist");
    }
}
