//! Where cubes come from.

use std::{
    fs::File,
    io::{self, Read},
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
    File(File, u64),
    /// Reading may have to wait for whoever writes it.
    Stream(Box<dyn Read + Send>),
}

impl Opened {
    pub fn path(path: &Path) -> io::Result<Opened> {
        let file = File::open(path)?;
        let about = file.metadata()?;
        if about.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        Ok(if about.is_file() {
            Opened::File(file, about.len())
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
            return Opened::File(file, about.len());
        }
        Opened::Stream(Box::new(io::stdin()))
    }

    pub fn size(&self) -> Option<u64> {
        match self {
            Opened::File(_, size) => Some(*size),
            Opened::Stream(_) => None,
        }
    }
}
