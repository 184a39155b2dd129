//! How every Bloom filter but the pole table is built from a [`recipe`]: an exact breadth-first [`seed`] near the
//! goal, and then a parallel [`fill`] along every path onward from it.

pub(crate) mod fill;
pub(crate) mod recipe;
pub(crate) mod seed;
