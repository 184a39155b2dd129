//! Stickers in any symbols. No centres are fixed, so the pieces must show which symbol is which face.

use tripole_core::{
    ColdSort,
    notation::{is_blank, is_prime, misread_sticker},
};
use tripole_registry::GRAY;

use super::Stickers;
use crate::{Pattern, Position, Puzzle, puzzle::quoted};

/// The letters of the usual colours of a cube's faces.
const CUBE_COLOURS: &str = "WRGYOB";

/// A text with a symbol for each sticker.
pub(super) struct Colours<'a> {
    puzzle: &'a Puzzle,
    stickers: &'a Stickers,
    /// The faces' letters, in order.
    faces: Vec<u8>,
    symbols: Vec<char>,
    columns: Vec<usize>,
}

impl<'a> Colours<'a> {
    /// The symbols of `text`, if they are as many as the stickers and none is a mark of moves.
    pub fn scan(puzzle: &'a Puzzle, stickers: &'a Stickers, text: &str) -> Option<Colours<'a>> {
        // The last of these picks the coloured form of the square before it.
        let is_gap = |it: char| is_blank(it) || matches!(it, ',' | ';' | '/' | '|' | '\u{fe0f}');
        let symbols = text.chars().zip(1..).filter(|&(it, _)| !is_gap(it));
        let solved = &stickers.solved;
        let (symbols, columns): (Vec<char>, _) = symbols.take(solved.len() + 1).unzip();
        let of_moves = |&it: &char| is_prime(it) || matches!(it, '(' | ')' | '[' | ']');
        let faces = solved.iter().copied().step_by(stickers.per_face).collect();
        (symbols.len() == solved.len() && !symbols.iter().any(of_moves)).then_some(Colours {
            puzzle,
            stickers,
            faces,
            symbols,
            columns,
        })
    }

    /// The position with these stickers, or the most helpful reason why there is none.
    pub fn position(&self) -> Result<Position, String> {
        match (self.fit(&self.symbols), self.gray_letters()) {
            (Some(pieces), _) => Ok(Position::whole(pieces)),
            (None, Some(letters)) => self.stickers.painted(self.puzzle, &letters),
            (None, None) => Err(self.misread().unwrap_or_else(|| self.fault())),
        }
    }

    /// The symbols as face letters, if some are gray. Such pieces cannot show the scheme, so the others
    /// must be face letters or the initials of the usual colours.
    fn gray_letters(&self) -> Option<Vec<u8>> {
        self.symbols.contains(&GRAY.into()).then_some(())?;
        let colours = self.puzzle.entry()?.colours.iter().map(|name| name.as_bytes()[0]);
        [self.faces.clone(), colours.collect()].iter().find_map(|scheme| {
            let letter = |&symbol: &char| {
                let face =
                    scheme.iter().position(|&it| char::from(it).eq_ignore_ascii_case(&symbol));
                face.map(|face| self.faces[face]).or((symbol == GRAY.into()).then_some(GRAY))
            };
            self.symbols.iter().map(letter).collect()
        })
    }

    /// The pieces under the first order of the colours that makes every piece a real one. The orders
    /// that do are rotations of one another, so all texts in one scheme get the same.
    fn fit(&self, symbols: &[char]) -> Option<Pattern> {
        let mut colours = self.colours(symbols)?;
        // Twelve colours have too many orders to try, so they must be the faces' letters.
        let fixed = if colours.len() > CUBE_COLOURS.len() { colours.len() } else { 0 };
        find_order(&mut colours, fixed, &|colours| {
            self.stickers.pieces(self.puzzle, &self.letters(symbols, colours)).ok()
        })
    }

    /// The different symbols, if there is one for each face, in the order that they likeliest have.
    fn colours(&self, symbols: &[char]) -> Option<Vec<char>> {
        let mut colours = symbols.to_vec();
        colours.sort_unstable();
        colours.dedup();
        for usual in [&String::from_utf8_lossy(&self.faces), CUBE_COLOURS] {
            let place = |colour: &char| usual.find(colour.to_ascii_uppercase());
            if colours.iter().all(|colour| place(colour).is_some()) {
                colours.cold_sort_by_key(place);
            }
        }
        (colours.len() == self.faces.len()).then_some(colours)
    }

    /// `symbols` as face letters, if the faces have these `colours`.
    fn letters(&self, symbols: &[char], colours: &[char]) -> Vec<u8> {
        let face = |symbol| colours.iter().position(|colour| colour == symbol);
        symbols.iter().filter_map(face).map(|face| self.faces[face]).collect()
    }

    /// The error that names a sticker, if changing that one alone makes every piece a real one.
    pub fn misread(&self) -> Option<String> {
        let per_face = self.stickers.per_face;
        let (at, needed) = misread_sticker(&self.symbols, per_face, |it| self.fit(it).is_some())?;
        let [is, needed] = [self.symbols[at], needed].map(|it| quoted(&it.to_string()));
        let (column, face) = (self.columns[at], char::from(self.faces[at / per_face]));
        Some(format!(
            "column {column}: one sticker looks misread: \
             the {is} on the {face} face, at sticker {}, would have to be {needed}",
            at + 1
        ))
    }

    /// What is wrong. Only face letters say what a piece should be, so only they can blame one.
    fn fault(&self) -> String {
        let Colours { puzzle, stickers, .. } = self;
        let letters = String::from_iter(&self.symbols).into_bytes();
        if letters.iter().all(|letter| self.faces.contains(letter))
            && let Err((places, cause)) = stickers.pieces(puzzle, &letters)
        {
            let numbers = Vec::from_iter(places.iter().map(|at| (at + 1).to_string())).join(", ");
            let seen = String::from_iter(places.iter().map(|&at| self.symbols[at]));
            return format!("the piece at stickers {numbers} shows {seen}, {cause}");
        }
        let count = |symbol: &char| self.symbols.iter().filter(|&other| other == symbol).count();
        match self.symbols.iter().find(|symbol| count(symbol) != stickers.per_face) {
            Some(odd) => format!(
                "a colour has {} stickers, and {} has {}",
                stickers.per_face,
                quoted(&odd.to_string()),
                count(odd)
            ),
            None => "these stickers are not those of real pieces, in any colour scheme".to_owned(),
        }
    }
}

/// The first that `read` makes of an order of `colours`, of which the first `fixed` stay in place.
fn find_order<T>(
    colours: &mut [char],
    fixed: usize,
    read: &impl Fn(&[char]) -> Option<T>,
) -> Option<T> {
    if fixed == colours.len() {
        return read(colours);
    }
    (fixed..colours.len()).find_map(|next| {
        colours.swap(fixed, next);
        let found = find_order(colours, fixed + 1, read);
        colours.swap(fixed, next);
        found
    })
}
