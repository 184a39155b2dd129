//! Positions as stickers, from the keys that our definitions add to KPuzzle's.

use std::collections::BTreeMap;

use serde::Deserialize;
use tripole_core::notation::is_blank;

use crate::{Pattern, Puzzle, pattern::Piece};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Keys {
    /// The faces' letters, in the order of their stickers.
    faces: String,
    /// By orbit and then by place, its stickers. A piece's twist is the one that shows its first.
    stickers: BTreeMap<String, Vec<Vec<usize>>>,
    /// An orbit whose twists are counted from those of another, as a tip's is from its corner's.
    #[serde(default)]
    twists_with: BTreeMap<String, String>,
}

pub(super) struct Stickers {
    /// The letters of the solved puzzle.
    pub solved: Vec<u8>,
    pub per_face: usize,
    places: Vec<Place>,
}

struct Place {
    stickers: Vec<usize>,
    /// The first place of its orbit.
    first: usize,
    /// The earlier place that its twist is counted from.
    carrier: Option<usize>,
    /// By label and twist, the stickers of the solved puzzle that a piece shows here.
    looks: Vec<[[u8; 3]; 3]>,
}

impl Stickers {
    pub fn new(puzzle: &Puzzle, definition: &str) -> Stickers {
        let keys: Keys =
            serde_json::from_str(definition).expect("our own definitions have stickers");
        let per_face = keys.stickers.values().flatten().flatten().count() / keys.faces.len();
        let solved: Vec<u8> = keys.faces.bytes().flat_map(|face| vec![face; per_face]).collect();
        let mut places = Vec::new();
        for orbit in &puzzle.orbits {
            let all = &keys.stickers[&orbit.name];
            let look = |home: &Vec<usize>| {
                let sticker = |twist, slot| home[(slot + 6 - twist) % home.len()] as u8;
                std::array::from_fn(|twist| std::array::from_fn(|slot| sticker(twist, slot)))
            };
            let carriers = keys.twists_with.get(&orbit.name);
            let carriers = puzzle.orbits.iter().find(|other| Some(&other.name) == carriers);
            places.extend(all.iter().enumerate().map(|(at, stickers)| Place {
                stickers: stickers.clone(),
                first: orbit.places.start,
                carrier: carriers.map(|carriers| carriers.places.start + at),
                looks: all.iter().map(look).collect(),
            }));
        }
        Stickers { solved, per_face, places }
    }

    /// For each sticker, its place on the solved puzzle, given the `piece` at each place.
    #[inline]
    pub fn homes(&self, piece: impl Fn(usize) -> Piece) -> Vec<u8> {
        let mut homes = self.solved.clone();
        for (at, place) in self.places.iter().enumerate() {
            let piece =
                place.carrier.map_or(piece(at), |carrier| piece(at).twisted(piece(carrier).twist));
            let look = place.looks[usize::from(piece.class.label)][usize::from(piece.twist)];
            place.stickers.iter().zip(look).for_each(|(&sticker, home)| homes[sticker] = home);
        }
        homes
    }

    #[inline]
    pub fn facelets(&self, piece: impl Fn(usize) -> Piece) -> String {
        let mut letters = self.homes(piece);
        letters.iter_mut().for_each(|it| *it = self.solved[usize::from(*it)]);
        String::from_utf8(letters).expect("faces have ASCII letters")
    }

    /// Whether the first word of `text` is long enough for a whole face, as no single move is.
    pub fn starts_with_a_face(&self, text: &str) -> bool {
        let word = text.trim_start().chars().take_while(|&it| !is_blank(it));
        word.take(self.per_face).count() == self.per_face
    }

    /// The stickers in `text`, if it has a face's letter for each, and its first word has a whole face.
    pub fn letters(&self, text: &str) -> Option<String> {
        let start = text.trim_start().as_bytes().get(..self.per_face)?;
        if !start.iter().all(u8::is_ascii_uppercase) {
            return None;
        }
        let letters: String = text.chars().filter(|&it| !is_blank(it)).collect();
        (letters.len() == self.solved.len() && letters.bytes().all(|it| self.solved.contains(&it)))
            .then_some(letters)
    }

    /// The pieces that show `letters`, which are one for each sticker. The error is the stickers of
    /// the first place at fault, and what is wrong with them.
    pub fn pattern(&self, puzzle: &Puzzle, letters: &[u8]) -> Result<Pattern, (&[usize], &str)> {
        let mut pieces: Vec<Piece> = Vec::new();
        for place in &self.places {
            let seen: Vec<u8> = place.stickers.iter().map(|&at| letters[at]).collect();
            let sides = seen.len();
            let mut ways =
                (0..place.looks.len()).flat_map(|it| (0..sides).map(move |twist| (it, twist)));
            let (label, twist) = ways
                .find(|&(label, twist)| {
                    place.looks[label][twist]
                        .map(|it| self.solved[usize::from(it)])
                        .starts_with(&seen)
                })
                .ok_or((&place.stickers[..], "which no piece does"))?;
            let piece = puzzle.solved.0[place.first + label].twisted(twist as u8);
            if pieces[place.first..].iter().any(|other| other.class == piece.class) {
                return Err((&place.stickers, "and so does another"));
            }
            pieces.push(
                place.carrier.map_or(piece, |at| piece.twisted(sides as u8 - pieces[at].twist)),
            );
        }
        Ok(Pattern(pieces))
    }
}
