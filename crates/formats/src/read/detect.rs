//! Finding out what kind of file this is.
//!
//! The first line that names a column of cubes, or holds something like a cube, settles it. The
//! lines before it wait: they are a title, a header with names that we don't know, or mistakes.

use super::{
    InputFormat, Options,
    cells::Cells,
    columns::Columns,
    error::Fault,
    json::{self, Json},
    list::{self, Item, List},
    looks,
    puzzle::Puzzle,
    sink::Sink,
    table::{Table, delimiters},
    text::{Line, Text},
};

/// How many lines may come before the first cube.
const MAX_PREAMBLE: usize = 100;

/// The reader for a kind of file.
pub enum Format {
    Undecided(Preamble),
    List(List),
    Table(Table),
    Json(Json),
}

impl Format {
    /// `may_be_other` is for one of several files in an archive.
    pub fn new(options: &Options, may_be_other: bool) -> Format {
        match options.format {
            InputFormat::Lines => Format::List(List::default()),
            InputFormat::Json | InputFormat::Jsonl => {
                Format::Json(Json::new(options, may_be_other))
            }
            _ => Format::Undecided(Preamble { lines: Vec::new(), may_be_other }),
        }
    }

    /// Reads a line, a row or a value. Returns whether there may be more.
    pub fn step(&mut self, text: &mut Text, sink: &mut Sink) -> Result<bool, Fault> {
        match self {
            Format::Undecided(preamble) => {
                if let Some(format) = preamble.step(text, sink)? {
                    *self = format;
                }
            }
            Format::List(list) => match text.next_line()? {
                Some(line) => list.read(line, sink),
                None => return list.finish().map(|()| false),
            },
            Format::Table(table) => match text.next_line()? {
                Some(line) => table.read(line, text, sink)?,
                None => return Ok(false),
            },
            Format::Json(json) => return json.step(text, sink),
        }
        Ok(true)
    }
}

/// The lines so far, none of which holds a cube.
pub struct Preamble {
    lines: Vec<Waiting>,
    may_be_other: bool,
}

struct Waiting {
    line: Line,
    /// A blank line or a rule came after it.
    is_set_off: bool,
}

impl Preamble {
    /// Reads a line. If that settles the format, it puts back the lines that the format must read.
    fn step(&mut self, text: &mut Text, sink: &mut Sink) -> Result<Option<Format>, Fault> {
        let may_be_any = matches!(sink.options.format, InputFormat::Auto | InputFormat::Moves);
        if text.has_paused() && self.answer_mistakes(sink) {
            return Ok(None);
        }
        if may_be_any && json::starts_here(text)? {
            self.drain_mistakes(false).for_each(|line| List::default().read(line, sink));
            return Ok(Some(Format::Json(Json::new(&sink.options, self.may_be_other))));
        }
        let line = if self.lines.len() < MAX_PREAMBLE { text.next_line()? } else { None };
        let Some(line) = line else { return self.give_up(text, &sink.options).map(Some) };
        match Table::from_header(&line.text, &sink.options) {
            Some(table) if table.width() > 1 || !may_be_any || sink.options.column.is_some() => {
                return Ok(Some(Format::Table(table)));
            }
            // A lone `Scramble` may head a list, or be the title of a table.
            Some(_) => self.lines.clear(),
            None if looks::is_noise(&line.text) || line.text.trim().starts_with("sep=") => {
                self.lines.iter_mut().for_each(|waiting| waiting.is_set_off = true);
            }
            None => return self.judge(line, may_be_any, text, &sink.options),
        }
        Ok(None)
    }

    fn judge(
        &mut self,
        line: Line,
        may_be_list: bool,
        text: &mut Text,
        options: &Options,
    ) -> Result<Option<Format>, Fault> {
        let item = Item::new(&line.text);
        let is_cube = item.seems_a_cube();
        let (format, mut lines) = match self.table_with(&line.text, !may_be_list, options) {
            Some(_) if options.column_name().is_some() => return Err(self.no_column(options)),
            Some((table, rows)) => (Format::Table(table), rows),
            None if is_cube && options.column.is_some() && options.column_number() != Some(0) => {
                return Err(self.no_column(options));
            }
            None if is_cube && !is_header(&line.text, options)
                || list::opens_summary(&line.text) =>
            {
                (Format::List(List::default()), self.drain_mistakes(item.is_numbered).collect())
            }
            None => {
                self.lines.push(Waiting { line, is_set_off: false });
                return Ok(None);
            }
        };
        lines.push(line);
        text.put_back(lines.into_iter());
        Ok(Some(format))
    }

    /// The table that `line` is a row of, and its rows among the waiting lines.
    fn table_with(
        &self,
        line: &str,
        is_table: bool,
        options: &Options,
    ) -> Option<(Table, Vec<Line>)> {
        let is_table = is_table || options.column.is_some();
        let candidates = delimiters(options).iter().filter_map(|&delimiter| {
            let row = Cells::split(line, delimiter);
            let above: Vec<Cells> =
                self.lines.iter().map(|w| Cells::split(&w.line.text, delimiter)).collect();
            let header = header_among(&above, &row);
            let table = Table::from_row(&row, header.map(|nth| &above[nth]), delimiter, options)?;
            let needs_header = delimiter == '|' || is_one_item(line, &row, &table);
            if row.len() < 2 || header.is_none() && needs_header && !(is_table && delimiter != '|')
            {
                return None;
            }
            let is_row = |&nth: &usize| match header {
                Some(header) => nth > header,
                None => above[nth].len() == row.len() && above[nth].filled() > 1,
            };
            let rows = (0..above.len()).filter(is_row).map(|nth| self.lines[nth].line.clone());
            Some((table, rows.collect()))
        });
        candidates.min_by_key(|(table, _)| std::cmp::Reverse(table.width()))
    }

    /// Takes the waiting lines that are not the title of a list.
    fn drain_mistakes(&mut self, list_is_numbered: bool) -> impl Iterator<Item = Line> {
        self.lines.drain(..).filter_map(move |Waiting { line, is_set_off }| {
            let stands_out = is_set_off || list_is_numbered && !Item::new(&line.text).is_numbered;
            let is_title = is_heading(&line.text) || stands_out && looks::has_words(&line.text);
            (!is_title || Puzzle::from_heading(&line.text).is_some()).then_some(line)
        })
    }

    /// Reports the waiting lines to a writer who has paused, unless a table seems to be starting.
    fn answer_mistakes(&mut self, sink: &mut Sink) -> bool {
        let is_header = |waiting: &Waiting| {
            let text = &waiting.line.text;
            is_header(text, &sink.options)
                || Puzzle::from_heading(text).is_some()
                || text.contains(delimiters(&sink.options))
                    && !text.contains(", ")
                    && looks::has_words(text)
        };
        if self.lines.is_empty() || self.lines.iter().any(is_header) {
            return false;
        }
        self.drain_mistakes(false).for_each(|line| List::default().read(line, sink));
        true
    }

    /// There is no cube in sight: this is a list of mistakes, or no list at all.
    fn give_up(&mut self, text: &mut Text, options: &Options) -> Result<Format, Fault> {
        let is_table = self.header(options).is_some_and(|(nth, _)| {
            nth + 1 < self.lines.len() || is_header(&self.lines[nth].line.text, options)
        });
        if is_table || self.may_be_other || options.column.is_some() && !self.lines.is_empty() {
            return Err(self.no_column(options));
        }
        text.put_back(self.lines.drain(..).map(|waiting| waiting.line));
        Ok(Format::List(List::default()))
    }

    /// The first of the waiting lines with the most filled cells, if they are words.
    fn header(&self, options: &Options) -> Option<(usize, Cells<'_>)> {
        let lines = self.lines.iter().enumerate().filter(|(_, w)| looks::has_words(&w.line.text));
        let splits = lines.flat_map(|(nth, waiting)| {
            delimiters(options)
                .iter()
                .map(move |&delimiter| (nth, Cells::split(&waiting.line.text, delimiter)))
        });
        splits
            .filter(|(_, cells)| cells.filled() > 1)
            .min_by_key(|(_, cells)| std::cmp::Reverse(cells.filled()))
    }

    fn no_column(&self, options: &Options) -> Fault {
        let problem = match &options.column {
            Some(column) => format!("there is no column `{column}` with scrambles"),
            None => "no column holds scrambles; name one with --column".to_owned(),
        };
        let Some((nth, names)) = self.header(options) else { return Fault::no_cubes(problem) };
        let names: Vec<String> =
            names.iter().take(30).map(|name| name.chars().take(40).collect()).collect();
        Fault::no_cubes(format!("{problem} (the columns are {})", names.join(", ")))
            .at(self.lines[nth].line.number)
    }
}

/// Which of the lines `above` a `row` is its header: the last with a name that we know, or else
/// the first with nothing but names.
fn header_among(above: &[Cells], row: &Cells) -> Option<usize> {
    let fits = |cells: &Cells| cells.len() == row.len();
    let is_known =
        |cells: &Cells| cells.len() > 1 && Columns::new(cells.iter(), None).knows_a_name();
    let is_name = |cell: &str| cell.starts_with(char::is_alphabetic);
    let all_names = |cells: &Cells| {
        cells.filled() > 1 && cells.iter().all(|cell| cell.is_empty() || is_name(cell))
    };
    (above
        .iter()
        .rposition(|cells| is_known(cells) && all_names(cells) && cells.len() >= row.len()))
    .or_else(|| above.iter().position(|cells| is_known(cells) && fits(cells)))
    .or_else(|| above.iter().position(|cells| all_names(cells) && fits(cells)))
}

/// Whether a line that could be a row of `table` is more likely one item of a list.
fn is_one_item(line: &str, row: &Cells, table: &Table) -> bool {
    let item = Item::new(line);
    let first = row.get(0);
    item.is_numbered && (looks::is_cube(item.cube) || table.column() == 0)
        || looks::is_cube(line)
        || looks::resembles_stickers(line) && first.len() < 40 && row.len() >= 6
        || table.column() == 0
            && (first.contains(['[', '#', '/'])
                || row.iter().skip(1).all(looks::is_shaped_like_moves))
}

/// Whether `line` has several cells, and one is a column's name that we know.
fn is_header(line: &str, options: &Options) -> bool {
    delimiters(options).iter().any(|&delimiter| {
        let cells = Cells::split(line, delimiter);
        cells.len() > 1
            && !cells.iter().any(looks::resembles_cube)
            && Columns::new(cells.iter(), None).knows_a_name()
    })
}

/// Whether `line` announces a list by its words alone: `Time List:`, `My scrambles`, `alg`.
fn is_heading(line: &str) -> bool {
    let line = looks::trim(line);
    line.ends_with(':') && looks::has_words(line)
        || line.to_lowercase().contains("scrambles")
        || !line.contains(' ') && !Columns::new([line].into_iter(), None).likely.is_empty()
}
