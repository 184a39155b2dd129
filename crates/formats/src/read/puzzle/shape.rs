//! Which puzzle a scramble is for, judged by its moves alone.

use tripole_core::notation::is_prime;
use tripole_registry::{CUBE2, PYRAMINX, SKEWB};

use super::kind::{Event, PuzzleKind};
use crate::read::words::before_comment;

/// The faces, in the order of their bits. Opposite faces are three apart.
const FACES: &str = "URFDLB";
const CUBE2_FACES: u8 = 0b000111;
/// The letters of the Pyraminx and the Skewb.
const VERTICES: u8 = 0b110011;

/// What a scramble is made of.
#[derive(Default)]
pub struct Shape {
    /// Turns of one outer layer.
    outer: usize,
    /// Turns such as `Rw` and `3Rw`.
    wide: usize,
    /// Turns such as `r`: wide turns, or a Pyraminx's tips.
    lower: usize,
    /// Words that are none of these.
    strange: usize,
    /// The faces of the outer turns, one bit each.
    faces: u8,
    /// The axes of the outer quarter turns, one bit each.
    quarter_axes: u8,
    has_half_turn: bool,
    /// The puzzle whose own notation it is in.
    notation: Option<PuzzleKind>,
}

impl Shape {
    pub fn of(scramble: &str) -> Shape {
        let (scramble, mut shape) = (before_comment(scramble), Shape::default());
        scramble.split_whitespace().for_each(|word| shape.add(word));
        shape.notation = (shape.strange >= 3).then(|| own_notation(scramble)).flatten();
        shape
    }

    fn add(&mut self, word: &str) {
        let word = word.trim_end_matches(is_prime);
        let (word, is_half) = word.strip_suffix('2').map_or((word, false), |rest| (rest, true));
        let face = |letter: u8| FACES.find(char::from(letter));
        self.has_half_turn |= is_half;
        match *word.as_bytes() {
            [letter] if let Some(face) = face(letter) => {
                self.outer += 1;
                self.faces |= 1 << face;
                self.quarter_axes |= u8::from(!is_half) << (face % 3);
            }
            [letter] if face(letter.to_ascii_uppercase()).is_some() => self.lower += 1,
            [letter, b'w'] | [b'2'..=b'9', letter] | [b'2'..=b'9', letter, b'w']
                if face(letter.to_ascii_uppercase()).is_some() =>
            {
                self.wide += 1
            }
            _ => self.strange += 1,
        }
    }

    /// The puzzle whose usual scrambles are like this one, and no other's.
    pub fn kind(&self) -> Option<PuzzleKind> {
        let (inner, faces) = (self.wide + self.lower, self.faces.count_ones());
        let turns = self.outer + inner;
        // A 3x3x3's reconstruction may be as long, and have a few turns such as `r`.
        let has_many_wide = self.wide >= 5 || 5 * inner >= turns;
        // A blindfold scramble ends in up to two wide turns. A cuboid has quarter turns on one axis.
        let is_cube3 = (15..=30).contains(&self.outer)
            && faces > 3
            && inner <= 2
            && self.strange == 0
            && self.has_half_turn
            && self.quarter_axes.count_ones() > 1;
        let is_small = |puzzle, least| {
            self.is_small_scramble_of(PuzzleKind::BuiltIn(puzzle))
                && faces >= 3
                && (least..=12).contains(&self.outer)
        };
        Some(match self.notation {
            Some(kind) => kind,
            None if turns >= 35 && has_many_wide && self.strange <= 3 => PuzzleKind::BIGGER_CUBE,
            None if is_cube3 => PuzzleKind::Cube3(Event::Speed),
            None if is_small(CUBE2, 8) => PuzzleKind::BuiltIn(CUBE2),
            None if is_small(SKEWB, 7) => PuzzleKind::BuiltIn(SKEWB),
            None if is_small(PYRAMINX, 6) && self.lower > 0 => PuzzleKind::BuiltIn(PYRAMINX),
            None => return None,
        })
    }

    /// Whether `kind` is one of the small puzzles, and its scramblers make no other moves than these.
    pub fn is_small_scramble_of(&self, kind: PuzzleKind) -> bool {
        let turns_vertices = self.faces & !VERTICES == 0 && !self.has_half_turn;
        self.outer > 0
            && self.wide + self.strange == 0
            && match kind {
                PuzzleKind::BuiltIn(it) if it == CUBE2 => {
                    self.faces & !CUBE2_FACES == 0 && self.lower == 0
                }
                PuzzleKind::BuiltIn(it) if it == PYRAMINX => turns_vertices && self.lower <= 4,
                PuzzleKind::BuiltIn(it) if it == SKEWB => turns_vertices && self.lower == 0,
                _ => false,
            }
    }
}

/// The puzzle that has a notation of its own, if `scramble` is in it.
pub fn own_notation(scramble: &str) -> Option<PuzzleKind> {
    let is_of_square1 = |c: char| c.is_ascii_digit() || "(),/-` ".contains(c);
    match scramble {
        _ if scramble.contains("R++") || scramble.contains("R--") => Some(PuzzleKind::MEGAMINX),
        _ if scramble.contains(" ALL") && scramble.contains(['+', '-']) => {
            Some(PuzzleKind::Other("Clock"))
        }
        _ if scramble.contains("u=") => Some(PuzzleKind::Other("Clock")),
        _ if scramble.contains(')') && scramble.contains('/') => {
            scramble.chars().all(is_of_square1).then_some(PuzzleKind::Other("Square-1"))
        }
        _ => None,
    }
}

/// Whether `text` starts as each of the seven rows of a WCA scramble of the Megaminx does, and is no longer.
pub fn is_megaminx_row(text: &str) -> bool {
    let is_wide = |word: &&str| ["R++", "R--", "D++", "D--"].contains(word);
    let words = || text.split_whitespace();
    words().take_while(is_wide).count() == 10 && words().filter(is_wide).count() == 10
}
