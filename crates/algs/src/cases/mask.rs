//! A goal as what it sees of each piece, and the cubes that meet it.

use std::collections::HashSet;

use tripole_core::{
    Cube, Goal, Sight, Stickers,
    piece::{Kind, Piece},
};

/// The most patterns that a set may have. The whole last layer has 62,208.
const MOST_PATTERNS: usize = 500_000;
/// The most arrangements of its corners alone, or of its edges. The last layer's corners have 1,944.
const MOST_ARRANGEMENTS: usize = 60_000;

/// What a [`Mask`] sees at each place: a class of pieces, and above it their orientation.
pub(super) type Pattern = [u8; 32];

/// A goal that is met in one pattern, that of the solved cube. Its cubes are then a group.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mask {
    /// By the piece's byte in a cube.
    sights: [Option<Sight>; 32],
    /// By kind and by a byte of a cube, what is seen of it.
    labels: [[u8; 48]; 2],
    /// The solved cube, gray where the goal does not care; all of it, if stickers cannot say that.
    paint: Stickers,
}

impl Mask {
    pub fn of(goal: &Goal) -> Option<Mask> {
        /// Room for the arrangements that no real cube has, which an outline counts before it drops them.
        const ARRANGEMENTS: usize = 12;
        let outline = goal.contains(&Cube::SOLVED).then(|| goal.outline(ARRANGEMENTS));
        let outline = outline.filter(|outline| outline.exact && outline.cubes.len() == 1)?;
        let (mut sights, mut labels) = ([None; 32], [[0; 48]; 2]);
        for piece in Piece::all() {
            let Sight { class, twist } = *sights[piece.byte()].insert(outline.sight(piece));
            for orientation in 0..piece.kind.sides() {
                let seen = twist.map_or(0, |twist| (orientation + twist) % piece.kind.sides());
                labels[piece.kind as usize][usize::from(piece.number | orientation << 4)] =
                    class.number | seen << 4;
            }
        }
        let gray = painted(|piece| {
            let Sight { class, twist } = outline.sight(piece);
            match Piece::all().filter(|&other| outline.sight(other).class == class).count() {
                _ if twist.is_none() => Shown::Nothing,
                1 => Shown::Everything,
                _ => Shown::Orientation,
            }
        });
        let says_it = Goal::showing(&gray) == *goal;
        Some(Mask {
            sights,
            labels,
            paint: if says_it { gray } else { Stickers::from(&Cube::SOLVED) },
        })
    }

    fn sight(&self, piece: Piece) -> Sight {
        self.sights[piece.byte()].expect("every piece has a sight")
    }

    pub fn pattern(&self, cube: &Cube) -> Pattern {
        let mut pattern = cube.bytes().0;
        for (lane, labels) in pattern.chunks_mut(16).zip(&self.labels) {
            for byte in lane {
                *byte = labels[*byte as usize];
            }
        }
        pattern
    }

    /// How many places of `cube` do not look as they must.
    pub fn misplaced(&self, cube: &Cube) -> usize {
        let (seen, wanted) = (self.pattern(cube), self.pattern(&Cube::SOLVED));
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
        let mut generators = Kind::ALL.into_iter().flat_map(|kind| self.generators(kind));
        generators.all(|generator| self.misplaced(&(*turn * generator * turn.inverse())) == 0)
    }

    /// The swaps and twists of `kind` that it cannot see. No real cube has just one of them.
    fn generators(&self, kind: Kind) -> Vec<Cube> {
        let mut generators = Vec::new();
        for piece in kind.pieces() {
            let Sight { class, twist } = self.sight(piece);
            if class != piece {
                let offset =
                    twist.unwrap_or(0) + kind.sides() - self.sight(class).twist.unwrap_or(0);
                let swap = generators.push_mut(Cube::SOLVED);
                swap.put(piece, class, offset);
                swap.put(class, piece, 2 * kind.sides() - offset);
            } else if twist.is_none() {
                generators.push_mut(Cube::SOLVED).put(piece, piece, 1);
            }
        }
        generators
    }

    /// A real cube of this goal for each pattern that `viewer` can see in one, unless they are too many.
    pub fn cubes(&self, viewer: &Mask) -> Option<Vec<Cube>> {
        let corners = self.arrangements(Kind::Corner, viewer)?;
        let edges = self.arrangements(Kind::Edge, viewer)?;
        let (mut cubes, mut seen) = (Vec::new(), HashSet::new());
        for (corners, edges) in corners.iter().zip(&edges) {
            if corners.len() * edges.len() > MOST_PATTERNS {
                return None;
            }
            let both = corners.iter().flat_map(|&a| edges.iter().map(move |&b| a * b));
            cubes.extend(both.filter(|cube| seen.insert(viewer.pattern(cube))));
        }
        (cubes.len() <= MOST_PATTERNS).then_some(cubes)
    }

    /// The even and the odd arrangements of `kind` that have no net twist, one for each pattern.
    fn arrangements(&self, kind: Kind, viewer: &Mask) -> Option<[Vec<Cube>; 2]> {
        let generators = self.generators(kind);
        let key =
            |cube: &Cube| (viewer.pattern(cube), cube.is_odd(kind), cube.net_orientation(kind));
        let (mut seen, mut waiting) = (HashSet::from([key(&Cube::SOLVED)]), vec![Cube::SOLVED]);
        let mut by_parity = [Vec::new(), Vec::new()];
        while let Some(cube) = waiting.pop() {
            if seen.len() > MOST_ARRANGEMENTS {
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
