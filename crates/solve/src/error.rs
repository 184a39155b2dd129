//! What can go wrong.

use crate::MAX_SOLUTIONS;

/// Why a cube, a solver or a solve was refused or stopped. The text says what to do next.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is not a cube, or not one that this solver can take. Other cubes may be fine.
    #[error("{0}")]
    InvalidCube(String),
    /// The input is not a row of marbles with each number once.
    #[error("{0}")]
    InvalidBoard(String),
    /// The options are out of range or contradict each other.
    #[error("{0}")]
    InvalidOptions(String),
    /// The machine cannot give the memory or the threads that are needed.
    #[error("{0}")]
    Resources(String),
    /// The work was stopped through its `Cancel`.
    #[error("cancelled")]
    Cancelled,
    /// A solution failed its replay and was withheld. This is a bug in Tripole or a hardware fault.
    #[error("internal error: the solution `{0}` failed its replay; please report this")]
    FailedReplay(String),
    /// A file cannot be read or written, or is not what the job needs.
    #[error("{0}")]
    File(String),
}

impl Error {
    pub(crate) fn too_many_solutions() -> Error {
        Error::InvalidCube(format!(
            "it has more than {MAX_SOLUTIONS} solutions, which is the most that are listed; \
             give --max-solutions {MAX_SOLUTIONS} or fewer, less --slack, or --best with --cost"
        ))
    }

    pub(crate) fn from_table(error: tripole_tables::Error) -> Error {
        match error {
            tripole_tables::Error::Cancelled => Error::Cancelled,
            other => Error::Resources(other.to_string()),
        }
    }
}
