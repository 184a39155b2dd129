//! How well each separator fits a file's first lines.

use crate::read::{
    cube::{Class, Item, classify_cell},
    list,
    open::Line,
    options::Options,
    table::{Columns, Row, find_header, is_row, names_stickers, rows_of},
};

/// The least likely to be part of a text come first.
pub const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

/// The first lines as a table with one separator, and how well that fits.
pub struct Split<'a> {
    pub separator: char,
    pub rows: Vec<Row<'a>>,
    /// The header's line, if most rows under it have several cells as it has.
    pub header: Option<&'a str>,
    pub names_cubes: bool,
    /// The sum of the rows' best cells.
    pub score: usize,
    /// How many rows have as many cells as the first, if that has several.
    pub fitting: usize,
}

impl<'a> Split<'a> {
    /// What the best separator has the most of.
    pub fn merit(&self) -> (bool, usize, usize) {
        (self.names_cubes, self.score * if self.header.is_some() { 2 } else { 1 }, self.fitting)
    }

    pub fn of(head: &'a [Line], separator: char, options: &Options) -> Split<'a> {
        let (rows, lines): (Vec<Row>, Vec<&str>) =
            rows_of(head, separator, options).into_iter().unzip();
        let (header, start) = find_header(&rows, options);
        let width = rows.get(header.unwrap_or(start)).map_or(0, |row| row.cells.len());
        let header = header.filter(|_| width > 1);
        let score_cell = |cell: &str| {
            let is_clean = !has_separator(cell) && list::row(cell, options).is_none();
            score(classify_cell(cell, options)).min(if is_clean { 3 } else { 2 })
        };
        let score_row = |(row, line): (&Row, &&str)| {
            let item = Item::new(line, options);
            let is_item = item.is_numbered && item.class(options) == Class::Cube;
            row.filled()
                .map(score_cell)
                .max()
                .filter(|_| !is_item && is_row(line, row, separator, options))
        };
        // A bar also parts the faces of stickers, and the cubes of an attempt.
        let body = if separator == '|' && header.is_none() { &[] } else { &rows[start..] };
        let several = body.iter().filter(|row| row.cells.len() > 1).count();
        Split {
            separator,
            header: header.filter(|_| 2 * several >= body.len()).map(|header| lines[header]),
            names_cubes: header.is_some_and(|it| {
                Columns::new(&rows[it].cells, options.column_name()).cube.is_some()
            }),
            score: body.iter().zip(&lines[start..]).filter_map(score_row).sum(),
            fitting: body.iter().filter(|row| row.cells.len() == width && width > 1).count(),
            rows,
        }
    }
}

/// A cube counts for 3, or for 2 in a cell that has a separator in it.
pub fn score(class: Class) -> usize {
    match class {
        Class::Cube => 3,
        Class::Typo => 1,
        _ => 0,
    }
}

/// Whether `text` has a separator that is not the comma of a sequence or of a commutator.
pub fn has_separator(text: &str) -> bool {
    text.replace(", ", " ").contains(['\t', ';', ',']) && !text.starts_with('[')
}

/// Spaces part cells only under a header such as `0 1 2 ... 53`.
pub fn is_spaced_header(line: &str) -> bool {
    line.len() < 1000 && !line.contains(SEPARATORS) && names_stickers(&Row::of(line, ' '))
}
