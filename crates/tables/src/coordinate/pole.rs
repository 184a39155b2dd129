//! The coordinate under which a cube and its fifteen turns about one axis get the same key.

use std::sync::OnceLock;

use tripole_core::{
    Axis, Cube, Face, Move, Symmetry,
    piece::PieceKind,
    simd::{Bytes, Kernel, Routine, Simd},
};

use super::{
    Coordinate, SymCoordinate,
    symmetric::{Conjugation, NUMBERS, tetrad},
};
use crate::{
    catalog::{Faces, Role},
    poles::EntrySet,
};

/// Which of the sixteen cubes that share a key: the canonical one after `entry / 4` quarter turns
/// of U and `entry % 4` of D.
pub(crate) type PoleEntry = u8;

/// The number of U2 D2, as an entry or in a transform. An exclusive or adds it to any other.
pub(crate) const HALF_TURNS: u8 = 4 * 2 + 2;

/// The edges of a cube whose corners are canonical. An edge's label is twice its slice, plus its
/// flip.
///
/// Conjugating by `y2` and then turning U2 D2 changes only the four middle edges, so it makes a
/// *twin* with the same corners. The two have one key: that of the one whose middle edges are less.
///
/// All the arithmetic is in 32 bits, so that a vector can take several keys at once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edges {
    /// In each byte, the label of an edge of U, plus six times that of an edge of D.
    pub outer: u32,
    /// In each byte, 36 times the label of a middle edge.
    pub middle: u32,
}

/// Which of a cube and its twin gives their key.
#[derive(Clone, Copy)]
pub(crate) enum Twin {
    Own,
    Other,
    Either,
}

impl Twin {
    pub const ALL: [Twin; 3] = [Twin::Own, Twin::Other, Twin::Either];

    /// The entries of the key that stand for the cube after the turn `entry`.
    #[inline(always)]
    pub fn entries(self, entry: PoleEntry) -> EntrySet {
        let (own, other) = (1 << entry, 1 << (entry ^ HALF_TURNS));
        [own, other, own | other][self as usize]
    }
}

impl Edges {
    /// Those that have these labels, as [`PoleCoordinate::edges`] gives them.
    #[inline(always)]
    pub fn new([up, down, middle, _]: [u32; 4]) -> Edges {
        Edges { outer: up + 6 * down, middle: 36 * middle }
    }

    /// A number that no other edges have.
    #[inline(always)]
    pub fn number(self) -> u32 {
        self.outer + self.middle
    }

    /// The edges of the twin.
    #[inline(always)]
    pub fn twin(self) -> Edges {
        Edges { middle: self.middle.rotate_left(16), ..self }
    }

    /// Which gives the key, as a place in [`Twin::ALL`].
    #[inline(always)]
    pub fn twin_number(self) -> u32 {
        let [own, other] = [self.middle as i32, self.twin().middle as i32];
        u32::from(other < own) + 2 * u32::from(other == own)
    }

    /// Two hashes of the key, whose high bits are well mixed. Table files depend on them.
    #[inline(always)]
    pub fn hashes(self) -> [u32; 2] {
        let middle = (self.middle as i32).min(self.twin().middle as i32) as u32;
        let key = Edges { middle, ..self }.number();
        // The constants are digits of pi, made odd.
        let first = key.wrapping_mul(0x85a3_08d3);
        [first, (first ^ first >> 15).wrapping_mul(0xc0ac_29b7)]
    }
}

/// The place, among `count`, that the high bits of a hash choose.
#[inline(always)]
pub(crate) fn scale32(hash: u32, count: u32) -> u32 {
    ((u64::from(hash) * u64::from(count)) >> 32) as u32
}

/// The block of some corners, and the transform that makes them that block's.
#[derive(Clone, Copy, Default)]
#[repr(C, packed)]
pub(crate) struct Canonical {
    pub block: u16,
    pub transform: u8,
}

/// [`SymCoordinate::half_turns`], reduced by a last move of one axis as well as by symmetry.
///
/// The axis is first brought to U/D. The corners then choose the *transform* that makes them
/// canonical: one of the 16 symmetries that keep U/D, and then one of the 16 turns of U and D,
/// numbered `16 * symmetry + turn`. The canonical corners name a [block](crate::blocks), and the
/// edges a key within it. Where several transforms tie, any will do: a block has every cube with
/// its corners.
pub struct PoleCoordinate {
    classes: Bytes,
    digits: Bytes,
    /// By axis: the conjugation that brings it to U/D. Padded so that two bits index it unchecked.
    to_ud: [Conjugation; 4],
    keeping_ud: [Conjugation; 16],
    /// The turns of U and D, which move labels and change none.
    turns: [Bytes; 16],
    /// By the corners' number.
    canonical: Box<[Canonical; NUMBERS]>,
    /// For each block: a cube with its corners.
    blocks: Vec<Cube>,
    /// For each transform, and each turn of U and D: the entry of the cube after that turn.
    ///
    /// The canonical cube is `σ(cube) * t`, so `cube * turn` has the entry `σ(turn) - t`.
    entries: [[PoleEntry; 16]; 256],
}

impl PoleCoordinate {
    /// The coordinate, which is made once in a process.
    pub fn get(simd: Simd) -> &'static PoleCoordinate {
        static COORD: OnceLock<Box<PoleCoordinate>> = OnceLock::new();
        COORD.get_or_init(|| PoleCoordinate::new(&Role::Poles.coord(Faces::Six, simd), simd))
    }

    fn new(coord: &SymCoordinate, simd: Simd) -> Box<PoleCoordinate> {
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
            keeping_ud: std::array::from_fn(|symmetry| coord.conjugations[symmetry].closing_gaps()),
            turns: std::array::from_fn(|turn| {
                *PoleCoordinate::turned(&Cube::SOLVED, turn as PoleEntry).bytes()
            }),
            canonical: vec![Canonical::default(); NUMBERS]
                .try_into()
                .ok()
                .expect("the lengths agree"),
            blocks: Vec::new(),
            entries: std::array::from_fn(|transform| {
                std::array::from_fn(|turn| entry(transform, turn))
            }),
        });
        simd.run(ChooseTransforms { pole: &mut pole, coord });
        pole
    }

    /// The move on `axis` that is numbered like an entry, unless it does nothing.
    pub(crate) fn turn(axis: Axis, number: PoleEntry) -> Option<Move> {
        Move::on_axis(axis, [number / 4, number % 4])
    }

    /// `cube` after the turn of U and D that is numbered like an entry.
    pub(crate) fn turned(cube: &Cube, entry: PoleEntry) -> Cube {
        cube.after(PoleCoordinate::turn(Axis::UD, entry))
    }

    /// For each block, a cube with its corners.
    pub(crate) fn blocks(&self) -> &[Cube] {
        &self.blocks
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

    /// The block of the corners with this number.
    #[inline(always)]
    pub(crate) fn canonical(&self, number: u32) -> Canonical {
        self.canonical[number as usize]
    }

    /// Starts to fetch that.
    #[inline(always)]
    pub(crate) fn prefetch<K: Kernel>(&self, k: K, number: u32) {
        k.prefetch(&self.canonical[..], number as usize);
    }

    /// The labels that `transform` gives the edges of `labels`, whose axis has been brought to U/D:
    /// those of U, of D, and of the middle.
    #[inline(always)]
    pub(crate) fn edges<K: Kernel>(&self, k: K, labels: &Bytes, transform: u8) -> [u32; 4] {
        let [_, edges]: [[u32; 4]; 2] =
            bytemuck::cast(k.store(self.transformed(k, k.load(labels), transform)));
        edges
    }

    #[inline(always)]
    fn number<K: Kernel>(&self, k: K, labels: K::Vector) -> usize {
        k.base_six(k.shuffle(k.load(&self.digits), labels))
    }

    /// `labels`, whose axis has been brought to U/D, after `transform`.
    #[inline(always)]
    fn transformed<K: Kernel>(&self, k: K, labels: K::Vector, transform: u8) -> K::Vector {
        let labels = self.keeping_ud[usize::from(transform / 16)].apply(k, labels);
        k.shuffle(labels, k.load(&self.turns[usize::from(transform % 16)]))
    }
}

/// Fills `canonical` and `blocks`. It visits every corner pattern that moves can reach,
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
        let mut is_known = vec![false; NUMBERS];
        while let Some(labels) = waiting.pop() {
            if is_known[pole.number(k, k.load(&labels))] {
                continue;
            }
            let block = pole.blocks.len() as u16;
            pole.blocks.push(with_corners(&labels));
            // Of a transform and its twin, the one whose symmetry does not reverse R/L.
            for transform in (0..=u8::MAX).filter(|transform| transform / 16 % 4 < 2) {
                let image = pole.transformed(k, k.load(&labels), transform);
                let (number, back) = (pole.number(k, image), inverses[usize::from(transform)]);
                pole.canonical[number] = Canonical { block, transform: back };
                is_known[number] = true;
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
        }
        let patterns = is_known.into_iter().filter(|&it| it).count();
        assert_eq!(patterns, 70 * 3usize.pow(7), "the walk meets every tetrad and twist");
    }
}

/// A cube whose corners have these labels.
fn with_corners(labels: &Bytes) -> Cube {
    let mut unused =
        [0, 1].map(|class| PieceKind::Corner.pieces().filter(move |&it| tetrad(it) == class));
    let mut cube = Cube::SOLVED;
    for (place, label) in PieceKind::Corner.pieces().zip(labels.0) {
        let piece = unused[usize::from(label / 8)].next().expect("a tetrad has four corners");
        cube.put(place, piece, label % 8);
    }
    cube
}
