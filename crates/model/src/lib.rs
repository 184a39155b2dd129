//! A cube as 54 coloured squares in space: the tests' oracle, and the engine of `tripole verify`.
//! The 2x2x2, the Pyraminx, the Skewb and the Megaminx are modelled in the same way.
//!
//! Its worth is that it is obvious and stands alone, so it must share no code with the other crates.
//! It is internal to Tripole and may change in any release.

mod cube;
mod geometry;
mod goals;
mod judge;
mod leftovers;
mod sequence;
mod shapes;
mod small;

pub use cube::Cube;
pub use judge::judge;
pub use sequence::{Metric, Sequence};
pub use small::{Placing, SmallPuzzle};
