//! The cost file: a weight for each turn, and one more for each pair of turns in a row.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
};

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use tripole_core::{
    Grip,
    notation::{Layers, Turn, parse_turns},
};

use super::{Model, every_turn};

/// How many numbers [`number`] gives.
const TURNS: usize = 54;
/// Between these, sums of costs keep far more digits than are printed.
const RANGE: std::ops::RangeInclusive<f64> = 1e-100..=1e100;

/// The weights of a cost file.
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
    fn parse<const N: usize>(
        self,
        list: &'static str,
        wanted: &'static str,
    ) -> Result<HashMap<[Turn; N], f64>, WeightsError> {
        let mut entries: BTreeMap<[Turn; N], (String, f64)> = BTreeMap::new();
        for (key, cost) in self.0 {
            let turns = parse_turns(&key).ok().and_then(|turns| <[Turn; N]>::try_from(turns).ok());
            let are_moves =
                |turns: &[Turn; N]| turns.iter().all(|it| it.layers() != Layers::Rotation);
            let Some(turns) = turns.filter(are_moves) else {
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

impl std::str::FromStr for Weights {
    type Err = WeightsError;

    fn from_str(json: &str) -> Result<Weights, WeightsError> {
        // serde would take a list for the three fields in order.
        if !json.trim_start().starts_with('{') {
            return Err(WeightsError::NoObject);
        }
        let file: File = serde_json::from_str(json)?;
        let default = checked("default", file.default.unwrap_or(1.0))?;
        let moves = file.moves.parse("moves", "one face, wide or slice turn")?;
        let pairs = file.pairs.parse("pairs", "two face, wide or slice turns")?;
        let plain = |turn: Turn| Turn::new(turn.layers(), turn.face(), 1);
        let mut weights =
            Weights { turns: [default; TURNS], pairs: vec![[0.0; TURNS]; TURNS], least: default };
        for turn in every_turn() {
            let listed = moves.get(&[turn]).or(moves.get(&[plain(turn)]));
            weights.turns[number(turn)] = listed.copied().unwrap_or(default);
            weights.least = weights.least.min(weights.of(turn));
            for next in every_turn() {
                let keys = [turn, plain(turn)].map(|turn| [[turn, next], [turn, plain(next)]]);
                let listed = keys.as_flattened().iter().find_map(|key| pairs.get(key));
                weights.pairs[number(turn)][number(next)] = listed.copied().unwrap_or(0.0);
            }
        }
        Ok(weights)
    }
}

impl Weights {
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
