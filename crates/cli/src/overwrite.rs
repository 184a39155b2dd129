//! Writing a page or a picture without destroying a file of another kind.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
};

use anyhow::{Context, Result, ensure};
use tripole_formats::write::Printable;

/// The flag of every command that writes a page or a picture.
#[derive(clap::Args, Clone, Copy)]
pub struct Overwrite {
    /// Overwrite the output even if it is a file of another kind
    #[arg(long)]
    force: bool,
}

/// A kind of file that a command writes, and may replace unasked.
#[derive(Clone, Copy)]
pub enum Kind {
    Html,
    Svg,
    Png,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Kind::Html => "an HTML page",
            Kind::Svg => "an SVG picture",
            Kind::Png => "a PNG picture",
        }
    }

    /// Whether a file that begins with `start` is of this kind. Its name is no evidence.
    fn fits(self, start: &[u8]) -> bool {
        let text = String::from_utf8_lossy(start).to_ascii_lowercase();
        let text = text.trim_start_matches('\u{feff}').trim_start();
        match self {
            Kind::Html => text.starts_with("<!doctype html") || text.starts_with("<html"),
            Kind::Svg => {
                text.starts_with("<svg") || text.starts_with("<?xml") && text.contains("<svg")
            }
            Kind::Png => start.starts_with(b"\x89PNG"),
        }
    }
}

impl Overwrite {
    /// Fails if writing a file of this `kind` to `path` would destroy one of another.
    pub fn check(self, path: &Path, kind: Kind) -> Result<()> {
        if self.force || !path.is_file() {
            return Ok(());
        }
        let (name, mut start) = (Printable(path.display()), Vec::new());
        let read = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
        ensure!(
            read.is_ok() && (start.is_empty() || kind.fits(&start)),
            "{name} already exists and is not {}; choose another name, or pass --force to overwrite it",
            kind.name()
        );
        Ok(())
    }

    /// Writes `bytes`, which are a file of this `kind`, if [`Overwrite::check`] allows it.
    pub fn write(self, path: &Path, kind: Kind, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.check(path, kind)?;
        fs::write(path, bytes)
            .with_context(|| format!("cannot write {}", Printable(path.display())))
    }
}
