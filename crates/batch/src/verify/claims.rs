//! Checking that the fields of a record of `solve` agree with each other and with its moves.

use tripole_formats::record::{HANDS, Record};
use tripole_puzzles::Puzzle;

use super::{
    Claim,
    replay::{Replay, scramble_of},
    require,
    steps::Steps,
};

/// A record from before `auf` and `cost_model` were fields `knows_conditions` only from its run file.
pub(super) fn check(
    record: &Record,
    definition: Option<&Puzzle>,
    knows_conditions: bool,
) -> Result<Claim, String> {
    let has_traces = record.solutions.is_some()
        || record.steps.is_some()
        || record.next_moves.is_some()
        || record.optimal == Some(true)
        || record.cost.is_some()
        || knows_conditions && record.length.is_some();
    let has_reason = record.reason.is_some();
    check_bound(record, knows_conditions)?;
    match (record.status.name(), record.solution.as_deref(), &record.error) {
        ("solved", Some(solution), None) if !has_reason || !knows_conditions => {
            let may_have_free_turns = record.auf == Some(true) || !knows_conditions;
            let replay = Replay::of(record, definition, may_have_free_turns)?;
            check_costs(record, knows_conditions)?;
            let method = record.method.as_deref().map(|it| Steps::check(record, it)).transpose()?;
            require(method.is_some() == record.steps.is_some(), "`steps` has no `method`")?;
            let length = |moves: &str, place: Option<usize>, down: Option<&str>| match &method {
                Some(Some(steps)) => steps.length(moves, place, down),
                _ => replay.length(moves, place.is_none(), down),
            };
            check_solved(record, solution, &length)?;
            check_next_moves(record, solution).map(|()| Claim::Solved)
        }
        ("solved", None, _) => Err("`solution` is missing".to_owned()),
        ("timeout", None, _) if record.complete == Some(true) => {
            Err("a timeout is not `complete`".to_owned())
        }
        ("none" | "timeout", None, None) | ("invalid", None, _) if !has_traces => {
            Ok(Claim::Nothing)
        }
        (status, ..) => Err(format!("the status {status:?} does not fit the record")),
    }
}

/// With every move allowed, the inverse of a scramble solves its cube.
fn check_bound(record: &Record, knows_conditions: bool) -> Result<(), String> {
    let is_free = knows_conditions && record.moves.is_none() && record.goal.is_none();
    let is_cube = record.puzzle.as_deref() == Some("333") && record.facelets.is_some();
    let metric = record.metric.as_deref().and_then(|it| it.parse().ok());
    let Some((bound, metric)) =
        record.lower_bound.zip(metric).filter(|_| is_free && is_cube && record.is_solved())
    else {
        return Ok(());
    };
    let length = scramble_of(record).map_or(bound, |scramble| scramble.length(metric));
    require(
        bound <= length,
        format_args!("`lower_bound` is {bound}, but `input` has only {length} moves"),
    )
}

/// The length of some moves that meet the goal: `solution`, or those at a place in `solutions`, with the
/// colour that is to be down.
type Length<'a> = &'a dyn Fn(&str, Option<usize>, Option<&str>) -> Result<u32, String>;

fn check_solved(record: &Record, solution: &str, length_of: Length<'_>) -> Result<(), String> {
    let colours = colours(record)?;
    let claimed = record.length.ok_or("`length` is missing")?;
    let length = length_of(solution, None, colours.first().copied())?;
    require(
        length == claimed,
        format_args!("`length` is {claimed}, but the solution's is {length}"),
    )?;
    let bound = record.lower_bound.unwrap_or(0);
    require(
        length >= bound,
        format_args!("`lower_bound` is {bound}, but the solution's length is {length}"),
    )?;
    let is_allowed = |length| record.max_length.is_none_or(|most| length <= most);
    require(is_allowed(length), "`length` is over `max_length`")?;

    // Under a cost file, `optimal` says that the solution is cheapest, and others may be shorter.
    let is_by_cost = record.cost.is_some() && record.cost_model.as_deref() != Some(HANDS);
    require(
        record.optimal != Some(true) || is_by_cost || record.lower_bound == Some(length),
        format_args!("`optimal` is true, but `lower_bound` is not the length of {length}"),
    )?;
    require(record.solutions.as_ref().is_none_or(|list| !list.is_empty()), "`solutions` is empty")?;
    require(record.solutions.is_some() || record.complete.is_none(), "`solutions` is missing")?;
    let first = record.complete.and(record.solutions.as_ref()).map_or(solution, |list| &list[0]);
    require(first == solution, "`solution` is not the first of `solutions`")?;
    for (place, moves) in record.solutions.iter().flatten().enumerate() {
        let number = place + 1;
        let length = length_of(moves, Some(place), colours.get(place).copied());
        let length = length.map_err(|cause| format!("solution {number}: {cause}"))?;
        require(
            length >= bound,
            format_args!("solution {number} is shorter than the proved bound of {bound}"),
        )?;
        require(is_allowed(length), format_args!("solution {number} is over `max_length`"))?;
    }
    Ok(())
}

/// Only a search can show that the next moves are right, but the solution must start with one of them.
fn check_next_moves(record: &Record, solution: &str) -> Result<(), String> {
    let Some(next_moves) = &record.next_moves else { return Ok(()) };
    require(record.optimal == Some(true), "it has `next_moves`, but is not `optimal`")?;
    // Elsewhere a first turn may be several moves, as `U2` is in quarter turns, or a part of one.
    let is_plain = record.metric.as_deref() == Some("htm") && record.moves.is_none();
    let fits = match solution.split(' ').next().filter(|first| !first.is_empty()) {
        Some(first) if is_plain => next_moves.iter().any(|it| it == first),
        first => first.is_some() != next_moves.is_empty(),
    };
    require(fits, "`solution` does not start with one of `next_moves`")
}

/// The colour that is down in each solution, if the record says.
fn colours(record: &Record) -> Result<Vec<&str>, String> {
    let Some(names) = &record.color else {
        return Ok(Vec::new());
    };
    let colours = Vec::from_iter(names.split('|'));
    let solutions = record.solutions.as_ref().map_or(1, Vec::len);
    require(colours.len() == solutions, "`color` and `solutions` differ in number")
        .map(|()| colours)
}

/// The record does not hold its cost file, so only the order of its costs can be checked.
fn check_costs(record: &Record, knows_conditions: bool) -> Result<(), String> {
    let is_named = !knows_conditions || record.cost.is_some() == record.cost_model.is_some();
    require(is_named, "one of `cost` and `cost_model` is missing")?;
    let Some(costs) = record.costs.as_deref() else {
        return require(record.cost.is_none() || record.solutions.is_none(), "`costs` is missing");
    };
    let solutions = record.solutions.as_ref().map_or(1, Vec::len);
    require(costs.len() == solutions, "`costs` and `solutions` differ in number")?;
    require(
        costs.is_sorted() && costs.first() == record.cost.as_ref(),
        "`costs` do not rise from `cost`",
    )
}
