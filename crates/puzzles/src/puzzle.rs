//! A puzzle: its orbits, its solved pattern and its named moves.

use std::{borrow::Cow, ops::Range};

use tripole_core::Metric;

use crate::{
    Pattern, definition, notation::Names, space::fingerprint, transformation::Transformation,
};

/// A permutation puzzle, as a KPuzzle definition describes it.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) name: String,
    pub(crate) orbits: Vec<Orbit>,
    pub(crate) solved: Pattern,
    pub(crate) names: Names,
    /// In the order of `names`.
    pub(crate) moves: Vec<Move>,
    /// How many of them the definition lists. The rest are aliases.
    pub(crate) defined: usize,
}

/// Places that hold pieces of one kind.
#[derive(Clone, Debug)]
pub(crate) struct Orbit {
    pub name: String,
    pub places: Range<usize>,
    pub sides: u8,
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub effect: Transformation,
    /// Its powers from the identity on, or none if they are many.
    powers: Vec<Transformation>,
}

/// A named move, made some number of times: `R2'` is `R`, -2 times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    /// The move's place among the puzzle's.
    pub number: usize,
    pub amount: i32,
}

impl Move {
    pub fn new(effect: Transformation) -> Move {
        Move { powers: effect.powers(12).unwrap_or_default(), effect }
    }

    #[inline]
    pub fn power(&self, amount: i32) -> Cow<'_, Transformation> {
        let order = self.powers.len() as i32;
        match self.powers.get((if amount < 0 { amount + order } else { amount }) as usize) {
            Some(power) => Cow::Borrowed(power),
            None => Cow::Owned(self.effect.power(amount)),
        }
    }
}

impl PartialEq for Puzzle {
    fn eq(&self, other: &Puzzle) -> bool {
        self.name == other.name && self.fingerprint() == other.fingerprint()
    }
}

impl Puzzle {
    /// Reads a definition in cubing.js's KPuzzle format. The error names the orbit and the move.
    pub fn from_json(text: &str) -> Result<Puzzle, String> {
        definition::puzzle(text).map(Puzzle::with_aliases)
    }

    /// The name that its definition gives it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Every name that a move may have in a scramble, aliases included, without amounts. A Clock's
    /// `ALL3+` has the name `ALL`.
    pub fn move_names(&self) -> &[String] {
        self.names.readable()
    }

    /// A hash of what it defines, whatever the layout of its file. Aliases are no part of that.
    pub fn fingerprint(&self) -> u64 {
        let (names, moves) = (&self.names.all()[..self.defined], &self.moves[..self.defined]);
        let names = names.iter().chain(self.orbits.iter().map(|orbit| &orbit.name));
        let words: Vec<u8> = names.flat_map(|name| name.bytes().chain([0])).collect();
        fingerprint(&words, moves.iter().map(|it| &it.effect), [&self.solved])
    }

    /// Its default pattern.
    pub fn solved(&self) -> &Pattern {
        &self.solved
    }

    /// `start` after the moves in `text`.
    pub fn after(&self, start: &Pattern, text: &str) -> Result<Pattern, String> {
        let turns = self.names.parse(text)?;
        Ok(start.after_all(turns.iter().map(|turn| self.moves[turn.number].power(turn.amount))))
    }

    /// How long the moves in `text` are in `metric`.
    pub fn length(&self, text: &str, metric: Metric) -> Result<u32, String> {
        let turns = self.names.parse(text)?.into_iter();
        Ok(turns.map(|it| if metric == Metric::Qtm { it.amount.unsigned_abs() } else { 1 }).sum())
    }

    /// What the move of exactly this name does.
    pub(crate) fn named(&self, name: &str) -> Option<&Transformation> {
        Some(&self.moves[self.names.number(name)?].effect)
    }

    /// How often that move must be made to change nothing, if that is 12 times at most.
    pub(crate) fn order(&self, name: &str) -> Option<usize> {
        Some(self.moves[self.names.number(name)?].powers.len()).filter(|&order| order > 0)
    }

    /// What the moves in `text` do, if it has them all.
    pub(crate) fn effect(&self, text: &str) -> Option<Transformation> {
        let turns = self.names.parse(text).ok()?;
        let powers = turns.iter().map(|turn| self.moves[turn.number].power(turn.amount));
        Some(powers.fold(self.moves[0].effect.identity(), |so_far, power| so_far.then(&power)))
    }

    /// The moves that the definition lists, but for its rotations.
    pub(crate) fn own_moves(&self) -> impl Iterator<Item = usize> {
        (0..self.defined).filter(|&number| !self.is_rotation(number))
    }

    /// Whether a move turns the whole puzzle. The format does not say so, but its users name such a
    /// move `x`, `y`, `z` or with a final `v`, and it makes some other move into a third.
    pub(crate) fn is_rotation(&self, number: usize) -> bool {
        let (name, rotation) = (&self.names.all()[number], &self.moves[number].effect);
        let moves = &self.moves[..self.defined];
        let carries = |other: &Move| {
            let image = rotation.inverse().then(&other.effect).then(rotation);
            let images = [image.inverse(), image];
            !images.contains(&other.effect) && moves.iter().any(|it| images.contains(&it.effect))
        };
        (matches!(name.as_str(), "x" | "y" | "z") || name.len() > 1 && name.ends_with('v'))
            && moves.iter().any(carries)
    }
}

/// A name from a user's file, cut short and safe to print.
pub(crate) fn quoted(name: &str) -> String {
    let shown = |c: char| match c {
        '\'' | '"' | '\\' => c.to_string(),
        _ => c.escape_debug().to_string(),
    };
    format!("`{}`", name.chars().take(40).map(shown).collect::<String>())
}
