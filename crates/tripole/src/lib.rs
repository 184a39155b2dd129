//! Checked solutions for the Rubik's cube, short or provably shortest, one at a time or in bulk.

mod batch;
mod cancel;
mod cube;
mod error;
mod event;
mod goal;
mod job;
pub mod marbles;
mod options;
mod outcome;
mod settings;
mod shelf;
mod solver;
#[doc(hidden)]
pub mod units;

pub use batch::Outcomes;
#[doc(hidden)]
pub use batch::{Ordered, Scales};
pub use cancel::Cancel;
pub use cube::Cube;
pub use error::Error;
pub use event::Event;
pub use options::{Engine, Metric, SolverBuilder};
pub use outcome::{Outcome, Status};
#[doc(hidden)]
pub use settings::check_budget;
pub use solver::Solver;
