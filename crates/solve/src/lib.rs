//! From one position and some options to a checked answer.
//!
//! [`Options`] say what is asked. A puzzle, the 3x3x3 in `cube` or any other in `puzzle`, turns the
//! question into engines. The [`driver`] deepens over them, a [`SolutionSet`] replays and keeps what they find,
//! and [`tables`] gives them their tables within one memory budget.
//!
//! This crate knows nothing of users' files, records or terminals.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

pub mod analysis;
mod backlog;
mod cancel;
mod context;
mod cube;
pub mod driver;
mod error;
mod event;
mod options;
mod outcome;
mod puzzle;
mod settings;
mod solution_set;
mod solver;
pub mod tables;
mod text_file;
pub mod units;

pub use backlog::{Attempt, Backlog, Deferred, Held};
pub use cancel::Cancel;
pub use cube::{parse_goal, shallow_depth};
pub use error::Error;
pub use event::{Caller, Event, Listener, WaitListener};
pub use options::{EngineChoice, Options, Resources};
pub use outcome::{Outcome, Status};
pub use puzzle::{PuzzleChoice, target_file, target_text};
pub use solution_set::{Listing, MAX_SOLUTIONS, Replay, SolutionSet};
pub use solver::Solver;
