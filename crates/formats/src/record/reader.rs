//! A stream of the records in a result file.

use std::{
    io::{self, BufRead, BufReader, Read},
    path::Path,
    sync::Arc,
};

use indexmap::IndexMap;
use serde::de::IgnoredAny;

use super::{DataType, Record, Schema, header::Header};
use crate::{
    read::{Container, Opened, Source, Unpacked, decoded},
    typed::TextRows,
    write::{Format, Printable, text_in},
};

/// The longest record, in bytes: room for millions of `solutions`.
const LONGEST_RECORD: u64 = 1 << 28;

/// The longest CSV or TSV header, in bytes: room for the widest input's names beside ours.
const LONGEST_HEADER: u64 = 4 << 20;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Why a result file, or one record of it, cannot be read.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error("cannot read {}", Printable(file))]
    Io { file: String, source: io::Error },
    #[error(
        "{} is not a result file in jsonl, csv, tsv, Parquet or Excel; \
         `tripole solve` writes one with `--output results.jsonl` or `--format jsonl`",
        Printable(file)
    )]
    NotResults { file: String },
    /// The only kind of error after which the reader goes on.
    #[error("{}, line {line}: not a whole record: {}", Printable(file), Printable(cause))]
    Record { file: String, line: u64, cause: String },
}

/// Reads results in any format but text, told apart by their content.
pub struct Reader {
    file: String,
    input: Box<dyn BufRead + Send>,
    format: Format,
    splitter: csv_core::Reader,
    /// In place of `input`, for a format that is typed.
    table: Option<TextRows>,
    titles: Vec<Arc<str>>,
    columns: Header,
    header: Vec<u8>,
    raw: Vec<u8>,
    /// Whether `raw` is the first record, which was read to learn the format.
    peeked: bool,
    failed: bool,
    line: u64,
    lines_read: u64,
}

impl Reader {
    /// Opens a file, or standard input for `-`. It may be in gzip, or in UTF-16 as PowerShell saves it.
    pub fn open(path: &Path) -> Result<Reader, Error> {
        let source = Source::from_argument(path);
        Reader::unpack(&source.name(), Opened::new(source))
    }

    /// Reads `bytes` as it would a pipe.
    pub fn from_stream(file: &str, bytes: impl Read + Send + 'static) -> Result<Reader, Error> {
        Reader::unpack(file, Ok(Opened::Pipe(Box::new(bytes))))
    }

    /// Reads the plain text `input`, which errors will call `file`. An empty input has no records.
    pub fn new(file: &str, input: impl Read + Send + 'static) -> Result<Reader, Error> {
        Reader::start(file, Box::new(input), None)
    }

    fn unpack(file: &str, opened: io::Result<Opened>) -> Result<Reader, Error> {
        let failed = |source| Error::Io { file: file.to_owned(), source };
        match opened.and_then(Opened::unpack).map_err(failed)? {
            Unpacked::Text(bytes) => Reader::start(file, decoded(bytes).map_err(failed)?, None),
            Unpacked::Whole(Container::Zip | Container::Ods | Container::Xls, _) => {
                Err(Error::NotResults { file: file.to_owned() })
            }
            Unpacked::Whole(container, whole) => {
                let table = TextRows::open(container, whole).map_err(failed)?;
                Reader::start(file, Box::new(io::empty()), Some(table))
            }
        }
    }

    fn start(
        file: &str,
        input: Box<dyn Read + Send>,
        table: Option<TextRows>,
    ) -> Result<Reader, Error> {
        let mut reader = Reader {
            file: file.to_owned(),
            input: Box::new(BufReader::with_capacity(1 << 16, input)),
            format: Format::Jsonl,
            splitter: csv_core::Reader::new(),
            table,
            titles: Vec::new(),
            columns: Header::default(),
            header: Vec::new(),
            raw: Vec::new(),
            peeked: false,
            failed: false,
            line: 0,
            lines_read: 0,
        };
        match reader.detect() {
            Ok(true) => Ok(reader),
            Ok(false) => Err(Error::NotResults { file: reader.file }),
            Err(source) => Err(Error::Io { file: reader.file, source }),
        }
    }

    /// The file's name in messages.
    pub fn name(&self) -> &str {
        &self.file
    }

    /// The file's format, which is never text.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The header line as it was written, if it is CSV or TSV.
    pub fn header(&self) -> &[u8] {
        &self.header
    }

    /// Takes a run file's word for which columns of a table are the job's own.
    pub fn set_own_columns(&mut self, is_own: impl Fn(&str) -> bool) {
        if self.format.has_header() {
            let is_own: Vec<bool> =
                self.titles.iter().map(|title| is_own(super::field_of(title))).collect();
            self.columns = Header::new(&self.titles, &is_own);
        }
    }

    /// The job's own columns, or in jsonl its first record's fields if that is whole.
    pub fn schema(&self) -> &Schema {
        &self.columns.schema
    }

    /// Whether `name` is one of those.
    pub fn has_column(&self, name: &str) -> bool {
        self.schema().has(name)
    }

    /// Whether any column, kept or not, is headed `title`.
    pub fn has_title(&self, title: &str) -> bool {
        self.titles.iter().any(|known| super::field_of(known) == title)
    }

    /// The titles of all its columns.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.titles.iter().map(|title| &**title)
    }

    /// The type of the column that was kept from the input under `name`, if the file has types.
    pub fn kept_type(&self, name: &str) -> Option<DataType> {
        let title = self.schema().kept_title(name);
        self.table.as_ref()?.columns.iter().find(|it| it.0 == title).map(|it| it.1)
    }

    /// The input's names for the columns of a table that were kept from it.
    pub fn kept_names(&self) -> impl Iterator<Item = &str> {
        self.columns.kept()
    }

    /// The line on which the last record began, or its row, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The last record as it was written, with any fields that this release does not know.
    pub fn raw(&self) -> &[u8] {
        &self.raw
    }

    /// Learns the format from the first line. Returns whether it is one of ours.
    fn detect(&mut self) -> io::Result<bool> {
        if let Some(TextRows { format, columns, .. }) = &self.table {
            self.titles = columns.iter().map(|column| column.0.as_str().into()).collect();
            let has_steps = columns.iter().any(|column| column.1 == DataType::Steps);
            (self.format, self.line) = (*format, u64::from(*format == Format::Xlsx));
            self.columns = Header::inferred(&self.titles, has_steps);
            return Ok(self.has_column("index") && self.has_column("status"));
        }
        if self.input.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
            self.input.consume(BYTE_ORDER_MARK.len());
        }
        if !self.start_record(LONGEST_HEADER)? {
            return Ok(true);
        }
        if self.raw.trim_ascii_start().starts_with(b"{") {
            if !self.raw.ends_with(b"\n") {
                self.read_line(LONGEST_RECORD)?;
            }
            self.peeked = true;
            let Ok(fields) = serde_json::from_slice::<IndexMap<String, IgnoredAny>>(&self.raw)
            else {
                // A damaged first record must not condemn the rest of the file.
                return Ok(self.raw.windows(7).any(|key| key == b"\"index\""));
            };
            self.titles = fields.into_keys().map(Arc::from).collect();
            self.columns = Header::new(&self.titles, &vec![true; self.titles.len()]);
            return Ok(self.has_column("status"));
        }
        let delimiter = b"\t,;".iter().find(|delimiter| self.raw.contains(delimiter));
        let Some(&delimiter) = delimiter else { return Ok(false) };
        self.format = if delimiter == b'\t' { Format::Tsv } else { Format::Csv };
        self.splitter = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
        self.titles = self.split(LONGEST_HEADER)?.into_iter().map(Arc::from).collect();
        self.columns = Header::inferred(&self.titles, false);
        self.header = self.raw.clone();
        Ok(self.has_column("index") && self.has_column("status"))
    }

    /// Appends a line to `raw`, up to `limit` bytes in all. Returns whether there was any.
    ///
    /// A carriage return alone ends a line too, as Excel's "CSV (Macintosh)" has it.
    fn read_line(&mut self, limit: u64) -> io::Result<bool> {
        let start = self.raw.len();
        loop {
            let buffer = self.input.fill_buf()?;
            let buffer =
                &buffer[..buffer.len().min((limit as usize).saturating_sub(self.raw.len()))];
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let taken = end.map_or(buffer.len(), |end| end + 1);
            self.raw.extend_from_slice(&buffer[..taken]);
            self.input.consume(taken);
            if end.is_some() {
                break;
            } else if taken == 0 {
                return Ok(self.raw.len() > start);
            }
        }
        if self.raw.ends_with(b"\r") {
            match self.input.fill_buf()?.first() {
                Some(b'\n') => self.input.consume(1),
                _ => drop(self.raw.pop()),
            }
            self.raw.push(b'\n');
        }
        self.lines_read += 1;
        Ok(true)
    }

    /// Puts the next line that is not blank in `raw`. Returns whether there is one.
    fn start_record(&mut self, limit: u64) -> io::Result<bool> {
        loop {
            self.raw.clear();
            self.line = self.lines_read + 1;
            if !self.read_line(limit)? {
                return Ok(false);
            }
            if !self.raw.iter().all(|byte| b" \t\r\n,;".contains(byte)) {
                return Ok(true);
            }
        }
    }

    /// The cells of the row that begins in `raw`, reading on while a quoted cell is open.
    fn split(&mut self, limit: u64) -> io::Result<Vec<String>> {
        use csv_core::ReadFieldResult::{End, Field, InputEmpty, OutputFull};
        let (mut cells, mut cell, mut at) = (Vec::new(), Vec::new(), 0);
        let mut piece = [0; 256];
        self.splitter.reset();
        loop {
            if at == self.raw.len() {
                self.read_line(limit)?;
            }
            let (result, read, written) = self.splitter.read_field(&self.raw[at..], &mut piece);
            at += read;
            cell.extend_from_slice(&piece[..written]);
            match result {
                InputEmpty | OutputFull => {}
                Field { record_end } => {
                    cells.push(text_in(&String::from_utf8_lossy(&cell)).into_owned());
                    cell.clear();
                    if record_end {
                        return Ok(cells);
                    }
                }
                End => return Ok(cells),
            }
        }
    }

    fn read_record(&mut self) -> io::Result<Option<Result<Record, String>>> {
        if let Some(table) = &mut self.table {
            self.line += 1;
            let mut cells = Vec::new();
            return Ok((table.next)(&mut cells)?.then(|| self.columns.record(&cells)));
        }
        if !std::mem::take(&mut self.peeked) && !self.start_record(LONGEST_RECORD)? {
            return Ok(None);
        }
        let cells = match self.format {
            Format::Jsonl => None,
            _ => Some(self.split(LONGEST_RECORD)?),
        };
        if self.raw.len() as u64 >= LONGEST_RECORD {
            let (line, limit) = (self.line, LONGEST_RECORD >> 20);
            return Err(io::Error::other(format!("line {line} is longer than {limit} MiB")));
        }
        Ok(Some(match cells {
            Some(cells) => self.columns.record(&cells),
            None => self.json_record(),
        }))
    }

    fn json_record(&self) -> Result<Record, String> {
        let mut record = serde_json::from_slice(self.raw.trim_ascii_end())
            .map_err(|error| error.to_string().replace(" at line 1 column", " at column"))?;
        self.schema().take_steps(&mut record);
        Ok(record)
    }
}

impl Iterator for Reader {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        match self.read_record() {
            Ok(record) => Some(record?.map_err(|cause| Error::Record {
                file: self.file.clone(),
                line: self.line,
                cause,
            })),
            Err(source) => {
                self.failed = true;
                Some(Err(Error::Io { file: self.file.clone(), source }))
            }
        }
    }
}
