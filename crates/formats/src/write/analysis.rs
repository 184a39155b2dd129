//! A record of an analysis as text for people.

use std::io::Write;

use crate::record::{Record, StepColumns};

/// One line, such as `cross 4 (W6 Y4)  xcross 7 (W7 Y7)`. A step that has no solution shows `-`.
pub(super) fn lengths(steps: &[StepColumns], record: &Record, out: &mut Vec<u8>) {
    for (place, step) in steps.iter().enumerate() {
        out.extend_from_slice(if place == 0 { b"" } else { b"  " });
        out.extend_from_slice(step.name.as_bytes());
        out.push(b' ');
        length(record, &step.name, out);
        for (place, columns) in step.colours.iter().enumerate() {
            out.extend_from_slice(if place == 0 { b" (" } else { b" " });
            out.push(columns.colour.letter() as u8);
            length(record, &columns.length, out);
        }
        out.push(b')');
    }
    out.push(b'\n');
}

/// A line for each step and colour, such as `R2 F D // cross on white, 3`.
pub(super) fn solutions(steps: &[StepColumns], record: &Record, out: &mut Vec<u8>) {
    for (step, columns) in
        steps.iter().flat_map(|step| step.colours.iter().map(move |it| (step, it)))
    {
        let moves = record.solution_in(columns).unwrap_or_default();
        let space = if moves.is_empty() { "" } else { " " };
        write!(out, "{moves}{space}// {} on {}, ", step.name, columns.colour).expect(INFALLIBLE);
        length(record, &columns.length, out);
        out.push(b'\n');
    }
}

const INFALLIBLE: &str = "a vector takes any bytes";

fn length(record: &Record, column: &str, out: &mut Vec<u8>) {
    match record.length_in(column) {
        Some(length) => write!(out, "{length}").expect(INFALLIBLE),
        None => out.push(b'-'),
    }
}
