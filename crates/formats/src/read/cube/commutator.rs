//! Commutators as blindfold solvers list them, without brackets: `A, B` and `C: A, B`.

use tripole_core::notation::parse_turns;

use crate::read::words::folded;

/// `text` with the brackets of a commutator, if it has one comma and none of its own.
pub fn bracketed(text: &str) -> Option<String> {
    let (first, second) = text.split_once(',').filter(|_| !text.contains(['[', '#', '/']))?;
    (!second.contains([',', ':']) && !second.trim().is_empty()).then(|| {
        match first.split_once(':') {
            Some((setup, first)) => format!("[{setup}: [{},{second}]]", first.trim_start()),
            None => format!("[{text}]"),
        }
    })
}

/// Whether a column with this `name` and these first `cells` is one of such commutators.
pub fn are_commutators(name: &str, cells: &[&str]) -> bool {
    let are_bare = cells.iter().all(|cell| bracketed(cell).is_some());
    let name = folded(name);
    name.contains("commutator")
        || ["comm", "comms"].contains(&&*name)
        || are_bare && (cells.len() > 1 || cells.iter().any(|cell| has_insert(cell)))
}

/// Whether one side of the comma in `text` is a single move, and the other an insert such as `R U R'`.
pub fn has_insert(text: &str) -> bool {
    let Some((a, b)) = text.rsplit(':').next().and_then(|pair| pair.split_once(',')) else {
        return false;
    };
    let (Ok(a), Ok(b)) = (parse_turns(a), parse_turns(b)) else { return false };
    match (&a[..], &b[..]) {
        ([_], [first, _, .., last]) | ([first, _, .., last], [_]) => *first == last.inverse(),
        _ => false,
    }
}
