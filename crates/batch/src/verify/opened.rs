//! Telling a result file from a table of written solutions, where a pipe can be read only once.

use std::{
    fs::File,
    io::{self, Cursor, Read},
    path::Path,
    sync::{Arc, mpsc},
};

use anyhow::Result;
use tripole_formats::{
    read::{self, Source},
    record::{self, Error},
};

use crate::run::Results;

/// A file to be verified.
pub(super) enum Opened {
    Results(Box<Results>),
    /// Anything else, as the reader of inputs takes it.
    Other(Box<read::Reader>),
}

impl Opened {
    /// Opens the file at `path`, or standard input for `-`. The `options` are for what is not results.
    pub fn new(path: &Path, options: &read::Options) -> Result<Opened> {
        let source = Source::from_argument(path);
        if source != Source::Stdin && path.is_file() {
            return Ok(match ours(Results::open(path).map(|it| it.0))? {
                Some(results) => Opened::Results(results),
                None => Opened::Other(read::Reader::open(source, options)?.into()),
            });
        }
        let name = source.name();
        let failed = |source| Error::Io { file: name.to_string(), source };
        let file = (source != Source::Stdin).then(|| File::open(path).map(Arc::new));
        let file = file.transpose().map_err(failed)?;
        let rest = || -> Box<dyn Read + Send> {
            file.clone().map_or(Box::new(io::stdin()), |it| Box::new(it))
        };
        let (copy, copied) = mpsc::channel();
        let reader = record::Reader::from_stream(&name, Tee(rest(), copy));
        Ok(match ours(reader.map(Results::new))? {
            Some(results) => Opened::Results(results),
            None => {
                let whole = Cursor::new(Vec::from_iter(copied.try_iter().flatten())).chain(rest());
                Opened::Other(read::Reader::from_stream(&name, whole, options).into())
            }
        })
    }
}

/// The `results`, unless the file is of another kind. Anybody's JSON may have a `status`.
fn ours(results: Result<Results, Error>) -> Result<Option<Box<Results>>, Error> {
    match results {
        Ok(it) if it.reader.has_column("status") && !it.reader.has_column("index") => Ok(None),
        Ok(results) => Ok(Some(results.into())),
        Err(Error::NotResults { .. }) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Sends a copy of what it reads, for as long as anyone listens.
struct Tee<R>(R, mpsc::Sender<Vec<u8>>);

impl<R: Read> Read for Tee<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let _ = self.1.send(buffer[..count].to_vec());
        Ok(count)
    }
}
