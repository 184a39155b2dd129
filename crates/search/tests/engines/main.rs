//! The engines against each other, and against a search with no cuts at all.

mod cheapest;
mod fast;
mod goal;
mod near;
mod optimal;
mod support;
