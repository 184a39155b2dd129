//! Finding out what kind of file this is.
//!
//! The first line that names a column of cubes, or holds something like a cube, settles it. The
//! lines before it wait: they are a title, a header with names that we don't know, or mistakes.

use std::borrow::Cow;

use super::{
    InputFormat, MAX_LINE, Options,
    account::brief,
    cells::{self, Cells},
    columns::{Columns, Name},
    error::Fault,
    item::Item,
    json::{self, Json},
    layout::Layout,
    list::{self, List, Row},
    looks::{self, Looks},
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
    Table(Box<Table>),
    Json(Box<Json>),
}

impl Format {
    /// `may_be_other` is for one of several files in an archive.
    pub fn new(options: &Options, may_be_other: bool) -> Format {
        match options.format {
            InputFormat::Lines => Format::List(List::default()),
            InputFormat::Json | InputFormat::Jsonl => {
                Format::Json(Box::new(Json::new(options, may_be_other)))
            }
            _ => Format::Undecided(Preamble { lines: Vec::new(), may_be_other }),
        }
    }

    /// How the file is read, for the summary.
    pub fn describe(&self) -> String {
        match self {
            Format::Undecided(_) | Format::List(_) => "list".into(),
            Format::Table(table) => table.describe(),
            Format::Json(_) => "JSON".into(),
        }
    }

    /// Reads a line, a row or a value. Returns whether there may be more.
    pub fn step(&mut self, text: &mut Text, sink: &mut Sink) -> Result<bool, Fault> {
        match self {
            Format::Undecided(preamble) => {
                if let Some(format) = preamble.step(text, sink)? {
                    *self = format;
                    sink.account.format = self.describe();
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
            self.send_mistakes(sink);
            return Ok(Some(Format::Json(Box::new(Json::new(&sink.options, self.may_be_other)))));
        }
        let bytes: usize = self.lines.iter().map(|waiting| waiting.line.text.len()).sum();
        let has_room = self.lines.len() < MAX_PREAMBLE && bytes <= MAX_LINE;
        let line = if has_room { text.next_line()? } else { None };
        let Some(line) = line else { return self.give_up(text, &sink.options).map(Some) };
        cells::check_width(&line)?;
        let has_names = line.text.contains(char::is_alphanumeric);
        match has_names.then(|| Table::from_header(&line.text, &sink.options)).flatten() {
            Some(table)
                if table.layout.width > 1 || !may_be_any || sink.options.column.is_some() =>
            {
                self.pass_over_titles(sink);
                return Ok(Some(Format::Table(Box::new(table))));
            }
            // A lone `Scramble` may head a list, or be the title of a table.
            Some(_) => self.pass_over_titles(sink),
            None if looks::is_noise(&line.text) || line.text.trim().starts_with("sep=") => {
                sink.pass_over_line(line.number, &line.text);
                self.lines.iter_mut().for_each(|waiting| waiting.is_set_off = true);
            }
            None => return self.judge(line, may_be_any, text, sink),
        }
        Ok(None)
    }

    fn judge(
        &mut self,
        line: Line,
        may_be_list: bool,
        text: &mut Text,
        sink: &mut Sink,
    ) -> Result<Option<Format>, Fault> {
        let (options, looks) = (&sink.options, sink.options.looks());
        let item = Item::new(&line.text, looks);
        if is_row_of_codes(&line.text, options.looks())
            && self.lines.iter().all(|it| {
                !is_row_of_codes(&it.line.text, options.looks())
                    && !is_header(&it.line.text, options)
            })
        {
            self.lines.push(Waiting { line, is_set_off: false });
            return Ok(None);
        }
        let may_head = is_header(&line.text, options);
        let is_cube = item.seems_a_cube(looks) || Row::new(&line.text, looks).is_some();
        let (format, mut lines) = match self.table_with(&line.text, !may_be_list, options) {
            Some(_) if options.column_name().is_some() => return Err(self.no_column(options)),
            Some((table, rows)) => {
                self.lines
                    .retain(|waiting| rows.iter().all(|row| row.number != waiting.line.number));
                self.pass_over_titles(sink);
                (Format::Table(Box::new(table)), rows)
            }
            None if is_cube
                && !may_head
                && options.column.is_some()
                && options.column_number() != Some(0) =>
            {
                return Err(self.no_column(options));
            }
            None if is_cube && !may_head || list::opens_summary(&line.text, looks) => {
                (Format::List(List::default()), self.take_mistakes(item.is_numbered, sink))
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
        let (is_table, looks) = (is_table || options.column.is_some(), options.looks());
        let candidates = delimiters(options).iter().filter_map(|&delimiter| {
            let row = Cells::split(line, delimiter);
            if row.len() < 2 || !row.iter().any(|cell| looks.seems_a_cube(cell)) {
                return None;
            }
            let above: Vec<Cells> =
                self.lines.iter().map(|w| Cells::split(&w.line.text, delimiter)).collect();
            let header = header_among(&above, &row);
            let layout = Layout::from_row(&row, header.map(|nth| &above[nth][..]), options)?;
            let needs_header = delimiter == '|'
                || !is_table && is_one_item(line, &row, layout.column, delimiter, looks);
            if header.is_none() && needs_header {
                return None;
            }
            let is_row = |&nth: &usize| match header {
                Some(header) => nth > header,
                None => above[nth].len() == row.len() && above[nth].filled() > 1,
            };
            let rows = (0..above.len()).filter(is_row).map(|nth| self.lines[nth].line.clone());
            Some((Table::new(layout, delimiter), rows.collect()))
        });
        candidates.min_by_key(|(table, _)| std::cmp::Reverse(table.layout.width))
    }

    fn pass_over_titles(&mut self, sink: &mut Sink) {
        self.lines.drain(..).for_each(|it| sink.pass_over_line(it.line.number, &it.line.text));
    }

    /// Takes the waiting lines that are not the title of a list.
    fn take_mistakes(&mut self, list_is_numbered: bool, sink: &mut Sink) -> Vec<Line> {
        let looks = sink.options.looks();
        let is_mistake = |Waiting { line, is_set_off }: &mut Waiting| {
            let stands_out =
                *is_set_off || list_is_numbered && !Item::new(&line.text, looks).is_numbered;
            let is_title = is_heading(&line.text) || stands_out && looks::has_words(&line.text);
            !is_title || list::heading(&line.text, looks).is_some()
        };
        let mistakes = self.lines.extract_if(.., is_mistake).map(|waiting| waiting.line).collect();
        self.pass_over_titles(sink);
        mistakes
    }

    fn send_mistakes(&mut self, sink: &mut Sink) {
        self.take_mistakes(false, sink)
            .into_iter()
            .for_each(|line| List::default().read(line, sink));
    }

    /// Reports the waiting lines to a writer who has paused, unless a table seems to be starting.
    fn answer_mistakes(&mut self, sink: &mut Sink) -> bool {
        let is_header = |waiting: &Waiting| {
            let text = &waiting.line.text;
            is_header(text, &sink.options)
                || list::heading(text, sink.options.looks()).is_some()
                || text.starts_with(delimiters(&sink.options))
                || text.contains(delimiters(&sink.options))
                    && !text.contains(", ")
                    && looks::has_words(text)
        };
        if self.lines.is_empty() || self.lines.iter().any(is_header) {
            return false;
        }
        self.send_mistakes(sink);
        true
    }

    /// There is no cube in sight: this is a list of mistakes, or no list at all.
    fn give_up(&mut self, text: &mut Text, options: &Options) -> Result<Format, Fault> {
        let is_table = self.header(options).is_some_and(|(nth, _)| {
            nth + 1 < self.lines.len() || is_header(&self.lines[nth].line.text, options)
        });
        let has_cube = self.lines.iter().any(|it| {
            is_row_of_codes(&it.line.text, options.looks())
                && options.looks().is_cube(&it.line.text)
        });
        if is_table
            || self.may_be_other && !has_cube
            || options.column.is_some() && !self.lines.is_empty()
        {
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
        let names: Vec<String> = names.iter().take(30).map(|name| brief(name)).collect();
        Fault::no_cubes(format!("{problem} (the columns are {})", names.join(", ")))
            .at(self.lines[nth].line.number)
    }
}

/// Which of the lines `above` a `row` is its header: the last with a name that we know, or else
/// the first with nothing but names, or else one that lacks only its corner.
fn header_among(above: &[Cells], row: &Cells) -> Option<usize> {
    let fits = |cells: &Cells| cells.len() == row.len();
    let is_known = |cells: &Cells| cells.len() > 1 && Columns::new(cells, None).knows_a_name();
    let is_name = |cell: &str| cell.starts_with(char::is_alphabetic);
    let all_names = |cells: &Cells| {
        cells.filled() > 1 && cells.iter().all(|cell| cell.is_empty() || is_name(cell))
    };
    (above
        .iter()
        .rposition(|cells| is_known(cells) && all_names(cells) && cells.len() >= row.len()))
    .or_else(|| above.iter().position(|cells| is_known(cells) && fits(cells)))
    .or_else(|| above.iter().position(|cells| all_names(cells) && fits(cells)))
    .or_else(|| {
        above.iter().rposition(|cells| {
            cells.len() > 2
                && cells.filled() + 1 == cells.len()
                && cells.get(0).is_empty()
                && fits(cells)
        })
    })
}

/// Whether a `line` that could be a `row` with its cube in `column` is more likely part of a list.
fn is_one_item(line: &str, row: &Cells, column: usize, delimiter: char, looks: Looks) -> bool {
    let (item, first) = (Item::new(line, looks), row.get(0));
    if item.is_numbered && (looks.is_cube(item.cube) || column == 0) {
        return true;
    } else if Row::new(line, looks).is_some_and(|row| row.cubes.len() > 1) {
        return !looks.has_solution(&[], row.iter().map(|cell| &**cell));
    }
    !has_id_before_cube(line, row, column, delimiter, looks)
        && (looks.is_cube(line)
            || looks::resembles_stickers(line) && first.len() < 40 && row.len() >= 6
            || column == 0
                && (first.contains(['[', '#', '/'])
                    || row[1..]
                        .iter()
                        .all(|cell| cell.is_empty() || looks::is_shaped_like_moves(cell))))
}

/// Whether single words come before a whole sequence. They are its id even if they look like moves.
fn has_id_before_cube(
    line: &str,
    row: &Cells,
    column: usize,
    delimiter: char,
    looks: Looks,
) -> bool {
    // A comma may also be punctuation within a sequence, above all with a space after it.
    let least_moves = match delimiter {
        ',' if line.contains(", ") && !line.contains('"') => 8,
        ',' => 3,
        _ => 2,
    };
    let (cube, is_id) =
        (row.get(column), |cell: &Cow<str>| !looks.is_sequence(cell) && !cell.contains(['[', '(']));
    row[..column].iter().all(is_id)
        && row[..column].iter().any(|cell| !cell.is_empty())
        && looks.is_sequence(cube)
        && (cube.split_whitespace().count() >= least_moves
            || cube.len() >= 24
            || cube.starts_with('['))
        && !row[column + 1..]
            .iter()
            .any(|cell| looks::is_shaped_like_moves(cell) && delimiter == ',')
}

/// Whether `line` has several cells, and one is a column's name that we know.
fn is_header(line: &str, options: &Options) -> bool {
    delimiters(options).iter().any(|&delimiter| {
        let cells = Cells::split(line, delimiter);
        cells.len() > 1
            && !cells.iter().any(|cell| options.looks().resembles_cube(cell))
            && Columns::new(&cells, None).knows_a_name()
    })
}

/// Whether `line` is like `,UR,UL`: moves, unless the next line shows that it heads a matrix.
fn is_row_of_codes(line: &str, looks: Looks) -> bool {
    let cells: Vec<&str> =
        line.split(['\t', ';', ',']).map(|cell| cell.trim_matches([' ', '"'])).collect();
    let is_name = |cell: &&str| looks::has_words(cell) && !looks.holds_cube(cell);
    let codes = cells.iter().filter(|cell| !cell.is_empty() && looks::is_code(cell));
    cells.len() >= 3
        && codes.count() >= 2
        && cells.iter().all(|cell| looks::is_code(cell) || is_name(cell))
}

/// Whether `line` announces a list by its words alone: `Time List:`, `My scrambles`, `alg`.
fn is_heading(line: &str) -> bool {
    let line = looks::trim(line);
    line.ends_with(':') && looks::has_words(line)
        || line.to_lowercase().contains("scrambles")
        || !line.contains(' ') && Columns::is_likely(Name::new(line).as_str())
}
