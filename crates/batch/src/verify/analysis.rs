//! Checking a record of an analysis on the plain sticker model.

use std::cell::LazyCell;

use tripole_core::Sides;
use tripole_formats::record::{ColourColumns, Record, StepColumns};
use tripole_model::{Cube, Metric, Placing, judge};

use super::{
    Claim, Modelled,
    replay::{cube_of, sequence_in},
    require,
};

/// By side in URFDLB order, a rotation that brings it down.
const DOWN: [&str; 6] = ["x2", "z", "x'", "", "z'", "x"];

enum Start<'a> {
    Cube(Cube, Sides),
    Other(Modelled<'a>),
}

/// Checks that each step's least length is that of its colours, and that each solution builds its
/// step on its colour in that many moves. The solutions of a step without colours are not checked.
pub(super) fn check(record: &Record, steps: &[StepColumns]) -> Result<Claim, String> {
    let lengths = |step: &StepColumns| match &step.colours[..] {
        [] => vec![record.length_in(&step.name)],
        colours => colours.iter().map(|it| record.length_in(&it.length)).collect(),
    };
    let has_all = steps.iter().flat_map(lengths).all(|length| length.is_some());
    match (record.status.name(), has_all, &record.error) {
        ("solved", true, None) | ("none", false, None) | ("invalid", false, _) => {}
        (status, ..) => return Err(format!("the status {status:?} does not fit the record")),
    }
    let start = LazyCell::new(|| match Modelled::of(record)? {
        Some(start) => Ok(Start::Other(start)),
        None => Ok(Start::Cube(cube_of(record)?, record.sides().unwrap_or(Sides::HOME))),
    });
    let mut has_solution = false;
    for step in steps {
        if record.length_in(&step.name) != lengths(step).into_iter().flatten().min() {
            return Err(format!("`{}` is not the least of its colours' lengths", step.name));
        }
        for columns in
            step.colours.iter().filter(|it| step.has_solutions || record.solution_in(it).is_some())
        {
            let checked = check_solution(record, &start, &step.name, columns);
            has_solution |= checked.map_err(|cause| format!("`{}`: {cause}", columns.solution))?;
        }
    }
    Ok(if has_solution { Claim::Solved } else { Claim::Nothing })
}

fn check_solution(
    record: &Record,
    start: &Result<Start<'_>, String>,
    step: &str,
    columns: &ColourColumns,
) -> Result<bool, String> {
    let (moves, claimed) = match (record.solution_in(columns), record.length_in(&columns.length)) {
        (None, None) => return Ok(false),
        (Some(moves), Some(length)) => (moves, length),
        (None, Some(_)) => return Err("it is missing".to_owned()),
        (Some(_), None) => return Err(format!("`{}` is missing", columns.length)),
    };
    require(!moves.contains('('), "it has a free turn")?;
    let (length, is_reached) = match start.as_ref()? {
        Start::Cube(cube, sides) => {
            let moves = sequence_in(record, moves)?;
            let metric: Metric = record.metric.as_deref().unwrap_or("htm").parse()?;
            let (end, down) = (cube.after(&moves), DOWN[sides.of(columns.colour) as usize]);
            let meets =
                |turn: &&str| judge(&end, Some(step), Some(&format!("{down} {turn}"))).is_ok();
            (moves.length(metric), ["", "y", "y2", "y'"].iter().any(meets))
        }
        Start::Other(start) => {
            let (end, length) = start.after(moves)?;
            (
                length,
                start
                    .locate(&end, Some(step), Placing::Anywhere, Some(columns.colour.name()))
                    .is_ok(),
            )
        }
    };
    require(is_reached, format_args!("the moves do not reach {step} on {}", columns.colour))?;
    match length {
        length if length == claimed => Ok(true),
        length => Err(format!("its length is {length}, but `{}` is {claimed}", columns.length)),
    }
}
