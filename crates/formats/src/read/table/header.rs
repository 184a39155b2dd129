//! Which row is a table's header.

use std::{cmp::Reverse, collections::HashSet, ops::Range};

use super::{cells::Row, columns::Columns};
use crate::read::{
    cube::{Class, classify, classify_cell},
    options::Options,
    words::{is_error_value, is_figures},
};

/// The header among the first `rows`, if there is one, and the first row of cubes.
///
/// Of the rows above the first cube, it is the one that names the cubes, or else has a name that we
/// know, or else the most names.
pub fn find_header(rows: &[Row], options: &Options) -> (Option<usize>, usize) {
    let class = |row: &Row| match () {
        _ if names_stickers(row) => Class::Text,
        _ if spread(row, options).next().is_some() => Class::Cube,
        _ => row.filled().map(|cell| classify_cell(cell, options)).max().unwrap_or(Class::Empty),
    };
    let mut classes = Vec::new();
    for class in rows.iter().map(class) {
        classes.push(class);
        if class == Class::Cube {
            break;
        }
    }
    let find = |least| classes.iter().position(|&class| class >= least);
    let first = find(Class::Cube).or(find(Class::Typo));
    let width = first.map_or(0, |first| rows[first].cells.len());
    let first = first.unwrap_or(rows.len());
    let merits = (0..first).filter(|&nth| classes[nth] < Class::Typo);
    let merits = merits.filter_map(|nth| Some((merit(&rows[nth], width, options)?, Reverse(nth))));
    match merits.max() {
        Some((_, Reverse(header))) => (Some(header), header + 1),
        None => {
            let fits = |row: &Row| row.cells.len() == width && row.filled().count() > 1;
            (None, rows[..first].iter().position(fits).unwrap_or(first))
        }
    }
}

/// How well `row` would head rows of `width` cells, if at all.
fn merit(row: &Row, width: usize, options: &Options) -> Option<(bool, bool, usize)> {
    let columns = Columns::new(&row.cells, options.column_name());
    let names = row.filled().filter(|name| name.split(' ').count() <= 3).count();
    let is_known = columns.id.is_some()
        || !columns.labels.is_empty()
        || row.filled().any(|name| Columns::rank(name).is_some());
    // pandas leaves its index without a name, and numbers the columns that have none.
    let is_pandas = row.get(0).is_empty() && row.cells.len() == width
        || names_stickers(row)
        || row.filled().zip(0..).all(|(name, it)| name.parse() == Ok(it));
    let has_values = row.filled().any(is_figures);
    let is_header = row.cells.len() >= width
        && !row.filled().any(is_error_value)
        && (is_pandas || row.filled().count() > 1 && (is_known || !has_values));
    (!row.is_comment() && (is_header || columns.cube.is_some())).then_some((
        columns.cube.is_some() && names > 1,
        is_known && names > 1,
        names,
    ))
}

/// Whether `row` has a name for each sticker, as `0,1,...,53` and `U1,U2,...,B9` have.
pub fn names_stickers(row: &Row) -> bool {
    let numbers = row.filled().filter_map(|cell| cell.parse::<u32>().ok());
    row.cells.len() >= 54 && row.filled().collect::<HashSet<_>>().len() >= 54 && numbers.is_sorted()
}

/// The runs of cells in `row` that are one cube, with a sticker or a face in each.
pub fn spread<'a>(row: &'a Row, options: &'a Options) -> impl Iterator<Item = Range<usize>> + 'a {
    // An index, an id and a few labels may come before them.
    let runs = [54, 6].into_iter().flat_map(|cells| (0..10).map(move |start| start..start + cells));
    runs.filter(move |run| {
        let is_part = |cell: &str| {
            cell.chars().count() == 54 / run.len() || run.len() == 54 && cell.parse::<f64>().is_ok()
        };
        run.end <= row.cells.len()
            && run.clone().all(|i| is_part(row.get(i)))
            && classify(&joined(row, run), options) == Class::Cube
    })
}

/// A list as one cell: stickers side by side, moves between spaces, and whole scrambles between `|`.
pub fn joined_list(items: &[&str]) -> String {
    let is_sticker = |item: &&str| item.chars().count() == 1;
    let are_stickers = items.len() >= 24 && items.iter().all(is_sticker);
    let has_spaces = items.iter().any(|item| item.contains(' '));
    items.join(if are_stickers {
        ""
    } else if has_spaces {
        "|"
    } else {
        " "
    })
}

/// The text of the cube that is spread over `run`.
pub fn joined(row: &Row, run: &Range<usize>) -> String {
    let parts: Vec<&str> = run.clone().map(|i| row.get(i)).collect();
    parts.join(if parts.iter().all(|part| part.chars().count() == 1) { "" } else { " " })
}
