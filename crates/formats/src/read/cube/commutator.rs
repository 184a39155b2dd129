//! Commutators as blindfold solvers list them, without brackets: `A, B` and `C: A, B`.

use tripole_core::notation::parse_turns;

use crate::read::words::folded;

/// The setup moves before a colon in `text` and the rest, unless what is there is a name such as `UB`.
pub fn split_setup(text: &str) -> Option<(&str, &str)> {
    let (setup, rest) = text.split_once(':')?;
    (parse_turns(setup).is_ok() && !is_word_of_moves(setup.trim())).then_some((setup, rest.trim()))
}

/// Whether `text` is one word and yet several moves, as `Ub` is.
pub fn is_word_of_moves(text: &str) -> bool {
    text.chars().all(char::is_alphanumeric) && parse_turns(text).is_ok_and(|turns| turns.len() > 1)
}

/// `text` with the brackets of a commutator, if it has one comma and none of its own.
pub fn bracketed(text: &str) -> Option<String> {
    let (setup, pair) = split_setup(text).unzip();
    let pair = pair.unwrap_or(text);
    let (_, second) = pair.split_once(',').filter(|_| !pair.contains(['[', '#', '/', ':']))?;
    let is_pair = !second.contains(',') && !second.trim().is_empty();
    is_pair.then(|| setup.map_or(format!("[{pair}]"), |setup| format!("[{setup}: [{pair}]]")))
}

/// Whether a column with this `name` and these first `cells` is one of such commutators.
pub fn are_commutators(name: &str, cells: &[&str]) -> bool {
    let (name, bare) = (folded(name), cells.iter().filter_map(|cell| bracketed(cell)).count());
    name.contains("commutator")
        || ["comm", "comms"].contains(&&*name)
        || bare == cells.len().max(2)
        || 2 * bare > cells.len() && cells.iter().any(|cell| has_insert(cell))
}

/// Whether one side of the only comma in `text` is a single move, and the other an insert such as `R U R'`.
pub fn has_insert(text: &str) -> bool {
    let pair = text.rsplit(':').next().and_then(|pair| pair.split_once(','));
    let Some((a, b)) = pair.filter(|(_, b)| !b.contains(',')) else { return false };
    let (Ok(a), Ok(b)) = (parse_turns(a), parse_turns(b)) else { return false };
    match (&a[..], &b[..]) {
        ([_], [first, _, last]) | ([first, _, last], [_]) => *first == last.inverse(),
        _ => false,
    }
}
