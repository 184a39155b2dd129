//! The limits on a file. `docs/reference/inputs.md` lists them.

/// How many rows, lines or JSON values a guess looks at.
pub const HEAD: usize = 100;
/// The most lines, or items of a JSON list, that are searched for a first cube.
pub const MAX_LOOKAHEAD: usize = 10_000;
/// The most bytes in a line or in a table's row.
pub const MAX_LINE: usize = 1 << 20;
/// The most lines in one row. The biggest multi-blind attempts have under a hundred.
pub const MAX_ROW_LINES: usize = 300;
/// The most cells in a row.
pub const MAX_COLUMNS: usize = 100_000;
/// The most cubes in one cell.
pub const MAX_CELL_CUBES: usize = 1000;
/// The most lines in a row without an entry. A spreadsheet may save a million empty rows.
pub const MAX_IDLE_LINES: u64 = 2_000_000;
/// The most bytes in one JSON value: a document, or a line of JSON Lines.
pub const MAX_JSON_BYTES: usize = 128 << 20;
/// The deepest that JSON may nest.
pub const MAX_JSON_DEPTH: usize = 64;
/// The most cubes in one JSON value or sheet, and the most items in one array or object.
pub const MAX_ITEMS: usize = 2_000_000;
