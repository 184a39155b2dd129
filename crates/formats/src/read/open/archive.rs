//! Which members of a zip archive to read, and their text.

use std::io::{self, Read};

use self_cell::{MutBorrow, self_cell};
use zip::{ZipArchive, read::ZipFile, result::ZipError};

use super::{source::Whole, text::Text};
use crate::read::error::Fault;

pub type Zip = ZipArchive<Whole>;

/// What the archive's directory says of a member.
pub struct DirectoryEntry {
    index: usize,
    pub name: String,
    pub size: u64,
}

/// The members that may hold cubes, and how many files there are.
pub fn choose(zip: &Zip) -> Result<(Vec<DirectoryEntry>, usize), Fault> {
    let listing = |index| {
        let member = zip.by_index_data(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(member.name_raw()).replace('\\', "/");
        Ok(DirectoryEntry { index, name, size: member.size() })
    };
    let mut members: Vec<_> = (0..zip.len()).map(listing).collect::<Result<_, Fault>>()?;
    members.retain(|member| !member.is_clutter());
    let files = members.len();
    if members.iter().any(DirectoryEntry::is_the_one) {
        members.retain(DirectoryEntry::is_the_one);
    } else if files > 1 {
        members.retain(|member| !member.is_prose());
    }
    Ok((members, files))
}

pub fn open(zip: &Zip, member: &DirectoryEntry) -> Result<Text, Fault> {
    let bytes = OwnedFile::try_new(MutBorrow::new(zip.clone()), |zip| {
        zip.borrow_mut().by_index(member.index)
    });
    let refusal = |why| Fault::new(format!("{}: {why}; unpack it first", member.name));
    Ok(Text::new(Box::new(bytes.map_err(refusal)?), Some(member.size))?)
}

pub fn damaged(why: ZipError) -> Fault {
    Fault::new(format!("the zip archive is damaged or truncated ({why})"))
}

impl DirectoryEntry {
    fn file_name(&self) -> String {
        self.name.rsplit('/').next().unwrap_or_default().to_lowercase()
    }

    /// A folder, or what an operating system adds.
    fn is_clutter(&self) -> bool {
        let name = self.file_name();
        name.is_empty() || name.starts_with('.') || self.name.starts_with("__MACOSX/")
    }

    /// Text that may quote a scramble without being a list of them.
    fn is_prose(&self) -> bool {
        let name = self.file_name();
        ["readme", "licen"].iter().any(|start| name.starts_with(start))
            || [".html", ".htm", ".pdf"].iter().any(|end| name.ends_with(end))
    }

    /// The WCA export's table of scrambles, or TNoodle's WCIF, whose other files repeat its
    /// scrambles without saying for which puzzle.
    fn is_the_one(&self) -> bool {
        let name = self.file_name();
        name == "wca_export_scrambles.tsv"
            || self.name.contains("Interchange/") && name.ends_with(".json")
    }
}

type BorrowedFile<'a> = ZipFile<'a, Whole>;

self_cell!(
    /// A member together with the archive that it borrows.
    struct OwnedFile {
        owner: MutBorrow<Zip>,
        #[not_covariant]
        dependent: BorrowedFile,
    }
);

impl Read for OwnedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_dependent_mut(|_, file| file.read(buffer))
    }
}
