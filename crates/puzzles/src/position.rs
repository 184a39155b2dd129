//! A position as a user gives it: by moves, by stickers or as a pattern.

use std::sync::Arc;

use crate::{
    Pattern, Puzzle, Turn,
    stickers::{Place, Stickers},
};

/// How a puzzle with gray stickers looks when every piece is home: a face's letter, or gray, for each.
pub type Paint = Arc<[u8]>;

/// A position of some puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) pieces: Pattern,
    pub(crate) known: Known,
}

/// How much is known of the pieces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Known {
    /// All: each is labelled with its home.
    Whole,
    /// Some stickers are gray. The pieces are labelled in the same way, as any that fit the others.
    Painted(Paint),
    /// They are labelled as a user's pattern has them, which only a goal can interpret.
    AsGiven,
}

impl Position {
    pub(crate) fn whole(pieces: Pattern) -> Position {
        Position { pieces, known: Known::Whole }
    }

    /// Its paint, if it has gray stickers.
    pub fn paint(&self) -> Option<&Paint> {
        let Known::Painted(paint) = &self.known else { return None };
        Some(paint)
    }
}

impl Puzzle {
    /// The position that a scramble starts from.
    pub fn start(&self) -> Position {
        Position::whole(self.home.clone())
    }

    /// The position in `text`: moves, a built-in puzzle's stickers, or a definition's pattern.
    pub fn position(&self, text: &str) -> Result<Position, String> {
        let as_moves = || Ok(Position::whole(self.played(&self.home, &self.names.parse(text)?)));
        match self.stickers() {
            Some(stickers) => stickers.position(self, text, as_moves),
            None if is_pattern(text) => {
                Ok(Position { pieces: self.pattern(text)?, known: Known::AsGiven })
            }
            None => as_moves(),
        }
    }

    /// `position` after `turns`.
    pub fn after_turns(&self, position: &Position, turns: &[Turn]) -> Position {
        let pieces = match position.known {
            Known::AsGiven => self.played_plainly(&position.pieces, turns),
            _ => self.played(&position.pieces, turns),
        };
        Position { pieces, known: position.known.clone() }
    }

    fn played(&self, pieces: &Pattern, turns: &[Turn]) -> Pattern {
        match self.extras.as_ref().and_then(|extras| extras.packing.as_ref()) {
            Some(packing) => packing.after(pieces, turns),
            None => self.played_plainly(pieces, turns),
        }
    }

    pub(crate) fn played_plainly(&self, pieces: &Pattern, turns: &[Turn]) -> Pattern {
        pieces.after_all(turns.iter().map(|turn| self.moves[turn.number].power(turn.amount)))
    }

    /// The stickers of `position`, each as the letter of the face that it started on, or gray. A
    /// definition has none.
    pub fn facelets(&self, position: &Position) -> Option<String> {
        let stickers: &Stickers = self.stickers()?;
        let letters =
            stickers.shown(&position.pieces, position.paint().unwrap_or(&stickers.solved));
        Some(String::from_utf8(letters).expect("faces have ASCII letters"))
    }

    /// The face letters that `text` gives as stickers, whether or not they are a real puzzle's.
    pub fn letters(&self, text: &str) -> Option<String> {
        self.stickers()?.letters(text)
    }

    /// The stickers of the first piece at fault among face `letters` and of any other with its colours, and
    /// what is wrong with what it shows.
    pub fn faulty_pieces(&self, letters: &str) -> Option<(Vec<&[usize]>, &'static str)> {
        let (all, letters) = (self.stickers()?, letters.as_bytes());
        let (first, cause) = all.pieces(self, letters).err()?;
        let colours = |stickers: &[usize]| {
            (stickers.len(), stickers.iter().fold(0u32, |set, &at| set | 1 << (letters[at] % 32)))
        };
        let is_twin =
            |place: &&Place| !place.is_fixed && colours(&place.stickers) == colours(first);
        let twins = all.places.iter().filter(is_twin).map(|place| &place.stickers[..]);
        Some(([first].into_iter().chain(twins.filter(|&it| it != first)).collect(), cause))
    }

    /// For each sticker of a built-in puzzle after `moves`, the place that it came from. The moves may
    /// also be the name of a rotation that its notation lacks.
    pub fn motion(&self, moves: &str) -> Result<Vec<u8>, String> {
        let stickers = self.stickers().ok_or("a definition has no stickers")?;
        let rotation = self.rotations().into_iter().flatten().find(|it| it.name == moves);
        let pieces = rotation.map(|it| Ok(self.home.after(&it.effect)));
        Ok(stickers.homes(&pieces.unwrap_or_else(|| self.after(&self.home, moves))?))
    }
}

pub(crate) fn is_pattern(text: &str) -> bool {
    text.trim_start().starts_with('{')
}
