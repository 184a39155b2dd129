//! Entries in, records out: in order, in bounded memory, and resumable.
//!
//! A [`Job`] reads an [`Input`], has a [`Task`] answer each entry on all threads, and writes the
//! records to an [`Output`], with a run file beside it. [`merge`] joins the shards of a job, and
//! [`verify`] replays its results.
//!
//! This crate knows nothing of terminals, and only its tasks and [`verify`] know what an entry holds.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod analyze;
mod answer_writer;
mod answers;
pub mod input;
mod job;
pub mod merge;
mod ordered;
pub mod output;
mod reread;
pub mod run;
mod shard;
mod solve;
mod task;
pub mod verify;

use std::sync::Arc;

pub use analyze::Analyze;
pub use answer_writer::{Answer, AnswerWriter, LengthCounts, Observer, Verdict};
pub use answers::Answers;
pub use input::{Input, InputOptions, size_of_entry};
pub use job::{Job, JobCounts};
pub use ordered::{Ordered, SizeOf};
pub use output::{Destination, Output};
pub use shard::Shard;
pub use solve::Solve;
pub use task::{Task, note_invalid, position_of};

/// Tells the user a line, which is safe to print. It is called from any thread.
pub type Say = Arc<dyn Fn(&str) + Send + Sync>;

/// `error` as the Rust and Python interfaces offer it. What is not the solver's is about some file.
pub fn offered(error: anyhow::Error) -> tripole_solve::Error {
    error
        .downcast_ref()
        .cloned()
        .unwrap_or_else(|| tripole_solve::Error::File(format!("{error:#}")))
}
