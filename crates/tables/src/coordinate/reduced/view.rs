//! One symmetry of a goal, compiled into byte shuffles that act on labels.

use tripole_core::{
    Cube, Equivalence, Symmetry,
    piece::Piece,
    simd::{Bytes, Kernel, Plain},
};

/// Added to the orientation of a piece whose orientation is not seen. No sum of three orientations
/// is this large, so the last lookup can tell the two apart.
const UNORIENTED: u8 = 8;
/// The bytes of a cube that say how it is held.
const DIAGONALS: std::ops::Range<usize> = 28..32;

/// The map `cube -> left * symmetry(cube)`, as it acts on the labels of a masked coordinate.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct SymmetricView {
    /// By place: the place whose label comes to it.
    pub sources: Bytes,
    /// By place: what the move adds to the orientation.
    place_twists: Bytes,
    /// By class: the class that it becomes.
    classes: Bytes,
    /// By class: what the renaming adds to the orientation, or [`UNORIENTED`].
    class_twists: Bytes,
    /// By sum of orientations: the orientation bits of the label. A reflection negates the sum.
    orientations: Bytes,
}

impl SymmetricView {
    /// The view on the classes that `equivalence` gives. There is none if it takes two members of
    /// one class to different classes or twists.
    pub fn new(
        equivalence: &impl Fn(Piece) -> Equivalence,
        left: &Cube,
        symmetry: Symmetry,
    ) -> Option<SymmetricView> {
        let identity = *Cube::SOLVED.bytes();
        let mut view =
            SymmetricView { sources: identity, classes: identity, ..SymmetricView::default() };
        let mut known = [false; 32];
        for piece in Piece::all() {
            let sides = piece.kind.sides();
            let signed = |turns: u8| if symmetry.is_reflection() { 24 - turns } else { turns };
            let (image, slot) = symmetry.place(piece);
            view.sources.0[image.byte()] = piece.number;
            view.place_twists.0[image.byte()] = signed(slot) % sides;

            // The sums are those of `Symmetry::cube`, between the twists that labels add.
            let (renamed, left_twist) = left.at(image);
            let (before, after) = (equivalence(piece), equivalence(renamed));
            let twist = match (before.twist, after.twist) {
                (None, None) => UNORIENTED,
                (Some(old), Some(new)) => (signed(6 + left_twist + new - slot) + 6 - old) % sides,
                _ => return None,
            };
            let class = before.class.byte();
            let earlier = (view.classes.0[class], view.class_twists.0[class]);
            if std::mem::replace(&mut known[class], true) && earlier != (after.class.number, twist)
            {
                return None;
            }
            (view.classes.0[class], view.class_twists.0[class]) = (after.class.number, twist);

            let lane = piece.byte() - usize::from(piece.number);
            for sum in 0..UNORIENTED {
                view.orientations.0[lane + usize::from(sum)] = (signed(sum) % sides) << 4;
            }
        }
        view.carry_diagonals(left, symmetry);
        Some(view)
    }

    /// Inversion through the centre keeps every diagonal. So a reflection moves the diagonals as
    /// the rotation does that is the reflection followed by that inversion.
    fn carry_diagonals(&mut self, left: &Cube, symmetry: Symmetry) {
        const INVERSION: Symmetry = Symmetry::from_index(7);
        let rotation = if symmetry.is_reflection() { symmetry.then(INVERSION) } else { symmetry };
        let rotated = Cube::rotated(rotation);
        for place in DIAGONALS {
            let source = rotated.bytes().0[place];
            self.sources.0[place] = source;
            self.classes.0[16 + usize::from(source)] = left.bytes().0[place];
        }
    }

    /// This view, which is of `symmetry`, followed by multiplication with `right`.
    pub fn times(self, right: &Cube, symmetry: Symmetry) -> SymmetricView {
        let mut view = self;
        for place in Piece::all() {
            let ((from, twist), sides) = (right.at(place), place.kind.sides());
            let twist = if symmetry.is_reflection() { sides - twist } else { twist };
            view.sources.0[place.byte()] = self.sources.0[from.byte()];
            view.place_twists.0[place.byte()] = (self.place_twists.0[from.byte()] + twist) % sides;
        }
        view
    }

    /// The image of `labels`, with the orientations that are not seen cleared.
    #[inline(always)]
    pub fn apply<K: Kernel>(&self, k: K, labels: K::Vector) -> K::Vector {
        let moved = k.shuffle(labels, k.load(&self.sources));
        let added = k.add(k.load(&self.place_twists), k.shuffle(k.load(&self.class_twists), moved));
        let sums = k.add(k.high_nibbles(moved), added);
        k.add(k.shuffle(k.load(&self.classes), moved), k.shuffle(k.load(&self.orientations), sums))
    }

    /// [`SymmetricView::apply`] on the plain kernel.
    pub fn image(&self, labels: &Bytes) -> Bytes {
        Bytes(self.apply(Plain, labels.0))
    }
}
