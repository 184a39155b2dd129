//! From a source's bytes to the plain files in it: itself, its gzip content or its zip members.

mod archive;

use std::{
    io::{self, BufRead, BufReader, Cursor, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use flate2::bufread::MultiGzDecoder;

use super::{error::Fault, source::Opened};
use archive::Archive;

const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK\x03\x04";
const EMPTY_ZIP: &[u8] = b"PK\x05\x06";

/// One plain file.
pub struct Member {
    /// Its path in an archive of several files.
    pub name: Option<String>,
    pub bytes: Box<dyn Read + Send>,
    /// Whether someone may be waiting for an answer before they write more.
    pub is_live: bool,
}

/// The plain files of a source.
pub struct Members {
    unread: Option<Opened>,
    archive: Option<Box<Archive>>,
    meter: Meter,
    /// The meter's reading at the start of the current member.
    member_start: u64,
}

impl Members {
    pub fn new(opened: Opened) -> Members {
        Members { unread: Some(opened), archive: None, meter: Meter::default(), member_start: 0 }
    }

    pub fn next(&mut self) -> Result<Option<Member>, Fault> {
        self.member_start = self.meter.0.load(Relaxed);
        if let Some(mut opened) = self.unread.take() {
            let start = match &mut opened {
                Opened::File(file, _) => magic(file)?,
                Opened::Stream(stream) => magic(stream)?,
            };
            if !start.starts_with(ZIP) && !start.starts_with(EMPTY_ZIP) {
                return Ok(Some(self.only_member(start, opened)));
            }
            self.archive = Some(Box::new(Archive::open(&start, opened)?));
        }
        self.archive.as_mut().map_or(Ok(None), |archive| archive.next(&self.meter))
    }

    fn only_member(&self, start: Vec<u8>, opened: Opened) -> Member {
        let is_gzip = start.starts_with(GZIP);
        let is_live = opened.size().is_none() && !is_gzip;
        let rest: Box<dyn Read + Send> = match opened {
            // A terminal's end of input is said only once.
            _ if start.is_empty() => Box::new(io::empty()),
            Opened::File(file, _) => Box::new(file),
            Opened::Stream(stream) => stream,
        };
        let bytes = self.meter.watch(Cursor::new(start).chain(rest));
        let bytes: Box<dyn Read + Send> =
            if is_gzip { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) };
        Member { name: None, bytes, is_live }
    }

    /// Lets `fault` pass if it only says that one of an archive's files is about something else.
    pub fn excuse(&mut self, fault: Fault) -> Result<(), Fault> {
        let passes = fault.holds_no_cubes && self.archive.as_mut().is_some_and(|a| a.pass_over());
        if passes { Ok(()) } else { Err(fault) }
    }

    /// The source's bytes that are behind us, once `share` of what the member gave has been used.
    pub fn consumed(&self, share: f64) -> u64 {
        let in_member = self.meter.0.load(Relaxed) - self.member_start;
        let scale = self.archive.as_ref().map_or(1.0, |archive| archive.scale);
        ((self.member_start as f64 + in_member as f64 * share) * scale).round() as u64
    }
}

/// The first bytes to arrive, and more only while they might be the start of a signature.
fn magic(bytes: &mut impl Read) -> io::Result<Vec<u8>> {
    super::text::first_bytes(bytes, |start| {
        [GZIP, ZIP, EMPTY_ZIP]
            .iter()
            .any(|magic| magic.len() > start.len() && magic.starts_with(start))
    })
}

/// Counts the bytes of a source that its decoders have taken.
#[derive(Clone, Default)]
struct Meter(Arc<AtomicU64>);

impl Meter {
    fn watch<R: Read>(&self, bytes: R) -> Metered<R> {
        Metered(BufReader::new(bytes), self.clone())
    }
}

struct Metered<R>(BufReader<R>, Meter);

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.0.fetch_add(count as u64, Relaxed);
        Ok(count)
    }
}

impl<R: Read> BufRead for Metered<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.1.0.fetch_add(count as u64, Relaxed);
        self.0.consume(count);
    }
}
