//! Coordinates reduced by symmetry, so that a table holds a cube, its rotations and its mirror
//! images about once.

use hashbrown::HashMap;
use tripole_core::{
    Axis, Cube, Metric, Move, Symmetry,
    piece::{Piece, PieceKind},
    simd::{Bytes, Kernel, Routine, Simd},
};

use super::{Coordinate, Key, KeySink, PartialKey};

/// A coordinate that conjugates each cube to a canonical one before it reads the labels.
///
/// A label is `class * stride + orientation`. It fits in four bits even when three orientations
/// have been added and not yet reduced, so one byte shuffle maps it to anything.
///
/// The corners alone choose the symmetry. Seven of their labels are the digits of a base-6 number,
/// the *corners' number*, which indexes `choices`. When the corners are themselves symmetric,
/// several symmetries *tie*, and a table must hold the key that each gives: the aliases.
pub struct SymCoordinate {
    /// The label of each piece when it is not twisted or flipped.
    pub(super) classes: Bytes,
    /// The bits of an orientation that count: all or none.
    seen: Bytes,
    /// The digit of each corner label.
    pub(super) digits: Bytes,
    /// By symmetry; padded so that six bits index it unchecked.
    pub(super) conjugations: Box<[Conjugation; 64]>,
    /// For each corners' number: the symmetry that makes it canonical, with `KNOWN` and `TIED`.
    choices: Box<[u8; NUMBERS]>,
    /// For each canonical number that is `TIED`: the symmetries that keep it.
    ties: HashMap<usize, Vec<Symmetry>>,
    redundancy: f64,
}

pub(super) const NUMBERS: usize = 6usize.pow(7);
const KNOWN: u8 = 0x40;
const TIED: u8 = 0x80;

/// A symmetry as it acts on labels: gather by `sources`, add `turns`, then look up in `relabel`.
#[derive(Clone, Copy, Default)]
pub(super) struct Conjugation {
    sources: Bytes,
    turns: Bytes,
    relabel: Bytes,
}

impl Conjugation {
    /// The labels of the conjugate, with orientations reduced.
    #[inline(always)]
    pub(super) fn apply<K: Kernel>(&self, k: K, labels: K::Vector) -> K::Vector {
        let moved = k.add(k.shuffle(labels, k.load(&self.sources)), k.load(&self.turns));
        k.shuffle(k.load(&self.relabel), moved)
    }

    /// This conjugation with edge labels renumbered as twice the class plus the flip. Its result is
    /// not valid input to another conjugation.
    pub(super) fn closing_gaps(mut self) -> Conjugation {
        self.relabel.0[16..].iter_mut().for_each(|label| *label = *label / 4 * 2 + *label % 2);
        self
    }
}

/// A coordinate in plain terms, before it is compiled into shuffles.
#[derive(Clone, Copy)]
struct Labelling {
    class: fn(Piece) -> u8,
    oriented: bool,
}

impl SymCoordinate {
    /// Each corner's tetrad, each edge's slice, and their orientations: all that the colours show
    /// when opposite faces look alike. Half turns keep it solved. This is the widest of Tronto's
    /// H48 coordinates.
    pub fn half_turns(simd: Simd) -> SymCoordinate {
        let class = |piece: Piece| match piece.kind {
            PieceKind::Corner => tetrad(piece),
            PieceKind::Edge => slice(piece) as u8,
        };
        SymCoordinate::new(
            Labelling { class, oriented: true },
            &Vec::from_iter(Symmetry::all()),
            simd,
        )
    }

    /// Orientations, and which edges belong between U and D: Kociemba's first phase. Its
    /// `symmetries` are a group that keeps the U/D axis.
    pub fn domino(symmetries: &[Symmetry], simd: Simd) -> SymCoordinate {
        let class =
            |piece: Piece| u8::from(piece.kind == PieceKind::Edge && slice(piece) == Axis::UD);
        SymCoordinate::new(Labelling { class, oriented: true }, symmetries, simd)
    }

    /// Where every piece is and no orientation, under any group of `symmetries`.
    pub fn permutation(symmetries: &[Symmetry], simd: Simd) -> SymCoordinate {
        let definition = Labelling { class: |piece| piece.number, oriented: false };
        SymCoordinate::new(definition, symmetries, simd)
    }

    fn new(definition: Labelling, symmetries: &[Symmetry], simd: Simd) -> SymCoordinate {
        let mut coord = SymCoordinate {
            classes: Bytes::default(),
            seen: if definition.oriented { Bytes::lanes(3, 3) } else { Bytes::default() },
            digits: Bytes::default(),
            conjugations: Box::new([Conjugation::default(); 64]),
            choices: vec![0; NUMBERS].try_into().expect("the lengths agree"),
            ties: HashMap::new(),
            redundancy: 1.0,
        };
        for piece in Piece::all() {
            coord.classes.0[piece.byte()] = definition.label(piece, 0);
        }
        for corner in PieceKind::Corner.pieces() {
            for turns in 0..definition.stride(PieceKind::Corner) {
                let label = definition.label(corner, 0) + turns;
                coord.digits.0[usize::from(label)] = definition.digit(corner, turns);
            }
        }
        for &symmetry in symmetries {
            coord.conjugations[symmetry.index()] = definition.conjugation(symmetry);
        }
        simd.run(ChooseSymmetries { coord: &mut coord, symmetries });
        coord
    }

    /// The index of the symmetry that makes this cube canonical.
    #[inline(always)]
    pub fn symmetry_of(partial: &PartialKey) -> usize {
        usize::from(partial.choice) % 64
    }

    /// The symmetries that keep this cube's canonical corners. Each gives one of its aliases.
    #[inline(always)]
    pub(crate) fn ties<K: Kernel>(&self, k: K, partial: &PartialKey) -> &[Symmetry] {
        match partial.choice & TIED {
            0 => &[Symmetry::IDENTITY],
            _ => &self.ties[&self.number(k, self.canonical(k, partial))],
        }
    }

    /// The alias that one of the cube's [`SymCoordinate::ties`] gives, and `turn` conjugated
    /// likewise.
    #[inline(always)]
    pub(crate) fn alias_with_turn<K: Kernel>(
        &self,
        k: K,
        partial: &PartialKey,
        tie: Symmetry,
        turn: Move,
    ) -> (Key, Move) {
        let key = Key::new(k, self.conjugate(k, self.canonical(k, partial), tie.index()));
        (key, tie.turn(Symmetry::from_index(SymCoordinate::symmetry_of(partial)).turn(turn)))
    }

    #[inline(always)]
    fn canonical<K: Kernel>(&self, k: K, partial: &PartialKey) -> K::Vector {
        self.conjugate(k, k.load(&partial.labels), partial.choice.into())
    }

    /// The unreduced labels of a product.
    #[inline(always)]
    pub(super) fn product<K: Kernel>(&self, k: K, labels: K::Vector, right: &Cube) -> K::Vector {
        let right = k.load(right.bytes());
        k.add(k.shuffle(labels, right), k.and(k.high_nibbles(right), k.load(&self.seen)))
    }

    #[inline(always)]
    fn number<K: Kernel>(&self, k: K, labels: K::Vector) -> usize {
        k.base_six(k.shuffle(k.load(&self.digits), labels))
    }

    /// The reduced labels, conjugated by the symmetry in the low six bits of `choice`.
    #[inline(always)]
    fn conjugate<K: Kernel>(&self, k: K, labels: K::Vector, choice: usize) -> K::Vector {
        self.conjugations[choice % 64].apply(k, labels)
    }
}

impl Coordinate for SymCoordinate {
    #[inline(always)]
    fn labels<K: Kernel>(&self, k: K, cube: &Cube) -> K::Vector {
        self.product(k, k.load(&self.classes), cube)
    }

    #[inline(always)]
    fn partial_key<K: Kernel>(&self, k: K, labels: K::Vector, right: &Cube) -> PartialKey {
        let labels = self.product(k, labels, right);
        PartialKey { labels: k.store(labels), choice: self.choices[self.number(k, labels)] }
    }

    #[inline(always)]
    fn partial_key_of<K: Kernel>(&self, k: K, cube: &Cube) -> PartialKey {
        self.partial_key(k, k.load(&self.classes), cube)
    }

    #[inline(always)]
    fn finish_key<K: Kernel>(&self, k: K, partial: &PartialKey) -> Key {
        Key::new(k, self.canonical(k, partial))
    }

    #[inline(always)]
    fn aliases<K: Kernel>(&self, k: K, partial: &PartialKey, each: &mut impl KeySink) {
        let canonical = self.canonical(k, partial);
        if partial.choice & TIED == 0 {
            return each.take(k, Key::new(k, canonical));
        }
        for symmetry in self.ties(k, partial) {
            each.take(k, Key::new(k, self.conjugate(k, canonical, symmetry.index())));
        }
    }

    fn redundancy(&self) -> f64 {
        self.redundancy
    }
}

/// One bit for each axis on which the piece has a D, L or B sticker.
fn sides(piece: Piece) -> u8 {
    piece.faces().iter().map(|&face| (face as u8 / 3) << face.axis() as u8).sum()
}

/// Which of the two sets of four corners that half turns keep apart.
pub(crate) fn tetrad(corner: Piece) -> u8 {
    sides(corner).count_ones() as u8 % 2
}

/// The axis whose faces an edge lies between.
pub(crate) const fn slice(edge: Piece) -> Axis {
    Axis::ALL[3 - edge.faces()[0].axis() as usize - edge.faces()[1].axis() as usize]
}

impl Labelling {
    fn stride(self, kind: PieceKind) -> u8 {
        match kind {
            _ if !self.oriented => 1,
            PieceKind::Corner => 8,
            PieceKind::Edge => 4,
        }
    }

    fn label(self, piece: Piece, turns: u8) -> u8 {
        let orientation = if self.oriented { turns % piece.kind.sides() } else { 0 };
        (self.class)(piece) * self.stride(piece.kind) + orientation
    }

    /// Under 6, and such that a symmetry takes equal digits to equal digits. Eight classes are too
    /// many, so the corners at the two ends of a diagonal then share a digit.
    fn digit(self, corner: Piece, turns: u8) -> u8 {
        if self.oriented {
            3 * (self.class)(corner) + turns % 3
        } else {
            sides(corner).min(sides(corner) ^ 7)
        }
    }

    /// The same sums as in [`Symmetry::cube`], split into a part by place and a part by piece.
    fn conjugation(self, symmetry: Symmetry) -> Conjugation {
        let signed = |turns: u8| if symmetry.is_reflection() { 12 - turns } else { turns };
        let mut conjugation = Conjugation::default();
        for piece in Piece::all() {
            let (image, slot) = symmetry.place(piece);
            conjugation.sources.0[image.byte()] = piece.number;
            if self.oriented {
                conjugation.turns.0[image.byte()] = signed(slot) % piece.kind.sides();
            }
            let lane = piece.byte() - usize::from(piece.number);
            for turns in 0..self.stride(piece.kind) {
                conjugation.relabel.0[lane + usize::from(self.label(piece, 0) + turns)] =
                    self.label(image, signed(turns) + 6 - slot);
            }
        }
        conjugation
    }
}

/// Fills `choices` and `ties`. It visits every corner pattern that moves can reach, and makes the
/// first that it meets of each orbit under the symmetries canonical.
struct ChooseSymmetries<'a> {
    coord: &'a mut SymCoordinate,
    symmetries: &'a [Symmetry],
}

impl Routine for ChooseSymmetries<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let ChooseSymmetries { coord, symmetries } = self;
        let inverses: Vec<u8> = symmetries.iter().map(|s| s.inverse().index() as u8).collect();
        let turns: Vec<&Cube> = Metric::Htm.branches().step_by(3).map(|turn| turn.cube()).collect();
        let (mut orbits, mut patterns) = (0, 0);
        let mut images = Vec::new();
        let mut waiting = vec![coord.classes];
        while let Some(labels) = waiting.pop() {
            let labels = coord.conjugate(k, k.load(&labels), Symmetry::IDENTITY.index());
            let canonical = coord.number(k, labels);
            if coord.choices[canonical] != 0 {
                continue;
            }
            images.clear();
            for symmetry in symmetries {
                images.push(coord.number(k, coord.conjugate(k, labels, symmetry.index())));
            }
            let keeping = symmetries.iter().zip(&images).filter(|(_, image)| **image == canonical);
            let ties: Vec<Symmetry> = keeping.map(|(symmetry, _)| *symmetry).collect();
            let flags = if ties.len() > 1 { KNOWN | TIED } else { KNOWN };
            for (&image, inverse) in images.iter().zip(&inverses) {
                coord.choices[image] = inverse | flags;
            }
            (orbits, patterns) = (orbits + 1, patterns + symmetries.len() / ties.len());
            if ties.len() > 1 {
                coord.ties.insert(canonical, ties);
            }
            // A reflection reverses turns, so both directions are needed to reach every orbit.
            for turn in &turns {
                let mut turned = labels;
                for _ in 0..3 {
                    turned = coord.conjugate(
                        k,
                        coord.product(k, turned, turn),
                        Symmetry::IDENTITY.index(),
                    );
                    if coord.choices[coord.number(k, turned)] == 0 {
                        waiting.push(k.store(turned));
                    }
                }
            }
        }
        coord.redundancy = (orbits * symmetries.len()) as f64 / patterns as f64;
    }
}
