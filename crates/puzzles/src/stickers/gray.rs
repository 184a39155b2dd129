//! Stickers of which some are gray: finding real pieces to lie under them.

use tripole_core::ColdSort;
use tripole_registry::GRAY;

use super::Stickers;
use crate::{Position, Puzzle, matching, position::Known};

impl Stickers {
    /// The position that shows `letters`, of which some are gray.
    ///
    /// Any pieces that fit will do, since a search sees only the paint. The places are taken in the
    /// order of what they show, so that all the cases of a set get one paint, and share their tables.
    pub(super) fn painted(&self, puzzle: &Puzzle, letters: &[u8]) -> Result<Position, String> {
        let mut pieces = puzzle.home.clone();
        for orbit in &puzzle.orbits {
            let twist = |place: usize, home: usize| {
                let agrees =
                    |home: usize, at: usize| [GRAY, self.solved[home]].contains(&letters[at]);
                (0..orbit.sides).find(|&twist| self.fits((home, twist), place, agrees))
            };
            let mut places = Vec::from_iter(orbit.places.clone());
            places.cold_sort_by_key(|&place| {
                let mut shown =
                    Vec::from_iter(self.places[place].stickers.iter().map(|&at| letters[at]));
                shown.cold_sort();
                shown
            });
            let home = |piece| orbit.places.start + piece;
            let fits = |place: usize, piece| twist(places[place], home(piece)).is_some();
            let found = matching::perfect(places.len(), &fits).ok_or_else(|| {
                format!("no real {} fit under these stickers", orbit.name.to_lowercase())
            })?;
            for (place, home) in places.into_iter().zip(found.into_iter().map(home)) {
                pieces.0[place] = puzzle.home.0[home].twisted(twist(place, home).unwrap_or(0));
            }
        }
        let (pieces, mut paint) = (self.with_relative_twists(pieces)?, letters.to_vec());
        self.homes(&pieces)
            .into_iter()
            .zip(letters)
            .for_each(|(home, &it)| paint[usize::from(home)] = it);
        Ok(Position { pieces, known: Known::Painted(paint.into()) })
    }
}
