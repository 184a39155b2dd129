//! The user's text or file: what it holds, and the cube on one of its lines.

use anyhow::Result;
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use tripole_batch::{InputOptions, position_of};
use tripole_formats::read::{Entry, Reader};
use tripole_registry::{BuiltIn, CUBE3};
use tripole_solve::PuzzleChoice;

use super::picture::{Picture, Subject};

/// How an input is read.
#[derive(Deserialize)]
pub struct Reading {
    pub name: String,
    /// As `--puzzle` has it.
    puzzle: String,
    pub options: InputOptions,
}

/// What an input holds.
#[derive(Default, Serialize)]
pub struct Survey {
    cubes: u64,
    /// How many there are of each session and puzzle.
    groups: Vec<(String, &'static str, u64)>,
    /// By puzzle, how many unlabelled cubes are like its scrambles, and the line and text of the first.
    resembling: IndexMap<&'static str, (u64, u64, String)>,
    /// How it was read, and any warnings.
    notes: Vec<String>,
    /// Why it could not be read to its end.
    error: Option<String>,
    /// The names of the columns that are kept.
    kept: IndexSet<String>,
}

/// Which cube of a text is meant.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    /// The first on this line, or else the last before it.
    Line(u64),
    /// The one with this index, or else the last.
    Index(usize),
}

/// One cube of a text.
#[derive(Serialize)]
pub struct Look {
    index: usize,
    line: u64,
    is_last: bool,
    id: Option<String>,
    input: String,
    puzzle: &'static str,
    picture: Picture,
}

impl Reading {
    pub fn reader(&self, bytes: Vec<u8>) -> Result<Reader> {
        let options = self.options.clone().of_puzzle(&self.puzzle.parse()?);
        options.check().map_err(anyhow::Error::msg)?;
        Ok(Reader::from_bytes(&self.name, bytes, &options.reading()))
    }

    pub fn survey(&self, bytes: Vec<u8>) -> Result<Survey> {
        let (mut reader, mut survey) = (self.reader(bytes)?, Survey::default());
        let mut groups = IndexMap::<_, u64>::new();
        let unlabelled = BuiltIn::of_id(&self.puzzle).unwrap_or(CUBE3).id;
        for entry in reader.by_ref() {
            let Ok(entry) = entry.map_err(|error| survey.error = Some(error.to_string())) else {
                break;
            };
            survey.cubes += 1;
            if entry.puzzle.id() == unlabelled
                && let Some(puzzle) = entry.resembles()
            {
                let first = || (0, entry.line, entry.input.clone());
                survey.resembling.entry(puzzle.id).or_insert_with(first).0 += 1;
            }
            let session = entry.extra.iter().find(|it| it.0 == "session").map(|it| it.1.clone());
            *groups.entry((session.unwrap_or_default(), entry.puzzle.id())).or_default() += 1;
            survey.kept.extend(self.options.kept(entry.extra).into_iter().map(|it| it.0));
        }
        survey.groups.extend(groups.into_iter().map(|((name, id), count)| (name, id, count)));
        survey.notes.extend(reader.notes().map(|note| note.to_string()));
        Ok(survey)
    }

    pub fn look(&self, bytes: Vec<u8>, place: Place) -> Result<Option<Look>> {
        let mut entries = (1..).zip(self.reader(bytes)?.map_while(Result::ok)).peekable();
        let mut found = entries.next();
        while let Some((_, last)) = &found
            && let Some(next) = entries.next_if(|(index, entry)| match place {
                Place::Line(line) => last.line < line && entry.line <= line,
                Place::Index(wanted) => *index <= wanted,
            })
        {
            found = Some(next);
        }
        let is_last = entries.peek().is_none();
        Ok(found.map(|(index, entry)| {
            let position = position_of(&entry, PuzzleChoice::CUBE);
            let subject = Subject {
                puzzle: entry.puzzle.id().to_owned(),
                facelets: position.as_ref().ok().and_then(|it| it.facelets()),
                error: position.err().map(|error| error.to_string()),
                input: entry.input,
                is_case: false,
            };
            let picture = subject.picture(&self.options.reading().notation());
            let Entry { line, id, puzzle, .. } = entry;
            Look { index, line, is_last, id, input: subject.input, puzzle: puzzle.id(), picture }
        }))
    }
}
