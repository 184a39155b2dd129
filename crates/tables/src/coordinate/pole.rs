//! The coordinate under which a cube and its fifteen turns about one axis get the same key.

use tripole_core::{
    Axis, Cube, Face, Move, Symmetry,
    simd::{Bytes, Kernel, Routine, Simd},
};

use super::{
    Coordinate, SymCoordinate,
    symmetric::{Conjugation, NUMBERS},
};
use crate::bloom_line::LineHash;

/// Which of the sixteen cubes that share a key: the canonical one after `entry / 4` quarter turns
/// of U and `entry % 4` of D.
pub(crate) type PoleEntry = u8;

/// The number of U2 D2, as an entry or in a transform. An exclusive or adds it to any other.
pub(crate) const HALF_TURNS: u8 = 4 * 2 + 2;

/// A cube's key on one axis.
#[derive(Clone, Copy, Default)]
pub(crate) struct PoleKey {
    /// Two well-mixed halves. Table files depend on them.
    hash: [u32; 2],
    /// The transform that takes the cube to the canonical one of this key.
    pub transform: u8,
    /// Whether the transform with [`HALF_TURNS`] added gives the same key.
    pub either: bool,
}

/// Transformed labels, four bits each: of the corners and the edges of U and D, and of the middle edges.
type Packed = (u64, u32);

/// Its products are all of 32 bits by 32, so that a vector can take several keys at once.
impl PoleKey {
    /// The key of the labels that `transform` gave.
    #[inline(always)]
    pub fn new((outer, middle): Packed, transform: u8) -> PoleKey {
        let opposite = middle.rotate_left(16);
        // The constants are digits of pi, made odd.
        let sum = product(outer as u32, 0x85a3_08d3)
            .wrapping_add(product((outer >> 32) as u32, 0xa409_3823))
            .wrapping_add(product(middle.min(opposite), 0xc0ac_29b7));
        let (low, high) = (sum as u32, (sum >> 32) as u32);
        PoleKey {
            hash: [low ^ high.rotate_left(16), low ^ high],
            transform: transform ^ (HALF_TURNS * u8::from(opposite < middle)),
            either: opposite == middle,
        }
    }

    /// Its line among `lines`, and how it uses that line.
    #[inline(always)]
    pub fn place(self, lines: u32) -> (u32, LineHash) {
        let [low, high] = self.hash;
        (((product(high, lines) + (product(low, lines) >> 32)) >> 32) as u32, LineHash(low))
    }
}

#[inline(always)]
fn product(a: u32, b: u32) -> u64 {
    u64::from(a) * u64::from(b)
}

/// [`SymCoordinate::half_turns`], reduced by a last move of one axis as well as by symmetry.
///
/// The axis is first brought to U/D. The corners then choose the *transform* that makes them
/// canonical: one of the 16 symmetries that keep U/D, and then one of the 16 turns of U and D,
/// numbered `16 * symmetry + turn`. Where several transforms tie, a table must hold the key and the
/// entry that each gives: the aliases.
///
/// Transforms come in pairs that the corners never tell apart, because conjugating by `y2` and then
/// turning U2 D2 changes only the labels of the four middle edges. Those edges choose between the
/// two.
pub struct PoleCoordinate {
    classes: Bytes,
    digits: Bytes,
    /// By axis: the conjugation that brings it to U/D. Padded so that two bits index it unchecked.
    to_ud: [Conjugation; 4],
    keeping_ud: [Conjugation; 16],
    /// The turns of U and D, which move labels and change none.
    turns: [Bytes; 16],
    /// For each corners' number: the transform that makes it canonical.
    transforms: Box<[u8; NUMBERS]>,
    /// For each corners' number: its orbit's index in `ties`, or zero if no cube has it.
    orbits: Box<[u16; NUMBERS]>,
    /// For each canonical pattern: the transforms that keep it, besides the one that does nothing.
    ties: Vec<Vec<u8>>,
    /// A bit for each corners' number: whether it has any.
    tied: Vec<u64>,
    /// For each transform, and each turn of U and D: the entry of the cube after that turn.
    ///
    /// The canonical cube is `σ(cube) * t`, so `cube * turn` has the entry `σ(turn) - t`.
    entries: [[PoleEntry; 16]; 256],
}

impl PoleCoordinate {
    /// The reduction of `coord`, which is [`SymCoordinate::half_turns`].
    pub fn new(coord: &SymCoordinate, simd: Simd) -> Box<PoleCoordinate> {
        let to_top = |axis: Axis| {
            let lifts = |symmetry: &Symmetry| symmetry.face(axis.faces()[0]) == Face::U;
            Symmetry::DIAGONAL.into_iter().find(lifts).expect("a third of a turn does")
        };
        let entry = |transform: usize, turn: usize| {
            let turn = PoleCoordinate::turn(Axis::UD, turn as PoleEntry);
            let conjugate =
                turn.map_or([0; 2], |it| Symmetry::from_index(transform / 16).turn(it).quarters());
            4 * ((4 + conjugate[0] - transform as u8 / 4 % 4) % 4)
                + (4 + conjugate[1] - transform as u8 % 4) % 4
        };
        let mut pole = Box::new(PoleCoordinate {
            classes: coord.classes,
            digits: coord.digits,
            to_ud: std::array::from_fn(|axis| {
                coord.conjugations[to_top(Axis::ALL[axis % 3]).index()]
            }),
            keeping_ud: std::array::from_fn(|symmetry| coord.conjugations[symmetry]),
            turns: std::array::from_fn(|turn| {
                *PoleCoordinate::turn(Axis::UD, turn as PoleEntry)
                    .map_or(&Cube::SOLVED, Move::cube)
                    .bytes()
            }),
            transforms: vec![0; NUMBERS].try_into().expect("the lengths agree"),
            orbits: vec![0; NUMBERS].try_into().expect("the lengths agree"),
            ties: vec![Vec::new()],
            tied: vec![0; NUMBERS.div_ceil(64)],
            entries: std::array::from_fn(|transform| {
                std::array::from_fn(|turn| entry(transform, turn))
            }),
        });
        simd.run(ChooseTransforms { pole: &mut pole, coord });
        for number in 0..NUMBERS {
            pole.tied[number / 64] |=
                u64::from(!pole.ties(number as u32).is_empty()) << (number % 64);
        }
        pole
    }

    /// The move on `axis` that is numbered like an entry, unless it does nothing.
    pub(crate) fn turn(axis: Axis, number: PoleEntry) -> Option<Move> {
        Move::on_axis(axis, [number / 4, number % 4])
    }

    /// The entry of the cube after each turn, given its `transform`. The cube's own comes first.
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
    pub(crate) fn axis_to_ud<K: Kernel>(
        &self,
        k: K,
        labels: K::Vector,
        axis: usize,
    ) -> (Bytes, u32) {
        let labels = self.to_ud[axis % 4].apply(k, labels);
        (k.store(labels), self.number(k, labels) as u32)
    }

    /// The transform that makes the corners with this number canonical.
    #[inline(always)]
    pub(crate) fn transform(&self, number: u32) -> u8 {
        self.transforms[number as usize]
    }

    /// The key that `transform` gives `labels`, whose axis has been brought to U/D.
    #[inline(always)]
    pub(crate) fn finish_key<K: Kernel>(&self, k: K, labels: &Bytes, transform: u8) -> PoleKey {
        PoleKey::new(self.canonical(k, labels, transform), transform)
    }

    /// The first half of that work.
    #[inline(always)]
    pub(crate) fn canonical<K: Kernel>(&self, k: K, labels: &Bytes, transform: u8) -> Packed {
        let [corners, edges, middle] = k.words(self.transformed(k, k.load(labels), transform));
        (corners << 4 | edges, middle as u32)
    }

    /// Whether these corners have any [ties](PoleCoordinate::ties), from a table that stays in the cache.
    #[inline(always)]
    pub(crate) fn has_ties(&self, number: u32) -> bool {
        self.tied[number as usize / 64] >> (number % 64) & 1 == 1
    }

    /// The transforms that keep the canonical form of these corners. Each gives another alias.
    #[inline(always)]
    pub(crate) fn ties(&self, number: u32) -> &[u8] {
        &self.ties[usize::from(self.orbits[number as usize])]
    }

    #[inline(always)]
    fn number<K: Kernel>(&self, k: K, labels: K::Vector) -> usize {
        k.base_six(k.shuffle(k.load(&self.digits), labels))
    }

    /// `labels`, whose axis has been brought to U/D, after `transform`.
    #[inline(always)]
    pub(crate) fn transformed<K: Kernel>(
        &self,
        k: K,
        labels: K::Vector,
        transform: u8,
    ) -> K::Vector {
        let labels = self.keeping_ud[usize::from(transform / 16)].apply(k, labels);
        k.shuffle(labels, k.load(&self.turns[usize::from(transform % 16)]))
    }
}

/// Fills `transforms`, `orbits` and `ties`. It visits every corner pattern that moves can reach,
/// and makes the first that it meets of each orbit under the transforms canonical.
struct ChooseTransforms<'a> {
    pole: &'a mut PoleCoordinate,
    coord: &'a SymCoordinate,
}

impl Routine for ChooseTransforms<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let ChooseTransforms { pole, coord } = self;
        // The transform (σ, t) takes x to σ(x) * t, so its inverse is (σ⁻¹, σ⁻¹(-t)). The entry of
        // the cube itself is -t, and the entries of (σ⁻¹, 0) conjugate a turn by σ⁻¹.
        let inverses: [u8; 256] = std::array::from_fn(|transform| {
            let back = Symmetry::from_index(transform / 16).inverse().index();
            16 * back as u8 + pole.entries[16 * back][usize::from(pole.entries[transform][0])]
        });
        let sideways = Move::turn(Face::R, 1).cube();
        let mut waiting = vec![k.store(coord.labels(k, &Cube::SOLVED))];
        let mut patterns = 0;
        while let Some(labels) = waiting.pop() {
            let labels = k.load(&labels);
            let canonical = pole.number(k, labels);
            if pole.orbits[canonical] != 0 {
                continue;
            }
            let mut ties = Vec::new();
            // One of each pair of transforms: the one whose symmetry does not reverse R/L.
            for transform in (0..=u8::MAX).filter(|transform| transform / 16 % 4 < 2) {
                let image = pole.transformed(k, labels, transform);
                let number = pole.number(k, image);
                pole.transforms[number] = inverses[usize::from(transform)];
                pole.orbits[number] = pole.ties.len() as u16;
                if number == canonical && transform != 0 {
                    ties.push(transform);
                }
                // R after every turn of U and D, under two symmetries, leads to every orbit, as the
                // count below checks.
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
