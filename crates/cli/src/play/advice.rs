//! What a painting still lacks, or why no cube has it.

use tripole_core::{Face, Impossible, Stickers, piece::Piece};
use tripole_draw::Scheme;

use super::board::Board;

/// A sentence on the board's stickers.
pub struct Advice {
    pub text: String,
    pub impossible: bool,
    /// The stickers at fault, where that is known.
    pub suspects: Vec<usize>,
}

impl Advice {
    pub fn new(board: &Board, scheme: &Scheme) -> Advice {
        let (text, places) = match board.facelets().fit() {
            Ok(_) => {
                return Advice { text: lack(board, scheme), impossible: false, suspects: vec![] };
            }
            Err(cause) => explain(cause, board, scheme),
        };
        let excess = Face::ALL.map(Some).into_iter().find(|&colour| board.count(colour) > 9);
        let excess = excess.map_or(String::new(), |colour| {
            let (count, name) = (board.count(colour), scheme.colour(colour).name());
            format!(" {count} stickers are {name}, and a cube has 9.")
        });
        Advice {
            text: format!("Impossible: {text}.{excess}"),
            impossible: true,
            suspects: places.into_iter().flat_map(Stickers::indices).collect(),
        }
    }
}

fn lack(board: &Board, scheme: &Scheme) -> String {
    let missing = |colour| match 9 - board.count(colour) {
        0 => None,
        count => Some(format!("{count} {}", scheme.colour(colour).name())),
    };
    let missing: Vec<String> = Face::ALL.map(Some).into_iter().filter_map(missing).collect();
    if missing.is_empty() {
        "Complete: this is a real cube.".to_owned()
    } else {
        format!("Still missing: {}. A real cube fits so far.", missing.join(", "))
    }
}

/// The cause in the colours on the screen rather than in face letters, and the places to look at.
fn explain(cause: Impossible, board: &Board, scheme: &Scheme) -> (String, Vec<Piece>) {
    let colours = |stickers: Vec<Option<Face>>| {
        let known = stickers.into_iter().filter(Option::is_some);
        known.map(|colour| scheme.colour(colour).name()).collect::<Vec<_>>().join("-")
    };
    let at = |place| colours(Stickers::indices(place).map(|i| board.stickers().0[i]).collect());
    match cause {
        Impossible::NoSuchPiece { place, .. } => {
            (format!("no {} is {}, as the one at {place} is", place.kind, at(place)), vec![place])
        }
        Impossible::Mirrored { place, .. } => (
            format!("the {} corner at {place} has its colours in mirror order", at(place)),
            vec![place],
        ),
        Impossible::Doubled { piece, first, second } => {
            let name = colours(piece.faces().iter().map(|&side| board.centre(side)).collect());
            let text = format!("the {name} {} is at both {first} and {second}", piece.kind);
            (text, vec![first, second])
        }
        other => (other.to_string(), vec![]),
    }
}
