//! The `tripole` command, run as users run it.

mod marbles;
mod merge;
#[cfg(unix)]
mod play;
mod report;
mod resume;
mod show;
mod solve;
#[cfg(unix)]
mod stopping;
mod support;
#[cfg(unix)]
mod terminal;
mod verify;
