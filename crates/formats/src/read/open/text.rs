//! A plain file as numbered lines, with a view of those to come.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::{decode::decoded, source::Stream};
use crate::read::{
    error::Fault,
    limits::{HEAD, MAX_JSON_BYTES, MAX_LINE, MAX_LOOKAHEAD},
    words::is_noise,
};

/// A line without its ending.
#[derive(Clone, Debug)]
pub struct Line {
    pub number: u64,
    pub text: String,
}

/// Reads no sooner than it must, so that a pipe can be answered line by line.
pub struct Text {
    /// Whether someone may be waiting for an answer before they write more.
    pub is_pipe: bool,
    /// Whether lines may be as long as JSON's.
    pub is_json: bool,
    bytes: BufReader<Stream>,
    /// The lines that have been looked at but not taken.
    ahead: VecDeque<(u64, Vec<u8>)>,
    lines_read: u64,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_cr: bool,
    /// How the text ends after the lines ahead, once that is known.
    end: Option<Result<(), Fault>>,
    /// Has seen the lines that are not UTF-8.
    detector: Option<Box<EncodingDetector>>,
    /// How many of the file's own bytes have been read, and how many it has.
    packed: (Arc<AtomicU64>, u64),
    /// The bytes of text that are taken, and those that have arrived.
    taken: u64,
    arrived: u64,
    share_per_byte: f64,
}

impl Text {
    /// The text in `bytes`. Those of a pipe have no `size`.
    pub fn new(bytes: Stream, size: Option<u64>) -> io::Result<Text> {
        let count = Arc::new(AtomicU64::new(0));
        let bytes = decoded(Box::new(Counted(bytes, count.clone())))?;
        Ok(Text {
            is_pipe: size.is_none(),
            is_json: false,
            bytes: BufReader::with_capacity(64 << 10, bytes),
            ahead: VecDeque::new(),
            lines_read: 0,
            after_cr: false,
            end: None,
            detector: None,
            packed: (count, size.unwrap_or(0)),
            taken: 0,
            arrived: 0,
            share_per_byte: 0.0,
        })
    }

    /// A line for each row of a sheet, given by its number from 0.
    pub fn of_rows(rows: impl IntoIterator<Item = (u32, Vec<String>)>) -> io::Result<Text> {
        let line = |cells: Vec<String>| cells.join("\t").trim_start().into();
        let ahead: VecDeque<(u64, Vec<u8>)> =
            rows.into_iter().map(|(row, cells)| (u64::from(row) + 1, line(cells))).collect();
        let share_per_byte =
            1.0 / ahead.iter().map(|(_, line)| line.len() + 1).sum::<usize>() as f64;
        Ok(Text { ahead, share_per_byte, ..Text::new(Box::new(io::empty()), Some(0))? })
    }

    #[inline]
    pub fn next_line(&mut self) -> Result<Option<Line>, Fault> {
        let Some((number, bytes)) = self.ahead.pop_front().or_else(|| self.read_on()) else {
            return self.fault().map_or(Ok(None), Err);
        };
        self.taken += bytes.len() as u64 + 1;
        Ok(Some(self.decode(number, bytes)))
    }

    /// The line that comes after `nth` others. A fault looks like the end until its turn comes.
    pub fn peek(&mut self, nth: usize) -> Option<Line> {
        while self.ahead.len() <= nth
            && let Some(line) = self.read_on()
        {
            self.ahead.push_back(line);
        }
        self.ahead.get(nth).map(|(number, bytes)| self.decode(*number, bytes.clone()))
    }

    /// The lines to come, up to the last of `rows` that carry something.
    pub fn head(&mut self, rows: usize) -> Vec<Line> {
        let (mut count, mut found, mut bytes) = (0, 0, 0);
        while found < rows
            && count < MAX_LOOKAHEAD
            && bytes < 4 * MAX_LINE
            && let Some(line) = self.peek(count)
        {
            count += 1;
            found += usize::from(!is_noise(&line.text));
            bytes += line.text.len();
        }
        // They are decoded again, now that all have had their say about the encoding.
        (0..count).filter_map(|nth| self.peek(nth)).collect()
    }

    /// How many lines can be looked at without waiting for a pipe.
    pub fn reach(&self) -> usize {
        if self.is_pipe { self.ahead.len() } else { MAX_LOOKAHEAD }
    }

    /// What has cut the lines ahead short, if anything has.
    pub fn fault(&self) -> Option<Fault> {
        self.end.clone()?.err()
    }

    /// How much of the file the lines that are taken account for.
    pub fn share(&self) -> f64 {
        (self.taken as f64 * self.share_per_byte).min(1.0)
    }

    #[inline]
    fn decode(&self, number: u64, bytes: Vec<u8>) -> Line {
        let text = String::from_utf8(bytes).unwrap_or_else(|error| {
            let guess = |detector: &EncodingDetector| detector.guess(None, Utf8Detection::Deny);
            let encoding = self.detector.as_deref().map_or(encoding_rs::WINDOWS_1252, guess);
            encoding.decode_without_bom_handling(error.as_bytes()).0.into_owned()
        });
        Line { number, text }
    }

    #[inline]
    fn read_on(&mut self) -> Option<(u64, Vec<u8>)> {
        self.lines_read += u64::from(self.end.is_none());
        let line = match self.end.is_none().then(|| self.read_line())? {
            Ok(Some(line)) => line,
            end => {
                self.end = Some(end.map(drop).map_err(|fault| fault.at(self.lines_read)));
                return None;
            }
        };
        // The detector is slow, and a long file has soon told it enough. Between letters,
        // Windows-1252's primes and no-break space would pass for Chinese.
        let tells =
            || line.iter().any(|byte| !byte.is_ascii() && !b"\x91\x92\xa0\xb4".contains(byte));
        if (self.detector.is_none() || self.lines_read <= 10 * HEAD as u64)
            && !line.is_ascii()
            && tells()
            && str::from_utf8(&line).is_err()
        {
            let new = || Box::new(EncodingDetector::new(Iso2022JpDetection::Deny));
            self.detector.get_or_insert_with(new).feed(&[&line[..], b"\n"].concat(), false);
        }
        Some((self.lines_read, line))
    }

    #[inline]
    fn read_line(&mut self) -> Result<Option<Vec<u8>>, Fault> {
        let mut line = Vec::new();
        loop {
            if self.bytes.buffer().is_empty() && !self.refill()? {
                return Ok(Some(line).filter(|line| !line.is_empty()));
            }
            let waiting = self.bytes.buffer();
            let start = usize::from(std::mem::take(&mut self.after_cr) && waiting[0] == b'\n');
            let ending = memchr::memchr2(b'\n', b'\r', &waiting[start..]).map(|at| start + at);
            let piece = &waiting[start..ending.unwrap_or(waiting.len())];
            if line.is_empty() {
                line = piece.to_vec()
            } else {
                line.extend(piece)
            }
            self.after_cr = ending.is_some_and(|at| waiting[at] == b'\r');
            let used = ending.map_or(waiting.len(), |at| at + 1);
            self.bytes.consume(used);
            let is_json = || self.is_json || matches!(line.trim_ascii_start(), [b'{' | b'[', ..]);
            let limit = if line.len() > MAX_LINE && is_json() { MAX_JSON_BYTES } else { MAX_LINE };
            if line.len() > limit {
                let cause = format!("the line is longer than the limit of {} MiB", limit >> 20);
                return Err(Fault::new(cause));
            } else if ending.is_some() {
                return Ok(Some(line));
            }
        }
    }

    /// Waits for more bytes, and tells whether any came.
    fn refill(&mut self) -> io::Result<bool> {
        let count = match self.bytes.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return self.refill(),
            outcome => outcome?.len() as u64,
        };
        if count > 0 {
            self.arrived += count;
            let (packed, size) = (self.packed.0.load(Relaxed), self.packed.1);
            self.share_per_byte = packed as f64 / size as f64 / self.arrived as f64;
        }
        Ok(count > 0)
    }
}

struct Counted(Stream, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count as u64, Relaxed))
    }
}
