//! One piece of text: how much it is like a cube, and what is written around the cube.

mod classify;
mod commutator;
mod item;
pub mod pattern;

pub use classify::{
    Class, classify, count_numbers, holds_cube, is_bare, is_shaped_like_moves, resembles_stickers,
};
pub use commutator::{are_commutators, bracketed, has_insert, is_word_of_moves, split_setup};
pub use item::{Item, classify_cell, cube_in_cell, is_meant_as_cube, without_number};
