//! Tripole in a browser's worker. The page in `site/` sends requests in JSON, each with some bytes,
//! and gets bytes back.
//!
//! The crate is built once for each of its features, so that a first visit fetches only the `engine`.
//! The workers of one job share nothing. Each reads the whole input, and answers the runs of entries
//! that the page deals to it.

#![cfg(target_family = "wasm")]

#[cfg(feature = "engine")]
mod engine;
mod host;
#[cfg(not(feature = "engine"))]
mod xlsx;

#[cfg(feature = "engine")]
use engine::serve;
#[cfg(not(feature = "engine"))]
use xlsx::serve;
