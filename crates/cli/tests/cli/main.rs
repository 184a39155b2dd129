//! The `tripole` command, run as users run it.

mod merge;
mod resume;
mod solve;
#[cfg(unix)]
mod stopping;
mod support;
mod verify;
