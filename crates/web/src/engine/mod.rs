//! The requests of every job.

mod flaw;
mod input;
mod job;
mod picture;
mod results;
mod scrambles;

use std::{cell::RefCell, sync::Arc};

use anyhow::{Context, Result, anyhow};
use input::{Place, Reading};
use job::{Answering, Job};
use picture::Subject;
use serde::Deserialize;
use serde_json::{json, to_vec};
use tripole_formats::write::Format;
use tripole_solve::{CaseChoice, Event, Resources, cases};

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Request {
    /// The cases of a set, as a list.
    Cases { puzzle: String, set: String },
    /// What the input holds.
    Survey { input: Reading },
    /// One of its cubes.
    Look { input: Reading, place: Place },
    /// A picture for each of some records.
    Pictures { input: Reading, subjects: Vec<Subject> },
    /// Makes the job this worker's, which will get about so many of its cubes.
    Open { job: Job, cubes: u64 },
    /// The records from `first` to `last`, in JSON Lines. An order of scrambles may have fewer.
    Answer { first: u64, last: u64 },
    /// Records in JSON Lines, in another format. For Excel, that is a journal.
    Convert { job: Job, kept: Vec<String>, format: Format },
    /// The page about records in JSON Lines, out of `cubes`.
    #[cfg(feature = "full")]
    Report { job: Job, cubes: u64 },
}

thread_local! {
    static OPEN: RefCell<Option<Box<dyn Answering>>> = const { RefCell::new(None) };
}

pub fn serve(request: &[u8], bytes: Vec<u8>) -> Result<Vec<u8>> {
    // An option's error is for the user, who has never seen the request that it points into.
    let request = serde_json::from_slice(request).map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        anyhow!("{}", error.to_string().trim_end_matches(&place))
    })?;
    Ok(match request {
        Request::Cases { puzzle, set } => {
            let cases = cases(&puzzle.parse()?, CaseChoice::Set(&set))?;
            cases.iter().map(|it| format!("{it}\n")).collect::<String>().into()
        }
        Request::Survey { input } => to_vec(&input.survey(bytes)?)?,
        Request::Look { input, place } => to_vec(&input.look(bytes, place)?)?,
        Request::Pictures { input, subjects } => {
            let options = input.options.reading().notation();
            to_vec(&Vec::from_iter(subjects.iter().map(|it| it.picture(&options))))?
        }
        Request::Open { job, cubes } => {
            let open = job.open(bytes, cubes)?;
            let about = to_vec(&open.about())?;
            OPEN.set(Some(open));
            about
        }
        Request::Answer { first, last } => OPEN
            .with_borrow_mut(|job| job.as_mut().context("no job is open")?.answer(first..=last))?,
        Request::Convert { job, kept, format } => results::convert(&job, kept, format, bytes)?,
        #[cfg(feature = "full")]
        Request::Report { job, cubes } => results::report(&job, cubes, bytes)?.into(),
    })
}

/// What a solver of about so many cubes may use. Its news goes to the page.
fn resources(expected_cubes: Option<u64>) -> Resources {
    let tell = |event: Event<'_>| {
        crate::host::tell(&match event {
            Event::BuildStarted { bytes, .. } => json!({ "building": bytes, "built": 0 }),
            Event::BuildAdvanced { done, .. } => json!({ "built": done }),
            Event::BuildEnded => json!({ "building": 0 }),
            Event::Searching { depth, expected, .. } if expected.as_secs() > 0 => {
                json!({ "depth": depth })
            }
            Event::Notice(text) => json!({ "notice": text }),
            _ => return,
        });
    };
    Resources { expected_cubes, listener: Some(Arc::new(tell)), ..Resources::default() }
}
