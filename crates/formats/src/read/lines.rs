//! A source as plain lines, for lists that are not of cubes.

use std::sync::Arc;

use super::{
    Error, Progress, Source,
    error::Fault,
    source::Opened,
    text::{Line, Text},
    unpack::Members,
};

/// The lines of one source, unpacked and decoded, each with its number from 1. After an error it
/// yields nothing more.
pub struct Lines {
    name: Arc<str>,
    /// `None` once there is nothing more to read.
    members: Option<Members>,
    current: Option<Text>,
    progress: Progress,
}

impl Lines {
    /// Opens `source`. Nothing is read until the first line is asked for.
    pub fn open(source: Source) -> Result<Lines, Error> {
        let name = source.name();
        let opened = match source {
            Source::Path(path) => Opened::path(&path),
            Source::Stdin => Ok(Opened::stdin()),
            Source::Text(text) => Ok(Opened::Stream(Box::new(std::io::Cursor::new(text)))),
        };
        let opened = opened.map_err(|why| Fault::from(why).in_source(name.clone()))?;
        let progress = Progress::new(opened.size());
        Ok(Lines { name, members: Some(Members::new(opened)), current: None, progress })
    }

    /// The name of its source.
    pub fn name(&self) -> Arc<str> {
        self.name.clone()
    }

    /// A view of how far the reading has come, which stays live.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    fn read(&mut self) -> Result<Option<Line>, Fault> {
        let Some(members) = &mut self.members else { return Ok(None) };
        loop {
            if let Some(text) = &mut self.current {
                match text.next_line() {
                    Ok(Some(line)) => {
                        self.progress.set_consumed(members.consumed(text.used()));
                        return Ok(Some(line));
                    }
                    Ok(None) => {}
                    Err(fault) => members.excuse(fault)?,
                }
            }
            let Some(member) = members.next()? else { return Ok(None) };
            self.current = Some(Text::new(member));
        }
    }
}

impl Iterator for Lines {
    type Item = Result<(u64, String), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.read().map_err(|fault| fault.in_source(self.name())).transpose();
        if !matches!(next, Some(Ok(_))) {
            self.members = None;
            self.progress.finish();
        }
        next.map(|line| line.map(|line| (line.number, line.text)))
    }
}
