//! Positions as stickers, from the keys that the built-in definitions add to KPuzzle's.

mod colours;
mod gray;

use std::{collections::BTreeMap, ops::Range};

use colours::Colours;
use serde::Deserialize;
use tripole_core::notation::is_blank;
use tripole_registry::{BuiltIn, GRAY, PuzzleData};

use crate::{Paint, Pattern, Position, Puzzle, transformation::Transformation};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Keys {
    /// By orbit and then by place, its stickers. A piece's twist is the one that shows its first.
    stickers: BTreeMap<String, Vec<Vec<usize>>>,
    /// An orbit whose twists are counted from those of another, as a tip's is from its corner's.
    #[serde(default)]
    twists_with: BTreeMap<String, String>,
}

pub(crate) struct Stickers {
    /// The letters of the solved puzzle.
    pub solved: Paint,
    pub per_face: usize,
    pub places: Vec<Place>,
}

pub(crate) struct Place {
    pub stickers: Vec<usize>,
    /// The places of its orbit.
    orbit: Range<usize>,
    /// Whether no move takes its piece elsewhere, as with a Pyraminx's corner.
    pub is_fixed: bool,
    /// The earlier place that its twist is counted from.
    carrier: Option<usize>,
    /// By label and twist, the stickers of the solved puzzle that a piece shows here.
    homes: Vec<[[u8; 3]; 3]>,
}

impl Stickers {
    pub fn new(puzzle: &Puzzle, entry: &BuiltIn, data: &PuzzleData) -> Stickers {
        let keys: Keys = serde_json::from_str(data.definition).expect("it has stickers");
        let mut places = Vec::new();
        for orbit in &puzzle.orbits {
            let all = &keys.stickers[&orbit.name];
            let twisted = |home: &Vec<usize>| {
                let sticker = |twist, slot| home[(slot + 6 - twist) % home.len()] as u8;
                std::array::from_fn(|twist| std::array::from_fn(|slot| sticker(twist, slot)))
            };
            let carriers = keys.twists_with.get(&orbit.name);
            let carriers = puzzle.orbits.iter().find(|other| Some(&other.name) == carriers);
            places.extend(orbit.places.clone().zip(all).map(|(at, stickers)| Place {
                stickers: stickers.clone(),
                orbit: orbit.places.clone(),
                is_fixed: puzzle.moves.iter().all(|it| usize::from(it.effect.0[at].from) == at),
                carrier: carriers.map(|carriers| carriers.places.start + at - orbit.places.start),
                homes: all.iter().map(twisted).collect(),
            }));
        }
        let solved = entry.solved().into_bytes().into();
        Stickers { solved, per_face: entry.stickers_per_face, places }
    }

    /// For each sticker, its place on the solved puzzle.
    #[inline]
    pub fn homes(&self, pieces: &Pattern) -> Vec<u8> {
        let mut homes = vec![0; self.solved.len()];
        for (place, &piece) in self.places.iter().zip(&pieces.0) {
            let piece = place.carrier.map_or(piece, |at| piece.twisted(pieces.0[at].twist));
            let shown = place.homes[usize::from(piece.class.label)][usize::from(piece.twist)];
            place.stickers.iter().zip(shown).for_each(|(&sticker, home)| homes[sticker] = home);
        }
        homes
    }

    /// The letters that `pieces` show, if they show `paint` at home.
    #[inline]
    pub fn shown(&self, pieces: &Pattern, paint: &[u8]) -> Vec<u8> {
        let mut letters = self.homes(pieces);
        letters.iter_mut().for_each(|it| *it = paint[usize::from(*it)]);
        letters
    }

    /// Whether the piece from `home` can lie at `place` with `twist`, such that each pair of a sticker's
    /// home and its place there `agrees`. The twist is as it is seen, and not counted from a carrier's.
    pub fn fits(
        &self,
        (home, twist): (usize, u8),
        place: usize,
        agrees: impl Fn(usize, usize) -> bool,
    ) -> bool {
        let Place { stickers, orbit, is_fixed, homes, .. } = &self.places[place];
        let mut pairs = homes[home - orbit.start][usize::from(twist)].iter().zip(stickers);
        (!is_fixed || home == place) && pairs.all(|(&home, &at)| agrees(home.into(), at))
    }

    /// `pieces`, whose twists are as they are seen, with each counted from its carrier's.
    pub fn with_relative_twists(&self, mut pieces: Pattern) -> Result<Pattern, String> {
        for (at, place) in self.places.iter().enumerate() {
            let Some(carrier) = place.carrier.map(|carrier| pieces.0[carrier]) else { continue };
            let modulus = pieces.0[at].class.modulus;
            if modulus > carrier.class.modulus {
                return Err("a tip can be asked for only together with its corner".to_owned());
            }
            pieces.0[at] = pieces.0[at].twisted(carrier.class.modulus - carrier.twist);
        }
        Ok(pieces)
    }

    /// The picture that becomes `picture` when the puzzle is turned over by `rotation`, and each colour
    /// is then named after the face that it has on a solved puzzle held so.
    pub fn before_rotation(
        &self,
        home: &Pattern,
        picture: &[u8],
        rotation: &Transformation,
    ) -> Vec<u8> {
        let (homes, mut before) = (self.homes(&home.after(rotation)), picture.to_vec());
        for (&letter, &from) in picture.iter().zip(&homes) {
            let face = self.solved.iter().position(|&it| it == letter);
            before[usize::from(from)] = face.map_or(GRAY, |at| self.solved[usize::from(homes[at])]);
        }
        before
    }

    /// The position that `text` gives as stickers in any symbols, or else `as_moves`.
    pub fn position(
        &self,
        puzzle: &Puzzle,
        text: &str,
        as_moves: impl Fn() -> Result<Position, String>,
    ) -> Result<Position, String> {
        let colours = || Colours::scan(puzzle, self, text);

        if !self.starts_with_a_face(text) {
            return as_moves().or_else(|error| colours().map_or(Err(error), |it| it.position()));
        }
        // Face letters, as nearly all stickers are, need no search for their colours.
        let letters = self.letters(text);
        if let Some(Ok(pieces)) = letters.as_ref().map(|it| self.pieces(puzzle, it.as_bytes())) {
            return Ok(Position::whole(pieces));
        }
        let Some(colours) = colours() else {
            // So many bare letters are miscounted stickers, even if each is also a move.
            let (count, all) =
                (text.chars().filter(|it| !it.is_whitespace()).count(), self.solved.len());
            let is_bare = text.chars().all(|it| it.is_alphabetic() || it.is_whitespace());
            if is_bare && 4 * count >= 3 * all {
                return Err(format!("this puzzle has {all} stickers, and this has {count}"));
            }
            return as_moves();
        };
        // Unspaced moves may be as many as the stickers, but are not nearly a whole puzzle.
        colours.position().or_else(|error| {
            as_moves()
                .ok()
                .filter(|_| letters.is_none() && colours.misread().is_none())
                .ok_or(error)
        })
    }

    /// Whether the first word of `text` is long enough for a whole face, as no single move is.
    fn starts_with_a_face(&self, text: &str) -> bool {
        let word = text.trim_start().chars().take_while(|&it| !is_blank(it));
        word.take(self.per_face).count() == self.per_face
    }

    /// The stickers in `text`, if it has a face's letter or gray for each, and its first word has a
    /// whole face.
    pub fn letters(&self, text: &str) -> Option<String> {
        let start = text.trim_start().as_bytes().get(..self.per_face)?;
        start.iter().all(u8::is_ascii_uppercase).then_some(())?;
        let letters: String = text.chars().filter(|&it| !is_blank(it)).collect();
        let is_letter = |it: u8| it == GRAY || self.solved.contains(&it);
        (letters.len() == self.solved.len() && letters.bytes().all(is_letter)).then_some(letters)
    }

    /// The pieces that show `letters`, which are one for each sticker. The error is the stickers of
    /// the first place at fault, and what is wrong with them.
    pub fn pieces(
        &self,
        puzzle: &Puzzle,
        letters: &[u8],
    ) -> Result<Pattern, (&[usize], &'static str)> {
        let mut pieces = Pattern(Vec::with_capacity(self.places.len()));
        for (at, place) in self.places.iter().enumerate() {
            let sides = place.stickers.len() as u8;
            let mut ways =
                place.orbit.clone().flat_map(|home| (0..sides).map(move |it| (home, it)));
            let shows = |&way: &_| self.fits(way, at, |home, at| self.solved[home] == letters[at]);
            let cause =
                if place.is_fixed { "which is not its vertex's" } else { "which no piece does" };
            let (home, twist) = ways.find(shows).ok_or((&place.stickers[..], cause))?;
            let piece = puzzle.home.0[home].twisted(twist);
            if pieces.0[place.orbit.start..].iter().any(|other| other.class == piece.class) {
                return Err((&place.stickers, "and so does another"));
            }
            pieces.0.push(piece);
        }
        Ok(self.with_relative_twists(pieces).expect("every twist is seen"))
    }
}
