//! From a source's bytes to the plain files in it: itself, its zip members or its sheets.

mod archive;
mod decode;

mod source;
mod text;

use zip::ZipArchive;

pub use decode::decoded;
pub use source::{Container, Opened, Source, Unpacked, Whole};
pub use text::{Line, Text};

use super::error::Fault;
use crate::typed::TextRows;

/// The rows that are not empty, by their number from 0.
pub type Sheet = Vec<(u32, Vec<String>)>;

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
    Rows(TextRows),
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
        let content = match opened.unpack()? {
            Unpacked::Text(bytes) => Content::Text(Text::new(bytes, size)?.into()),
            Unpacked::Whole(Container::Zip, file) => {
                return Members::of_archive(ZipArchive::new(file).map_err(archive::damaged)?);
            }
            Unpacked::Whole(kind @ (Container::Parquet | Container::Journal), file) => {
                Content::Rows(TextRows::open(kind, file)?)
            }
            Unpacked::Whole(kind, file) => return Members::of_sheets(kind, file),
        };
        let each = Box::new([Ok(Member { name: None, share: 1.0, content })].into_iter());
        Ok(Members { each, complaint: None, left_out: 0 })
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
    fn of_sheets(kind: Container, file: Whole) -> Result<Members, Fault> {
        use tripole_spreadsheets::Workbook;

        let open = match kind {
            Container::Xls => Workbook::xls,
            Container::Ods => Workbook::ods,
            _ => Workbook::xlsx,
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
    fn of_sheets(_: Container, _: Whole) -> Result<Members, Fault> {
        Err(Fault::new("Tripole was built without its `spreadsheets` feature; save this as CSV"))
    }
}
