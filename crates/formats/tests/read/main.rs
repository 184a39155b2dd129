//! Reading users' files.

mod extra;
mod generated;
mod json;
mod kinds;
mod lists;
mod neighbours;
mod notes;
mod packing;
mod pipes;
mod properties;
mod puzzles;
mod samples;
mod sheets;
mod support;
mod tables;
