//! Reading users' files.

mod json;
mod lists;
mod packing;
mod pipes;
mod properties;
mod samples;
mod support;
mod tables;
