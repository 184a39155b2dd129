//! Where the user wants results, and what the file's name says of their format.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use tripole_formats::write::{Format, Printable};

use super::Existing;
use crate::run::Run;

/// Extensions that promise a format or a compression that results do not come in.
const FOREIGN: &[&str] = &[
    "7z", "arrow", "avro", "br", "bson", "bz2", "cbor", "db", "doc", "docx", "duckdb", "feather",
    "h5", "hdf5", "htm", "html", "ipc", "lz4", "lzma", "mat", "msgpack", "npy", "npz", "numbers",
    "ods", "odt", "orc", "pdf", "pickle", "pkl", "png", "rar", "rds", "sql", "sqlite", "sqlite3",
    "svg", "tar", "tgz", "toml", "xls", "xlsb", "xlsm", "xml", "xz", "yaml", "yml", "zip", "zst",
    "zstd",
];

/// Where results are to go.
pub struct Destination {
    /// The file; standard output for none or `-`.
    pub path: Option<PathBuf>,
    /// The format, if the user named one.
    pub format: Option<Format>,
    /// What to do if the file is there already.
    pub existing: Existing,
    /// The way to standard output.
    pub stdout: Box<dyn Write + Send>,
}

impl Destination {
    /// The file at `path`, in the format of its extension.
    pub fn file(path: PathBuf, existing: Existing) -> Destination {
        Destination { path: Some(path), format: None, existing, stdout: Box::new(io::stdout()) }
    }

    /// The format that the user named; or else that in which a file to be resumed was started; or else
    /// that of the extension. Fails if that promises another.
    pub fn format(&self) -> Result<Option<Format>> {
        let Some(path) = self.path.as_deref().filter(|_| self.format.is_none()) else {
            return Ok(self.format);
        };
        if self.existing == Existing::Resume
            && path.is_file()
            && let Ok(Some(run)) = Run::load(path)
        {
            return Ok(Some(run.format));
        }
        let inner = if self.is_gzip() { &path.with_extension("") } else { path };
        match extension(inner) {
            Some(foreign) if FOREIGN.contains(&&*foreign) => bail!(
                "cannot write {}: results do not come as .{foreign}. End the name with .parquet or \
                 .xlsx; or with .jsonl, .csv, .tsv or .txt, and then .gz to compress it; or give --format",
                Printable(path.display())
            ),
            extension => Ok(extension.as_deref().and_then(Format::of_extension)),
        }
    }

    /// Whether the name asks for compression.
    pub(super) fn is_gzip(&self) -> bool {
        self.path.as_deref().and_then(extension).is_some_and(|extension| extension == "gz")
    }
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_lowercase())
}
