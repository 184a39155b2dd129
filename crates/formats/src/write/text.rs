//! A record as text for people.

use std::io::Write;

use super::escape;
use crate::record::{MethodStep, Record, Status, StepColumns};

const INFALLIBLE: &str = "a vector takes any bytes";

/// Appends `record`, which is of an analysis if there are `steps`. An empty line ends each of `lists`.
pub(super) fn write(record: &Record, steps: &[StepColumns], lists: bool, out: &mut Vec<u8>) {
    for MethodStep { name, moves, length, total } in record.steps.iter().flatten() {
        write_line(moves, &format!("{name} ({length}/{total})"), out);
    }
    match (&record.solution, record.solutions.as_deref()) {
        _ if !steps.is_empty() => write_analysis(record, steps, lists, out),
        (_, Some(list @ [_, ..])) if lists => write_solutions(list, record, out),
        (Some(moves), _) => write_solutions(std::slice::from_ref(moves), record, out),
        (None, _) => write_failure(record, out),
    }
    if lists {
        out.push(b'\n');
    }
}

/// A line for each solution. In a method's list it has its steps' names, and else any colour that the record
/// names, with its slot or axis. The first also has any next moves.
fn write_solutions(list: &[String], record: &Record, out: &mut Vec<u8>) {
    let mut colours = record.color.iter().flat_map(|it| it.split('|'));
    let mut variants = record.variants.iter().flatten();
    let mut next_moves = record.next_moves.as_ref().filter(|it| !it.is_empty());
    for moves in list {
        let variant = variants.next().map_or("", String::as_str);
        let mut comment = match (colours.next(), variant.split_once(' ')) {
            _ if record.steps.is_some() => variant.to_owned(),
            (Some(colour), Some((_, marks))) => format!("{colour} {marks}"),
            (colour, _) => colour.unwrap_or_default().to_owned(),
        };
        if let Some(next_moves) = next_moves.take() {
            comment = format!("{comment} next: {}", next_moves.join(", "));
        }
        write_line(moves, comment.trim_start(), out);
    }
}

fn write_line(moves: &str, comment: &str, out: &mut Vec<u8>) {
    escape::printable(moves, out);
    if !comment.is_empty() {
        out.extend_from_slice(if moves.is_empty() { b"// " } else { b" // " });
        escape::printable(comment, out);
    }
    out.push(b'\n');
}

fn write_failure(record: &Record, out: &mut Vec<u8>) {
    escape::printable(&format!("# {}: {}", record.status, record.cause()), out);
    out.push(b'\n');
}

fn write_analysis(record: &Record, steps: &[StepColumns], lists: bool, out: &mut Vec<u8>) {
    if record.status == Status::Invalid {
        return write_failure(record, out);
    } else if !record.is_solved() {
        // A resumed run tells a record's status by how it starts.
        out.extend_from_slice(b"# none: ");
        write_lengths(record, steps, out);
    }
    if lists {
        steps.iter().for_each(|step| write_step_solutions(record, step, out));
    } else if record.is_solved() {
        write_lengths(record, steps, out);
    }
}

/// One line, such as `cross 4 (W6 Y4)  xcross 7 (W7 Y7)`. A step that has no solution shows `-`.
fn write_lengths(record: &Record, steps: &[StepColumns], out: &mut Vec<u8>) {
    for (place, step) in steps.iter().enumerate() {
        out.extend_from_slice(if place == 0 { b"" } else { b"  " });
        escape::printable(&step.name, out);
        out.push(b' ');
        write_length(record, &step.name, out);
        for (place, columns) in step.colours.iter().enumerate() {
            out.extend_from_slice(if place == 0 { b" (" } else { b" " });
            out.push(columns.colour.letter() as u8);
            write_length(record, &columns.length, out);
        }
        out.extend_from_slice(if step.colours.is_empty() { b"" } else { b")" });
    }
    out.push(b'\n');
}

/// A line for each colour, such as `R2 F D // cross on white, 3`, or one line if the step has none.
fn write_step_solutions(record: &Record, step: &StepColumns, out: &mut Vec<u8>) {
    let colours = step.colours.iter().map(|it| (&it.length, Some(it.colour)));
    for (name, colour) in colours.chain(step.colours.is_empty().then_some((&step.name, None))) {
        let moves =
            record.step_result(name).and_then(|it| it.solution.as_deref()).unwrap_or_default();
        escape::printable(moves, out);
        out.extend_from_slice(if moves.is_empty() { b"// " } else { b" // " });
        escape::printable(&step.name, out);
        colour.iter().for_each(|colour| write!(out, " on {colour}").expect(INFALLIBLE));
        out.extend_from_slice(b", ");
        write_length(record, name, out);
        out.push(b'\n');
    }
}

fn write_length(record: &Record, column: &str, out: &mut Vec<u8>) {
    match record.length_in(column) {
        Some(length) => write!(out, "{length}").expect(INFALLIBLE),
        None => out.push(b'-'),
    }
}
