//! A cube as the page draws it, whether or not a real one looks so.

use serde::{Deserialize, Serialize};
use tripole_core::{Stickers, notation};
use tripole_draw::{Scheme, case, puzzle::Net};
use tripole_registry::{BuiltIn, CUBE3, GRAY};

use super::flaw::Flaw;

/// An entry, with its stickers or else with why it has none.
#[derive(Deserialize)]
pub struct Subject {
    pub puzzle: String,
    pub input: String,
    pub facelets: Option<String>,
    pub error: Option<String>,
    pub is_case: bool,
}

#[derive(Default, Serialize)]
pub struct Picture {
    /// For each sticker, the letter of the face that has its colour before any scramble.
    letters: Option<String>,
    flaw: Option<Flaw>,
    /// The view of an algorithm set's case.
    svg: Option<String>,
}

impl Subject {
    pub fn picture(&self, options: &notation::Options) -> Picture {
        let puzzle = BuiltIn::of_id(&self.puzzle).unwrap_or(CUBE3);
        let picture = match Net::of(puzzle, &Scheme::default()) {
            Some(net) => self.of_other(puzzle, &net),
            None => self.of_cube(options),
        };
        let Picture { letters, flaw, svg } = picture.unwrap_or_default();
        Picture { letters, flaw: flaw.or_else(|| self.error.clone().map(Flaw::unmarked)), svg }
    }

    fn of_cube(&self, options: &notation::Options) -> Option<Picture> {
        let stickers = match &self.facelets {
            Some(letters) => Stickers::from_letters(letters)?,
            None => notation::parse_stickers(&self.input, options).ok()?,
        };
        let sides = notation::sides(&self.input, options);
        let coloured = Stickers(stickers.0.map(|it| Some(sides.colour_on(it?).home())));
        let error = self.error.as_ref().and_then(|_| notation::parse(&self.input, options).err());
        Some(Picture {
            letters: Some(coloured.to_string()),
            flaw: error.and_then(|error| Flaw::of_cube(&stickers, sides, &error.cause)),
            svg: self.is_case.then(|| case::svg(&stickers, &Scheme::default())),
        })
    }

    /// Such a puzzle has no centres, so a solver may name its colours anew. A picture keeps the user's.
    fn of_other(&self, puzzle: &'static BuiltIn, net: &Net) -> Option<Picture> {
        let symbols = String::from_iter(self.input.split_whitespace()).to_uppercase();
        let in_scheme = |scheme: String| {
            let letter = |symbol: char| match scheme.find(symbol) {
                Some(face) => puzzle.faces.chars().nth(face),
                None => (symbol == GRAY.into()).then_some(symbol),
            };
            symbols.chars().map(letter).collect::<Option<String>>()
        };
        // Face letters may also be moves, so where they have been read, that reading stands.
        let as_faces = in_scheme(puzzle.faces.to_owned()).filter(|it| puzzle.is_stickers(it));
        let as_colours = puzzle.initials().and_then(in_scheme).filter(|it| puzzle.is_stickers(it));
        let letters = match as_faces {
            Some(letters) => self.facelets.clone().unwrap_or(letters),
            None => as_colours.or_else(|| self.facelets.clone())?,
        };
        Some(Picture {
            flaw: self.facelets.is_none().then(|| Flaw::of_other(puzzle, &letters)).flatten(),
            svg: self.is_case.then(|| net.case_svg(&letters)),
            letters: Some(letters),
        })
    }
}
