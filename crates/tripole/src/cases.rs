//! The cases of algorithm sets.

use tripole_algs::cases::{self as sets, Set};
use tripole_core::Position;
use tripole_solve::CaseChoice;

use crate::{Cube, Error};

/// One case of an algorithm set.
///
/// ```
/// let pll = tripole::cases("pll")?;
/// let h = pll.iter().find(|case| case.id == "PLL H").unwrap();
/// assert_eq!((&*h.group, h.probability), ("Edges only", 1.0 / 72.0));
/// # Ok::<(), tripole::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Case {
    /// Its name, which is the same in every release.
    pub id: String,
    /// The cases that are learnt together with it.
    pub group: String,
    /// How often it comes up. With the solved case, which is not listed, a set's add up to one.
    pub probability: f64,
    /// The cube, gray where the set does not care. Solve it with [`auf`](crate::SolverBuilder::auf).
    pub cube: Cube,
}

/// The cases of `f2l`, `oll`, `pll`, `coll`, `cmll`, `ell`, `2gll`, `ollcp`, `zbll` or `1lll`.
///
/// ```
/// assert_eq!(tripole::cases("oll")?[26].id, "OLL 27");
/// # Ok::<(), tripole::Error>(())
/// ```
pub fn cases(set: &str) -> Result<Vec<Case>, Error> {
    offered(Set::find(set).map(|set| set.cases()))
}

/// The cases that meet the goal `from`, for algorithms that reach `goal`. Each goal is a name, 54
/// stickers or `solved`.
///
/// ```
/// assert_eq!(tripole::cases_between("oll", "solved")?, tripole::cases("pll")?);
/// # Ok::<(), tripole::Error>(())
/// ```
pub fn cases_between(from: &str, goal: &str) -> Result<Vec<Case>, Error> {
    offered(sets::between(from, Some(goal)))
}

/// One case of an algorithm set of any puzzle. It is a [`Case`] with text in place of the cube.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PuzzleCase {
    /// Its name, which is the same in every release.
    pub id: String,
    /// The cases that are learnt together with it.
    pub group: String,
    /// How often it comes up.
    pub probability: f64,
    /// What [`Solver::solve_text`](crate::Solver::solve_text) takes.
    pub position: String,
}

/// The cases of a `set` of the [`puzzle`](crate::SolverBuilder::puzzle), as `tripole cases` lists them.
///
/// ```
/// assert_eq!(tripole::puzzle_cases("222", "cll")?.len(), 42);
/// # Ok::<(), tripole::Error>(())
/// ```
pub fn puzzle_cases(puzzle: &str, set: &str) -> Result<Vec<PuzzleCase>, Error> {
    let case = |tripole_solve::Case { id, group, probability, position }| PuzzleCase {
        id,
        group,
        probability,
        position,
    };
    Ok(tripole_solve::cases(&puzzle.parse()?, CaseChoice::Set(set))?
        .into_iter()
        .map(case)
        .collect())
}

fn offered(cases: Result<Vec<sets::Case>, sets::Error>) -> Result<Vec<Case>, Error> {
    let case = |sets::Case { id, group, probability, stickers }| {
        let position = Position::from_stickers(stickers).expect("a case is drawn from a real cube");
        Case { id, group, probability, cube: Cube(position) }
    };
    let cases = cases.map_err(|cause| Error::InvalidOptions(cause.to_string()))?;
    Ok(cases.into_iter().map(case).collect())
}
