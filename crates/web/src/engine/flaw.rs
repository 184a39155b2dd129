//! Why no real puzzle has some stickers, told by their colours, and which of them to mark.

use serde::Serialize;
use tripole_core::{
    Impossible, Sides, Stickers,
    notation::{Cause, misread_sticker},
    piece::Piece,
};
use tripole_puzzles::Puzzle;
use tripole_registry::{BuiltIn, GRAY};

#[derive(Serialize)]
pub struct Flaw {
    text: String,
    stickers: Vec<usize>,
}

impl Flaw {
    pub fn unmarked(text: String) -> Flaw {
        Flaw { text, stickers: Vec::new() }
    }

    fn misread(sticker: usize, is: &str, needed: &str) -> Flaw {
        let text = format!("the marked sticker is {is}, and would have to be {needed}");
        Flaw { text, stickers: vec![sticker] }
    }

    /// That of a 3x3x3 which was refused for `cause`, if that is about its pieces.
    pub fn of_cube(stickers: &Stickers, sides: Sides, cause: &Cause) -> Option<Flaw> {
        let name = |face| sides.colour_on(face).name();
        let colours = |place| {
            listed(Stickers::indices(place).filter_map(|at| stickers.0[at]).map(name).collect())
        };
        let named = |names: &str| {
            let is_named = |it: &Piece| names.split([' ', ',']).any(|name| name == it.to_string());
            Vec::from_iter(Piece::all().filter(is_named))
        };
        let (why, culprits) = match cause {
            Cause::Misread { sticker, .. } => {
                let count = |face| stickers.0.iter().filter(|&&it| it == Some(face)).count();
                let needed = stickers.0.into_iter().flatten().find(|&face| count(face) == 8)?;
                return Some(Flaw::misread(
                    *sticker,
                    stickers.0[*sticker].map_or("gray", name),
                    name(needed),
                ));
            }
            Cause::Impossible(why) | Cause::TooMuchColour(why, ..) => (why, Vec::new()),
            Cause::ImpossibleAt(why, places) => (why, named(places)),
            _ => return None,
        };
        let (text, places) = match *why {
            Impossible::Gray { .. } => return None,
            Impossible::NoSuchPiece { place, .. } => {
                let (kind, colours) = (place.kind, colours(place));
                (format!("the marked {kind} is {colours}, which no {kind} is"), vec![place])
            }
            Impossible::Mirrored { place, .. } => {
                let colours = colours(place);
                (format!("the marked corner has {colours} in mirror order"), vec![place])
            }
            Impossible::Doubled { first, second, .. } => {
                let (kind, colours) = (first.kind, colours(first));
                (format!("both marked {kind}s are {colours}"), vec![first, second])
            }
            Impossible::TooFewPieces { kind, ref places, .. } => {
                (format!("too few {kind}s have the colours of the marked ones"), named(places))
            }
            _ if culprits.is_empty() => {
                (format!("{why}; on a scrambled cube, any could be at fault"), culprits)
            }
            _ => (format!("{why}, as marked"), culprits),
        };
        Some(Flaw { text, stickers: places.into_iter().flat_map(Stickers::indices).collect() })
    }

    /// That of another puzzle's face `letters`, if one sticker or one piece can be blamed.
    pub fn of_other(entry: &'static BuiltIn, letters: &str) -> Option<Flaw> {
        let puzzle = Puzzle::built_in(entry).filter(|_| !letters.contains(char::from(GRAY)))?;
        let all = Vec::from_iter(letters.chars());
        let name = |letter: char| entry.faces.find(letter).map_or("", |face| entry.colours[face]);
        let is_real = |it: &[char]| puzzle.faulty_pieces(&String::from_iter(it)).is_none();
        if let Some((at, needed)) = misread_sticker(&all, entry.stickers_per_face, is_real) {
            return Some(Flaw::misread(at, name(all[at]), name(needed)));
        }
        let (pieces, cause) = puzzle.faulty_pieces(letters)?;
        let colours = listed(pieces[0].iter().map(|&at| name(all[at])).collect());
        let text = match pieces.len() {
            1 => format!("the marked piece shows {colours}, {cause}"),
            _ => format!("the marked pieces each show {colours}"),
        };
        Some(Flaw { text, stickers: pieces.concat() })
    }
}

fn listed(names: Vec<&str>) -> String {
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
