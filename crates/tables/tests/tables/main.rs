//! Each kind of table, against published counts and plain searches.

mod goal;
mod poles;
mod pruning;
