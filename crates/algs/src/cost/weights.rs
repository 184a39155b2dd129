//! The cost file: a weight for each turn, and one more for each pair of turns in a row.

use std::{collections::BTreeMap, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use tripole_core::{
    Grip,
    notation::{Layers, Turn, parse_turns},
};

use super::{Model, every_turn, rounded};

/// How many numbers [`number`] gives.
const TURNS: usize = 54;
/// Between these, sums of costs keep far more digits than are printed.
const RANGE: std::ops::RangeInclusive<f64> = 1e-100..=1e100;

/// A cost file, for a puzzle whose turns are `T`.
pub struct CostFile<T> {
    default: f64,
    moves: BTreeMap<[T; 1], f64>,
    pairs: BTreeMap<[T; 2], f64>,
    /// The plain turn of a turn's layer, whose entries count for the turns that have none.
    plain: fn(T) -> T,
}

/// The weights of a cost file for the 3x3x3, in a form that is quick to read.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    turns: [f64; TURNS],
    pairs: Vec<[f64; TURNS]>,
    least: f64,
}

/// Why a text is no cost file.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum WeightsError {
    #[error("{0}")]
    Json(#[from] serde_json::Error),
    #[error("a cost file is a JSON object, such as {{\"moves\": {{\"B\": 3}}}}")]
    NoObject,
    #[error("{key:?} in \"{list}\" is not {wanted}")]
    Key { key: String, list: &'static str, wanted: &'static str },
    #[error("the cost of {0:?} is {1}, and a cost must be positive")]
    NotPositive(String, f64),
    #[error("the cost of {0:?} is {1:e}, and a cost must be between 1e-100 and 1e100")]
    OutOfRange(String, f64),
    #[error("{0:?} and {1:?} are the same, and have different costs")]
    Twice(String, String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    default: Option<f64>,
    #[serde(default)]
    moves: List,
    #[serde(default)]
    pairs: List,
}

/// An object's entries. A map would let a repeated key pass in silence.
#[derive(Default)]
struct List(Vec<(String, f64)>);

impl<'de> Deserialize<'de> for List {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<List, D::Error> {
        deserializer.deserialize_map(List::default())
    }
}

impl<'de> Visitor<'de> for List {
    type Value = List;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of moves and their costs")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<List, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(List)
    }
}

impl List {
    /// The costs by their `N` turns.
    fn parse<T: Ord, const N: usize>(
        self,
        (list, wanted): (&'static str, &'static str),
        turns_in: &dyn Fn(&str) -> Option<Vec<T>>,
    ) -> Result<BTreeMap<[T; N], f64>, WeightsError> {
        let mut entries: BTreeMap<[T; N], (String, f64)> = BTreeMap::new();
        for (key, cost) in self.0 {
            let Some(turns) = turns_in(&key).and_then(|turns| turns.try_into().ok()) else {
                return Err(WeightsError::Key { key, list, wanted });
            };
            match entries.insert(turns, (key.clone(), checked(&key, cost)?)) {
                Some((other, its)) if its != cost => return Err(WeightsError::Twice(other, key)),
                _ => {}
            }
        }
        Ok(entries.into_iter().map(|(turns, (_, cost))| (turns, cost)).collect())
    }
}

fn checked(key: &str, cost: f64) -> Result<f64, WeightsError> {
    match cost {
        ..=0.0 => Err(WeightsError::NotPositive(key.to_owned(), cost)),
        _ if !RANGE.contains(&cost) => Err(WeightsError::OutOfRange(key.to_owned(), cost)),
        _ => Ok(cost),
    }
}

impl<T: Copy + Ord> CostFile<T> {
    /// Reads `json`. `turns_in` reads a key, unless that is not moves, and errors say that the keys of
    /// `moves` and of `pairs` must be as `wanted`.
    pub fn parse(
        json: &str,
        turns_in: &dyn Fn(&str) -> Option<Vec<T>>,
        wanted: [&'static str; 2],
        plain: fn(T) -> T,
    ) -> Result<CostFile<T>, WeightsError> {
        // serde would take a list for the three fields in order.
        if !json.trim_start().starts_with('{') {
            return Err(WeightsError::NoObject);
        }
        let file: File = serde_json::from_str(json)?;
        Ok(CostFile {
            default: checked("default", file.default.unwrap_or(1.0))?,
            moves: file.moves.parse(("moves", wanted[0]), turns_in)?,
            pairs: file.pairs.parse(("pairs", wanted[1]), turns_in)?,
            plain,
        })
    }

    /// What `turn` costs by itself.
    pub fn of(&self, turn: T) -> f64 {
        *self.moves.get(&[turn]).or(self.moves.get(&[(self.plain)(turn)])).unwrap_or(&self.default)
    }

    /// What is added when `next` follows `last`.
    pub fn between(&self, last: T, next: T) -> f64 {
        let keys =
            [last, (self.plain)(last)].map(|last| [[last, next], [last, (self.plain)(next)]]);
        *keys.as_flattened().iter().find_map(|key| self.pairs.get(key)).unwrap_or(&0.0)
    }

    /// What `turns` cost as they are written.
    pub fn cost(&self, turns: &[T]) -> f64 {
        let pairs = turns.windows(2).map(|pair| self.between(pair[0], pair[1]));
        rounded(turns.iter().map(|&turn| self.of(turn)).chain(pairs).fold(0.0, |sum, it| sum + it))
    }
}

impl std::str::FromStr for Weights {
    type Err = WeightsError;

    fn from_str(json: &str) -> Result<Weights, WeightsError> {
        Ok(Weights::new(&Weights::read(json)?))
    }
}

impl Weights {
    /// Reads a cost file for the 3x3x3.
    pub fn read(json: &str) -> Result<CostFile<Turn>, WeightsError> {
        let are_moves = |turns: &Vec<Turn>| turns.iter().all(|it| it.layers() != Layers::Rotation);
        let wanted = ["one face, wide or slice turn", "two face, wide or slice turns"];
        let turns_in = |key: &str| parse_turns(key).ok().filter(are_moves);
        CostFile::parse(json, &turns_in, wanted, |turn| Turn::new(turn.layers(), turn.face(), 1))
    }

    /// The weights in `file`.
    pub fn new(file: &CostFile<Turn>) -> Weights {
        let (pairs, least) = (vec![[0.0; TURNS]; TURNS], file.default);
        let mut weights = Weights { turns: [least; TURNS], pairs, least };
        for turn in every_turn() {
            weights.turns[number(turn)] = file.of(turn);
            weights.least = weights.least.min(file.of(turn));
            every_turn().for_each(|next| {
                weights.pairs[number(turn)][number(next)] = file.between(turn, next)
            });
        }
        weights
    }

    /// What `turn` costs by itself.
    pub fn of(&self, turn: Turn) -> f64 {
        self.turns[number(turn)]
    }

    /// What is added when `next` follows `last`.
    pub fn between(&self, last: Turn, next: Turn) -> f64 {
        self.pairs[number(last)][number(next)]
    }
}

fn number(turn: Turn) -> usize {
    18 * turn.layers() as usize + 3 * turn.face() as usize + usize::from(turn.quarters()) - 1
}

impl Model for Weights {
    /// The turn before.
    type State = Option<Turn>;
    const STATES: usize = TURNS + 1;

    fn number(state: Option<Turn>) -> usize {
        state.map_or(TURNS, number)
    }

    fn begin(&self, mut each: impl FnMut(&'static Grip, Option<Turn>, f64)) {
        each(&Grip::all()[0], None, 0.0);
    }

    fn turn(
        &self,
        last: Option<Turn>,
        turn: Turn,
        _: bool,
        mut each: impl FnMut(Option<Turn>, f64),
    ) {
        each(Some(turn), self.of(turn) + last.map_or(0.0, |last| self.between(last, turn)));
    }

    fn least(&self) -> f64 {
        self.least
    }
}
