//! The cases of an algorithm set, for any puzzle.

use tripole_algs::cases::{self as cube_cases, Set};
use tripole_puzzles::cases;
pub use tripole_puzzles::cases::Case;

use tripole_registry::{ALL, BuiltIn};

use crate::{Error, PuzzleChoice, target_text};

/// Which cases are wanted.
#[derive(Clone, Copy)]
pub enum CaseChoice<'a> {
    /// Those of the set with this name.
    Set(&'a str),
    /// Those that meet one goal, for algorithms that reach another, or else the solved puzzle.
    Between(&'a str, Option<&'a str>),
}

/// The cases of `puzzle`, group by group.
pub fn cases(puzzle: &PuzzleChoice, choice: CaseChoice<'_>) -> Result<Vec<Case>, Error> {
    let cases = match (puzzle.definition("cases are of")?, choice) {
        (Some(puzzle), CaseChoice::Set(name)) => cases::named(puzzle, name),
        (Some(puzzle), CaseChoice::Between(from, goal)) => target_text(from).and_then(|from| {
            cases::between(puzzle, &from, &target_text(goal.unwrap_or("solved"))?)
        }),
        (None, CaseChoice::Set(name)) => of_cube(Set::find(name).map(|set| set.cases()))
            .map_err(|cause| of_another_puzzle(name).unwrap_or(cause)),
        (None, CaseChoice::Between(from, goal)) => of_cube(cube_cases::between(from, goal)),
    };
    cases.map_err(Error::InvalidOptions)
}

/// What to say if `name` is a set of some other puzzle than the 3x3x3.
fn of_another_puzzle(name: &str) -> Option<String> {
    let has_it = |it: &&BuiltIn| it.sets().any(|set| set.name.eq_ignore_ascii_case(name));
    let BuiltIn { title, id, .. } = ALL.into_iter().find(has_it)?;
    Some(format!("{name} is a set of the {title}; give --puzzle {id}"))
}

fn of_cube(cases: Result<Vec<cube_cases::Case>, cube_cases::Error>) -> Result<Vec<Case>, String> {
    let case = |cube_cases::Case { id, group, probability, stickers }| Case {
        id,
        group,
        probability,
        position: stickers.to_string(),
    };
    Ok(cases.map_err(|cause| cause.to_string())?.into_iter().map(case).collect())
}
