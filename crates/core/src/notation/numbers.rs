//! 54 numbers, as programs that learn to solve the cube keep it.

use super::{Cause, Error, Options, facelets::Symbols};
use crate::{Face, Position};

/// DeepCubeA's order of the faces.
const FACES: [Face; 6] = [Face::U, Face::D, Face::L, Face::R, Face::B, Face::F];
/// For each sticker of a face in our order, its place in DeepCubeA's, which goes up each column.
const PLACES: [usize; 9] = [2, 5, 8, 1, 4, 7, 0, 3, 6];

/// The cube in `text`, or `None` if the text is not a list of numbers that only this can read.
pub(super) fn parse(text: &str, options: &Options) -> Option<Result<Position, Error>> {
    let words = text.split([' ', ',', '\t', '\n', '[', ']', '(', ')']).filter(|it| !it.is_empty());
    let numbers: Vec<u8> = words.take(55).map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let numbers: [u8; 54] = numbers.try_into().ok()?;
    if numbers.iter().any(|&number| number > 9) {
        return Some(sticker_numbers(&numbers));
    }
    // Digits are colours. Without brackets they are a string of stickers like any other.
    let digits = String::from_iter(numbers.map(|digit| char::from(b'0' + digit)));
    text.contains(['[', '(']).then(|| Symbols::scan(&digits).position(options.face_order))
}

/// Each number is the place where that sticker belongs.
fn sticker_numbers(numbers: &[u8; 54]) -> Result<Position, Error> {
    if let Some(missing) = (0..54).find(|number| !numbers.contains(number)) {
        return Err(Cause::MissingNumber(missing).into());
    }
    let letter = |sticker: usize| {
        let face = FACES.iter().position(|&face| face == Face::ALL[sticker / 9]);
        let number = numbers[9 * face.expect("all six are listed") + PLACES[sticker % 9]];
        FACES[usize::from(number / 9)].letter()
    };
    Symbols::scan(&String::from_iter((0..54).map(letter))).position(Default::default())
}
