//! The 2x2x2, the Pyraminx, the Skewb and the Megaminx as coloured points in space, turned about their axes.

use std::fmt;

use crate::{
    Metric,
    cube::GRAY,
    shapes::{Motion, SHAPES, Shape, Turn, then},
};

/// One of those puzzles, as the letters of its stickers. `X` is gray.
#[derive(Clone)]
pub struct SmallPuzzle {
    pub(crate) shape: &'static Shape,
    /// As they were before any move.
    start: Vec<char>,
    motion: Motion,
}

/// Where a goal is looked for, and in which colours.
#[derive(Clone, Copy, Debug)]
pub enum Placing<'a> {
    /// In the colours of its picture, however the puzzle is held.
    AsGiven,
    /// Where its picture has it once these rotations are made, in the colours of any side.
    After(&'a str),
    /// Anywhere, in the colours of any side.
    Anywhere,
}

/// A word of a solution.
struct Word {
    turn: &'static Turn,
    times: u32,
    /// Whether it is in parentheses.
    is_free: bool,
}

impl SmallPuzzle {
    /// The solved puzzle of the WCA's event `222`, `pyram`, `skewb` or `minx`.
    pub fn solved(id: &str) -> Option<SmallPuzzle> {
        let shape = SHAPES.iter().find(|shape| shape.id == id)?;
        let face = |letter| std::iter::repeat_n(letter, shape.stickers / shape.faces.len());
        let start = shape.faces.chars().flat_map(face).collect();
        Some(SmallPuzzle { shape, start, motion: shape.rotations[0].clone() })
    }

    /// A puzzle of the same kind that shows `facelets`.
    pub fn showing(&self, facelets: &str) -> Result<SmallPuzzle, String> {
        let shape @ &Shape { id, faces, stickers, .. } = self.shape;
        let start: Vec<char> = facelets.chars().collect();
        let count = |letter| start.iter().filter(|&&it| it == letter).count();
        let is_sound = start.len() == stickers
            && faces.chars().all(|face| count(face) * faces.len() <= stickers)
            && faces.chars().chain([GRAY]).map(count).sum::<usize>() == stickers;
        if !is_sound {
            return Err(format!(
                "{id} has {stickers} stickers, as many of each of {faces} or else X"
            ));
        }
        Ok(SmallPuzzle { shape, start, motion: shape.rotations[0].clone() })
    }

    /// For each sticker, the place that it had before any move.
    pub fn origins(&self) -> &[u8] {
        &self.motion
    }

    fn word(&self, text: &str) -> Result<Word, String> {
        let bare = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
        let spelt = bare.unwrap_or(text).replace("++", "_PLUSPLUS_").replace("--", "_PLUSPLUS_'");
        let read = |turn: &'static Turn| {
            let times = match spelt.strip_prefix(turn.name)? {
                "" => 1,
                "2" => 2,
                "2'" => turn.order - 2,
                "'" => turn.order - 1,
                _ => return None,
            };
            Some(Word { turn, times, is_free: bare.is_some() })
        };
        self.shape.turns.iter().find_map(read).ok_or_else(|| format!("{text:?} is not a move"))
    }

    fn words(&self, text: &str) -> Result<Vec<Word>, String> {
        text.split_whitespace().map(|word| self.word(word)).collect()
    }

    /// The words of a solution, if its rotations and free turns are ones that it may have.
    fn solution(&self, text: &str) -> Result<Vec<Word>, String> {
        let (words, shape) = (self.words(text)?, self.shape);
        if !shape.may_rotate && words.iter().any(|it| it.turn.is_rotation) {
            return Err(format!("the moves of {} have no rotations", shape.id));
        }
        let may_be_free = |it: &Word| match shape.has_free_rotations {
            true => it.turn.is_rotation,
            false => it.turn.name == "U",
        };
        // Other rotations are no moves, so they may stand outside the free turns.
        let moves = Vec::from_iter(words.iter().filter(|it| it.is_free || !it.turn.is_rotation));
        let mut inner = moves.iter().take(moves.len().saturating_sub(1)).skip(1);
        if inner.any(|it| it.is_free) || moves.iter().any(|it| it.is_free && !may_be_free(it)) {
            let free = if shape.has_free_rotations { "rotation" } else { "turn of U" };
            return Err(format!("only a first and a last {free} may be in parentheses"));
        }
        Ok(words)
    }

    fn turned(&self, words: &[Word]) -> SmallPuzzle {
        let motions = words.iter().flat_map(|it| (0..it.times).map(|_| &it.turn.motion));
        let motion = motions.fold(self.motion.clone(), |so_far, next| then(&so_far, next));
        SmallPuzzle { motion, start: self.start.clone(), ..*self }
    }

    /// This puzzle after `moves`, which have spaces between them, and their length in `metric`.
    /// Rotations and turns in parentheses count for nothing.
    pub fn after(&self, moves: &str, metric: Metric) -> Result<(SmallPuzzle, u32), String> {
        let words = self.solution(moves)?;
        let length = |&Word { turn, times, is_free }: &Word| match metric {
            _ if turn.is_rotation || is_free => 0,
            Metric::Qtm => times.min(turn.order - times),
            _ => 1,
        };
        Ok((self.turned(&words), words.iter().map(length).sum()))
    }

    /// Whether each counted turn of `moves` is a power of one in `list`. A rotation before such a turn
    /// would change what its letter means, so there may be none, but for the first ones if it `may_regrip`.
    pub fn keeps_to(&self, moves: &str, list: &str, may_regrip: bool) -> Result<bool, String> {
        let (words, list) = (self.solution(moves)?, self.words(list)?);
        let counted = words.iter().filter(|it| !it.is_free);
        let counted = Vec::from_iter(counted.skip_while(|it| may_regrip && it.turn.is_rotation));
        let is_listed = |&Word { turn, times, .. }: &Word| {
            let mut same = list.iter().filter(|it| it.turn.name == turn.name);
            same.any(|listed| (1..turn.order).any(|it| it * listed.times % turn.order == times))
        };
        Ok(counted.into_iter().rev().skip_while(|it| it.turn.is_rotation).all(is_listed))
    }

    /// Checks that it shows the stickers of `goal`, however it is held.
    pub fn judge(&self, goal: &SmallPuzzle) -> Result<(), String> {
        self.locate(std::slice::from_ref(goal), Placing::AsGiven, None).map(drop)
    }

    /// Checks that it shows every part of `goal` at once, with the colour `bottom`, if one is given, where
    /// the goal's picture has D. Returns the places that the goal's coloured stickers had before any move.
    pub fn locate(
        &self,
        goal: &[SmallPuzzle],
        placing: Placing<'_>,
        bottom: Option<char>,
    ) -> Result<Vec<u8>, String> {
        let Shape { faces, stickers, ref rotations, may_rotate, .. } = *self.shape;
        let (all, none) = (&rotations[..], &rotations[..1]);
        let (end, holdings, recolourings) = match placing {
            Placing::AsGiven => (self.clone(), if may_rotate { all } else { none }, none),
            Placing::After(text) => match self.words(text)? {
                words if words.iter().all(|it| it.turn.is_rotation) => {
                    (self.turned(&words), none, all)
                }
                _ => return Err(format!("the orientation {text:?} is not a rotation")),
            },
            Placing::Anywhere => (self.clone(), all, all),
        };
        let per_face = stickers / faces.len();
        for recolouring in recolourings {
            // The colour that the solved puzzle has on a face when it is turned over so.
            let colour = |face: char| {
                let from = |nth| usize::from(recolouring[nth * per_face]) / per_face;
                faces.find(face).map_or(GRAY, |nth| faces.as_bytes()[from(nth)].into())
            };
            if bottom.is_some_and(|bottom| colour('D') != bottom) {
                continue;
            }
            let parts =
                Vec::from_iter(goal.iter().map(|it| Vec::from_iter(it.stickers().map(colour))));
            for holding in holdings {
                let origin = |place: usize| end.motion[usize::from(holding[place])];
                let seen = |place| end.start[usize::from(origin(place))];
                if parts.iter().all(|wanted| shows(seen, wanted)) {
                    let is_coloured = |&place: &usize| parts.iter().any(|it| it[place] != GRAY);
                    return Ok((0..stickers).filter(is_coloured).map(origin).collect());
                }
            }
        }
        let goal = Vec::from_iter(goal.iter().map(ToString::to_string)).join("+");
        let colour = bottom.map_or(String::new(), |face| format!(" on the colour of {face}"));
        Err(format!("the moves do not reach {goal}{colour}, but {end}"))
    }

    pub(crate) fn stickers(&self) -> impl Iterator<Item = char> {
        self.motion.iter().map(|&from| self.start[usize::from(from)])
    }
}

/// A gray sticker may lie anywhere on a whole goal. What a partial goal asks for must be `seen`.
fn shows(seen: impl Fn(usize) -> char, wanted: &[char]) -> bool {
    let fits = |(place, &colour): (usize, &char)| {
        colour == GRAY || seen(place) == colour || seen(place) == GRAY && !wanted.contains(&GRAY)
    };
    wanted.iter().enumerate().all(fits)
}

impl fmt::Display for SmallPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(self.stickers()))
    }
}
