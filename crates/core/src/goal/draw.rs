//! Drawing a random cube from one coset of a goal's mask.

use super::GoalMask;
use crate::{
    Cube, Scrambler,
    piece::{Piece, PieceKind},
};

impl GoalMask {
    /// How many ways to assemble the pieces are in one coset, whether or not turns can solve them.
    pub fn coset_size(&self) -> f64 {
        let factor = |piece: Piece| {
            let equivalence = self.equivalence(piece);
            let earlier = piece.kind.pieces().take(piece.number.into());
            let alike =
                earlier.filter(|&other| self.equivalence(other).class == equivalence.class).count();
            (alike + 1) as f64 * f64::from(equivalence.twist.map_or(piece.kind.sides(), |_| 1))
        };
        Piece::all().map(factor).product()
    }

    /// A uniformly random member of the coset of the cube `coset`, or `None` if turns cannot solve
    /// the one that is drawn.
    pub fn draw(&self, coset: &Cube, random: &mut Scrambler) -> Option<Cube> {
        let mut renaming = Cube::SOLVED;
        for class in Piece::all().filter(|&piece| self.equivalence(piece).class == piece) {
            let members = || class.kind.pieces().filter(|&it| self.equivalence(it).class == class);
            let mut shuffled: Vec<Piece> = members().collect();
            random.shuffle(&mut shuffled);
            for (old, new) in members().zip(shuffled) {
                let twist = match (self.equivalence(old).twist, self.equivalence(new).twist) {
                    (Some(old), Some(new)) => 6 + old - new,
                    _ => random.below(class.kind.sides().into()) as u8,
                };
                renaming.put(old, new, twist);
            }
        }
        let cube = renaming * *coset;
        let is_real = PieceKind::ALL.into_iter().all(|kind| cube.net_orientation(kind) == 0)
            && cube.is_odd(PieceKind::Corner) == cube.is_odd(PieceKind::Edge);
        is_real.then_some(cube)
    }
}
