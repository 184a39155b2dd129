//! Where the cubes are in a table: one guess, from its first rows.

use std::{borrow::Cow, ops::Range};

use super::{
    candidates::{Candidates, Column},
    cells::Row,
    columns::Columns,
    header::{find_header, spread},
};
use crate::read::{
    cube::are_commutators,
    error::Fault,
    exporters::twisty_timer,
    options::Options,
    puzzle::{Label, PuzzleKind},
    sink::Extra,
    words::{brief, folded},
};

pub struct TableLayout {
    /// The header, if there is one.
    pub names: Vec<Cow<'static, str>>,
    pub columns: Columns,
    pub cubes: Cubes,
    /// Whether `A, B` is a commutator.
    pub has_commutators: bool,
    /// Whether most rows have a long cube and another cell.
    pub has_full_rows: bool,
    /// How many cells the header has, or else the first row.
    pub width: usize,
    /// The line of the header or else of the first row.
    line: u64,
    /// The first line of the rows. Whatever is above it is a title or the header.
    pub start: u64,
}

pub enum Cubes {
    Column(usize),
    /// A cube in any cell from this column on.
    Matrix(usize),
    /// A cube in each of some columns, such as `Scramble 1` and `Scramble 2`.
    Numbered(Vec<usize>),
    /// One cube over several cells.
    Spread(Range<usize>),
}

impl TableLayout {
    /// The layout of the table that starts with `rows`.
    pub fn guess(rows: &[Row], options: &Options) -> Result<TableLayout, Fault> {
        let (header, start) = find_header(rows, options);
        TableLayout::new(rows, header, start, options)
    }

    /// The same, where it is known which of `rows` is the `header`, and at which the cubes `start`.
    pub fn new(
        rows: &[Row],
        header: Option<usize>,
        start: usize,
        options: &Options,
    ) -> Result<TableLayout, Fault> {
        let (top, rows) = (rows.get(header.unwrap_or(start)), &rows[start..]);
        let names = header.and(top).map_or(&[][..], |header| &header.cells);
        let mut layout = TableLayout {
            names: names.iter().map(|name| name.to_string().into()).collect(),
            columns: Columns::new(names, options.column_name()),
            cubes: Cubes::Column(0),
            has_commutators: false,
            has_full_rows: false,
            width: top.map_or(0, |row| row.cells.len()),
            line: top.map_or(1, |row| row.line),
            start: top.map_or(0, |row| row.line + u64::from(header.is_some())),
        };
        let named = match options.column_number() {
            Some(number) => Some(number).filter(|&it| it < layout.width),
            None => layout.columns.cube,
        };
        layout.cubes = match named {
            Some(column) => Cubes::Column(column),
            None if options.column.is_some() => return Err(layout.no_column(options)),
            None => layout.find_cubes(rows, options)?,
        };
        let cells = rows.iter().flat_map(|row| {
            (0..row.cells.len()).filter(|&i| layout.has_cubes(i)).map(|i| row.get(i))
        });
        let name = layout.names.get(layout.first_column()).map_or("", |name| name);
        layout.has_commutators =
            are_commutators(name, &Vec::from_iter(cells.filter(|cell| cell.contains([' ', ',']))));
        let is_full =
            |row: &&Row| row.filled().count() > 1 && row.get(layout.first_column()).len() >= 12;
        layout.has_full_rows = 2 * rows.iter().filter(is_full).count() >= rows.len().max(1);
        if layout.names.iter().all(|name| name.chars().all(char::is_numeric)) {
            layout.guess_names(rows);
        }
        layout.columns.keeps_none =
            options.sessions.is_empty() && !Extra::may_have(&options.keep, &layout.names);
        Ok(layout)
    }

    fn find_cubes(&mut self, rows: &[Row], options: &Options) -> Result<Cubes, Fault> {
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let name = |i: usize| self.names.get(i).map_or("", |name| name);
        let column =
            |i| Column { name: name(i), cells: rows.iter().map(|row| row.get(i)).collect() };
        let columns: Vec<Column> = (0..width).map(column).collect();
        let Candidates { named, all, rivals } = Candidates::among(&columns, options);
        if let Some(column) = named {
            let stem = |i: usize| folded(name(i)).trim_end_matches(char::is_numeric).to_owned();
            let is_alike = |&i: &usize| stem(i) == stem(column) && stem(i) != folded(name(i));
            let alike: Vec<usize> = (0..self.names.len()).filter(is_alike).collect();
            return Ok(if alike.len() > 1 && alike.contains(&column) {
                Cubes::Numbered(alike)
            } else {
                Cubes::Column(column)
            });
        }
        if let Some(run) = self.find_spread(rows, options)? {
            return Ok(Cubes::Spread(run));
        }
        // A matrix has codes over its columns, or the names of its rows.
        let is_name = |cell: &&str| !cell.is_empty() && self.names.iter().any(|name| name == cell);
        let mut ends = [0, width.saturating_sub(1)].into_iter().take(width);
        let labels = ends.find(|&i| columns[i].cells.iter().all(is_name));
        let is_code = |&i: &usize| {
            name(i)
                .split([' ', '(', ')'])
                .all(|word| word.len() <= 3 && !word.contains(char::is_lowercase))
        };
        let has_codes = !self.names.is_empty() && all.iter().all(is_code);
        let has_no_others = (0..width)
            .all(|i| all.binary_search(&i).is_ok() || columns[i].cells.concat().is_empty());
        match rivals[..] {
            [] => Err(self.no_column(options)),
            [column] if all.len() == 1 || labels.is_none() && !has_codes => {
                Ok(Cubes::Column(column))
            }
            [first, second] if labels.is_none() && !has_codes && !has_no_others => {
                Err(Fault::tie("column", &self.name(first), &self.name(second)).at(self.line))
            }
            _ => {
                // Its first cells may be empty in these rows.
                let first = if has_codes { all[0].min(1) } else { all[0] };
                let id = self.columns.id.filter(|&id| id < first);
                self.columns.id = labels.or(id).or((first > 0).then_some(0));
                Ok(Cubes::Matrix(first))
            }
        }
    }

    fn find_spread(&self, rows: &[Row], options: &Options) -> Result<Option<Range<usize>>, Fault> {
        let runs: Vec<_> = rows.iter().flat_map(|row| spread(row, options)).collect();
        let count = |run: &&Range<usize>| runs.iter().filter(|it| it == run).count();
        let Some(run) = runs.iter().rev().max_by_key(count) else { return Ok(None) };
        // In DeepCubeA's numbers, the solved cube is the same as pandas' header.
        let is_solved = self.names.iter().map(|name| name.parse()).eq((0..54).map(Ok::<u8, _>));
        let are_alike = rows[0].filled().any(|cell| cell.parse() == Ok(53.0));
        if is_solved && are_alike && !options.names_a_table() {
            let cause = "this can be read as a header or as the solved cube; pass --input-format csv or tsv for a header, or --input-format lines";
            return Err(Fault::new(cause).at(self.line));
        }
        Ok(Some(run.clone()))
    }

    /// Without names, a column of puzzles' ids is the label, and the first column is the id.
    fn guess_names(&mut self, rows: &[Row]) {
        let are_most = |i: usize, test: fn(&str) -> bool| {
            !self.has_cubes(i)
                && 2 * rows.iter().filter(|row| test(row.get(i))).count() > rows.len()
        };
        let label = (0..self.width).rfind(|&i| are_most(i, is_puzzles_id));
        // A time or a date is no id.
        let has_id = label != Some(0) && are_most(0, |cell| !cell.contains(['.', ',', ':', '(']));
        self.columns.labels.extend(label.map(|i| (i, Label::from_id as fn(&str) -> Label)));
        self.columns.id = has_id.then_some(0);
        if self.first_column() == 1 && self.names.is_empty() {
            self.names =
                rows.first().map_or(Vec::new(), |row| twisty_timer::export_names(&row.cells));
        }
    }

    /// The column of the cubes, or the first of them.
    pub fn first_column(&self) -> usize {
        match &self.cubes {
            Cubes::Column(first) | Cubes::Matrix(first) => *first,
            Cubes::Numbered(columns) => columns[0],
            Cubes::Spread(run) => run.start,
        }
    }

    pub fn has_cubes(&self, i: usize) -> bool {
        match &self.cubes {
            Cubes::Column(column) => i == *column,
            Cubes::Matrix(first) => i >= *first,
            Cubes::Numbered(columns) => columns.binary_search(&i).is_ok(),
            Cubes::Spread(run) => run.contains(&i),
        }
    }

    /// Whether the cubes are spread over cells, and a list could not have the rest.
    pub fn has_more_than_stickers(&self) -> bool {
        matches!(&self.cubes, Cubes::Spread(run) if !self.names.is_empty() || self.width > run.len())
    }

    /// What the user would call the column `i`.
    fn name(&self, i: usize) -> String {
        let name = self.names.get(i).filter(|name| !name.is_empty());
        name.map_or((i + 1).to_string(), |name| brief(name))
    }

    /// The same, as a place in a message.
    pub fn place(&self, i: usize) -> String {
        format!("column {}", self.name(i))
    }

    /// Where the cubes are, for the summary.
    pub fn describe(&self) -> String {
        let name = self.place(self.first_column());
        match self.cubes {
            Cubes::Column(_) if self.has_commutators => format!("{name}, as commutators"),
            Cubes::Column(_) => name,
            Cubes::Spread(_) => format!("stickers from {name} on"),
            _ => format!("a cube a cell from {name} on"),
        }
    }

    fn no_column(&self, options: &Options) -> Fault {
        Fault::no_place("column", options.column.as_deref(), &self.names).at(self.line)
    }
}

/// Whether `cell` is a puzzle's id, and not a number that starts like one, such as `4410` or `2.22`.
pub fn is_puzzles_id(cell: &str) -> bool {
    let is_number = cell.len() != 3 && !cell.contains(char::is_alphabetic);
    cell.len() <= 8 && !is_number && PuzzleKind::from_id(cell).is_some()
}
