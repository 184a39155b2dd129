//! The whole records in an interrupted result file.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom},
};

use anyhow::{Result, ensure};
use flate2::bufread::{GzDecoder, MultiGzDecoder};
use tripole_formats::{
    record::{Reader, Record},
    write::{Encoder, Format},
};

use super::Run;
use crate::Shard;

const GZIP: &[u8] = b"\x1f\x8b";

/// The part of a result file that stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Written {
    /// How many records it has.
    pub records: u64,
    /// How many of them have no solution.
    pub failed: u64,
    /// Where the last of them, or else the header, ends.
    pub bytes: u64,
}

/// An interrupted result file, up to where it is torn.
pub(super) struct Remains {
    /// Whether it is compressed, unless it is too short to tell.
    pub is_gzip: Option<bool>,
    /// Where its last whole line or gzip member ends.
    end: u64,
    records: Records,
}

enum Records {
    Text(Box<dyn BufRead + Send>),
    Fields(Box<Reader>),
}

impl Remains {
    /// Only the end of a file can be torn. Any other fault is refused, since mending it loses work.
    pub fn open(mut file: File, name: &str, run: &Run) -> Result<Remains> {
        file.rewind()?;
        let mut magic = Vec::new();
        Read::by_ref(&mut file).take(2).read_to_end(&mut magic)?;
        let is_gzip = !magic.is_empty() && GZIP.starts_with(&magic);
        let end = if is_gzip { end_of_last_member(&file)? } else { end_of_last_line(&mut file)? };
        file.rewind()?;
        let whole = BufReader::new(file.take(end));
        let mut text: Box<dyn BufRead + Send> = match is_gzip && end > 0 {
            true => Box::new(BufReader::new(MultiGzDecoder::new(whole))),
            false => Box::new(whole),
        };
        let end = if text.fill_buf()?.is_empty() { 0 } else { end };
        let records = if end == 0 || run.format == Format::Text {
            Records::Text(text)
        } else {
            let mut reader = Reader::new(name, text)?;
            reader.set_own_columns(|name| run.is_own_column(name));
            ensure!(reader.format() == run.format, "its first line is not as Tripole writes it");
            Records::Fields(reader.into())
        };
        Ok(Remains { is_gzip: (end > 0).then_some(is_gzip), end, records })
    }

    /// The reader of its fields, if it has any and has come so far.
    pub fn reader(&self) -> Option<&Reader> {
        let Records::Fields(reader) = &self.records else { return None };
        Some(reader)
    }

    /// Counts the records, which must be those of `shard` in `encoder`, and shows each to `visit`.
    /// Of a record in text, only the index and the status are known.
    pub fn scan(
        self,
        encoder: &Encoder,
        shard: Shard,
        mut visit: impl FnMut(&Record) -> Result<()>,
    ) -> Result<Written> {
        let mut written = Written { bytes: self.end, ..Written::default() };
        let mut count = |record: Record| {
            written.records += 1;
            written.failed += u64::from(!record.is_solved());
            visit(&record)
        };
        let mut due = (0..).map(|earlier| shard.index_after(earlier));
        match self.records {
            Records::Fields(mut reader) => {
                ensure!(
                    reader.header() == encoder.header(),
                    "its first line is not as Tripole writes it"
                );
                while let Some((record, due)) = reader.next().transpose()?.zip(due.next()) {
                    let (line, found) = (reader.line(), record.index);
                    ensure!(found == due, "line {line} has cube {found} in place of {due}");
                    ensure!(reader.raw().ends_with(b"\n"), "it ends inside line {line}");
                    count(record)?;
                }
            }
            Records::Text(text) => {
                let torn = scan_text(text, encoder.lists(), |status| {
                    let (index, status) = (due.next().unwrap_or_default(), status.into());
                    count(Record { index, status, ..Record::default() })
                })?;
                ensure!(torn == 0 || self.is_gzip != Some(true), "it ends inside a record");
                written.bytes -= torn;
            }
        }
        Ok(written)
    }
}

fn end_of_last_line(file: &mut File) -> io::Result<u64> {
    let mut end = file.metadata()?.len();
    while end > 0 {
        let start = end.saturating_sub(1 << 16);
        let mut block = vec![0; (end - start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut block)?;
        if let Some(at) = block.iter().rposition(|byte| b"\r\n".contains(byte)) {
            return Ok(start + at as u64 + 1);
        }
        end = start;
    }
    Ok(0)
}

fn end_of_last_member(file: &File) -> io::Result<u64> {
    let mut bytes = BufReader::new(file);
    bytes.rewind()?;
    loop {
        let end = bytes.stream_position()?;
        match io::copy(&mut GzDecoder::new(&mut bytes), &mut io::sink()) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(end),
            member => member?,
        };
    }
}

/// Shows `visit` the status of each whole record, and returns how many bytes follow the last.
///
/// A list ends at an empty line, unless that is its first: the solution of a solved cube.
fn scan_text(
    mut text: impl BufRead,
    lists: bool,
    mut visit: impl FnMut(&str) -> Result<()>,
) -> Result<u64> {
    let (mut record, mut start_of_line) = (Vec::new(), 0);
    while text.read_until(b'\n', &mut record)? > 0 && record.ends_with(b"\n") {
        let is_last = !lists || (start_of_line > 0 && record.len() == start_of_line + 1);
        if is_last {
            let failure = record.strip_prefix(b"#").and_then(|it| it.split(|&c| c == b':').next());
            visit(failure.map_or("solved".into(), String::from_utf8_lossy).trim())?;
            record.clear();
        }
        start_of_line = record.len();
    }
    Ok(record.len() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_counts_only_with_its_closing_line() {
        let whole = "R\nL\n\n\n\n# none: no solution exists\n\n\nR L\n\n";
        for torn in ["", "\n", "U\nD\n", "# invalid: a corner is twisted\n"] {
            let mut statuses = Vec::new();
            let rest = scan_text(format!("{whole}{torn}").as_bytes(), true, |status| {
                statuses.push(status.to_owned());
                Ok(())
            });
            assert_eq!(statuses, ["solved", "solved", "none", "solved"]);
            assert_eq!(rest.unwrap(), torn.len() as u64);
        }
    }
}
