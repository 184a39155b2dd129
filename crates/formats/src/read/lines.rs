//! A source as plain lines, for lists that are not of cubes.

use std::sync::Arc;

use super::{
    error::{Error, Fault},
    open::{Content, Line, Members, Opened, Source, Text},
    progress::Progress,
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
    /// Opens `source`.
    pub fn open(source: Source) -> Result<Lines, Error> {
        let name = source.name();
        let opened = Opened::new(source).map_err(|why| Fault::from(why).in_source(name.clone()))?;
        let progress = Progress::new(opened.size());
        let members = Members::open(opened).map_err(|fault| fault.in_source(name.clone()))?;
        Ok(Lines { name, members: Some(members), current: None, progress })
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
        loop {
            if let Some(text) = &mut self.current
                && let Some(line) = text.next_line()?
            {
                self.progress.reach(text.share());
                return Ok(Some(line));
            }
            let member = self.members.as_mut().and_then(|members| members.each.next());
            self.current = match member.transpose()?.map(|member| member.content) {
                None => return Ok(None),
                Some(Content::Text(text)) => Some(*text),
                Some(Content::Sheet(sheet)) => Some(Text::of_rows(sheet)?),
                Some(Content::HiddenSheet) => None,
                Some(Content::Rows(_)) => {
                    return Err(Fault::new("this is not text; save it as CSV"));
                }
            };
        }
    }
}

impl Iterator for Lines {
    type Item = Result<(u64, String), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.read().map_err(|fault| fault.in_source(self.name())).transpose();
        if !matches!(next, Some(Ok(_))) {
            (self.members, self.current) = (None, None);
            self.progress.reach(1.0);
        }
        next.map(|line| line.map(|line| (line.number, line.text)))
    }
}
