//! Checking a record of an analysis on the plain sticker model.

use std::cell::LazyCell;

use tripole_core::{Colour, Sides};
use tripole_formats::record::{Record, StepColumns};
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
/// step on its colour in that many moves. A definition's solutions are not checked: its records lack the goals.
pub(super) fn check(record: &Record, steps: &[StepColumns]) -> Result<Claim, String> {
    let lengths =
        |step: &StepColumns| Vec::from_iter(step.results().map(|(_, name)| record.length_in(name)));
    let has_all = steps.iter().flat_map(lengths).all(|length| length.is_some());
    match (record.status.name(), has_all, &record.error) {
        ("solved", true, None) | ("none", false, None) | ("invalid", false, _) => {}
        (status, ..) => return Err(format!("the status {status:?} does not fit the record")),
    }
    let start = LazyCell::new(|| match Modelled::of(record)? {
        Some(start) => Ok(Start::Other(start)),
        None => Ok(Start::Cube(cube_of(record)?, record.sides().unwrap_or(Sides::HOME))),
    });
    // A file that was joined from several may have records with solutions and records without.
    let gives_solutions = record.analysis.iter().any(|it| it.solution.is_some());
    let mut has_solution = false;
    for step in steps {
        if record.length_in(&step.name) != lengths(step).into_iter().flatten().min() {
            return Err(format!("`{}` is not the least of its colours' lengths", step.name));
        }
        let is_checked = !step.colours.is_empty() || record.facelets.is_some();
        for (colour, name) in step.results().filter(|_| is_checked) {
            let result = record.step_result(name);
            let claim = match result.map_or((None, None), |it| (it.solution.as_deref(), it.length))
            {
                (None, Some(_)) if gives_solutions => Err("it is missing".to_owned()),
                (None, _) => continue,
                (Some(_), None) => Err(format!("`{name}` is missing")),
                (Some(moves), Some(claimed)) => {
                    length_of(moves, record, &start, &step.name, colour).and_then(|length| {
                        require(
                            length == claimed,
                            format_args!("its length is {length}, but `{name}` is {claimed}"),
                        )
                    })
                }
            };
            claim.map_err(|cause| format!("`{name}_solution`: {cause}"))?;
            has_solution = true;
        }
    }
    Ok(if has_solution { Claim::Solved } else { Claim::Nothing })
}

/// The length of `moves`, if they build `step`, on `colour` if it has colours.
fn length_of(
    moves: &str,
    record: &Record,
    start: &Result<Start<'_>, String>,
    step: &str,
    colour: Option<Colour>,
) -> Result<u32, String> {
    require(!moves.contains('('), "it has a free turn")?;
    let (length, is_reached) = match start.as_ref()? {
        Start::Cube(cube, sides) => {
            let moves = sequence_in(record, moves)?;
            let metric: Metric = record.metric.as_deref().unwrap_or("htm").parse()?;
            let (end, down) =
                (cube.after(&moves), colour.map_or("", |it| DOWN[sides.of(it) as usize]));
            let meets =
                |turn: &&str| judge(&end, Some(step), Some(&format!("{down} {turn}"))).is_ok();
            (moves.length(metric), ["", "y", "y2", "y'"].iter().any(meets))
        }
        Start::Other(start) => {
            let (end, length) = start.after(moves)?;
            let placing = colour.map_or(Placing::AsGiven, |_| Placing::Anywhere);
            (length, start.locate(&end, Some(step), placing, colour.map(Colour::name)).is_ok())
        }
    };
    let on = colour.map_or(String::new(), |colour| format!(" on {colour}"));
    require(is_reached, format_args!("the moves do not reach {step}{on}")).map(|()| length)
}
