//! From a source's bytes to the plain files in it: itself, its gzip content, its zip members
//! or its sheets.

mod archive;
mod extent;
mod workbook;

use std::{
    io::{self, BufRead, BufReader, Cursor, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use flate2::bufread::MultiGzDecoder;

use super::{
    error::Fault,
    source::{Opened, Whole},
};
use archive::Archive;
use workbook::{Dialect, Workbook};

const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK\x03\x04";
const EMPTY_ZIP: &[u8] = b"PK\x05\x06";
/// The container of older office documents.
const OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

/// One plain file.
pub struct Member {
    /// Its path in an archive of several files, or its name as a sheet.
    pub name: Option<String>,
    pub bytes: Box<dyn Read + Send>,
    /// Whether someone may be waiting for an answer before they write more.
    pub is_live: bool,
    /// How many columns it has, if it is a sheet.
    pub sheet_width: Option<usize>,
}

/// The plain files of a source.
pub struct Members {
    unread: Option<Opened>,
    container: Option<Container>,
    /// How many of the container's members have not turned out to be about other things.
    hopeful: usize,
    size: u64,
    meter: Meter,
    /// The meter's reading at the start of the current member.
    member_start: u64,
}

enum Container {
    Archive(Box<Archive>),
    Workbook(Box<Workbook>),
}

impl Members {
    pub fn new(opened: Opened) -> Members {
        let size = opened.size().unwrap_or(0);
        Members {
            unread: Some(opened),
            container: None,
            hopeful: 0,
            size,
            meter: Meter::default(),
            member_start: 0,
        }
    }

    pub fn next(&mut self) -> Result<Option<Member>, Fault> {
        self.member_start = self.meter.0.load(Relaxed);
        if let Some(mut opened) = self.unread.take() {
            let start = match &mut opened {
                Opened::Whole(whole, _) => magic(whole)?,
                Opened::Stream(stream) => magic(stream)?,
            };
            if ![ZIP, EMPTY_ZIP, OFFICE].iter().any(|magic| start.starts_with(magic)) {
                return Ok(Some(self.only_member(start, opened)));
            }
            self.container =
                Some(Container::open(opened.into_whole(&start)?, start.starts_with(OFFICE))?);
        }
        let (member, none) = match &mut self.container {
            None => return Ok(None),
            Some(Container::Archive(archive)) => {
                (archive.next(&self.meter)?, "no file in this zip archive holds cubes")
            }
            Some(Container::Workbook(workbook)) => {
                (workbook.next()?, "no sheet of this spreadsheet holds cubes")
            }
        };
        self.hopeful += usize::from(member.is_some());
        if self.hopeful == 0 { Err(Fault::new(none)) } else { Ok(member) }
    }

    /// Whether there are several members, so that some may be about other things.
    pub fn has_several(&self) -> bool {
        match &self.container {
            Some(Container::Archive(archive)) => archive.has_several,
            Some(Container::Workbook(workbook)) => workbook.count > 1,
            None => false,
        }
    }

    /// How many files of an archive are not read, because their names tell what they are.
    pub fn left_out(&self) -> usize {
        match &self.container {
            Some(Container::Archive(archive)) => archive.left_out,
            _ => 0,
        }
    }

    fn only_member(&self, start: Vec<u8>, opened: Opened) -> Member {
        let is_gzip = start.starts_with(GZIP);
        let is_live = opened.size().is_none() && !is_gzip;
        let rest: Box<dyn Read + Send> = match opened {
            // A terminal's end of input is said only once.
            _ if start.is_empty() => Box::new(io::empty()),
            Opened::Whole(whole, _) => Box::new(whole),
            Opened::Stream(stream) => stream,
        };
        let bytes = self.meter.watch(Cursor::new(start).chain(rest));
        let bytes: Box<dyn Read + Send> =
            if is_gzip { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) };
        Member { name: None, bytes, is_live, sheet_width: None }
    }

    /// Lets `fault` pass if it only says that one of several members is about something else.
    pub fn excuse(&mut self, fault: Fault) -> Result<(), Fault> {
        if !fault.holds_no_cubes || !self.has_several() {
            return Err(fault);
        }
        self.hopeful -= 1;
        Ok(())
    }

    /// The source's bytes that are behind us, once `used` of the member's `given` bytes are.
    pub fn consumed(&self, (used, given): (u64, u64)) -> u64 {
        let in_member = self.meter.0.load(Relaxed) - self.member_start;
        if in_member == given && self.container.is_none() {
            return used;
        }
        let share = used as f64 / given.max(1) as f64;
        let packed = self.member_start as f64 + in_member as f64 * share;
        let bytes = match &self.container {
            None => packed,
            Some(Container::Archive(archive)) => packed * archive.scale,
            Some(Container::Workbook(workbook)) => self.size as f64 * workbook.share_read(share),
        };
        (bytes + 0.5) as u64
    }
}

impl Container {
    fn open(whole: Whole, is_old_office: bool) -> Result<Container, Fault> {
        let dialect = if is_old_office {
            Dialect::Xls
        } else {
            let archive = Archive::open(whole.try_clone()?)?;
            let Some(dialect) = archive.dialect else {
                return Ok(Container::Archive(Box::new(archive)));
            };
            dialect
        };
        Ok(Container::Workbook(Box::new(Workbook::open(whole, dialect)?)))
    }
}

/// The first bytes to arrive, and more only while they might be the start of a signature.
fn magic(bytes: &mut impl Read) -> io::Result<Vec<u8>> {
    super::text::first_bytes(bytes, |start| {
        [GZIP, ZIP, EMPTY_ZIP, OFFICE]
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
