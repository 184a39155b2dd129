//! A member's bytes as numbered lines, read no sooner than they are needed.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use super::{MAX_LINE, encoding, error::Fault, unpack::Member};

const CHUNK: usize = 64 << 10;

/// Stands for a line break in a sheet's cell, so that each row is one line and keeps its number.
pub const BREAK_IN_CELL: &str = "\u{2028}";

/// A line without its ending.
#[derive(Clone, Debug)]
pub struct Line {
    pub number: u64,
    pub text: String,
}

pub struct Text {
    bytes: Box<dyn Read + Send>,
    is_live: bool,
    is_sheet: bool,
    has_started: bool,
    has_ended: bool,
    /// `buffer[start..end]` has arrived and is not used yet.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// How many bytes have ever arrived.
    arrived: u64,
    /// The number of the line that `start` is on.
    pub line: u64,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_cr: bool,
    put_back: VecDeque<Line>,
}

impl Text {
    pub fn new(member: Member) -> Text {
        Text {
            bytes: member.bytes,
            is_live: member.is_live,
            is_sheet: member.sheet_width.is_some(),
            has_started: false,
            has_ended: false,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            arrived: 0,
            line: 1,
            after_cr: false,
            put_back: VecDeque::new(),
        }
    }

    #[inline]
    pub fn next_line(&mut self) -> Result<Option<Line>, Fault> {
        if let Some(line) = self.put_back.pop_front() {
            return Ok(Some(line));
        }
        let mut searched = 0;
        let length = loop {
            let waiting = self.peek(searched + 1)?;
            match memchr::memchr2(b'\n', b'\r', &waiting[searched..]) {
                Some(at) => break searched + at,
                None if waiting.is_empty() => return Ok(None),
                None if waiting.len() == searched || waiting.len() > MAX_LINE => {
                    break waiting.len();
                }
                None => searched = waiting.len(),
            }
        };
        if length > MAX_LINE {
            let cause = format!("the line is longer than the limit of {} MiB", MAX_LINE >> 20);
            return Err(Fault::new(cause).at(self.line));
        }
        let text = encoding::decode(self.waiting()[..length].to_vec());
        let text = if self.is_sheet { text.replace(BREAK_IN_CELL, "\n") } else { text };
        let line = Line { number: self.line, text };
        self.consume(length);
        self.end_line();
        Ok(Some(line))
    }

    /// Makes `lines` the next ones that [`Text::next_line`] gives.
    pub fn put_back(&mut self, lines: impl DoubleEndedIterator<Item = Line>) {
        lines.rev().for_each(|line| self.put_back.push_front(line));
    }

    /// The bytes that have arrived: at least `wanted`, unless the text ends sooner.
    pub fn peek(&mut self, wanted: usize) -> Result<&[u8], Fault> {
        loop {
            if self.start < self.end && std::mem::take(&mut self.after_cr) {
                self.start += usize::from(self.buffer[self.start] == b'\n');
            }
            if self.end - self.start >= wanted || self.has_ended {
                return Ok(self.waiting());
            }
            self.read_more()?;
        }
    }

    /// Uses up `count` bytes, none of which ends a line.
    pub fn consume(&mut self, count: usize) {
        self.start += count;
    }

    /// Uses up the line ending that comes next, unless the text has ended.
    pub fn end_line(&mut self) {
        if let Some(&ending) = self.waiting().first() {
            self.start += 1;
            self.line += 1;
            self.after_cr = ending == b'\r';
        }
    }

    /// Whether nothing more has arrived, and the writer may be waiting for an answer.
    pub fn has_paused(&self) -> bool {
        let is_drained = self.waiting().is_empty() || self.after_cr && self.waiting() == b"\n";
        self.is_live && !self.has_ended && is_drained
    }

    /// The first byte that has arrived and is no white space.
    pub fn next_in_sight(&self) -> Option<u8> {
        self.waiting().trim_ascii_start().first().copied()
    }

    /// Whether not a byte has arrived.
    pub fn is_empty(&self) -> bool {
        self.arrived == 0
    }

    /// How many bytes are used up, and how many have arrived.
    pub fn used(&self) -> (u64, u64) {
        (self.arrived - (self.end - self.start) as u64, self.arrived)
    }

    fn waiting(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    fn read_more(&mut self) -> Result<(), Fault> {
        let is_first = !std::mem::replace(&mut self.has_started, true);
        if is_first {
            let start = first_bytes(&mut self.bytes, encoding::is_undecided)?;
            let rest = std::mem::replace(&mut self.bytes, Box::new(io::empty()));
            self.bytes = encoding::without_utf16(start, rest);
        }
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.buffer.len() < self.end + CHUNK {
            self.buffer.resize(self.end + CHUNK, 0);
        }
        let count = read_some(&mut self.bytes, &mut self.buffer[self.end..])
            .map_err(|why| Fault::from(why).at(self.line))?;
        self.end += count;
        self.arrived += count as u64;
        self.has_ended = count == 0;
        match is_first.then(|| encoding::why_not_text(self.waiting())).flatten() {
            Some(why) => Err(Fault::no_cubes(why)),
            None => Ok(()),
        }
    }
}

/// The first bytes to arrive, and more for as long as `needs_more` says and there are any.
pub fn first_bytes(
    bytes: &mut impl Read,
    needs_more: impl Fn(&[u8]) -> bool,
) -> io::Result<Vec<u8>> {
    let (mut start, mut length) = (vec![0; CHUNK], 0);
    loop {
        let count = read_some(bytes, &mut start[length..])?;
        length += count;
        if count == 0 || !needs_more(&start[..length]) {
            start.truncate(length);
            return Ok(start);
        }
    }
}

fn read_some(bytes: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match bytes.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}
