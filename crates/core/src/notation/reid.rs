//! Reid's list: the piece at each of the twenty places, edges first.

use super::{Cause, Error, FaceOrder, characters, error::quote, facelets::Symbols, words};
use crate::{Face, Position, Stickers, piece::Piece};

/// The places in order, which is also the list of a solved cube.
const PLACES: &str = "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR";

/// A list that has lost or gained a piece or two is a mistake, and must not pass as moves.
pub(super) const FEWEST_GROUPS: usize = 18;
const MAX_GROUPS: usize = 22;

struct LetterGroup {
    column: usize,
    letters: Vec<char>,
}

/// The cube in `text`, or `None` if the text is not shaped like a list of pieces.
pub(super) fn parse(text: &str) -> Option<Result<Position, Error>> {
    let groups = groups(text)?;
    let of_length = |length| groups.iter().filter(|group| group.letters.len() == length).count();
    let (edges, corners) = (of_length(2), of_length(3));
    if groups.len() < FEWEST_GROUPS || edges + corners < groups.len() || edges < 6 || corners < 4 {
        return None;
    }
    if (edges, corners) != (12, 8) {
        return Some(Err(Cause::PieceCount { edges, corners }.into()));
    }
    Some(position(&groups))
}

/// The words of `text`, if they are few and all letters.
fn groups(text: &str) -> Option<Vec<LetterGroup>> {
    let mut groups: Vec<LetterGroup> = Vec::new();
    let mut in_group = false;
    for (column, character) in characters(text) {
        match character {
            ' ' | ',' => in_group = false,
            // No piece has a `w`, and wide turns do.
            'w' => return None,
            'A'..='Z' | 'a'..='z' => {
                if !std::mem::replace(&mut in_group, true) {
                    groups.push(LetterGroup { column, letters: Vec::new() });
                }
                groups.last_mut()?.letters.push(character.to_ascii_uppercase());
            }
            _ => return None,
        }
        if groups.len() > MAX_GROUPS {
            return None;
        }
    }
    Some(groups)
}

fn position(groups: &[LetterGroup]) -> Result<Position, Error> {
    let mut stickers = Stickers::from(&crate::Cube::SOLVED);
    let mut columns = [0; 54];
    for (name, group) in PLACES.split(' ').zip(groups) {
        let sides: Vec<Face> = name.chars().filter_map(Face::from_letter).collect();
        let colours: Option<Vec<Face>> =
            group.letters.iter().map(|&c| Face::from_letter(c)).collect();
        let Some(colours) = colours else {
            return Err(Cause::NotAPiece(quote(group.letters.iter().copied())).at(group.column));
        };
        if colours.len() != sides.len() {
            return Err(Cause::PiecesOutOfOrder.at(group.column));
        }
        let (place, _) = Piece::with_faces(&sides).expect("the places are pieces");
        for (index, face) in Stickers::indices(place).zip(place.faces()) {
            let nth = sides.iter().position(|side| side == face).expect("they are its faces");
            (stickers.0[index], columns[index]) = (Some(colours[nth]), group.column + nth);
        }
    }
    Position::from_stickers(stickers).map_err(|why| {
        let symbols = Symbols::new(stickers.letters().map(char::from).into(), columns.into());
        let misread = symbols.misread(FaceOrder::URFDLB);
        misread.unwrap_or_else(|| Cause::impossible(why, &stickers).into())
    })
}

/// Whether `word` names an edge or a corner, as `UF` and `DBL` do.
pub fn is_piece(word: &str) -> bool {
    let faces = word.chars().take(4).map(Face::from_letter).collect::<Option<Vec<Face>>>();
    faces.is_some_and(|faces| matches!(faces.len(), 2 | 3) && Piece::with_faces(&faces).is_some())
}

/// Whether `text` looks like cycles of pieces, such as `(UFR UBL DFR)` or `UF-UB-LF`.
pub fn looks_like_cycles(text: &str) -> bool {
    let mut pieces = 0;
    let are_pieces =
        words(text, &[',', '(', ')', '[', ']', '+', '-', '_', '.']).all(|(_, word)| {
            pieces += 1;
            is_piece(&word.to_ascii_uppercase())
        });
    let is_commutator = || text.contains('[') && text.matches(',').count() == 1;
    are_pieces
        && (pieces >= 2 || pieces == 1 && text.contains('('))
        && !is_commutator()
        && parse(text).is_none()
}
