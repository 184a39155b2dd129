//! Checked solutions for the Rubik's cube, short or provably shortest, one at a time or in bulk.
//!
//! Build one [`Solver`] and share it between threads. It builds its tables when it first needs
//! them, keeps them in a folder for next time, and prints nothing.
//!
//! ```
//! use tripole::{Cube, Solver};
//!
//! # let tables = std::env::temp_dir().join("tripole-examples");
//! let solver = Solver::builder().optimal(true).tables(tables).build()?;
//! let cube: Cube = "R U F2".parse()?;
//! let outcome = solver.solve(&cube)?;
//! assert_eq!(outcome.solution.as_deref(), Some("F2 U' R'"));
//! assert!(outcome.optimal);
//! # Ok::<(), tripole::Error>(())
//! ```
//!
//! [`Solver::solve_many`] streams a batch, [`Cancel`] stops work, [`Event`] reports progress, and
//! [`marbles`] is a puzzle of its own.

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

/// The manual's example runs with the others.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Manual;
