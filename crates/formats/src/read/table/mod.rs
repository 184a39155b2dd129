//! Rows of cells, be they a text's, a sheet's, Parquet's or JSON's.
//!
//! [`TableLayout::guess`] finds the header and the cubes' column in the first rows. [`Columns`] reads the
//! names, and [`Candidates`] weighs the cells under them.

mod candidates;
mod cells;
mod columns;
mod header;
mod layout;
mod rows;
mod typed;

pub use candidates::{Candidates, Column};
pub use cells::{Row, is_row, rows_of, split_next};
pub use columns::{Columns, Record};
pub use header::{find_header, joined_list, names_stickers};
pub use layout::{TableLayout, is_puzzles_id};
pub use rows::Table;
pub use typed::TypedTable;
