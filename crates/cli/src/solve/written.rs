//! Counting the whole records in an interrupted result file.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
};

use anyhow::{Result, ensure};
use tripole_formats::{
    record::Reader,
    write::{Format, Layout},
};

use crate::shard::Shard;

/// The part of a result file that stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Written {
    pub records: u64,
    /// How many of them have no solution.
    pub failed: u64,
    /// Where the last of them, or else the header, ends.
    pub bytes: u64,
}

impl Written {
    /// Only the end of a file can be torn. Any other fault is refused, since mending it loses work.
    pub fn scan(mut file: File, name: &str, layout: Layout, shard: Shard) -> Result<Written> {
        let bytes = end_of_last_line(&mut file)?;
        file.rewind()?;
        let lines = file.take(bytes);
        if bytes == 0 || layout.format == Format::Text {
            return Ok(scan_text(BufReader::new(lines), layout.lists)?);
        }
        let mut reader = Reader::new(name, lines)?;
        let same = reader.format() == layout.format && reader.header() == layout.header();
        ensure!(same, "its first line is not as `tripole solve` writes it");
        let mut written = Written { bytes, ..Written::default() };
        while let Some(record) = reader.next().transpose()? {
            let (found, due) = (record.index, shard.index_after(written.records));
            ensure!(found == due, "line {} has cube {found} in place of {due}", reader.line());
            written.records += 1;
            written.failed += u64::from(!record.is_solved());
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
        if let Some(at) = block.iter().rposition(|&byte| byte == b'\n') {
            return Ok(start + at as u64 + 1);
        }
        end = start;
    }
    Ok(0)
}

/// A list ends at an empty line, unless that is its first: the solution of a solved cube.
fn scan_text(text: impl BufRead, lists: bool) -> io::Result<Written> {
    let (mut written, mut bytes) = (Written::default(), 0);
    let mut open_record_failed = None;
    for line in text.split(b'\n') {
        let line = line?;
        bytes += line.len() as u64 + 1;
        let is_last = !lists || (line.is_empty() && open_record_failed.is_some());
        let failed = *open_record_failed.get_or_insert(line.starts_with(b"#"));
        if is_last {
            let failed = written.failed + u64::from(failed);
            written = Written { records: written.records + 1, failed, bytes };
            open_record_failed = None;
        }
    }
    Ok(written)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_counts_only_with_its_closing_line() {
        let whole = "R\nL\n\n\n\n# none: no solution exists\n\n\nR L\n\n";
        let expected = Written { records: 4, failed: 1, bytes: whole.len() as u64 };
        for torn in ["", "\n", "U\nD\n", "# invalid: a corner is twisted\n"] {
            assert_eq!(scan_text(format!("{whole}{torn}").as_bytes(), true).unwrap(), expected);
        }
    }
}
