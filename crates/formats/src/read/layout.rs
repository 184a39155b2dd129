//! Where the cubes are in rows of cells, be they a table's, a sheet's or JSON arrays.

use std::borrow::Cow;

use tripole_core::notation::is_piece;

use super::{
    Options,
    account::brief,
    columns::{Columns, Name, Record},
    item,
    label::{Kind, Label},
    looks::{self, Looks},
    sink::{About, Sink},
};

pub struct Layout {
    pub columns: Columns,
    /// The header, if there is one.
    names: Vec<Cow<'static, str>>,
    /// The column of the cubes, or the first of them.
    pub column: usize,
    grid: Option<Grid>,
    /// How many cells the header has, or else the first row.
    pub width: usize,
}

/// Several columns of cubes, any cell of which may be empty.
enum Grid {
    /// All columns from the first one on.
    Onwards,
    /// Columns such as `Scramble 1` and `Scramble 2`.
    Numbered(Vec<usize>),
}

impl Layout {
    /// The layout under the header `cells`, if that names the column of cubes.
    pub fn from_header(cells: &[Cow<str>], options: &Options) -> Option<Layout> {
        let columns = Columns::new(cells, options.column_name());
        let named = columns.cube?;
        // `#` heads a column of numbers, and `# scramble, best time` is a comment.
        let is_comment = looks::is_comment(&cells[0]) && cells[0] != "#";
        let is_row = cells.iter().any(|cell| options.looks().resembles_cube(cell));
        let column = options.column_number().unwrap_or(named);
        (!is_comment && !is_row).then(|| Layout {
            columns,
            names: owned(cells),
            column,
            grid: None,
            width: cells.len(),
        })
    }

    /// The layout that has `row`, under `header` if it has one, if a cell of it is a cube.
    pub fn from_row(
        row: &[Cow<str>],
        header: Option<&[Cow<str>]>,
        options: &Options,
    ) -> Option<Layout> {
        let (looks, names) = (options.looks(), header.unwrap_or_default());
        let columns = Columns::new(names, None);
        let column = match options.column_number() {
            Some(column) => {
                row.get(column).filter(|cell| looks.seems_a_cube(cell)).map(|_| column)?
            }
            None => columns.by_content(row, looks)?,
        };
        let width = header.unwrap_or(row).len();
        let mut layout = Layout { columns, names: owned(names), column, grid: None, width };
        if options.column.is_none() {
            layout.find_grid(row, looks);
        }
        if header.is_none() {
            layout.guess_columns(row);
        }
        Some(layout)
    }

    fn find_grid(&mut self, row: &[Cow<str>], looks: Looks) {
        let stem = |i: usize| {
            let name = Name::new(self.names.get(i)?);
            let stem = name.as_str().trim_end_matches(|c: char| c.is_ascii_digit());
            (stem.len() < name.as_str().len() && Columns::is_likely(stem)).then(|| stem.to_owned())
        };
        if let Some(own) = stem(self.column) {
            let alike: Vec<usize> =
                (0..self.names.len()).filter(|&i| stem(i).as_ref() == Some(&own)).collect();
            if let [first, _, ..] = alike[..] {
                (self.column, self.grid) = (first, Some(Grid::Numbered(alike)));
                return;
            }
        }
        let cubes: Vec<usize> = (0..row.len()).filter(|&i| looks.is_sequence(&row[i])).collect();
        let Some(&first_cube) = cubes.first() else { return };
        // A matrix has the same labels on its rows as on its columns, or else short codes on both.
        let is_label =
            |&i: &usize| !row[i].is_empty() && self.names.iter().any(|name| **name == *row[i]);
        let label = [0, row.len() - 1].into_iter().find(is_label).filter(|_| self.names.len() >= 3);
        let is_code = |name: &Cow<str>| name.chars().count() <= 4 || looks::is_code(name);
        let has_codes = self.names.len() >= 3
            && self.names[1..].iter().all(is_code)
            && (self.names[0].is_empty() || is_piece(&self.names[1]) || cubes.len() >= 2);
        // Its first cells are empty in some rows.
        let first = match label {
            Some(label) => usize::from(label == 0),
            None if has_codes => first_cube.min(1),
            None => first_cube,
        };
        let has_only_cubes = || {
            row[first..]
                .iter()
                .all(|cell| !cell.contains(char::is_alphanumeric) || looks.is_meant_as_cube(cell))
        };
        let is_grid = (label.is_some()
            || cubes.len() >= 3
            || (has_codes || cubes.len() == 2 && first == 0) && has_only_cubes())
            && self.columns.likely.is_empty()
            && !looks.has_solution(&self.names, cubes.iter().map(|&i| &*row[i]));
        if is_grid {
            (self.column, self.grid) = (first, Some(Grid::Onwards));
            self.columns.id =
                label.or(self.columns.id.filter(|&id| id < first)).or((first > 0).then_some(0));
        }
    }

    /// Without a header, a short puzzle's id is a label, and the first cell is an id.
    fn guess_columns(&mut self, row: &[Cow<str>]) {
        let is_label = |&i: &usize| {
            i != self.column
                && row[i].len() <= 8
                && !item::is_time(&row[i])
                && is_puzzles_id(&row[i])
        };
        let label = (0..row.len()).rfind(is_label);
        self.columns.labels.extend(label.map(|i| (i, Label::from_id as fn(&str) -> Label)));
        // A time or a date is no id.
        let has_id = self.column != 0 && label != Some(0) && !row[0].contains(['.', ',', ':', '(']);
        self.columns.id = has_id.then_some(0);
        // Twisty Timer's export has no header.
        let is_date = |cell: &Cow<str>| cell.len() >= 19 && cell.as_bytes()[4] == b'-';
        if self.column == 1 && item::is_time(&row[0]) && row.get(2).is_some_and(is_date) {
            self.names = ["time", "", "date", "penalty"].map(Cow::from).into();
        }
    }

    /// Whether the column `i` is one of cubes.
    pub fn has_cubes(&self, i: usize) -> bool {
        match &self.grid {
            None => i == self.column,
            Some(Grid::Onwards) => i >= self.column,
            Some(Grid::Numbered(columns)) => columns.binary_search(&i).is_ok(),
        }
    }

    pub fn is_grid(&self) -> bool {
        self.grid.is_some()
    }

    /// What the user would call the column `i`.
    pub fn name(&self, i: usize) -> String {
        match self.names.get(i).filter(|name| !name.is_empty()) {
            Some(name) => format!("column {}", brief(name)),
            None => format!("column {}", i + 1),
        }
    }

    /// Where the cubes are, for the summary.
    pub fn describe(&self) -> String {
        let name = self.name(self.column);
        if self.is_grid() { format!("a cube a cell from {name} on") } else { name }
    }

    /// Sends the cubes of one row.
    pub fn send(&self, cells: &[Cow<str>], about: About, sink: &mut Sink) {
        let record = Record { names: &self.names, cells, columns: &self.columns };
        if self.grid.is_none() {
            return record.send(self.column, about, sink);
        }
        let row = record.about(|i| self.has_cubes(i), about, sink);
        for (i, cell) in cells.iter().enumerate() {
            if self.has_cubes(i) && sink.options.looks().is_meant_as_cube(cell) {
                let parts = [row.id.as_deref(), self.names.get(i).map(|name| &**name)];
                let id = parts.into_iter().flatten().map(brief).collect::<Vec<_>>().join(" ");
                sink.cell(About { id: Some(id).filter(|id| !id.is_empty()), ..row.clone() }, cell);
            }
        }
    }
}

/// Whether `cell` is a puzzle's id, and not a number that starts like one, such as `4410`.
fn is_puzzles_id(cell: &str) -> bool {
    Kind::from_id(cell).is_some()
        && (cell.len() == 3 || cell.contains(|c: char| !c.is_ascii_digit()))
}

fn owned(cells: &[Cow<str>]) -> Vec<Cow<'static, str>> {
    cells.iter().map(|cell| cell.to_string().into()).collect()
}
