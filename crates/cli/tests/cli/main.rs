//! The `tripole` command, run as users run it.

mod analyze;
mod bench;
mod cases;
mod census;
#[cfg(unix)]
mod clusters;
mod conditions;
mod definitions;
mod goals;
mod help;
mod limits;
mod marbles;
mod merge;
mod methods;
mod outputs;
mod overwrite;
#[cfg(unix)]
mod play;
mod puzzles;
mod released;
mod released_2cae1d6;
mod report;
mod resume;
mod scramble;
mod sheets;
mod show;
mod solve;
mod steps;
#[cfg(unix)]
mod stopping;
mod support;
mod tables;
#[cfg(unix)]
mod terminal;
#[cfg(all(feature = "parquet", feature = "xlsx"))]
mod typed;
mod verify;
mod written;
