//! Making a layer of the pole table one *block* at a time: all the keys that have the same corners.
//!
//! Cubes are sorted into [`Buckets`] by the [class](CornerClasses) of their corners, and only the
//! labels of their edges are kept. A *walk* of a few moves from a block's corners ends in one
//! class. Undoing it takes all that class's cubes into the block, by one and the same shuffle of
//! their edges: a *run*. So nothing is made canonical one cube at a time, and the block stays in
//! the cache.
//!
//! ```text
//! block's corners --- entry --- walk ---> a class of corners
//!       keys    <------ one shuffle ------ its bucket of edges
//! ```
//!
//! A [`Layer`] takes its runs from the cubes near the goal, and so fills a block. A [`Join`] takes
//! them from the nodes of a search too, and looks each up in a block that it has just filled.

mod buckets;
mod corners;
mod filter;
mod join;
mod layer;
mod runs;
mod seed;
mod shelf;

pub use buckets::{Bucket, Buckets, EdgeLabels};
pub use corners::{CornerClasses, Placed};
pub use join::{Join, Match};
pub use layer::Layer;
pub(crate) use layer::{Block, FillRuns};
pub(crate) use runs::{EdgeKeys, Walk};
pub use shelf::Shelf;
