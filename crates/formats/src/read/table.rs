//! Rows of text with a delimiter: CSV, TSV and the timers' dialects of them.

use std::borrow::Cow;

use super::{
    InputFormat, MAX_LINE, Options,
    cells::{self, Cells},
    columns::{Name, Record},
    error::Fault,
    label::{Kind, Label},
    layout::Layout,
    looks::{self, Looks},
    sink::{About, Sink},
    text::{Line, Text},
};
use crate::write::text_in;

/// The most lines that one row may take. The biggest multi-blind attempts have under a hundred.
const MAX_ROW_LINES: usize = 300;

pub struct Table {
    pub layout: Layout,
    delimiter: char,
    /// Whether a row has borne the delimiter out.
    is_delimiter_proved: bool,
    /// A search for a closing quote has run to its limit at this line, so none starts before it.
    searched_to: u64,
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
    /// The table of which a row has shown `layout`.
    pub fn new(layout: Layout, delimiter: char) -> Table {
        Table { layout, delimiter, is_delimiter_proved: true, searched_to: 0 }
    }

    /// The table that `line` heads, if it names the column of cubes.
    pub fn from_header(line: &str, options: &Options) -> Option<Table> {
        let tables = delimiters(options).iter().filter_map(|&delimiter| {
            let layout = Layout::from_header(&Cells::split(line, delimiter), options)?;
            Some(Table { is_delimiter_proved: false, ..Table::new(layout, delimiter) })
        });
        tables.min_by_key(|table| std::cmp::Reverse(table.layout.width))
    }

    /// How it is read, for the summary.
    pub fn describe(&self) -> String {
        let kind = match self.delimiter {
            '\t' => "table",
            '|' => "Markdown table",
            _ => "CSV",
        };
        format!("{kind}, {}", self.layout.describe())
    }

    /// Reads the row that starts with `line`.
    pub fn read(&mut self, line: Line, text: &mut Text, sink: &mut Sink) -> Result<(), Fault> {
        cells::check_width(&line)?;
        let looks = sink.options.looks();
        if !self.is_delimiter_proved {
            self.prove_delimiter(&line.text, looks);
        }
        let mut cells = Cells::split(&line.text, self.delimiter);
        let joined = if cells.is_open && !looks::is_comment(&line.text) {
            self.join_lines(&line, text, looks)?
        } else {
            None
        };
        let row = joined.as_ref().unwrap_or(&line.text);
        if joined.is_some() {
            cells = Cells::split(row, self.delimiter);
        }
        let (column, columns) = (self.layout.column, &self.layout.columns);
        let is_other_puzzle = || matches!(columns.label(&cells), Label::Firm(Kind::Other(_)));
        if !starts_like_a_cube(cells.get(column)) && !is_other_puzzle() {
            // An id may start with `#`.
            let is_noise = looks::is_noise(row) && !looks.is_cube(cells.get(column));
            if is_noise || self.is_total(&cells, looks) {
                sink.pass_over_line(line.number, row);
                return Ok(());
            }
            // Files that were joined end to end have a header each.
            if let Some(table) = Table::from_header(row, &sink.options)
                .filter(|table| table.layout.width > 1 || self.layout.width == 1)
            {
                *self = table;
                return Ok(());
            }
        }
        self.send(cells, row, line.number, sink);
        Ok(())
    }

    fn send(&self, mut cells: Cells, row: &str, line: u64, sink: &mut Sink) {
        let Layout { column, width, ref columns, .. } = self.layout;
        if columns.result.is_some() {
            cells
                .iter_mut()
                .filter(|cell| cell.starts_with('\'') || cell.contains('\\'))
                .for_each(|cell| *cell = text_in(cell).into_owned().into());
        } else {
            self.realign(&mut cells);
            for (i, cell) in cells.iter().enumerate().filter(|&(i, _)| !self.layout.has_cubes(i)) {
                sink.pass_over(line, cell, || {
                    (self.layout.name(i), "; --column chooses the column")
                });
            }
        }
        let has_spilt =
            || self.delimiter == ',' && sink.options.looks().is_cube(cells.get(column + 1));
        let cause = match cells.len() {
            _ if self.layout.is_grid() => None,
            count if count <= column => {
                Some(format!("the row ends before column {}, which has the scrambles", column + 1))
            }
            count if count > width && has_spilt() => {
                Some("the row has too many cells; put a scramble that has commas in quotes".into())
            }
            _ => None,
        };
        match cause {
            None => self.layout.send(&cells, About::line(line), sink),
            Some(cause) => {
                let about = Record { names: &[], cells: &cells, columns }.about(
                    |_| true,
                    About::line(line),
                    sink,
                );
                sink.damaged(about, row, cause);
            }
        }
    }

    /// Puts a puzzle's name under the last column if that is meant for it, and the name comes one
    /// cell too soon. CubeDesk writes it so, and then a date with a comma and no quotes.
    fn realign(&self, cells: &mut Cells) {
        let Layout { column, width, ref columns, .. } = self.layout;
        let is_swapped = columns.labels.last().is_some_and(|&(i, _)| i + 1 == width)
            && column + 2 < width
            && cells.get(width - 1).contains(['/', '.', '-'])
            && cells.get(width - 1).starts_with(|c: char| c.is_ascii_digit())
            && Kind::from_name(cells.get(width - 1)).is_none()
            && Kind::from_name(cells.get(width - 2)).is_some();
        if is_swapped {
            let date = cells.split_off(width - 1).join(", ");
            cells.insert(width - 2, Cow::from(date));
        }
    }

    /// Takes the delimiter that `row` shows. Twisty Timer's backup has commas in its header and
    /// semicolons in its rows, with every cell in quotes until a spreadsheet saves it.
    fn prove_delimiter(&mut self, row: &str, looks: Looks) {
        let column = self.layout.column;
        let has_cube = |delimiter| looks.is_cube(Cells::split(row, delimiter).get(column));
        let after_quoted_cell = row.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let has_semicolons = match after_quoted_cell {
            Some((_, rest)) => rest.starts_with(";\"") && Cells::split(row, ';').len() > column,
            None => !row.contains('"') && has_cube(';'),
        };
        if has_cube(self.delimiter) {
            self.is_delimiter_proved = true;
        } else if has_semicolons && self.delimiter == ',' && column > 0 {
            (self.delimiter, self.is_delimiter_proved) = (';', true);
        }
    }

    /// The whole of a row whose `first` line leaves a quote open, or `None` if it is a stray one.
    fn join_lines(
        &mut self,
        first: &Line,
        text: &mut Text,
        looks: Looks,
    ) -> Result<Option<String>, Fault> {
        if first.number < self.searched_to {
            return Ok(None);
        }
        let (mut row, mut taken) = (first.text.clone(), Vec::new());
        while let Some(line) = text.next_line()? {
            let is_own_row = self.is_own_row(&line.text, looks);
            row.extend(["\n", &line.text]);
            // The line goes on inside a quote, so what came before it does not matter.
            let is_closed = !Cells::split(&format!("\"\n{}", line.text), self.delimiter).is_open;
            let number = line.number;
            taken.push(line);
            if is_own_row {
                break;
            } else if is_closed {
                return Ok(Some(row));
            } else if taken.len() >= MAX_ROW_LINES || row.len() > MAX_LINE {
                self.searched_to = number;
                break;
            }
        }
        text.put_back(taken.into_iter());
        Ok(None)
    }

    /// Whether a `line` that follows an open quote is a new row, and not the rest of that cell.
    fn is_own_row(&self, line: &str, looks: Looks) -> bool {
        let undoubled = line.replace("\"\"", "");
        let after_quote = undoubled.split_once('"').map(|(_, rest)| rest);
        let closes =
            after_quote.is_some_and(|rest| rest.is_empty() || rest.starts_with(self.delimiter));
        let cells = Cells::split(line, self.delimiter);
        !closes
            && cells.len() > 1
            && cells.len() + 1 >= self.layout.width
            && looks.resembles_cube(cells.get(self.layout.column).trim_start_matches('"'))
    }

    /// Whether it is a spreadsheet's closing row of sums.
    fn is_total(&self, cells: &Cells, looks: Looks) -> bool {
        let first = Name::new(cells.iter().find(|cell| !cell.is_empty()).map_or("", |cell| cell));
        matches!(first.as_str(), "total" | "totals" | "grandtotal" | "sum" | "average" | "mean")
            && !looks.seems_a_cube(cells.get(self.layout.column))
    }
}

/// A quick test that spares nearly every row the search for headers and comments.
fn starts_like_a_cube(cell: &str) -> bool {
    let is_plain = |byte: &u8| b"URFDLB123' ".contains(byte);
    cell.as_bytes().first_chunk::<4>().is_some_and(|start| start.iter().all(is_plain))
}
