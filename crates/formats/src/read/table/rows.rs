//! Reading a table's rows, once its layout is known.

use super::{
    cells::Row,
    columns::{Columns, Record},
    header::joined,
    layout::{Cubes, TableLayout},
};
use crate::{
    read::{
        cube::{Class, bracketed, classify, classify_cell, is_bare, is_meant_as_cube},
        error::Fault,
        exporters::cubedesk,
        limits::MAX_COLUMNS,
        puzzle::{Label, PuzzleKind},
        sink::{About, Sink},
        words::{brief, folded, is_error_value, is_noise},
    },
    write::text_in,
};

pub struct Table {
    pub layout: TableLayout,
    is_cubedesk: bool,
    /// Whether it is text, in which our own results have escapes.
    is_text: bool,
    /// The last puzzle that a row has named.
    last_kind: Option<PuzzleKind>,
}

impl Table {
    pub fn new(mut layout: TableLayout) -> Table {
        let names = cubedesk::names(&layout.names);
        let is_cubedesk = names.is_some() && layout.first_column() == 2;
        if let Some(names) = names.filter(|_| is_cubedesk) {
            (layout.columns, layout.width) = (Columns::new(&names, None), names.len());
            layout.names = names;
        }
        Table { layout, is_cubedesk, is_text: true, last_kind: None }
    }

    /// A table whose file keeps its cells apart.
    pub fn of_cells(layout: TableLayout) -> Table {
        Table { is_text: false, ..Table::new(layout) }
    }

    /// Reads any row of the file, from the first.
    pub fn read(&mut self, row: Row, sink: &mut Sink) -> Result<(), Fault> {
        if row.cells.len() > MAX_COLUMNS {
            let cause = format!("the row has more than the limit of {MAX_COLUMNS} columns");
            return Err(Fault::new(cause).at(row.line));
        }
        let is_title = row.line < self.layout.start;
        // A cell that stands alone in a table of full rows heads those below it.
        if self.layout.has_full_rows
            && let [Some(only), None] = [row.filled().next(), row.filled().nth(1)]
        {
            let class = classify_cell(only, &sink.options);
            if let Some(kind) = PuzzleKind::from_name(only).filter(|_| class < Class::Typo) {
                self.last_kind = Some(kind);
                return Ok(());
            } else if class == Class::Code && !is_title {
                let cause = "this can be read as a heading or as moves; fill another cell of its row for moves";
                sink.damaged(About::new(row.line, Label::None), only, cause);
                return Ok(());
            }
        }
        let cube = row.get(self.layout.first_column());
        if !is_title
            && (is_bare(cube)
                || is_error_value(cube)
                || classify(cube, &sink.options) >= Class::Code)
        {
            self.send(row, sink);
        } else if is_title || is_aside(&row) || row.cells == self.layout.names {
            row.filled().for_each(|cell| sink.pass_over_line(row.line, cell));
        } else if let Some(mut layout) = self.new_header(&row, sink) {
            layout.has_full_rows = self.layout.has_full_rows;
            *self =
                Table { last_kind: self.last_kind, is_text: self.is_text, ..Table::new(layout) };
        } else {
            self.send(row, sink);
        }
        Ok(())
    }

    /// The layout under `row`, if it names the cubes. Files that were joined have a header each.
    fn new_header(&self, row: &Row, sink: &Sink) -> Option<TableLayout> {
        Columns::new(&row.cells, sink.options.column_name()).cube?;
        let layout = TableLayout::guess(std::slice::from_ref(row), &sink.options).ok()?;
        (!layout.names.is_empty() && (layout.width > 1 || self.layout.width == 1)).then_some(layout)
    }

    /// Reads a row that is known to be a record.
    pub fn send(&mut self, mut row: Row, sink: &mut Sink) {
        let (layout, mut about) = (&self.layout, About::new(row.line, Label::None));
        if self.is_cubedesk {
            row.cells = cubedesk::cells(row.cells);
        }
        for (i, cell) in row.cells.iter_mut().enumerate() {
            if layout.columns.result.is_some() {
                if self.is_text {
                    *cell = text_in(cell).into_owned().into();
                }
            } else if Some(i) == layout.columns.facelets && !layout.has_cubes(i) {
                // These are the stickers of the scramble beside them.
            } else if !layout.has_cubes(i) {
                sink.pass_over(row.line, cell, || {
                    (layout.place(i), "; --column chooses the column")
                });
            } else if let Some(text) = layout.has_commutators.then(|| bracketed(cell)).flatten() {
                *cell = text.into();
            }
        }
        // A cell that was merged over several rows is saved in the first alone.
        match layout.columns.labels.first().filter(|it| !row.get(it.0).is_empty()) {
            Some(&(column, read)) => self.last_kind = read(row.get(column)).kind(),
            None => about.label = self.last_kind.map_or(Label::None, Label::Hint),
        }
        let record = Record { names: &layout.names, cells: &row.cells, columns: &layout.columns };
        if let Cubes::Column(column) = layout.cubes {
            let has_spilt = || classify(row.get(column + 1), &sink.options) >= Class::Code;
            let cause = match row.cells.len() {
                count if count <= column => {
                    format!("the row ends before column {}, which has the scrambles", column + 1)
                }
                count if count > layout.width && has_spilt() => {
                    "the row has too many cells; put a scramble that has commas in quotes".into()
                }
                _ => return record.send(column, about, sink),
            };
            let about = record.about(|i| i == column, about, sink);
            return sink.damaged(about, &row.cells.join(","), cause);
        }
        let about = record.about(|i| layout.has_cubes(i), about, sink);
        if let Cubes::Spread(run) = &layout.cubes {
            return sink.cell(about, &joined(&row, run));
        }
        for (i, cell) in row.cells.iter().enumerate().filter(|&(i, _)| layout.has_cubes(i)) {
            let is_named =
                matches!(layout.cubes, Cubes::Numbered(_)) && cell.contains(char::is_alphanumeric);
            if is_named || is_meant_as_cube(cell, &sink.options) {
                let parts = [about.id.as_deref(), layout.names.get(i).map(|name| &**name)];
                let id = parts.into_iter().flatten().map(brief).collect::<Vec<_>>().join(" ");
                sink.cell(
                    About { id: Some(id).filter(|id| !id.is_empty()), ..about.clone() },
                    cell,
                );
            } else {
                sink.pass_over(row.line, cell, || (layout.place(i), ""));
            }
        }
    }
}

/// Whether a `row` without a cube is blank, a comment, a rule or a spreadsheet's closing sums.
fn is_aside(row: &Row) -> bool {
    let first = row.filled().next().unwrap_or_default();
    ["total", "totals", "grandtotal", "sum", "average", "mean"].contains(&&*folded(first))
        || row.is_comment()
        || is_noise(&row.cells.concat()) && !first.starts_with('#')
}
