//! Whether a pipe can be answered without waiting for its hundredth row.

use super::separator::{SEPARATORS, has_separator, is_spaced_header};
use crate::read::{
    cube::{Class, Item, has_insert, is_shaped_like_moves, is_word_of_moves, resembles_stickers},
    json,
    list::starts_like_an_id,
    open::{Line, Text},
    options::Options,
    table::{Columns, Row, names_stickers},
};

/// The first lines of a pipe, if they are JSON, a plain cube or a header that names the cubes and its first row.
/// With them comes whether they are enough only as a table.
pub fn first_lines(text: &mut Text, options: &Options) -> Option<(Vec<Line>, bool)> {
    // A remark that is left open must not keep the cubes under it waiting.
    let rows = 1 + usize::from(text.head(1).last()?.text.trim_end().starts_with("/* "));
    let head = text.head(rows);
    let line = &*head.last()?.text;
    let (item, splits) = (Item::new(line, options), SEPARATORS.map(|it| Row::of(line, it)));
    let is_plain = match item.class(options) {
        Class::Cube => !has_insert(line) && !starts_like_an_id(line),
        Class::Typo => is_shaped_like_moves(line),
        Class::Code => {
            line.trim().trim_end_matches('\'').chars().all(char::is_alphanumeric)
                && !is_word_of_moves(line.trim())
        }
        _ => false,
    };
    // Commas may be punctuation, or part stickers.
    let has_cells = has_separator(line) && !resembles_stickers(line)
        || is_spaced_header(line)
        || splits.iter().any(names_stickers);
    if json::starts_with(&head[head.len() - 1..]) || is_plain && !has_cells {
        return Some((head, false));
    }
    let names_cubes = |name: &str| {
        !name.contains([' ', ',', ';', '\t']) && Columns::rank(name).is_some()
            || Some(name) == options.column_name()
    };
    splits.iter().flat_map(Row::filled).find(|name| names_cubes(name))?;
    Some((text.head(rows + 1), has_cells))
}
