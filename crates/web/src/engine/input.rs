//! The user's text or file: what it holds, and the cube on one of its lines.

use anyhow::Result;
use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use tripole_batch::{InputOptions, position_of};
use tripole_formats::read::{Entry, Reader};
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
    /// By puzzle, how many unlabelled cubes are like its scrambles, and the line of the first.
    resembling: IndexMap<&'static str, (u64, u64)>,
    /// How it was read, and any warnings.
    notes: Vec<String>,
    /// Why it could not be read to its end.
    error: Option<String>,
    /// The names of the columns that are kept.
    kept: IndexSet<String>,
}

/// One cube of a text.
#[derive(Serialize)]
pub struct Look {
    index: usize,
    line: u64,
    /// The lines of the cubes before and after it.
    neighbours: [Option<u64>; 2],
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
        for entry in reader.by_ref() {
            let Ok(entry) = entry.map_err(|error| survey.error = Some(error.to_string())) else {
                break;
            };
            survey.cubes += 1;
            if let Some(puzzle) = entry.resembles() {
                survey.resembling.entry(puzzle.id).or_insert((0, entry.line)).0 += 1;
            }
            let session = entry.extra.iter().find(|it| it.0 == "session").map(|it| it.1.clone());
            *groups.entry((session.unwrap_or_default(), entry.puzzle.id())).or_default() += 1;
            survey.kept.extend(self.options.kept(entry.extra).into_iter().map(|it| it.0));
        }
        survey.groups.extend(groups.into_iter().map(|((name, id), count)| (name, id, count)));
        survey.notes.extend(reader.notes().map(|note| note.to_string()));
        Ok(survey)
    }

    /// The last cube that starts by `line`, or else the first.
    pub fn look(&self, bytes: Vec<u8>, line: u64) -> Result<Option<Look>> {
        let (mut found, mut neighbours) = (None::<(usize, Entry)>, [None; 2]);
        for (index, entry) in (1..).zip(self.reader(bytes)?.map_while(Result::ok)) {
            match &found {
                Some((_, last)) if last.line == entry.line => {}
                Some(_) if entry.line > line => {
                    neighbours[1] = Some(entry.line);
                    break;
                }
                _ => neighbours[0] = found.replace((index, entry)).map(|(_, last)| last.line),
            }
        }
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
            Look { index, line, neighbours, id, input: subject.input, puzzle: puzzle.id(), picture }
        }))
    }
}
