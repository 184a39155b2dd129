//! Pages and pictures, each written whole or not at all.
//!
//! Just before its end, each has a stamp with a hash of the rest. That tells a file which Tripole wrote
//! from a user's own, and from one of ours that a user has edited.

use std::{
    fmt,
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tripole_formats::{read::Source, write::Printable};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Existing,
    overwrite::{self, Content},
};

/// No page of ours is this large, so a file that is need not be read.
const MAX_BYTES: u64 = 256 << 20;

/// A kind of page or picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Media {
    Html,
    Svg,
    Png,
}

/// A place where a page or a picture may be written.
pub struct Document {
    path: PathBuf,
    media: Media,
    existing: Existing,
    inputs: Vec<Source>,
}

impl Document {
    /// Fails if `path` may not be replaced, so that no work is spent on its content.
    pub fn new(path: &Path, media: Media, force: bool, inputs: Vec<Source>) -> Result<Document> {
        let refusal = Existing::Refuse("choose another name, or pass --force to overwrite it");
        let existing = if force { Existing::Overwrite } else { refusal };
        let document = Document { path: path.to_owned(), media, existing, inputs };
        document.check().map(|()| document)
    }

    /// Its kind.
    pub fn media(&self) -> Media {
        self.media
    }

    fn check(&self) -> Result<()> {
        let content = Content::Document(self.media);
        overwrite::check(Some(&self.path), content, self.existing, &self.inputs)
    }

    /// Writes a whole file of its kind. If that fails, any earlier file stays.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        // A benchmark may have run for hours since the first check.
        self.check()?;
        let (before, end) = self.media.split(bytes.as_ref()).expect("the file is of its kind");
        let stamped = [before, &self.media.stamp(before), end].concat();
        let written = match overwrite::is_stream(&self.path) {
            true => File::options()
                .append(true)
                .open(&self.path)
                .and_then(|mut it| it.write_all(&stamped)),
            false => replace(&self.path, &stamped),
        };
        written.with_context(|| format!("cannot write {}", Printable(self.path.display())))
    }
}

/// Writes beside the file that `path` leads to, and then renames.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let create = |partial: &Path| File::create_new(partial);
    let mut partial = tempfile::Builder::new().make_in(path.with_file_name(""), create)?;
    if let Ok(earlier) = path.metadata() {
        // A rename would not ask whether the file may be written.
        File::options().write(true).open(&path)?;
        partial.as_file().set_permissions(earlier.permissions())?;
    }
    partial.as_file_mut().write_all(bytes)?;
    partial.as_file().sync_all()?;
    partial.persist(path)?;
    Ok(())
}

impl Media {
    /// The kind of picture that the extension of `path` asks for.
    pub fn of_picture(path: &Path) -> Result<Media> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Media::Svg),
            Some("png") => Ok(Media::Png),
            _ => anyhow::bail!(
                "cannot tell what kind of picture {} is; end its name with .svg or .png",
                Printable(path.display())
            ),
        }
    }

    /// Whether the file at `path` is empty, or of this kind and just as Tripole wrote it.
    pub(super) fn may_replace(self, path: &Path) -> bool {
        let is_stamped = |file: &[u8]| {
            let (stamped, end) = self.split(file)?;
            let (before, stamp) =
                stamped.split_at(stamped.len().checked_sub(self.stamp(&[]).len())?);
            Some(stamp == self.stamp(before) && end.trim_ascii_end() == self.ending())
        };
        path.metadata().is_ok_and(|about| about.len() <= MAX_BYTES)
            && fs::read(path).is_ok_and(|file| file.is_empty() || is_stamped(&file) == Some(true))
    }

    /// The last tag or chunk of a file.
    fn ending(self) -> &'static [u8] {
        match self {
            Media::Html => b"</html>",
            Media::Svg => b"</svg>",
            Media::Png => b"\0\0\0\0IEND\xae\x42\x60\x82",
        }
    }

    /// What comes before the ending of `file`, and the rest.
    fn split(self, file: &[u8]) -> Option<(&[u8], &[u8])> {
        let at = file.windows(self.ending().len()).rposition(|bytes| bytes == self.ending())?;
        Some(file.split_at(at))
    }

    /// The comment that follows `before`. Later releases must know it, so its form never changes.
    fn stamp(self, before: &[u8]) -> Vec<u8> {
        let text = format!("Tripole {:016x}", xxh3_64(before));
        if self != Media::Png {
            return format!("<!-- {text} -->\n").into();
        }
        let (chunk, mut crc) = (format!("tEXtSoftware\0{text}"), flate2::Crc::new());
        crc.update(chunk.as_bytes());
        let length = (chunk.len() - "tEXt".len()) as u32;
        [&length.to_be_bytes(), chunk.as_bytes(), &crc.sum().to_be_bytes()].concat()
    }
}

impl fmt::Display for Media {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Media::Html => "an HTML page",
            Media::Svg => "an SVG picture",
            Media::Png => "a PNG picture",
        })
    }
}
