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
//! [`Solver::solve_many`] streams a batch, [`Batch`] solves and resumes files, [`Cancel`] stops work,
//! [`Event`] reports progress, [`cases`] lists an algorithm set, and [`marbles`] is a puzzle of its own.

mod analysis;
mod batch;
mod cancel;
mod cases;
#[cfg(test)]
mod coverage;
mod cube;
mod goal_options;
mod many;
pub mod marbles;
mod method_options;
mod options;
mod outcome;
mod solver;

pub use analysis::{Analyzer, StepLength};
pub use batch::{Batch, Record, Records, Summary};
pub use cancel::Cancel;
pub use cases::{Case, PuzzleCase, cases, cases_between, puzzle_cases};
pub use cube::Cube;
pub use many::Outcomes;
pub use options::{Metric, SolverBuilder};
pub use outcome::Outcome;
pub use solver::Solver;
/// ```
/// assert_eq!("near".parse(), Ok(tripole::Engine::Near));
/// ```
///
#[doc(inline)]
pub use tripole_solve::EngineChoice as Engine;
/// ```
/// use tripole::{Cube, Error, Solver};
///
/// let Err(Error::InvalidCube(cause)) = "R Q".parse::<Cube>() else { panic!() };
/// assert_eq!(cause, "column 3: `Q` is not a move");
/// assert!(matches!(Solver::builder().threads(0).build(), Err(Error::InvalidOptions(_))));
/// ```
///
#[doc(inline)]
pub use tripole_solve::Error;
/// ```
/// use tripole::{Cancel, Engine, Event, Solver};
///
/// # let empty_folder = tempfile::tempdir()?;
/// let (sender, built) = std::sync::mpsc::channel();
/// let listener = move |event: Event<'_>| match event {
///     Event::BuildStarted { table, .. } => sender.send(table.to_owned()).unwrap(),
///     Event::BuildAdvanced { done, .. } => eprintln!("{:.0}%", 100.0 * done),
///     Event::Notice(text) => eprintln!("{text}"),
///     _ => {}
/// };
/// let builder = Solver::builder().engine(Engine::Near).tables(empty_folder.path());
/// let names = builder.on_event(listener).build()?.prepare(&Cancel::new())?;
/// assert_eq!(Vec::from_iter(built.try_iter()), names);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
#[doc(inline)]
pub use tripole_solve::Event;
/// ```
/// # let tables = std::env::temp_dir().join("tripole-examples");
/// # let builder = tripole::Solver::builder().tables(tables);
/// use tripole::Status;
///
/// let solver = builder.max_length(1).build()?;
/// assert_eq!(solver.solve(&"R".parse()?)?.status, Status::Solved);
/// assert_eq!(solver.solve(&"R U".parse()?)?.status.name(), "none");
/// # Ok::<(), tripole::Error>(())
/// ```
///
#[doc(inline)]
pub use tripole_solve::Status;

#[doc(inline)]
pub use tripole_solve::SolvedStep;

/// The manual's example runs with the others.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Manual;
