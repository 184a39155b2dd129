//! 54 numbers, as programs that learn to solve the cube keep it.

use super::{Cause, Error, Options, error::quote, facelets::Symbols, words};
use crate::{Face, Position};

/// DeepCubeA's order of the faces.
const FACES: [Face; 6] = [Face::U, Face::D, Face::L, Face::R, Face::B, Face::F];
/// For each sticker of a face in our order, its place in DeepCubeA's, which goes up each column.
const PLACES: [usize; 9] = [2, 5, 8, 1, 4, 7, 0, 3, 6];

/// The cube in `text`, or `None` if the text is not a list of 54 numbers.
pub(super) fn parse(text: &str, options: &Options) -> Option<Result<Position, Error>> {
    let words = words(text, &[',', ';', '[', ']', '(', ')']).filter(|(_, word)| !is_wrapper(word));
    let words = words.take(55).map(|(column, word)| Some((word.parse().ok()?, word, column)));
    let words: [(f64, String, usize); 54] = words.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let mut numbers = [0; 54];
    for (number, (value, word, column)) in numbers.iter_mut().zip(&words) {
        *number = *value as u8;
        // A float drops the last of many digits, so the digits themselves must be the same too.
        let is_exact = f64::from(*number) == *value && digits(word) == digits(&number.to_string());
        if !is_exact || *number >= 54 {
            return Some(Err(Cause::NotAStickerNumber(quote(word.chars())).at(*column)));
        }
    }
    if numbers.iter().any(|&number| number > 9) {
        return Some(sticker_numbers(&numbers));
    }
    let colours = numbers.map(|digit| char::from(b'0' + digit));
    let columns = words.map(|(_, _, column)| column);
    Some(Symbols::new(colours.into(), columns.into()).position(options.face_order))
}

/// Whether `word` is one that NumPy or PyTorch print around numbers: `array`, `np.int64`, `dtype=uint8`.
fn is_wrapper(word: &str) -> bool {
    let name =
        word.rsplit('.').next().unwrap_or(word).trim_end_matches(|c: char| c.is_ascii_digit());
    matches!(name, "array" | "tensor" | "int" | "uint" | "float")
        || word.starts_with("dtype=")
        || word.starts_with("device=")
}

/// A number's significant digits: `45` for both `45` and `4.500e+01`.
fn digits(number: &str) -> String {
    let mantissa = number.split(['e', 'E']).next().unwrap_or(number);
    mantissa.replace(['.', '+', '-'], "").trim_matches('0').to_owned()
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
