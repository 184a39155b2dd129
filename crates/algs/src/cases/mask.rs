//! A goal that is one coset of its mask, and so a group of cubes.

use std::collections::HashSet;

use tripole_core::{
    Cube, Equivalence, Goal, Stickers,
    piece::{Piece, PieceKind},
};

/// The most cosets that a set may have. The whole last layer has 62,208.
const MAX_COSETS: usize = 500_000;
/// The most arrangements of its corners alone, or of its edges. The last layer's corners have
/// 1,944.
const MAX_ARRANGEMENTS: usize = 60_000;

/// A coset of a [`Mask`]: for each place, the class of its piece, and in the high bits its
/// orientation.
pub(super) type Coset = [u8; 32];

/// The mask of a goal that is exactly the solved cube's coset. Its cubes are then a group.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mask {
    /// By the piece's byte in a cube.
    equivalences: [Option<Equivalence>; 32],
    /// By kind of piece and by the value of a byte of a cube: the byte of its coset.
    labels: [[u8; 48]; 2],
    /// The solved cube, gray where the goal does not care; all of it, if stickers cannot say that.
    paint: Stickers,
}

impl Mask {
    pub fn of(goal: &Goal) -> Option<Mask> {
        /// A mask counts 12 cosets for each solvable one (3 twists, 2 flips, 2 parities) before it
        /// drops the rest.
        const ARRANGEMENTS: usize = 12;
        let mask = goal.contains(&Cube::SOLVED).then(|| goal.mask(ARRANGEMENTS));
        let mask = mask.filter(|mask| mask.exact && mask.cosets.len() == 1)?;
        let (mut equivalences, mut labels) = ([None; 32], [[0; 48]; 2]);
        for piece in Piece::all() {
            let Equivalence { class, twist } =
                *equivalences[piece.byte()].insert(mask.equivalence(piece));
            for orientation in 0..piece.kind.sides() {
                let seen = twist.map_or(0, |twist| (orientation + twist) % piece.kind.sides());
                labels[piece.kind as usize][usize::from(piece.number | orientation << 4)] =
                    class.number | seen << 4;
            }
        }
        let gray = painted(|piece| {
            let Equivalence { class, twist } = mask.equivalence(piece);
            match Piece::all().filter(|&other| mask.equivalence(other).class == class).count() {
                _ if twist.is_none() => Shown::Nothing,
                1 => Shown::Everything,
                _ => Shown::Orientation,
            }
        });
        let says_it = Goal::showing(&gray) == *goal;
        Some(Mask {
            equivalences,
            labels,
            paint: if says_it { gray } else { Stickers::from(&Cube::SOLVED) },
        })
    }

    fn equivalence(&self, piece: Piece) -> Equivalence {
        self.equivalences[piece.byte()].expect("every piece has an equivalence")
    }

    pub fn coset(&self, cube: &Cube) -> Coset {
        let mut coset = cube.bytes().0;
        for (lane, labels) in coset.chunks_mut(16).zip(&self.labels) {
            for byte in lane {
                *byte = labels[*byte as usize];
            }
        }
        coset
    }

    /// How many places of `cube` hold a piece of the wrong class or orientation.
    pub fn misplaced(&self, cube: &Cube) -> usize {
        let (seen, wanted) = (self.coset(cube), self.coset(&Cube::SOLVED));
        seen.iter().zip(wanted).filter(|&(&seen, wanted)| seen != wanted).count()
    }

    /// `cube` with only the stickers that matter.
    pub fn stickers(&self, cube: &Cube) -> Stickers {
        let mut stickers = self.paint;
        for place in Piece::all() {
            let (piece, orientation) = cube.at(place);
            let slots = Stickers::indices(place).cycle().skip(orientation.into());
            for (slot, home) in slots.zip(Stickers::indices(piece)) {
                stickers.0[slot] = self.paint.0[home];
            }
        }
        stickers
    }

    /// Whether the goal is the same to someone who has turned its pieces by `turn` first.
    pub fn is_kept_by(&self, turn: &Cube) -> bool {
        let mut generators = PieceKind::ALL.into_iter().flat_map(|kind| self.generators(kind));
        generators.all(|generator| self.misplaced(&(*turn * generator * turn.inverse())) == 0)
    }

    /// The swaps and twists of `kind` that it ignores. No solvable cube has just one of them.
    fn generators(&self, kind: PieceKind) -> Vec<Cube> {
        let mut generators = Vec::new();
        for piece in kind.pieces() {
            let Equivalence { class, twist } = self.equivalence(piece);
            if class != piece {
                let offset =
                    twist.unwrap_or(0) + kind.sides() - self.equivalence(class).twist.unwrap_or(0);
                let swap = generators.push_mut(Cube::SOLVED);
                swap.put(piece, class, offset);
                swap.put(class, piece, 2 * kind.sides() - offset);
            } else if twist.is_none() {
                generators.push_mut(Cube::SOLVED).put(piece, piece, 1);
            }
        }
        generators
    }

    /// One solvable cube of this goal from each coset of `viewer`, unless they are too many.
    pub fn cubes(&self, viewer: &Mask) -> Option<Vec<Cube>> {
        let corners = self.arrangements(PieceKind::Corner, viewer)?;
        let edges = self.arrangements(PieceKind::Edge, viewer)?;
        let (mut cubes, mut seen) = (Vec::new(), HashSet::new());
        for (corners, edges) in corners.iter().zip(&edges) {
            if corners.len() * edges.len() > MAX_COSETS {
                return None;
            }
            let both = corners.iter().flat_map(|&a| edges.iter().map(move |&b| a * b));
            cubes.extend(both.filter(|cube| seen.insert(viewer.coset(cube))));
        }
        (cubes.len() <= MAX_COSETS).then_some(cubes)
    }

    /// The even and the odd arrangements of `kind` that have no net twist, one for each coset.
    fn arrangements(&self, kind: PieceKind, viewer: &Mask) -> Option<[Vec<Cube>; 2]> {
        let generators = self.generators(kind);
        let key = |cube: &Cube| (viewer.coset(cube), cube.is_odd(kind), cube.net_orientation(kind));
        let (mut seen, mut waiting) = (HashSet::from([key(&Cube::SOLVED)]), vec![Cube::SOLVED]);
        let mut by_parity = [Vec::new(), Vec::new()];
        while let Some(cube) = waiting.pop() {
            if seen.len() > MAX_ARRANGEMENTS {
                return None;
            } else if cube.net_orientation(kind) == 0 {
                by_parity[usize::from(cube.is_odd(kind))].push(cube);
            }
            let next = generators.iter().map(|&generator| cube * generator);
            waiting.extend(next.filter(|next| seen.insert(key(next))));
        }
        Some(by_parity)
    }
}

/// How much of a piece a goal asks for, as a number of its stickers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shown {
    Nothing = 0,
    Orientation = 1,
    Everything = 3,
}

/// The solved cube with only so much of each piece coloured.
pub(super) fn painted(shown: impl Fn(Piece) -> Shown) -> Stickers {
    let mut stickers = Stickers::from(&Cube::SOLVED);
    for piece in Piece::all() {
        Stickers::indices(piece).skip(shown(piece) as usize).for_each(|it| stickers.0[it] = None);
    }
    stickers
}
