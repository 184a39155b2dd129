//! The result of a search for a shortest solution.

use tripole_core::{Alg, Depth};

use crate::Stop;

/// What a search found and proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The best solution found.
    pub solution: Option<Alg>,
    /// No solution is shorter than this.
    pub lower_bound: Depth,
    /// Why the search ended early, if it did.
    pub stop: Option<Stop>,
}
