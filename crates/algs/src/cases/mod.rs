//! The cases of an algorithm set, derived from two goals: what is solved before, and what after.
//!
//! The cubes that meet the first goal form a group. The second goal cannot tell some of them apart,
//! which leaves a number of equally likely patterns. A case is a class of those
//! under turns of U, before the algorithm and after it.

mod mask;
mod names;
mod sets;

use std::collections::HashMap;

use mask::{Coset, Mask};
pub use names::{UsualAlg, usual_algs};
pub use sets::Set;
use tripole_core::{Cube, Face, Goal, Move, NamedGoal, Stickers, notation};

/// One case of a set.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// Its name, which is the same in every release.
    pub id: String,
    /// The cases that cubers learn together with it.
    pub group: String,
    /// How often it comes up, where the solved case comes up too.
    pub probability: f64,
    /// The cube, gray where the set does not care.
    pub stickers: Stickers,
}

/// Why there is no list of cases.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error("there is no set {0:?}; the sets are {names}", names = Set::names().join(", "))]
    NoSuchSet(String),
    #[error("cannot use the goal {0:?}: {1}")]
    BadGoal(String, String),
    #[error("there are too many cases; start from more of the cube, or solve less of it")]
    TooMany,
}

/// The cases between two goals, each a name or stickers; without `goal`, up to the solved cube.
///
/// Where they are the cases of a [`Set`], they have its ids.
pub fn between(from: &str, goal: Option<&str>) -> Result<Vec<Case>, Error> {
    let (from, goal) = (mask(from)?, mask(goal.unwrap_or("solved"))?);
    match Set::with_masks(&from, &goal) {
        Some(set) => Ok(set.cases()),
        None => {
            let cubes = from.cubes(&goal).ok_or(Error::TooMany)?;
            Ok(names::numbered(&classes(cubes, &goal), &goal))
        }
    }
}

fn mask(text: &str) -> Result<Mask, Error> {
    let refusal = |cause: String| Error::BadGoal(text.to_owned(), cause);
    let parts: Vec<Goal> = text.split('+').map(goal).collect::<Result<_, _>>().map_err(refusal)?;
    let cause = "the solved cube must meet it, and stickers or classes of pieces must say it";
    Mask::of(&Goal::intersection(parts)).ok_or_else(|| refusal(cause.to_owned()))
}

/// A goal that is met in several ways stands for the one in its picture.
fn goal(text: &str) -> Result<Goal, String> {
    match NamedGoal::find(text.trim()) {
        Some(named) if Mask::of(&named.goal()).is_none() && named.picture().has_gray() => {
            Ok(Goal::showing(&named.picture()))
        }
        Some(named) => Ok(named.goal()),
        None if text.trim().eq_ignore_ascii_case("solved") => {
            Ok(Goal::showing(&(&Cube::SOLVED).into()))
        }
        None => match notation::parse_stickers(text, &Default::default()) {
            Ok(stickers) => Ok(Goal::showing(&stickers)),
            Err(cause) => Err(format!("it is no name in `tripole goals`, and {cause}")),
        },
    }
}

/// The cubes of one case, one for each of its patterns.
struct Class {
    cubes: Vec<Cube>,
    probability: f64,
}

/// Sorts `cubes`, which have one pattern each, into cases. The solved one is left out.
fn classes(cubes: Vec<Cube>, goal: &Mask) -> Vec<Class> {
    let mut unsorted: HashMap<Coset, Cube> =
        cubes.iter().map(|cube| (goal.coset(cube), *cube)).collect();
    let (total, before) = (unsorted.len() as f64, turns_of_u());
    // A turn after the algorithm multiplies the case from the left. That takes equal patterns to
    // equal patterns only if the goal treats the top layer's pieces alike.
    let after = if goal.is_kept_by(&before[1]) { &before[..] } else { &before[..1] };
    let mut take = |cube: Cube| {
        let turned = after.iter().flat_map(|&after| before.map(|before| after * cube * before));
        let cubes: Vec<Cube> = turned.filter_map(|it| unsorted.remove(&goal.coset(&it))).collect();
        Class { probability: cubes.len() as f64 / total, cubes }
    };
    take(Cube::SOLVED);
    cubes.into_iter().map(take).filter(|class| !class.cubes.is_empty()).collect()
}

/// No turn, U, U2 and U'.
fn turns_of_u() -> [Cube; 4] {
    [0, 1, 2, 3].map(|quarters| Cube::SOLVED.after((0..quarters).map(|_| Move::turn(Face::U, 1))))
}
