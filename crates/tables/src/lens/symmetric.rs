//! The lenses under which a cube and its mirror images and rotations get the same key.

use hashbrown::HashMap;
use tripole_core::{
    Axis, Cube, Metric, Move, Symmetry,
    piece::{Kind, Piece},
    simd::{Bytes, Job, Kernel, Simd},
};

use super::{Collect, Glance, Key, Lens};

/// A lens that turns each cube to a standard view before it reads the labels.
///
/// A label is `class * stride + orientation`. It fits in four bits even when three orientations
/// have been added and not yet reduced, so one byte shuffle maps it to anything.
///
/// The view is chosen by the corners alone: their labels are digits, and the number that the digits
/// make indexes `choices`. When the corners are themselves symmetric, several views are as good as
/// each other and a table must hold all the keys that they give: the key's aliases.
pub struct Symmetric {
    /// The label of each piece when it is not twisted or flipped.
    pub(super) classes: Bytes,
    /// The bits of an orientation that are seen: all or none.
    seen: Bytes,
    /// The digit of each corner label.
    pub(super) digits: Bytes,
    /// By symmetry; padded so that six bits index it unchecked.
    pub(super) views: Box<[View; 64]>,
    /// For each number: the symmetry that gives the standard view, with `KNOWN` and `TIED`.
    choices: Box<[u8; NUMBERS]>,
    /// For each standard number that is `TIED`: the symmetries that keep it.
    ties: HashMap<usize, Vec<Symmetry>>,
    redundancy: f64,
}

pub(super) const NUMBERS: usize = 6usize.pow(7);
const KNOWN: u8 = 0x40;
const TIED: u8 = 0x80;

/// A symmetry as it acts on labels: gather by `sources`, add `turns`, then look up in `relabel`.
#[derive(Clone, Copy, Default)]
pub(super) struct View {
    sources: Bytes,
    turns: Bytes,
    relabel: Bytes,
}

impl View {
    /// The reduced labels, as this symmetry shows them.
    #[inline(always)]
    pub(super) fn show<K: Kernel>(&self, k: K, labels: K::Vector) -> K::Vector {
        let moved = k.add(k.shuffle(labels, k.load(&self.sources)), k.load(&self.turns));
        k.shuffle(k.load(&self.relabel), moved)
    }
}

/// What a lens sees, before it is compiled into shuffles.
#[derive(Clone, Copy)]
struct Sight {
    class: fn(Piece) -> u8,
    oriented: bool,
    /// How many of [`Symmetry::all`] take classes to classes.
    symmetries: usize,
}

impl Symmetric {
    /// Sees colours with opposite faces alike: each corner's tetrad, each edge's slice, and their
    /// orientations. It cannot see half turns. This is the widest of Tronto's H48 coordinates.
    pub fn half_turns(simd: Simd) -> Symmetric {
        let class = |piece: Piece| match piece.kind {
            Kind::Corner => sides(piece).count_ones() as u8 % 2,
            Kind::Edge => slice(piece) as u8,
        };
        Symmetric::new(Sight { class, oriented: true, symmetries: 48 }, simd)
    }

    /// Sees orientations, and which edges belong between U and D: Kociemba's first phase.
    pub fn domino(simd: Simd) -> Symmetric {
        let class = |piece: Piece| u8::from(piece.kind == Kind::Edge && slice(piece) == Axis::UD);
        Symmetric::new(Sight { class, oriented: true, symmetries: 16 }, simd)
    }

    /// Sees where every piece is and no orientation, under the 16 symmetries that keep the U/D axis
    /// or under all 48.
    pub fn places(symmetries: usize, simd: Simd) -> Symmetric {
        Symmetric::new(Sight { class: |piece| piece.number, oriented: false, symmetries }, simd)
    }

    fn new(sight: Sight, simd: Simd) -> Symmetric {
        let mut lens = Symmetric {
            classes: Bytes::default(),
            seen: if sight.oriented { Bytes::lanes(3, 3) } else { Bytes::default() },
            digits: Bytes::default(),
            views: Box::new([View::default(); 64]),
            choices: vec![0; NUMBERS].try_into().expect("the lengths agree"),
            ties: HashMap::new(),
            redundancy: 1.0,
        };
        for piece in Piece::all() {
            lens.classes.0[piece.byte()] = sight.label(piece, 0);
        }
        for corner in Kind::Corner.pieces() {
            for turns in 0..sight.stride(Kind::Corner) {
                let label = sight.label(corner, 0) + turns;
                lens.digits.0[usize::from(label)] = sight.digit(corner, turns);
            }
        }
        let symmetries: Vec<_> = Symmetry::all().take(sight.symmetries).collect();
        for &symmetry in &symmetries {
            lens.views[symmetry.index()] = sight.view(symmetry);
        }
        simd.run(ChooseViews { lens: &mut lens, symmetries: &symmetries });
        lens
    }

    /// The index of the symmetry through which a key sees the cube glanced at.
    #[inline(always)]
    pub fn view_of(glance: &Glance) -> usize {
        usize::from(glance.choice) % 64
    }

    /// The symmetries that take the standard view of the cube glanced at to each of its aliases.
    #[inline(always)]
    pub(crate) fn ties<K: Kernel>(&self, k: K, glance: &Glance) -> &[Symmetry] {
        match glance.choice & TIED {
            0 => &[Symmetry::IDENTITY],
            _ => &self.ties[&self.number(k, self.standard(k, glance))],
        }
    }

    /// The alias that one of its [`Symmetric::ties`] gives, and how that sees the cube's move `turn`.
    #[inline(always)]
    pub(crate) fn alias_with_turn<K: Kernel>(
        &self,
        k: K,
        glance: &Glance,
        tie: Symmetry,
        turn: Move,
    ) -> (Key, Move) {
        let key = Key::new(k, self.view(k, self.standard(k, glance), tie.index()));
        (key, tie.turn(Symmetry::from_index(Symmetric::view_of(glance)).turn(turn)))
    }

    #[inline(always)]
    fn standard<K: Kernel>(&self, k: K, glance: &Glance) -> K::Vector {
        self.view(k, k.load(&glance.labels), glance.choice.into())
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

    /// The reduced labels as the symmetry in the low six bits of `choice` shows them.
    #[inline(always)]
    fn view<K: Kernel>(&self, k: K, labels: K::Vector, choice: usize) -> K::Vector {
        self.views[choice % 64].show(k, labels)
    }
}

impl Lens for Symmetric {
    #[inline(always)]
    fn labels<K: Kernel>(&self, k: K, cube: &Cube) -> K::Vector {
        self.product(k, k.load(&self.classes), cube)
    }

    #[inline(always)]
    fn glance<K: Kernel>(&self, k: K, labels: K::Vector, right: &Cube) -> Glance {
        let labels = self.product(k, labels, right);
        Glance { labels: k.store(labels), choice: self.choices[self.number(k, labels)] }
    }

    #[inline(always)]
    fn glance_at<K: Kernel>(&self, k: K, cube: &Cube) -> Glance {
        self.glance(k, k.load(&self.classes), cube)
    }

    #[inline(always)]
    fn settle<K: Kernel>(&self, k: K, glance: &Glance) -> Key {
        Key::new(k, self.standard(k, glance))
    }

    #[inline(always)]
    fn aliases<K: Kernel>(&self, k: K, glance: &Glance, each: &mut impl Collect) {
        let standard = self.standard(k, glance);
        if glance.choice & TIED == 0 {
            return each.take(k, Key::new(k, standard));
        }
        for symmetry in self.ties(k, glance) {
            each.take(k, Key::new(k, self.view(k, standard, symmetry.index())));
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

/// The axis whose faces an edge lies between.
fn slice(edge: Piece) -> Axis {
    Axis::ALL[3 - edge.faces().iter().map(|face| face.axis() as usize).sum::<usize>()]
}

impl Sight {
    fn stride(self, kind: Kind) -> u8 {
        match kind {
            _ if !self.oriented => 1,
            Kind::Corner => 8,
            Kind::Edge => 4,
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
    fn view(self, symmetry: Symmetry) -> View {
        let signed = |turns: u8| if symmetry.is_reflection() { 12 - turns } else { turns };
        let mut view = View::default();
        for piece in Piece::all() {
            let (image, slot) = symmetry.place(piece);
            view.sources.0[image.byte()] = piece.number;
            if self.oriented {
                view.turns.0[image.byte()] = signed(slot) % piece.kind.sides();
            }
            let lane = piece.byte() - usize::from(piece.number);
            for turns in 0..self.stride(piece.kind) {
                view.relabel.0[lane + usize::from(self.label(piece, 0) + turns)] =
                    self.label(image, signed(turns) + 6 - slot);
            }
        }
        view
    }
}

/// Fills `choices` and `ties`, by a walk over the corner patterns that makes the first of each
/// symmetric family its standard.
struct ChooseViews<'a> {
    lens: &'a mut Symmetric,
    symmetries: &'a [Symmetry],
}

impl Job for ChooseViews<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let ChooseViews { lens, symmetries } = self;
        let inverses: Vec<u8> = symmetries.iter().map(|s| s.inverse().index() as u8).collect();
        let turns: Vec<&Cube> = Metric::Htm.steps().step_by(3).map(|turn| turn.cube()).collect();
        let (mut families, mut patterns) = (0, 0);
        let mut images = Vec::new();
        let mut waiting = vec![lens.classes];
        while let Some(labels) = waiting.pop() {
            let labels = lens.view(k, k.load(&labels), Symmetry::IDENTITY.index());
            let standard = lens.number(k, labels);
            if lens.choices[standard] != 0 {
                continue;
            }
            images.clear();
            for symmetry in symmetries {
                images.push(lens.number(k, lens.view(k, labels, symmetry.index())));
            }
            let keeps = |symmetry: &&Symmetry| images[symmetry.index()] == standard;
            let ties: Vec<Symmetry> = symmetries.iter().filter(keeps).copied().collect();
            let flags = if ties.len() > 1 { KNOWN | TIED } else { KNOWN };
            for (&image, inverse) in images.iter().zip(&inverses) {
                lens.choices[image] = inverse | flags;
            }
            (families, patterns) = (families + 1, patterns + symmetries.len() / ties.len());
            if ties.len() > 1 {
                lens.ties.insert(standard, ties);
            }
            // A reflection reverses turns, so both directions are needed to reach every family.
            for turn in &turns {
                let mut turned = labels;
                for _ in 0..3 {
                    turned =
                        lens.view(k, lens.product(k, turned, turn), Symmetry::IDENTITY.index());
                    if lens.choices[lens.number(k, turned)] == 0 {
                        waiting.push(k.store(turned));
                    }
                }
            }
        }
        lens.redundancy = (families * symmetries.len()) as f64 / patterns as f64;
    }
}
