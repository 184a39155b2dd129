//! The cube on the screen, and how it got there.

use tripole_core::{Face, Stickers};
use tripole_draw::{AnimatedMove, net};

/// The stickers as an onlooker sees them. Each keeps its colour when a turn moves the centres.
pub struct Board {
    stickers: Stickers,
    history: Vec<Change>,
}

struct Change {
    before: Stickers,
    /// The turn's name, if the change was a turn.
    turn: Option<String>,
}

impl Board {
    pub fn new(stickers: Stickers) -> Board {
        Board { stickers, history: Vec::new() }
    }

    pub fn stickers(&self) -> &Stickers {
        &self.stickers
    }

    /// The colour of the centre that is now on `side`.
    pub fn centre(&self, side: Face) -> Option<Face> {
        self.stickers.0[net::centre(side)]
    }

    /// The stickers as every other command takes them: named after the side that their centre is on.
    pub fn facelets(&self) -> Stickers {
        let side = |colour| Face::ALL.into_iter().find(|&side| self.centre(side) == colour);
        Stickers(self.stickers.0.map(side))
    }

    /// Whether every coloured sticker is on its own face.
    pub fn is_solved(&self) -> bool {
        let home =
            |(index, side): (usize, Option<Face>)| side.is_none_or(|s| s == net::face_of(index));
        self.facelets().0.into_iter().enumerate().all(home)
    }

    /// How many stickers have this colour.
    pub fn count(&self, colour: Option<Face>) -> usize {
        self.stickers.0.iter().filter(|&&sticker| sticker == colour).count()
    }

    /// The turns made since the stickers last changed in any other way.
    pub fn turns(&self) -> Vec<&str> {
        let mut turns: Vec<_> =
            self.history.iter().rev().map_while(|c| c.turn.as_deref()).collect();
        turns.reverse();
        turns
    }

    pub fn turn(&mut self, step: &AnimatedMove) {
        self.history.push(Change { before: self.stickers, turn: Some(step.name.clone()) });
        self.stickers = step.motion.apply(&self.stickers);
    }

    pub fn replace(&mut self, stickers: Stickers) {
        if stickers != self.stickers || !self.turns().is_empty() {
            self.history.push(Change { before: self.stickers, turn: None });
            self.stickers = stickers;
        }
    }

    /// Paints the stickers at `indices`, except centres: they say which face is which.
    pub fn paint(&mut self, indices: impl Iterator<Item = usize>, colour: Option<Face>) {
        let mut stickers = self.stickers;
        indices
            .filter(|&index| !net::is_centre(index))
            .for_each(|index| stickers.0[index] = colour);
        self.replace(stickers);
    }

    /// Takes back the last change. False if there is none.
    pub fn undo(&mut self) -> bool {
        self.history.pop().map(|change| self.stickers = change.before).is_some()
    }
}
