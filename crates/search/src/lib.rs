//! Internal to Tripole.
