//! Where cubes come from.

use std::{
    fs::File,
    io::{self, Cursor, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    sync::Arc,
};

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

/// A source that is ready to be read.
pub(super) enum Opened {
    /// All of it is there already, and this is its size.
    Whole(Whole, u64),
    /// Reading may have to wait for whoever writes it.
    Stream(Box<dyn Read + Send>),
}

/// Bytes that can be read in any order.
pub(super) enum Whole {
    File(File),
    Memory(Cursor<Arc<[u8]>>),
}

impl Whole {
    /// Another reader of the same bytes. Only one may be in use at a time.
    pub fn try_clone(&self) -> io::Result<Whole> {
        match self {
            Whole::File(file) => file.try_clone().map(Whole::File),
            Whole::Memory(bytes) => Ok(Whole::Memory(bytes.clone())),
        }
    }
}

impl Read for Whole {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Whole::File(file) => file.read(buffer),
            Whole::Memory(bytes) => bytes.read(buffer),
        }
    }
}

impl Seek for Whole {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        match self {
            Whole::File(file) => file.seek(to),
            Whole::Memory(bytes) => bytes.seek(to),
        }
    }
}

impl Opened {
    pub fn memory(bytes: Vec<u8>) -> Opened {
        let size = bytes.len() as u64;
        Opened::Whole(Whole::Memory(Cursor::new(bytes.into())), size)
    }

    /// All of it, given the `start` that has been taken. A pipe is first copied to a file.
    pub fn into_whole(self, start: &[u8]) -> io::Result<Whole> {
        match self {
            Opened::Whole(whole, _) => Ok(whole),
            Opened::Stream(stream) => {
                let mut copy = tempfile::tempfile()?;
                io::copy(&mut start.chain(stream), &mut copy)?;
                Ok(Whole::File(copy))
            }
        }
    }

    pub fn path(path: &Path) -> io::Result<Opened> {
        let file = File::open(path)?;
        let about = file.metadata()?;
        if about.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        Ok(if about.is_file() {
            Opened::Whole(Whole::File(file), about.len())
        } else {
            Opened::Stream(Box::new(file))
        })
    }

    /// Standard input, as a file if it was redirected from one.
    pub fn stdin() -> Opened {
        #[cfg(unix)]
        if let Ok(file) =
            std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(File::from)
            && let Ok(about) = file.metadata()
            && about.is_file()
        {
            return Opened::Whole(Whole::File(file), about.len());
        }
        Opened::Stream(Box::new(io::stdin()))
    }

    pub fn size(&self) -> Option<u64> {
        match self {
            Opened::Whole(_, size) => Some(*size),
            Opened::Stream(_) => None,
        }
    }
}
