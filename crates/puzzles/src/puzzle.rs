//! A puzzle: its orbits, its solved pattern and its named moves.

use std::{borrow::Cow, fmt, ops::Range, sync::OnceLock};

use tripole_core::Metric;

use crate::{
    Pattern, Turn,
    built_in::Extras,
    definition,
    notation::Names,
    pattern::{Class, Piece},
    rotation::Rotation,
    space::fingerprint,
    transformation::Transformation,
};

/// A permutation puzzle, as a KPuzzle definition describes it.
pub struct Puzzle {
    pub(crate) name: String,
    pub(crate) orbits: Vec<Orbit>,
    pub(crate) solved: Pattern,
    /// The same with every piece labelled with its home, and its orientation seen.
    pub(crate) home: Pattern,
    pub(crate) names: Names,
    /// In the order of `names`.
    pub(crate) moves: Vec<Move>,
    /// How many of them the definition lists. The rest are aliases.
    pub(crate) defined: usize,
    pub(crate) rotations: OnceLock<Option<Vec<Rotation>>>,
    pub(crate) extras: Option<Extras>,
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
    /// How it is written, by amount from [`SPELLED`] below zero to as far above.
    spellings: OnceLock<Vec<String>>,
}

const SPELLED: i32 = 6;

impl Move {
    pub fn new(effect: Transformation) -> Move {
        Move { powers: effect.powers(12).unwrap_or_default(), effect, spellings: OnceLock::new() }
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

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Puzzle {
    /// The puzzle whose `moves` are all that it defines.
    pub(crate) fn new(
        name: String,
        orbits: Vec<Orbit>,
        solved: Pattern,
        names: Names,
        moves: Vec<Move>,
    ) -> Puzzle {
        let own = |orbit: &Orbit| {
            let modulus = orbit.sides;
            (0..=u8::MAX)
                .take(orbit.places.len())
                .map(move |label| Piece { class: Class { modulus, label }, twist: 0 })
        };
        let (home, defined) = (Pattern(orbits.iter().flat_map(own).collect()), moves.len());
        Puzzle {
            name,
            orbits,
            solved,
            home,
            names,
            moves,
            defined,
            rotations: OnceLock::new(),
            extras: None,
        }
    }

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
        Ok(self.played_plainly(start, &self.names.parse(text)?))
    }

    /// The turns in `text`, each with its least amount: `R3` on a cube is `R'`.
    pub fn turns(&self, text: &str) -> Result<Vec<Turn>, String> {
        Ok(self.names.parse(text)?.into_iter().map(|turn| self.least(turn)).collect())
    }

    /// The turn that undoes `turn`, with its least amount.
    pub fn inverse_turn(&self, turn: Turn) -> Turn {
        self.least(turn.inverse())
    }

    /// `turns`, with those of one move made into one wherever only turns that commute with it lie between.
    pub fn cancelled(&self, turns: &[Turn]) -> Vec<Turn> {
        let (mut kept, effect) =
            (Vec::<Turn>::new(), |turn: &Turn| &self.moves[turn.number].effect);
        for &turn in turns {
            let stops =
                |it: &Turn| it.number == turn.number || !effect(it).commutes_with(effect(&turn));
            let same = kept.iter().rposition(stops).filter(|&at| kept[at].number == turn.number);
            let amount = turn.amount + same.map_or(0, |at| kept.remove(at).amount);
            kept.extend(Some(self.least(Turn { amount, ..turn })).filter(|it| it.amount != 0));
        }
        kept
    }

    fn least(&self, turn: Turn) -> Turn {
        match self.moves[turn.number].powers.len() as i32 {
            0 => turn,
            order => Turn::least(turn.number, turn.amount.rem_euclid(order), order),
        }
    }

    /// Whether `turn` is of the whole puzzle.
    pub fn is_rotation_turn(&self, turn: Turn) -> bool {
        self.is_rotation(turn.number)
    }

    /// `turn` as solutions write it.
    #[inline]
    pub fn spell(&self, turn: Turn) -> Cow<'_, str> {
        let all = || {
            (-SPELLED..=SPELLED).map(|amount| self.names.spell(Turn { amount, ..turn })).collect()
        };
        let known = self.moves[turn.number]
            .spellings
            .get_or_init(all)
            .get((turn.amount + SPELLED) as usize);
        known.map_or_else(|| self.names.spell(turn).into(), Cow::from)
    }

    /// The same for some `turns`, with a space between each and the next.
    pub fn text(&self, turns: &[Turn]) -> String {
        Vec::from_iter(turns.iter().map(|&turn| self.spell(turn))).join(" ")
    }

    /// The pieces that the solutions of `pieces` make of a solved puzzle. Both are labelled with their homes.
    pub(crate) fn inverse(&self, pieces: &Pattern) -> Pattern {
        let renaming = crate::goal::Mask::renaming(self, pieces);
        renaming.expect("the pieces are distinct").0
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
