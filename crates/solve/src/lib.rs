//! From one position and some options to a checked answer.
//!
//! [`Options`] say what is asked, and become a *step*: a goal and a move set on one puzzle. The 3x3x3's step
//! is in `cube`, and any other puzzle's in `puzzle`. A step turns a [`Position`] into engines, the `driver`
//! deepens over them, `step` replays and keeps the typed solutions that they find, and [`tables`] gives
//! them their tables within one memory budget. A `method` is a chain of steps.
//!
//! This crate knows nothing of lists of cubes, records or terminals.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

pub mod analysis;
mod backlog;
mod cancel;
mod cases;
mod context;
mod cost;
mod cube;
mod driver;
mod error;
mod event;
mod method;
mod options;
mod outcome;
mod position;
mod puzzle;
mod puzzle_choice;
mod settings;
mod solver;
mod step;
pub mod tables;
mod text_file;
pub mod units;

pub use backlog::{Attempt, Backlog, Deferred, Held};
pub use cancel::Cancel;
pub use cases::{Case, CaseChoice, cases};
pub use cube::{parse_goal, shallow_depth};
pub use error::Error;
pub use event::{Caller, Event, Listener, WaitListener};
pub use method::{MAX_WIDTH, NamedMethod, SolvedStep, goals_of_method};
pub use options::{EngineChoice, OptionFields, Options, Resources};
pub use outcome::{Outcome, Status};
pub use position::Position;
pub use puzzle_choice::{PuzzleChoice, target_file, target_text};
pub use solver::Solver;
pub use step::MAX_SOLUTIONS;
