//! Giving no cube twice.

use std::collections::HashSet;

use tripole_solve::Position;

/// After this many repeats in a row for each cube that has come, a uniform draw has missed none.
const REPEATS: usize = 64;

/// The cubes that have come, if repeats are unwanted.
pub struct Seen {
    cubes: Option<HashSet<Position>>,
    repeats: usize,
}

impl Seen {
    pub(crate) fn new(is_needed: bool) -> Seen {
        Seen { cubes: is_needed.then(HashSet::new), repeats: 0 }
    }

    /// Whether `position` is wanted; or nothing, once no new one is to be expected.
    pub fn admits(&mut self, position: &Position) -> Option<bool> {
        let Some(cubes) = &mut self.cubes else { return Some(true) };
        let is_new = cubes.insert(position.clone());
        self.repeats = if is_new { 0 } else { self.repeats + 1 };
        (self.repeats <= REPEATS * cubes.len()).then_some(is_new)
    }
}
