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
    if let (CaseChoice::Set(name), true) = (choice, puzzle == PuzzleChoice::CUBE)
        && Set::find(name).is_err()
        && let Some(other) =
            ALL.iter().find(|it| it.sets().any(|set| set.name.eq_ignore_ascii_case(name)))
    {
        let BuiltIn { title, id, .. } = other;
        return Err(Error::InvalidOptions(format!(
            "{name} is a set of the {title}; give --puzzle {id}"
        )));
    }
    let cases = match (puzzle.definition("cases are of")?, choice) {
        (Some(puzzle), CaseChoice::Set(name)) => cases::named(puzzle, name),
        (Some(puzzle), CaseChoice::Between(from, goal)) => target_text(from).and_then(|from| {
            cases::between(puzzle, &from, &target_text(goal.unwrap_or("solved"))?)
        }),
        (None, CaseChoice::Set(name)) => of_cube(Set::find(name).map(|set| set.cases())),
        (None, CaseChoice::Between(from, goal)) => of_cube(cube_cases::between(from, goal)),
    };
    cases.map_err(Error::InvalidOptions)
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
