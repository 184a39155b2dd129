//! Where cubes come from.

use std::{
    fs::File,
    io::{self, Cursor, Read, Seek},
    path::PathBuf,
    sync::Arc,
};

use either::Either;
use zip::ZipArchive;

use super::decode::peek;
use crate::typed::journal;

/// Where cubes come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file or a named pipe.
    Path(PathBuf),
    /// Standard input.
    Stdin,
    /// One cube, given on the command line.
    Text(String),
}

impl Source {
    /// The source that a command-line argument names: standard input for `-`.
    pub fn from_argument(path: impl Into<PathBuf>) -> Source {
        let path = path.into();
        if path.as_os_str() == "-" { Source::Stdin } else { Source::Path(path) }
    }

    /// Its name in results and messages.
    pub fn name(&self) -> Arc<str> {
        match self {
            Source::Path(path) => path.to_string_lossy().into(),
            Source::Stdin => "stdin".into(),
            Source::Text(_) => "argument".into(),
        }
    }
}

pub type Stream = Box<dyn Read + Send>;
/// Bytes that can be read in any order.
pub type Whole = Either<Arc<File>, Cursor<Arc<[u8]>>>;

/// A source that is ready to be read.
pub enum Opened {
    /// All of it is there already, and this is its size.
    Whole(Whole, u64),
    /// Reading may have to wait for whoever writes it.
    Pipe(Stream),
}

/// A kind of file that is not read from start to end as text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Container {
    Zip,
    Xls,
    Xlsx,
    Ods,
    Parquet,
    Journal,
}

/// A source of which the kind is known.
pub enum Unpacked {
    Text(Stream),
    Whole(Container, Whole),
}

impl Opened {
    pub fn new(source: Source) -> io::Result<Opened> {
        match source {
            Source::Path(path) => Opened::file(File::open(path)?),
            // It may be redirected from a file.
            #[cfg(unix)]
            Source::Stdin => {
                Opened::file(std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned()?.into())
            }
            #[cfg(not(unix))]
            Source::Stdin => Ok(Opened::Pipe(Box::new(io::stdin()))),
            Source::Text(text) => Ok(Opened::memory(text.into())),
        }
    }

    pub fn memory(bytes: Vec<u8>) -> Opened {
        let size = bytes.len() as u64;
        Opened::Whole(Either::Right(Cursor::new(bytes.into())), size)
    }

    fn file(file: File) -> io::Result<Opened> {
        match file.metadata()? {
            about if about.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            about if about.is_file() => Ok(Opened::Whole(Either::Left(file.into()), about.len())),
            _ => Ok(Opened::Pipe(Box::new(file))),
        }
    }

    /// Tells its kind by its first bytes. A container in a pipe is copied to a temporary file.
    pub fn unpack(self) -> io::Result<Unpacked> {
        let (whole, bytes): (_, Stream) = match self {
            Opened::Whole(whole, _) => (Some(whole.clone()), Box::new(whole)),
            Opened::Pipe(bytes) => (None, bytes),
        };
        let (start, mut bytes) = peek(bytes)?;
        let container = match start[..] {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Container::Zip,
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Container::Xls,
            // The last byte, which starts a page or the footer, tells it from a list with the name `PAR1`.
            [b'P', b'A', b'R', b'1', 0x15] | [b'P', b'A', b'R', b'1'] => Container::Parquet,
            _ if start.starts_with(journal::SIGNATURE) => Container::Journal,
            _ => return Ok(Unpacked::Text(bytes)),
        };
        let mut whole = match whole {
            Some(whole) => whole,
            None => {
                let mut copy = tempfile::tempfile()?;
                io::copy(&mut bytes, &mut copy)?;
                Either::Left(copy.into())
            }
        };
        let zip =
            (container == Container::Zip).then(|| ZipArchive::new(whole.clone()).ok()).flatten();
        let has = |name| zip.as_ref().is_some_and(|zip| zip.index_for_name(name).is_some());
        let container = match [has("[Content_Types].xml"), has("content.xml")] {
            [true, _] => Container::Xlsx,
            [_, true] => Container::Ods,
            _ => container,
        };
        whole.rewind().map(|()| Unpacked::Whole(container, whole))
    }

    pub fn size(&self) -> Option<u64> {
        match self {
            Opened::Whole(_, size) => Some(*size),
            Opened::Pipe(_) => None,
        }
    }
}
