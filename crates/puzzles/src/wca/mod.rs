//! The 2x2x2, the Pyraminx and the Skewb, in the WCA's notation. Each is a definition in `data`.

mod aim;
mod colours;
mod packed;
mod scramble;
mod stickers;

use std::sync::OnceLock;

pub use aim::Aim;
use colours::Colours;
use packed::Packing;
pub use packed::Position;
pub use scramble::Scrambles;
use stickers::Stickers;

use crate::{Puzzle, definition, transformation::Transformation};

/// One of the three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The 2x2x2.
    Cube2,
    /// The Pyraminx.
    Pyraminx,
    /// The Skewb.
    Skewb,
}

struct Data {
    puzzle: Puzzle,
    packing: Packing,
    stickers: Stickers,
    /// Every way to turn the whole puzzle over, no turn first.
    rotations: Vec<Transformation>,
}

impl Event {
    /// All three.
    pub const ALL: [Event; 3] = [Event::Cube2, Event::Pyraminx, Event::Skewb];

    /// The WCA's id.
    pub const fn id(self) -> &'static str {
        ["222", "pyram", "skewb"][self as usize]
    }

    /// The event with this id.
    pub fn of_id(id: &str) -> Option<Event> {
        Event::ALL.into_iter().find(|event| event.id() == id)
    }

    /// The moves of a solution unless others are listed. They leave one corner of a 2x2x2 or a
    /// Skewb alone, and so give each solution once.
    pub const fn usual_moves(self) -> &'static str {
        ["U,R,F", "U,L,R,B,u,l,r,b", "U,L,R,B"][self as usize]
    }

    fn data(self) -> &'static Data {
        const DEFINITIONS: [&str; 3] = [
            include_str!("../../../registry/data/222/definition.json"),
            include_str!("../../../registry/data/pyram/definition.json"),
            include_str!("../../../registry/data/skewb/definition.json"),
        ];
        static ALL: [OnceLock<Data>; 3] = [const { OnceLock::new() }; 3];
        ALL[self as usize].get_or_init(|| {
            let text = DEFINITIONS[self as usize];
            let puzzle = definition::puzzle(text).expect("our own definitions are sound");
            Data {
                packing: Packing::new(&puzzle),
                stickers: Stickers::new(&puzzle, text),
                rotations: rotations(&puzzle),
                puzzle,
            }
        })
    }

    /// Its definition.
    pub fn puzzle(self) -> &'static Puzzle {
        &self.data().puzzle
    }

    /// The solved puzzle.
    pub fn solved(self) -> Position {
        self.data().packing.solved
    }

    /// The position that `text` gives as moves, or as stickers in any symbols.
    pub fn position(self, text: &str) -> Result<Position, String> {
        let data @ Data { puzzle, packing, stickers, .. } = self.data();
        // Face letters, as nearly all stickers are, need no search for their colours.
        let as_letters =
            |letters: String| packing.pack(&stickers.pattern(puzzle, letters.as_bytes()).ok()?);
        if let Some(position) = stickers.letters(text).and_then(as_letters) {
            return Ok(position);
        }
        let as_moves = || Ok(packing.after(&packing.solved, puzzle.names.parse(text)?.into_iter()));
        let colours = || Colours::scan(data, text);
        if !stickers.starts_with_a_face(text) {
            return as_moves().or_else(|error| colours().map_or(Err(error), |it| it.position()));
        }
        let Some(colours) = colours() else { return as_moves() };
        colours.position().or_else(|error| {
            // Unspaced moves may be as many as the stickers, but are not nearly a whole puzzle.
            let may_be_moves = self.letters(text).is_none() && colours.misread().is_none();
            as_moves().ok().filter(|_| may_be_moves).ok_or(error)
        })
    }

    /// The face letters that `text` gives as stickers, whether or not they are a real puzzle's.
    pub fn letters(self, text: &str) -> Option<String> {
        self.data().stickers.letters(text)
    }

    /// For each sticker after `moves`, the place that it came from.
    pub fn motion(self, moves: &str) -> Result<Vec<u8>, String> {
        let Data { puzzle, stickers, .. } = self.data();
        let pattern = puzzle.after(&puzzle.solved, moves)?;
        Ok(stickers.homes(|place| pattern.0[place]))
    }

    /// The stickers of `position`, each as the letter of the face that it started on.
    pub fn facelets(self, position: &Position) -> String {
        let Data { packing, stickers, .. } = self.data();
        stickers.facelets(|place| packing.piece(position, place))
    }
}

fn rotations(puzzle: &Puzzle) -> Vec<Transformation> {
    let mut all = vec![puzzle.moves[0].effect.identity()];
    let turns: Vec<_> = (0..puzzle.moves.len()).filter(|&it| puzzle.is_rotation(it)).collect();
    let mut known = 0;
    while let Some(rotation) = all.get(known).cloned() {
        for next in turns.iter().map(|&turn| rotation.then(&puzzle.moves[turn].effect)) {
            if !all.contains(&next) {
                all.push(next);
            }
        }
        known += 1;
    }
    all
}
