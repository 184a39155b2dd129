//! Definitions, censuses and searches, against published counts, plain searches and the model.

mod built_in;
mod cases;
mod counts;
mod definitions;
mod notation;
mod random_puzzles;
mod support;
mod symmetry;
