//! Refusing a spreadsheet that is past the limits, before the library is let to load it.
//!
//! The library holds a workbook's strings, and all cells but those of an .xlsx. A file may say once
//! what a million cells hold, so its own size tells nothing.

use std::{
    collections::BTreeMap,
    io::{self, BufReader, Read},
};

pub use calamine::Dimensions as Merge;
use quick_xml::events::Event;
use zip::ZipArchive;

use crate::File;

/// The most bytes in a spreadsheet once it is unpacked, and in the cells of one sheet.
const MAX_SHEET_BYTES: usize = 256 << 20;
/// The most cells that the sheets of an .ods may span.
pub const MAX_SHEET_CELLS: usize = 20_000_000;

pub fn within_limit(bytes: usize) -> Result<(), String> {
    let limit = MAX_SHEET_BYTES >> 20;
    let cause =
        || format!("the spreadsheet unpacks to more than the limit of {limit} MiB; save it as CSV");
    if bytes > MAX_SHEET_BYTES { Err(cause()) } else { Ok(()) }
}

pub fn damaged(why: impl std::fmt::Display) -> String {
    format!("this cannot be read as a spreadsheet ({why}); save it as CSV or as plain text")
}

/// Measures all that is in a zip archive, whose directory may lie.
pub fn check_zip(file: &mut dyn File) -> Result<ZipArchive<&mut dyn File>, String> {
    let (mut zip, mut size) = (ZipArchive::new(file).map_err(damaged)?, 0);
    for index in 0..zip.len() {
        let mut member = zip.by_index(index).map_err(damaged)?.take(MAX_SHEET_BYTES as u64 + 1);
        size += io::copy(&mut member, &mut io::sink()).map_err(damaged)?;
        within_limit(size as usize)?;
    }
    Ok(zip)
}

/// Measures an .ods, whose rows, cells and spaces may each be repeated. Gives each sheet's merged cells.
pub fn check_ods(file: &mut dyn File) -> Result<BTreeMap<usize, Vec<Merge>>, String> {
    let mut zip = check_zip(file)?;
    let content = BufReader::new(zip.by_name("content.xml").map_err(damaged)?);
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    let (mut sheets, mut merges) = (0, BTreeMap::<usize, Vec<Merge>>::new());
    // The cells of earlier sheets; then the place reached in this one, and the size of what is filled.
    let (mut earlier, mut at, mut filled) = (0usize, [0usize; 2], [0usize; 2]);
    // How many rows and columns the current cell stands for, and the text of all cells so far.
    let (mut copies, mut text) = ([1usize; 2], 0usize);
    loop {
        buffer.clear();
        let (tag, mut bytes) = match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) | Event::Empty(tag) => (Some(tag), 1),
            Event::Eof => return Ok(merges),
            Event::End(_) => continue,
            other => (None, other.len()),
        };
        if let Some(tag) = tag {
            let attribute = |name: &str| tag.try_get_attribute(name).ok().flatten();
            let count = |name| attribute(name).and_then(|it| it.value.parse().ok()).unwrap_or(1u32);
            match tag.name().as_ref() {
                "table:table" => {
                    (earlier, at, filled) = (earlier + filled[0] * filled[1], [0; 2], [0; 2]);
                    (sheets, copies) = (sheets + 1, [1; 2]);
                }
                "table:table-row" => {
                    copies = [count("table:number-rows-repeated") as usize, 0];
                    at = [at[0].saturating_add(copies[0]), 0];
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    if let (rows @ 2.., 1..) = (count("table:number-rows-spanned"), sheets) {
                        let start = (at[0].saturating_sub(1) as u32, at[1] as u32);
                        let end = (start.0.saturating_add(rows - 1), start.1);
                        merges.entry(sheets - 1).or_default().push(Merge { start, end });
                    }
                    copies[1] = count("table:number-columns-repeated") as usize;
                    at[1] = at[1].saturating_add(copies[1]);
                    let values = tag.attributes().flatten().filter(|it| is_value(it.key.as_ref()));
                    bytes = values.map(|it| it.value.len() + 1).sum();
                    if bytes > 0 {
                        filled = [at[0], filled[1].max(at[1])];
                    } else {
                        copies[1] = 0;
                    }
                }
                "text:s" => bytes = count("text:c") as usize,
                _ => {}
            }
        }
        if filled[0].saturating_mul(filled[1]) > MAX_SHEET_CELLS - earlier {
            let limit = format!("the limit of {MAX_SHEET_CELLS} cells");
            return Err(format!("the spreadsheet spans more than {limit}; save it as CSV"));
        }
        text = text.saturating_add(bytes.saturating_mul(copies[0]).saturating_mul(copies[1]));
        within_limit(text)?;
    }
}

/// Measures an .xls, any number of whose cells may each refer to one long string.
pub fn check_xls(file: &mut dyn File) -> Result<(), String> {
    const SHARED_STRINGS: u16 = 0xfc;
    const CONTINUATION: u16 = 0x3c;
    const CELL_OF_A_SHARED_STRING: u16 = 0xfd;
    let size = file.seek(io::SeekFrom::End(0)).map_err(damaged)?;
    within_limit(size as usize)?;
    let mut stream = Vec::new();
    // Whatever is wrong with the container is for the library to say.
    if let Ok(mut container) = cfb::CompoundFile::open(file)
        && let Ok(workbook) =
            container.open_stream("Workbook").or_else(|_| container.open_stream("Book"))
    {
        workbook.take(size).read_to_end(&mut stream).map_err(damaged)?;
    }
    let (mut rest, mut lengths, mut text) = (&stream[..], Vec::new(), 0usize);
    while let Some((kind, body)) = next_record(&mut rest) {
        if kind == SHARED_STRINGS {
            let mut pieces = vec![body.get(8..).unwrap_or_default()];
            while let Some((CONTINUATION, piece)) = next_record(&mut { rest }) {
                pieces.push(piece);
                next_record(&mut rest);
            }
            let mut strings = SharedStrings { piece: &[], later: pieces.into_iter() };
            lengths = std::iter::from_fn(|| strings.next_length()).collect();
        } else if let (CELL_OF_A_SHARED_STRING, Some(&[a, b, c, d])) = (kind, body.get(6..10)) {
            let length = lengths.get(u32::from_le_bytes([a, b, c, d]) as usize);
            text = text.saturating_add(length.copied().unwrap_or(0));
        }
    }
    within_limit(text)
}

/// Whether an attribute of a cell of an .ods gives it content.
fn is_value(attribute: &str) -> bool {
    attribute.starts_with("office:") || attribute == "table:formula"
}

/// The type and the body of the first record of an .xls in `bytes`.
fn next_record<'a>(bytes: &mut &'a [u8]) -> Option<(u16, &'a [u8])> {
    let &[a, b, c, d] = bytes.split_off(..4)? else { return None };
    Some((u16::from_le_bytes([a, b]), bytes.split_off(..usize::from(u16::from_le_bytes([c, d])))?))
}

/// The table of strings of an .xls, which is cut into pieces.
struct SharedStrings<'a> {
    piece: &'a [u8],
    later: std::vec::IntoIter<&'a [u8]>,
}

impl SharedStrings<'_> {
    /// The most bytes that the next string can have in UTF-8.
    fn next_length(&mut self) -> Option<usize> {
        let (mut characters, flags) = (self.number(2)?, self.number(1)?);
        let runs = if flags & 8 == 0 { 0 } else { self.number(2)? };
        let phonetics = if flags & 4 == 0 { 0 } else { self.number(4)? };
        let (mut is_wide, mut bytes) = (flags & 1, 0);
        loop {
            let here = characters.min(self.piece.len() >> is_wide);
            self.piece = &self.piece[here << is_wide..];
            (characters, bytes) = (characters - here, bytes + here * (1 + 2 * is_wide));
            if characters == 0 {
                break;
            }
            // Each further piece says again how wide its characters are.
            self.piece = self.later.next()?;
            is_wide = self.number(1)? & 1;
        }
        (0..4 * runs + phonetics).try_for_each(|_| self.number(1).map(drop))?;
        Some(bytes)
    }

    fn number(&mut self, bytes: usize) -> Option<usize> {
        (0..bytes).try_fold(0, |number, place| {
            while self.piece.is_empty() {
                self.piece = self.later.next()?;
            }
            Some(number | usize::from(*self.piece.split_off_first()?) << (8 * place))
        })
    }
}
