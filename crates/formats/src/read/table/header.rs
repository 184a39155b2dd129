//! Which row is a table's header.

use std::{collections::HashSet, ops::Range};

use super::{cells::Row, columns::Columns};
use crate::read::{
    cube::{Class, classify, classify_cell},
    options::Options,
    words::{is_comment, is_error_value, is_figures},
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
    let classes: Vec<Class> = rows.iter().map(class).collect();
    let find = |least| classes.iter().position(|&class| class >= least);
    let first = find(Class::Cube).or(find(Class::Typo));
    let width = first.map_or(0, |first| rows[first].cells.len());
    let first = first.unwrap_or(rows.len());
    let merit = |nth: usize| {
        let row = &rows[nth];
        let columns = Columns::new(&row.cells, options.column_name());
        let is_known = columns.id.is_some()
            || !columns.labels.is_empty()
            || row.filled().any(|name| Columns::rank(name).is_some());
        let (names, figures) =
            (row.filled().count(), row.filled().filter(|it| is_figures(it)).count());
        // pandas numbers the columns that have no names.
        let counts = row.filled().zip(0..).all(|(name, number)| name.parse() == Ok(number));
        let is_wide =
            row.cells.len() >= width && (names > 1 || counts || is_known && row.get(0).is_empty());
        let are_names =
            is_known || figures == 0 || counts || row.get(0).is_empty() || names_stickers(row);
        let is_comment = (is_comment(row.get(0)) && row.get(0) != "#")
            || row.filled().any(is_error_value) && columns.cube.is_none();
        let is_header = classes[nth] < Class::Typo
            && !is_comment
            && (columns.cube.is_some() || is_wide && are_names);
        is_header.then_some((
            columns.cube.is_some() && names > 1,
            is_known && names > 1,
            names,
            usize::MAX - nth,
        ))
    };
    let header = (0..first).filter_map(|nth| Some((merit(nth)?, nth))).max().map(|(_, nth)| nth);
    let fits = |row: &Row| row.cells.len() == width && row.filled().count() > 1;
    (
        header,
        header.map_or(rows[..first].iter().position(fits).unwrap_or(first), |header| header + 1),
    )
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

/// The text of the cube that is spread over `run`.
pub fn joined(row: &Row, run: &Range<usize>) -> String {
    let parts: Vec<&str> = run.clone().map(|i| row.get(i)).collect();
    parts.join(if parts.iter().all(|part| part.chars().count() == 1) { "" } else { " " })
}
