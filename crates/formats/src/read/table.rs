//! Rows of cells, one of which is a cube: CSV, TSV and the timers' dialects of them.

use std::borrow::Cow;

use super::{
    InputFormat, MAX_LINE, Options,
    cells::Cells,
    columns::{Columns, Name},
    error::Fault,
    looks,
    puzzle::Puzzle,
    sink::{About, Sink},
    text::{Line, Text},
};
use crate::write::unguard;

/// The most lines that one row may take. The biggest multi-blind attempts have under a hundred.
const MAX_ROW_LINES: usize = 300;

/// The layout of a table.
pub struct Table {
    delimiter: char,
    /// Whether a row has borne the delimiter out.
    is_delimiter_proved: bool,
    columns: Columns,
    /// Where the cubes are.
    column: usize,
    /// How many cells the header has, or else the first row.
    width: usize,
}

/// The delimiters that `options` allow, the least likely to be part of a text first.
pub fn delimiters(options: &Options) -> &'static [char] {
    match options.format {
        InputFormat::Csv => &[';', ','],
        InputFormat::Tsv => &['\t'],
        _ => &['\t', ';', ',', '|'],
    }
}

impl Table {
    /// The table that `line` heads, if it names the column of cubes.
    pub fn from_header(line: &str, options: &Options) -> Option<Table> {
        let tables = delimiters(options).iter().filter_map(|&delimiter| {
            let cells = Cells::split(line, delimiter);
            let columns = Columns::new(cells.iter(), options.column_name());
            // `#` heads a column of numbers, and `# scramble, best time` is a comment.
            let is_comment = looks::is_comment(cells.get(0)) && cells.get(0) != "#";
            let is_row = cells.iter().any(looks::resembles_cube);
            let named = columns.cube.filter(|_| !is_comment && !is_row)?;
            let column = options.column_number().unwrap_or(named);
            Some(Table {
                delimiter,
                is_delimiter_proved: false,
                columns,
                column,
                width: cells.len(),
            })
        });
        tables.min_by_key(|table| std::cmp::Reverse(table.width))
    }

    /// The table that has `row`, under `header` if it has one, if a cell of it is a cube.
    pub fn from_row(
        row: &Cells,
        header: Option<&Cells>,
        delimiter: char,
        options: &Options,
    ) -> Option<Table> {
        let mut columns = header.map(|names| Columns::new(names.iter(), None)).unwrap_or_default();
        let column = match options.column_number() {
            Some(column) => {
                let cell = row.get(column);
                (looks::is_cube(cell) || looks::resembles_cube(cell)).then_some(column)?
            }
            None => columns.by_content(row.len(), |i| row.get(i).into())?,
        };
        if header.is_none() {
            let is_label = |&i: &usize| {
                i != column && row.get(i).len() <= 8 && Puzzle::from_label(row.get(i)).is_known()
            };
            let label = (0..row.len()).rfind(is_label);
            columns.labels.extend(label.map(|i| (i, Puzzle::from_label as fn(&str) -> Puzzle)));
            // A time or a date is no id.
            let has_id =
                column != 0 && label != Some(0) && !row.get(0).contains(['.', ',', ':', '(']);
            columns.id = has_id.then_some(0);
        }
        Some(Table {
            delimiter,
            is_delimiter_proved: true,
            columns,
            column,
            width: header.unwrap_or(row).len(),
        })
    }

    /// How many cells its rows have.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Where its cubes are.
    pub fn column(&self) -> usize {
        self.column
    }

    /// Reads the row that starts with `line`.
    pub fn read(&mut self, line: Line, text: &mut Text, sink: &mut Sink) -> Result<(), Fault> {
        if !self.is_delimiter_proved {
            self.prove_delimiter(&line.text);
        }
        let mut cells = Cells::split(&line.text, self.delimiter);
        let joined = if cells.is_open && !looks::is_comment(&line.text) {
            self.join_lines(&line.text, text)?
        } else {
            None
        };
        let row = joined.as_ref().unwrap_or(&line.text);
        if joined.is_some() {
            cells = Cells::split(row, self.delimiter);
        }
        let is_other_puzzle =
            || self.columns.puzzle(self.column, |i| cells.get(i).into()) == Puzzle::Other;
        if !starts_like_a_cube(cells.get(self.column)) && !is_other_puzzle() {
            // An id may start with `#`.
            let is_noise = looks::is_noise(row) && !looks::is_cube(cells.get(self.column));
            if is_noise || self.is_total(&cells) {
                return Ok(());
            }
            // Files that were joined end to end have a header each.
            if let Some(table) = Table::from_header(row, &sink.options)
                .filter(|table| table.width > 1 || self.width == 1)
            {
                *self = table;
                return Ok(());
            }
        }
        self.send(&cells, row, line.number, sink);
        Ok(())
    }

    fn send(&self, cells: &Cells, row: &str, line: u64, sink: &mut Sink) {
        let is_ours = self.columns.result.is_some();
        let cell = |i| Cow::from(if is_ours { unguard(cells.get(i)) } else { cells.get(i) });
        let next = cells.get(self.column + 1);
        let cause = if cells.len() <= self.column {
            format!("the row ends before column {}, which has the scrambles", self.column + 1)
        } else if cells.len() > self.width && self.delimiter == ',' && looks::is_cube(next) {
            "the row has too many cells; put a scramble that has commas in quotes".to_owned()
        } else {
            return sink.record(About::line(line), &self.columns, self.column, cell);
        };
        let puzzle = self.columns.puzzle(self.column, cell);
        sink.damaged(About { line, id: self.columns.id(cell), puzzle }, row, cause);
    }

    /// Takes the delimiter that `row` shows. Twisty Timer's backup has commas in its header and
    /// semicolons in its rows, with every cell in quotes until a spreadsheet saves it.
    fn prove_delimiter(&mut self, row: &str) {
        let has_cube = |delimiter| looks::is_cube(Cells::split(row, delimiter).get(self.column));
        let after_quoted_cell = row.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let has_semicolons = match after_quoted_cell {
            Some((_, rest)) => {
                rest.starts_with(";\"") && Cells::split(row, ';').len() > self.column
            }
            None => !row.contains('"') && has_cube(';'),
        };
        if has_cube(self.delimiter) {
            self.is_delimiter_proved = true;
        } else if has_semicolons && self.delimiter == ',' && self.column > 0 {
            (self.delimiter, self.is_delimiter_proved) = (';', true);
        }
    }

    /// The whole of a row whose `first` line leaves a quote open, or `None` if it is a stray one.
    fn join_lines(&self, first: &str, text: &mut Text) -> Result<Option<String>, Fault> {
        let mut row = first.to_owned();
        let mut taken = Vec::new();
        while taken.len() < MAX_ROW_LINES && row.len() <= MAX_LINE {
            let Some(line) = text.next_line()? else { break };
            let is_own_row = self.is_own_row(&line.text);
            row.extend(["\n", &line.text]);
            let is_closed = line.text.contains('"') && !Cells::split(&row, self.delimiter).is_open;
            taken.push(line);
            if is_own_row {
                break;
            } else if is_closed {
                return Ok(Some(row));
            }
        }
        text.put_back(taken.into_iter());
        Ok(None)
    }

    /// Whether a `line` that follows an open quote is a new row, and not the rest of that cell.
    fn is_own_row(&self, line: &str) -> bool {
        let undoubled = line.replace("\"\"", "");
        let after_quote = undoubled.split_once('"').map(|(_, rest)| rest);
        let closes =
            after_quote.is_some_and(|rest| rest.is_empty() || rest.starts_with(self.delimiter));
        let cells = Cells::split(line, self.delimiter);
        !closes
            && cells.len() > 1
            && cells.len() + 1 >= self.width
            && looks::resembles_cube(cells.get(self.column))
    }

    /// Whether it is a spreadsheet's closing row of sums.
    fn is_total(&self, cells: &Cells) -> bool {
        let first = Name::new(cells.iter().find(|cell| !cell.is_empty()).unwrap_or_default());
        let cube = cells.get(self.column);
        matches!(first.as_str(), "total" | "totals" | "grandtotal" | "sum" | "average" | "mean")
            && !looks::is_cube(cube)
            && !looks::resembles_cube(cube)
    }
}

/// A quick test that spares nearly every row the search for headers and comments.
fn starts_like_a_cube(cell: &str) -> bool {
    let is_plain = |byte: &u8| b"URFDLB123' ".contains(byte);
    cell.as_bytes().first_chunk::<4>().is_some_and(|start| start.iter().all(is_plain))
}
