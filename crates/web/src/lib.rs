//! Tripole in a browser's worker. The page in `site/` sends requests in JSON, each with some bytes,
//! and gets a text back.
//!
//! The workers of one job share nothing. Each reads the whole input, and answers the runs of entries
//! that the page deals to it.

#![cfg(target_family = "wasm")]

mod about;
mod host;
mod job;
mod results;

use std::cell::RefCell;

use anyhow::{Context, Result};
use job::{Job, OpenJob};
use serde::Deserialize;
use tripole_solve::{CaseChoice, PuzzleChoice, cases};

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Request {
    /// What the page needs to draw its form.
    About,
    /// The cases of a set, as a list.
    Cases { set: String },
    /// What the input holds, and whether the options are sound.
    Survey { job: Job },
    /// Makes the job this worker's.
    Open { job: Job, cubes: u64 },
    /// The records of its entries from `first` to `last`, in JSON Lines.
    Answer { first: u64, last: u64 },
    /// Records in JSON Lines, as CSV.
    Csv { job: Job, kept: Vec<String> },
    /// The page about records in JSON Lines, out of `cubes`.
    Report { job: Job, cubes: u64 },
}

thread_local! {
    static OPEN: RefCell<Option<OpenJob>> = const { RefCell::new(None) };
}

fn serve(request: &[u8], bytes: Vec<u8>) -> Result<Vec<u8>> {
    Ok(match serde_json::from_slice(request)? {
        Request::About => serde_json::to_vec(&about::about())?,
        Request::Cases { set } => {
            let cases = cases(PuzzleChoice::CUBE, CaseChoice::Set(&set))?;
            cases.iter().map(|it| format!("{it}\n")).collect::<String>().into()
        }
        Request::Survey { job } => serde_json::to_vec(&job.survey(bytes)?)?,
        Request::Open { job, cubes } => {
            OPEN.set(Some(job.open(bytes, cubes)?));
            Vec::new()
        }
        Request::Answer { first, last } => OPEN
            .with_borrow_mut(|job| job.as_mut().context("no job is open")?.answer(first..=last))?,
        Request::Csv { job, kept } => results::csv(&job, kept, bytes)?,
        Request::Report { job, cubes } => results::report(&job, cubes, bytes)?.into(),
    })
}
