//! From a source's bytes to the plain files in it: itself, its zip members or its sheets.

mod archive;
mod decode;

mod source;
mod text;

use std::{collections::BTreeMap, io};

use either::Either;
use zip::ZipArchive;

pub use decode::decoded;
pub use source::{Opened, Source};
pub use text::{Line, Text};

use super::error::Fault;

const ZIP: [&[u8]; 2] = [b"PK\x03\x04", b"PK\x05\x06"];
/// The container of older office documents.
const OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

/// The rows that are not empty, by their number from 0.
pub type Sheet = BTreeMap<u32, Vec<String>>;

enum Spreadsheet {
    Xls,
    Xlsx,
    Ods,
}

/// One plain file.
pub struct Member {
    /// Its path in an archive of several files, or its name as a sheet.
    pub name: Option<String>,
    /// Its share of all that is read of the source.
    pub share: f64,
    pub content: Content,
}

#[cfg_attr(not(feature = "spreadsheets"), expect(dead_code, reason = "no sheet is read"))]
pub enum Content {
    Text(Box<Text>),
    Sheet(Sheet),
    HiddenSheet,
}

/// The plain files of a source, each opened when its turn comes.
pub struct Members {
    pub each: Box<dyn Iterator<Item = Result<Member, Fault>> + Send>,
    /// What to say if there are several, of which none holds cubes.
    pub complaint: Option<&'static str>,
    /// How many files of an archive are left out, because their names tell what they are.
    pub left_out: usize,
}

impl Members {
    pub fn open(opened: Opened) -> Result<Members, Fault> {
        let size = opened.size();
        let (whole, bytes): (_, source::Stream) = match opened {
            Opened::Whole(whole, _) => (Some(whole.clone()), Box::new(whole)),
            Opened::Pipe(bytes) => (None, bytes),
        };
        let (start, mut bytes) = decode::peek(bytes)?;
        if start != OFFICE && !ZIP.contains(&&start[..]) {
            let content = Content::Text(Text::new(bytes, size)?.into());
            let each = Box::new([Ok(Member { name: None, share: 1.0, content })].into_iter());
            return Ok(Members { each, complaint: None, left_out: 0 });
        }
        let whole = match whole {
            Some(whole) => whole,
            None => {
                let mut copy = tempfile::tempfile()?;
                io::copy(&mut bytes, &mut copy)?;
                Either::Left(copy.into())
            }
        };
        if start == OFFICE {
            return Members::of_sheets(Spreadsheet::Xls, whole);
        }
        let zip = ZipArchive::new(whole).map_err(archive::damaged)?;
        match ["[Content_Types].xml", "content.xml"].map(|name| zip.index_for_name(name)) {
            [Some(_), _] => Members::of_sheets(Spreadsheet::Xlsx, zip.into_inner()),
            [_, Some(_)] => Members::of_sheets(Spreadsheet::Ods, zip.into_inner()),
            _ => Members::of_archive(zip),
        }
    }

    fn of_archive(zip: archive::Zip) -> Result<Members, Fault> {
        let (chosen, files) = archive::choose(&zip)?;
        let total: f64 = chosen.iter().map(|file| file.size as f64).sum();
        let left_out = files - chosen.len();
        let each = chosen.into_iter().map(move |file| {
            let content = Content::Text(archive::open(&zip, &file)?.into());
            let share = file.size as f64 / total.max(1.0);
            Ok(Member { name: (files > 1).then_some(file.name), share, content })
        });
        let complaint = (files != 1).then_some("no file in this zip archive holds cubes");
        Ok(Members { each: Box::new(each), complaint, left_out })
    }

    #[cfg(feature = "spreadsheets")]
    fn of_sheets(kind: Spreadsheet, file: source::Whole) -> Result<Members, Fault> {
        use tripole_spreadsheets::Workbook;

        let open = match kind {
            Spreadsheet::Xls => Workbook::xls,
            Spreadsheet::Xlsx => Workbook::xlsx,
            Spreadsheet::Ods => Workbook::ods,
        };
        let mut workbook = open(Box::new(file)).map_err(Fault::new)?;
        let names = workbook.names();
        let count = names.len();
        let each = names.into_iter().map(move |(name, is_visible)| {
            let content = match is_visible {
                true => Content::Sheet(workbook.sheet(&name).map_err(Fault::new)?),
                false => Content::HiddenSheet,
            };
            Ok(Member { name: Some(name), share: 1.0 / count as f64, content })
        });
        let complaint = (count != 1).then_some("no sheet of this spreadsheet holds cubes");
        Ok(Members { each: Box::new(each), complaint, left_out: 0 })
    }

    #[cfg(not(feature = "spreadsheets"))]
    fn of_sheets(_: Spreadsheet, _: source::Whole) -> Result<Members, Fault> {
        Err(Fault::new("Tripole was built without its `spreadsheets` feature; save this as CSV"))
    }
}
