//! Strings of 54 stickers, in any six symbols.

use std::{fmt, str::FromStr};

use super::{Cause, Error, characters, error::quote, is_prime, misread_sticker};
use crate::{Face, Position, Stickers, piece::Piece};

/// The order in which a string of stickers goes through the faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaceOrder([Face; 6]);

impl FaceOrder {
    /// Tripole's own order, and the default.
    pub const URFDLB: FaceOrder = FaceOrder(Face::ALL);
    /// The order in which a net is read, from top to bottom.
    pub const ULFRBD: FaceOrder = FaceOrder([Face::U, Face::L, Face::F, Face::R, Face::B, Face::D]);
}

impl Default for FaceOrder {
    fn default() -> FaceOrder {
        FaceOrder::URFDLB
    }
}

impl FromStr for FaceOrder {
    type Err = String;

    fn from_str(text: &str) -> Result<FaceOrder, String> {
        let letters = text.chars().filter(|c| !matches!(c, ' ' | ','));
        let faces: Option<Vec<Face>> =
            letters.map(|letter| Face::from_letter(letter.to_ascii_uppercase())).collect();
        faces
            .and_then(|faces| <[Face; 6]>::try_from(faces).ok())
            .filter(|faces| Face::ALL.iter().all(|face| faces.contains(face)))
            .map(FaceOrder)
            .ok_or_else(|| "a face order has each of U, R, F, D, L and B once, as in ULFRBD".into())
    }
}

impl fmt::Display for FaceOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|face| face.fmt(f))
    }
}

/// How much a text looks like stickers.
pub(super) enum StickerSpacing {
    NotStickers,
    /// About 54 symbols, unbroken or grouped by face.
    ByFace,
    /// Exactly 54 symbols, grouped in some other way, such as by row.
    Scattered,
}

/// A text taken apart as if it were stickers.
pub(super) struct Symbols {
    symbols: Vec<char>,
    columns: Vec<usize>,
    /// The lengths of the runs between separators.
    groups: Vec<usize>,
}

impl Symbols {
    /// One unbroken run of `symbols`, which stand at `columns` in their text.
    pub(super) fn new(symbols: Vec<char>, columns: Vec<usize>) -> Symbols {
        Symbols { groups: vec![symbols.len()], symbols, columns }
    }

    pub(super) fn scan(text: &str) -> Symbols {
        let mut scan = Symbols { symbols: Vec::new(), columns: Vec::new(), groups: Vec::new() };
        let mut run = 0;
        for (column, character) in characters(text).chain([(0, ' ')]) {
            match character {
                // Picks the coloured form of the square before it.
                '\u{fe0f}' => {}
                ' ' | ',' | ';' | '/' | '|' => {
                    scan.groups.extend((run > 0).then_some(run));
                    run = 0;
                }
                _ => {
                    scan.symbols.push(character);
                    scan.columns.push(column);
                    run += 1;
                }
            }
        }
        scan.drop_marks_between_faces();
        scan
    }

    /// A mark such as `-` is a sticker, unless it stands exactly between the six faces.
    fn drop_marks_between_faces(&mut self) {
        let between = [49, 39, 29, 19, 9];
        let is_mark = |i: usize| self.symbols[i] == self.symbols[9];
        if self.groups == [59]
            && self.symbols[9].is_ascii_punctuation()
            && between.into_iter().all(is_mark)
        {
            for i in between {
                self.symbols.remove(i);
                self.columns.remove(i);
            }
        }
    }

    pub(super) fn layout(&self) -> StickerSpacing {
        let of_moves = |&symbol: &char| is_prime(symbol) || matches!(symbol, '(' | ')' | '[' | ']');
        // No colour has so many stickers, so these stand between moves.
        let has_joints = self.count('_') + self.count('+') > 12;
        // Gray stickers in rows would also pass as moves with dashes for primes.
        let is_gray_rows = self.groups == [3; 18] && self.count('-') > 0;
        if !(45..=63).contains(&self.symbols.len())
            || self.symbols.iter().any(of_moves)
            || has_joints
        {
            StickerSpacing::NotStickers
        } else if is_gray_rows || self.groups.iter().all(|&length| length >= 6) {
            StickerSpacing::ByFace
        } else if self.symbols.len() == 54 {
            StickerSpacing::Scattered
        } else {
            StickerSpacing::NotStickers
        }
    }

    /// Whether it has digits or `w`s, and each of them could be the suffix of a move.
    pub(super) fn has_suffixes(&self) -> bool {
        let before = [' '].iter().chain(&self.symbols);
        let mut suffixes = before.zip(&self.symbols).filter_map(|(&before, symbol)| match symbol {
            '0'..='9' => Some(before.is_alphabetic()),
            'w' => Some(Face::from_letter(before).is_some()),
            _ => None,
        });
        suffixes.next() == Some(true) && suffixes.all(|fits| fits)
    }

    /// The cube with these stickers, or the most helpful reason why there is none.
    pub(super) fn position(&self, order: FaceOrder) -> Result<Position, Error> {
        self.as_given(order).map_err(|error| self.misread(order).unwrap_or(error))
    }

    /// The error that names a sticker, if changing that one alone makes a whole cube.
    pub(super) fn misread(&self, order: FaceOrder) -> Option<Error> {
        let is_legal = |symbols: &[char]| {
            let stickers = Symbols::new(symbols.into(), self.columns.clone()).stickers(order);
            stickers.is_ok_and(|stickers| stickers.to_cube().is_ok())
        };
        let (at, needed) = misread_sticker(&self.symbols, 9, is_legal)?;
        let face = order.0[at / 9];
        let sticker = 9 * face as usize + at % 9;
        let has_it = |&place: &Piece| Stickers::indices(place).any(|i| i == sticker);
        let place = Piece::all().find(has_it);
        let place = place.map_or("the centre".to_owned(), |it| format!("the {it} {}", it.kind));
        Some(
            Cause::Misread { sticker, face, place, is: self.symbols[at], needed }
                .at(self.columns[at]),
        )
    }

    fn as_given(&self, order: FaceOrder) -> Result<Position, Error> {
        let stickers = self.stickers(order)?;
        let impossible = match Position::from_stickers(stickers) {
            Ok(position) => return Ok(position),
            Err(impossible) => impossible,
        };
        let is_legal = |&other: &FaceOrder| {
            self.stickers(other).is_ok_and(|stickers| Position::from_stickers(stickers).is_ok())
        };
        if let Some(fits) = [FaceOrder::URFDLB, FaceOrder::ULFRBD].into_iter().find(is_legal) {
            return Err(Cause::OtherFaceOrder { tried: order, fits }.into());
        }
        let mut colours = self.centres().into_iter().filter(|&centre| !self.is_gray(centre));
        Err(match colours.find(|&centre| self.count(centre) > 9) {
            Some(centre) => Cause::TooMuchColour(impossible, self.count(centre), quote([centre])),
            None => Cause::impossible(impossible, &stickers),
        }
        .into())
    }

    pub(super) fn stickers(&self, order: FaceOrder) -> Result<Stickers, Error> {
        if self.symbols.len() != 54 {
            return Err(Cause::StickerCount(self.symbols.len()).into());
        }
        let colours = self.colours(order)?;
        let mut stickers = Stickers([None; 54]);
        for (i, &symbol) in self.symbols.iter().enumerate() {
            let face = order.0[i / 9];
            let colour = colours.iter().position(|&colour| colour == Some(symbol));
            stickers.0[9 * face as usize + i % 9] = match colour {
                _ if i % 9 == 4 => Some(face),
                Some(nth) => Some(order.0[nth]),
                None if self.is_gray(symbol) => None,
                None if colours.contains(&None) => {
                    return Err(Cause::GrayCentres(quote([symbol])).at(self.columns[i]));
                }
                None => return Err(Cause::NoSuchColour(quote([symbol])).at(self.columns[i])),
            };
        }
        Ok(stickers)
    }

    /// The symbol of each face in `order`, as far as it is known.
    fn colours(&self, order: FaceOrder) -> Result<[Option<char>; 6], Error> {
        let mut colours = self.centres().map(|centre| (!self.is_gray(centre)).then_some(centre));
        for (nth, colour) in colours.iter().enumerate() {
            let Some(symbol) = *colour else { continue };
            if let Some(earlier) = colours[..nth].iter().position(|other| other == colour) {
                let (first, second) = (order.0[earlier], order.0[nth]);
                let cause = Cause::SameCentres { first, second, symbol: quote([symbol]) };
                return Err(cause.at(self.columns[9 * nth + 4]));
            }
        }
        if colours.contains(&None) {
            self.infer_gray_centres(&mut colours, order);
        }
        Ok(colours)
    }

    /// Face letters and the digits 0 to 5 name their own faces, and one gray centre has the colour
    /// that the other five lack.
    fn infer_gray_centres(&self, colours: &mut [Option<char>; 6], order: FaceOrder) {
        let mut coloured = self.symbols.iter().copied().filter(|&symbol| !self.is_gray(symbol));
        let letters = order.0.map(Face::letter);
        let digits = ['0', '1', '2', '3', '4', '5'];
        for usual in [letters, letters.map(|letter| letter.to_ascii_lowercase()), digits] {
            let agree = colours.iter().zip(usual).all(|(colour, u)| colour.is_none_or(|c| c == u));
            if agree && coloured.clone().all(|symbol| usual.contains(&symbol)) {
                *colours = usual.map(Some);
                return;
            }
        }
        let spare = coloured.find(|&symbol| !colours.contains(&Some(symbol)));
        let mut unknown = colours.iter_mut().filter(|colour| colour.is_none());
        if let (Some(only), None) = (unknown.next(), unknown.next()) {
            *only = spare;
        }
    }

    fn is_gray(&self, symbol: char) -> bool {
        let like_a_colour = || self.centres().contains(&symbol) && self.count(symbol) <= 9;
        match symbol {
            '?' | '.' | '-' => true,
            // A colour only where the symbols are the end of the alphabet.
            'X' | 'x' => {
                !(like_a_colour() && self.centres().iter().any(|c| matches!(c, 'Z' | 'z')))
            }
            // A colour where the digits run from 1 to 6.
            '6' => {
                let beside_digits = self.symbols.iter().all(|s| "0123456?.-Xx".contains(*s));
                beside_digits && (self.count('0') > 0 || !like_a_colour())
            }
            _ => false,
        }
    }

    /// Each face and the symbol at its centre, if there are 54.
    pub(super) fn centres_by_face(&self, order: FaceOrder) -> Option<[(Face, char); 6]> {
        (self.symbols.len() == 54)
            .then(|| std::array::from_fn(|nth| (order.0[nth], self.centres()[nth])))
    }

    fn centres(&self) -> [char; 6] {
        std::array::from_fn(|nth| self.symbols[9 * nth + 4])
    }

    fn count(&self, symbol: char) -> usize {
        self.symbols.iter().filter(|&&other| other == symbol).count()
    }
}
