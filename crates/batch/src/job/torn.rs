//! Finding where an interrupted result file is torn.
//!
//! Only its end can be. Any other fault is refused, since to mend it would lose work.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom},
};

use anyhow::Result;
use flate2::bufread::{GzDecoder, MultiGzDecoder};

const GZIP: &[u8] = b"\x1f\x8b";

/// A file up to the end of its last whole line or gzip member.
pub struct WholePart {
    /// What it holds, decompressed.
    pub text: Box<dyn BufRead + Send>,
    /// Where it ends in the file, or 0 if it holds nothing.
    pub end: u64,
    pub is_gzip: bool,
}

impl WholePart {
    pub fn of(mut file: File) -> io::Result<WholePart> {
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
        Ok(WholePart { text, end, is_gzip })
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
/// A list ends at an empty line, unless that is the solution of a solved cube: its first line, or the one
/// after a method's steps.
pub fn scan_text(
    mut text: impl BufRead,
    lists: bool,
    mut visit: impl FnMut(&str) -> Result<()>,
) -> Result<u64> {
    let (mut record, mut start_of_line, mut is_solution_due) = (Vec::new(), 0, true);
    while text.read_until(b'\n', &mut record)? > 0 && record.ends_with(b"\n") {
        let line = record[start_of_line..].trim_ascii_end();
        let is_last = !lists || (!is_solution_due && line.is_empty());
        is_solution_due = is_last || is_step(line);
        if is_last {
            let failure = record.strip_prefix(b"#").and_then(|it| it.split(|&c| c == b':').next());
            visit(failure.map_or("solved".into(), String::from_utf8_lossy).trim())?;
            record.clear();
        }
        start_of_line = record.len();
    }
    Ok(record.len() as u64)
}

/// Whether `line` ends with the counts of a method's step: `(4/11)`.
fn is_step(line: &[u8]) -> bool {
    let counts = line.strip_suffix(b")").and_then(|it| it.rsplit(|&c| c == b'(').next());
    let are_counts =
        |it: &[u8]| it.contains(&b'/') && it.iter().all(|c| c.is_ascii_digit() || *c == b'/');
    !line.starts_with(b"#") && counts.is_some_and(are_counts)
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
