//! The engines against each other, and against a search with no cuts at all.

mod fast;
mod near;
mod optimal;
mod support;
