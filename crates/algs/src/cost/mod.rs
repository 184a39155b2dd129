//! What a solution costs to turn, and the cheapest way to write it.
//!
//! A `Model` prices turns one after another, with a little state between them: the turn before,
//! or where the hands are. `spelling` finds the cheapest path through those states and through
//! the ways to write each move.

mod hands;
mod quick;
mod spelling;
mod weights;

use hands::Hands;
use spelling::Spellings;
use tripole_core::{
    Grip, Metric,
    notation::{Frame, Turn},
};
pub use weights::{CostFile, Weights, WeightsError};

/// A way to price turns.
trait Model {
    /// What the price of a turn depends on, besides the turn.
    type State: Copy;
    /// How many states there are.
    const STATES: usize;

    /// The number of `state`, under [`Model::STATES`].
    fn number(state: Self::State) -> usize;

    /// Gives `each` every way to begin: a rotation, a state, and their price.
    fn begin(&self, each: impl FnMut(&'static Grip, Self::State, f64));

    /// Gives `each` every way to make `turn`: the state after it, and its price. A `parallel` turn
    /// is about the same axis as the one before.
    fn turn(
        &self,
        state: Self::State,
        turn: Turn,
        parallel: bool,
        each: impl FnMut(Self::State, f64),
    );

    /// The price of ending with the cube held as in `frame`.
    fn end(&self, _frame: Frame) -> f64 {
        0.0
    }

    /// No run of turns about one axis costs less.
    fn least(&self) -> f64;
}

/// A cost model, and the turns that it may write a solution with.
pub struct Cost {
    /// `None` is the model of two hands.
    weights: Option<Weights>,
    spellings: Spellings,
}

/// A solution as it is cheapest to write.
#[derive(Clone, Debug, PartialEq)]
pub struct Priced {
    /// Its turns, which may begin with a rotation.
    pub turns: Vec<Turn>,
    /// What they cost.
    pub cost: f64,
}

impl Cost {
    /// The model of two hands, which `docs/inside/hands.md` explains. Without a list of `moves`, it writes
    /// any face, wide or slice turn.
    pub fn hands(moves: Option<&[Turn]>, metric: Metric) -> Cost {
        let all: Vec<Turn> = every_turn().collect();
        Cost { weights: None, spellings: Spellings::new(moves.unwrap_or(&all), metric) }
    }

    /// A cost file's weights, for solutions of these `moves`.
    pub fn weighted(weights: Weights, moves: &[Turn], metric: Metric) -> Cost {
        Cost { weights: Some(weights), spellings: Spellings::new(moves, metric) }
    }

    /// The cheapest way to write `turns` that does the same to the cube about its centres and is as
    /// long in the metric; or nothing, if that costs more than `limit`.
    pub fn cheapest(&self, turns: &[Turn], limit: f64) -> Option<Priced> {
        let Priced { turns, cost } = match &self.weights {
            Some(weights) => self.spellings.cheapest(weights, turns, limit * (1.0 + NOISE)),
            None => self.spellings.cheapest(&Hands, turns, limit * (1.0 + NOISE)),
        }?;
        Some(Priced { turns, cost: rounded(cost) })
    }

    /// What `turns` cost just as they are written. Only their start may be a rotation.
    pub fn as_written(&self, turns: &[Turn]) -> f64 {
        rounded(match &self.weights {
            Some(weights) => spelling::as_written(weights, turns),
            None => spelling::as_written(&Hands, turns),
        })
    }
}

/// What two hands take for `turns` as they are written, once the cube is held for them. A rotation among
/// them is priced as a first one is, and how they leave the cube held costs nothing. It is the quick form of [`Cost::as_written`], for a method's steps.
pub fn by_hands(turns: &[Turn]) -> f32 {
    quick::cost(turns)
}

/// More than the share of a sum that its order, or [`rounded`], can change.
const NOISE: f64 = 1e-11;

/// `cost` to twelve digits, so that 0.1 + 0.2 is 0.3 and equal costs compare equal.
fn rounded(cost: f64) -> f64 {
    format!("{cost:.11e}").parse().expect("a number that was just written can be read")
}

/// Every face, wide and slice turn.
fn every_turn() -> impl Iterator<Item = Turn> {
    let layers = "URFDLBurfdlbEMS".chars().filter_map(Turn::from_letter);
    layers.flat_map(|turn| (1..=3).map(move |n| Turn::new(turn.layers(), turn.face(), n)))
}
