//! The tests that reach the cuts. `docs/proof.md` says which lemma each one checks.

mod coverage;
mod solution_sets;
