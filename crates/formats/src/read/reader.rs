//! The cubes of one source, member after member.

use std::{borrow::Cow, io::Read, sync::Arc};

use super::{
    entry::Entry,
    error::{Error, Fault},
    guess::{self, Format},
    limits::{HEAD, MAX_IDLE_LINES},
    list,
    open::{Content, Member, Members, Opened, Sheet, Source, Text},
    options::{InputFormat, Options},
    progress::Progress,
    puzzle::Label,
    sink::{Note, Sink},
    table::{Row, Table, TableLayout, TypedTable, split_next},
    words::{is_noise, trim},
};
use crate::typed::Columns;

/// A plain file of which more is to be read.
enum Current {
    Text(Box<Text>, Format),
    Typed(Box<TypedTable>),
}

/// The cubes of one source, in order. After an error it yields nothing more.
pub struct Reader {
    name: Arc<str>,
    unopened: Option<Opened>,
    /// `None` once there is nothing more to read.
    members: Option<Members>,
    /// Whether some member has not turned out to be about other things.
    has_cubes: bool,
    current: Option<Current>,
    sink: Sink,
    /// The shares of the source: that of the earlier members, of the current one, and of the entries yielded.
    earlier: f64,
    share: f64,
    yielded: f64,
    /// What ended the reading; it is yielded after the entries that came before it.
    failure: Option<Error>,
}

impl Reader {
    /// Opens `source`. Nothing is read until the first entry is asked for.
    pub fn open(source: Source, options: &Options) -> Result<Reader, Error> {
        let name = source.name();
        if let Source::Text(text) = source {
            let mut reader =
                Reader::new(name, None, &Options { sessions: Vec::new(), ..options.clone() });
            reader.sink.is_one_cube = true;
            list::read_one(text, &mut reader.sink);
            return Ok(reader);
        }
        let opened = Opened::new(source).map_err(|why| Fault::from(why).in_source(name.clone()))?;
        Ok(Reader::new(name, Some(opened), options))
    }

    /// Reads `bytes` as it would a pipe.
    pub fn from_stream(name: &str, bytes: impl Read + Send + 'static, options: &Options) -> Reader {
        Reader::new(name.into(), Some(Opened::Pipe(Box::new(bytes))), options)
    }

    /// Reads a whole file that is in memory. This needs neither files nor threads.
    pub fn from_bytes(name: &str, bytes: Vec<u8>, options: &Options) -> Reader {
        Reader::new(name.into(), Some(Opened::memory(bytes)), options)
    }

    fn new(name: Arc<str>, unopened: Option<Opened>, options: &Options) -> Reader {
        let progress = Progress::new(unopened.as_ref().and_then(Opened::size));
        let sink = Sink::new(name.clone(), options.clone(), progress);
        let (members, has_cubes, current, earlier, share, yielded, failure) = Default::default();
        Reader {
            name,
            unopened,
            members,
            has_cubes,
            current,
            sink,
            earlier,
            share,
            yielded,
            failure,
        }
    }

    /// A view of how far this reader has come, which stays live.
    pub fn progress(&self) -> Progress {
        self.sink.progress.clone()
    }

    /// The columns of the last entry's file, if that has types.
    pub fn typed_columns(&self) -> Columns {
        if let Some(Current::Typed(table)) = &self.current { table.columns() } else { Vec::new() }
    }

    /// Takes what there is to tell the user since the last call: warnings, and how each file that
    /// has ended was read.
    #[inline]
    pub fn notes(&mut self) -> impl Iterator<Item = Note> + use<> {
        // This is called for every entry, and there is hardly ever a note.
        let notes = &mut self.sink.account.notes;
        (!notes.is_empty()).then(|| std::mem::take(notes)).into_iter().flatten()
    }

    /// Reads a line, a row or a value into the sink, or starts on the next member.
    fn advance(&mut self) -> Result<(), Fault> {
        if let Some(opened) = self.unopened.take() {
            self.members = Some(Members::open(opened)?);
        }
        let Some(members) = &mut self.members else { return Ok(()) };
        let complaint = members.complaint;
        let outcome = match &mut self.current {
            Some(Current::Text(text, format)) => step(text, format, &mut self.sink),
            Some(Current::Typed(table)) => table.read(&mut self.sink),
            None => {
                self.sink.account.source = self.name.clone();
                self.earlier += std::mem::take(&mut self.share);
                match members.each.next() {
                    Some(member) => self.begin(member?, complaint.is_some()),
                    None => return self.finish(),
                }
            }
        };
        match outcome {
            Ok(true) => return Ok(()),
            Ok(false) => {
                self.has_cubes = true;
                self.sink.end();
            }
            Err(fault) if fault.holds_no_cubes && complaint.is_some() => {
                self.sink.account.note(None, format!("passed over: {}", fault.cause));
            }
            // The other members are read before this is told.
            Err(fault) if complaint.is_some() && self.failure.is_none() => {
                (self.has_cubes, self.failure) =
                    (true, Some(fault.in_source(self.sink.account.source.clone())));
            }
            Err(fault) if complaint.is_some() => {
                self.sink.account.note(None, format!("not read: {}", fault.cause))
            }
            Err(fault) => return Err(fault),
        }
        self.current = None;
        Ok(())
    }

    /// Starts on `member`, and tells whether there is more of it to read.
    fn begin(&mut self, member: Member, may_be_other: bool) -> Result<bool, Fault> {
        let Member { name, share, content } = member;
        let source =
            name.as_ref().map_or(self.name.clone(), |name| format!("{}/{name}", self.name).into());
        let title = name.as_deref().and_then(|name| name.rsplit('/').next());
        self.sink.begin(source, title.map_or(Label::None, Label::hinted));
        self.share = share;
        let mut text = match content {
            Content::Text(text) => text,
            Content::Rows(rows) => {
                self.current = Some(Current::Typed(TypedTable::new(rows, &mut self.sink)?.into()));
                return Ok(true);
            }
            Content::HiddenSheet => return Err(Fault::no_cubes("it is hidden")),
            Content::Sheet(sheet) if sheet.is_empty() => {
                return Err(Fault::no_cubes("it is empty"));
            }
            Content::Sheet(sheet) if is_table(&sheet, &self.sink.options) => {
                return read_sheet(&sheet, &mut self.sink).map(|()| false);
            }
            Content::Sheet(sheet) => Text::of_rows(sheet)?.into(),
        };
        let format = guess::format(&mut text, &self.sink.options, may_be_other)?;
        self.sink.account.format = match &format {
            Format::Table(table, '\t') => format!("table, {}", table.layout.describe()),
            Format::Table(table, '|') => format!("Markdown table, {}", table.layout.describe()),
            Format::Table(table, _) => format!("CSV, {}", table.layout.describe()),
            Format::List(_) => "list".into(),
            Format::Json(_) => "JSON".into(),
        };
        self.current = Some(Current::Text(text, format));
        Ok(true)
    }

    fn finish(&mut self) -> Result<(), Fault> {
        let Some(Members { complaint, left_out, .. }) = self.members.take() else { return Ok(()) };
        if let Some(complaint) = complaint.filter(|_| !self.has_cubes) {
            return Err(Fault::new(complaint));
        } else if left_out > 0 {
            let note = "of its files passed over by name, as prose or as other parts of an export";
            self.sink.account.note(None, format!("{left_out} {note}"));
        }
        self.sink.progress.reach(1.0);
        self.sink.check_sessions()
    }
}

/// Reads a line, a row or a value. Returns whether there may be more.
#[inline]
fn step(text: &mut Text, format: &mut Format, sink: &mut Sink) -> Result<bool, Fault> {
    let Some(line) = text.next_line()? else { return Ok(false) };
    if line.number.saturating_sub(sink.last_line) > MAX_IDLE_LINES {
        let cause =
            format!("there is no cube in {MAX_IDLE_LINES} lines in a row, which is the limit");
        return Err(Fault::new(cause).at(line.number));
    }
    match format {
        Format::List(list) => list.read(line, text, sink)?,
        Format::Json(json) => json.read(line, text, sink)?,
        Format::Table(table, separator) => {
            let later = (0..).map_while(|nth| text.peek(nth));
            let (row, taken) = split_next(&line, later, *separator, &sink.options);
            table.read(row, sink)?;
            (0..taken).try_for_each(|_| text.next_line().map(drop))?;
        }
    }
    Ok(true)
}

/// Whether `sheet` has cells side by side. One column is read as a text is.
fn is_table(sheet: &Sheet, options: &Options) -> bool {
    let filled = |cells: &Vec<String>| cells.iter().filter(|cell| !cell.is_empty()).count();
    let is_asked_for = options.column.is_some() || options.names_a_table();
    options.format != InputFormat::Lines
        && (is_asked_for || sheet.iter().any(|row| filled(&row.1) > 1))
}

fn read_sheet(sheet: &Sheet, sink: &mut Sink) -> Result<(), Fault> {
    let rows = || {
        sheet.iter().map(|(row, cells)| Row {
            line: u64::from(*row) + 1,
            cells: cells.iter().map(|cell| Cow::from(trim(cell))).collect(),
        })
    };
    let head: Vec<Row> = rows()
        .filter(|row| row.filled().nth(1).is_some() || !is_noise(&row.cells.concat()))
        .take(HEAD)
        .collect();
    let mut table = Table::of_cells(TableLayout::guess(&head, &sink.options)?);
    sink.account.format = format!("table, {}", table.layout.describe());
    for mut row in rows() {
        row.cells.resize(row.cells.len().max(table.layout.width), "".into());
        table.read(row, sink)?;
        sink.check_size()?;
    }
    Ok(())
}

impl Iterator for Reader {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Result<Entry, Error>> {
        loop {
            if let Some(entry) = self.sink.entries.pop_front() {
                // The entries of one JSON document or sheet take equal shares of it.
                let share = match &self.current {
                    Some(Current::Text(text, _)) => text.share(),
                    Some(Current::Typed(table)) => table.share(),
                    None => 1.0,
                };
                let found = self.earlier + self.share * share;
                self.yielded = match self.sink.entries.len() {
                    0 => found,
                    waiting => self.yielded + (found - self.yielded) / (waiting + 1) as f64,
                };
                self.sink.progress.reach(self.yielded);
                return Some(Ok(entry));
            } else if self.members.is_none() && self.unopened.is_none() {
                return self.failure.take().map(Err);
            } else if let Err(fault) = self.advance() {
                self.failure.get_or_insert(fault.in_source(self.sink.account.source.clone()));
                self.members = None;
            }
        }
    }
}
