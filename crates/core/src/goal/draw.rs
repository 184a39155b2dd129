//! Drawing a random cube among those that look alike through an outline.

use super::Outline;
use crate::{
    Cube, Scrambler,
    piece::{Kind, Piece},
};

impl Outline {
    /// How many assemblies have any one look, whether or not turns can solve them.
    pub fn assemblies_of_a_look(&self) -> f64 {
        let factor = |piece: Piece| {
            let sight = self.sight(piece);
            let earlier = piece.kind.pieces().take(piece.number.into());
            let alike = earlier.filter(|&other| self.sight(other).class == sight.class).count();
            (alike + 1) as f64 * f64::from(sight.twist.map_or(piece.kind.sides(), |_| 1))
        };
        Piece::all().map(factor).product()
    }

    /// One of the assemblies that look like `look`, each as likely as another. It is thrown away if
    /// turns cannot solve it.
    pub fn draw(&self, look: &Cube, random: &mut Scrambler) -> Option<Cube> {
        let mut renaming = Cube::SOLVED;
        for class in Piece::all().filter(|&piece| self.sight(piece).class == piece) {
            let members = || class.kind.pieces().filter(|&it| self.sight(it).class == class);
            let mut shuffled: Vec<Piece> = members().collect();
            random.shuffle(&mut shuffled);
            for (old, new) in members().zip(shuffled) {
                let twist = match (self.sight(old).twist, self.sight(new).twist) {
                    (Some(old), Some(new)) => 6 + old - new,
                    _ => random.below(class.kind.sides().into()) as u8,
                };
                renaming.put(old, new, twist);
            }
        }
        let cube = renaming * *look;
        let is_real = Kind::ALL.into_iter().all(|kind| cube.net_orientation(kind) == 0)
            && cube.is_odd(Kind::Corner) == cube.is_odd(Kind::Edge);
        is_real.then_some(cube)
    }
}
