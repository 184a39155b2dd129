//! One self-contained page about a result file: a list of solutions, an analysis or a set of cases.
//!
//! The records are read once into a digest of bounded size, which the page's script draws.
//!
//! This crate knows nothing of files or terminals.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod analysis;
mod digest;
mod job;
mod lengths;
mod marks;
mod missing;
mod page;
mod rows;
mod sheet;

use tripole_batch::run::Run;
use tripole_draw::Scheme;
use tripole_formats::record::{Error, Reader, Record, StepColumns};
use tripole_solve::Resources;

use self::{
    analysis::Analysis, digest::Digest, job::JobFacts, missing::MissingSolutions, sheet::Sheet,
};

/// The page about the records of `reader`, which `run` made. Those that are damaged are left out,
/// and shown to `damaged`. An analysis may need `resources` for a few solutions to show.
pub fn page(
    reader: Reader,
    run: Option<&Run>,
    scheme: Scheme,
    resources: Resources,
    damaged: impl FnMut(&Error),
) -> Result<String, Error> {
    let (job, steps) = (run.map(JobFacts::new), StepColumns::among(reader.names()));
    let (name, mut reader) = (reader.name().to_owned(), reader.peekable());
    Ok(if matches!(reader.peek(), Some(Ok(first)) if Sheet::suits(first)) {
        let mut sheet = Sheet::new(&name, scheme);
        let unreadable = read(reader, |record| sheet.add(record), damaged)?;
        sheet.render(unreadable)
    } else if steps.is_empty() {
        let mut digest = Digest::new(&name, job);
        let unreadable = read(reader, |record| digest.add(record), damaged)?;
        (0..unreadable).for_each(|_| digest.add_unreadable());
        page::render(digest.finish(), &scheme)
    } else {
        let mut analysis = Analysis::new(&name, job, steps);
        let unreadable = read(reader, |record| analysis.add(record), damaged)?;
        let mut solutions = MissingSolutions::new(resources);
        analysis.render(unreadable, &scheme, &mut |it| solutions.find(it))
    })
}

/// Shows `add` each record, and returns how many are damaged.
fn read(
    reader: impl Iterator<Item = Result<Record, Error>>,
    mut add: impl FnMut(&Record),
    mut damaged: impl FnMut(&Error),
) -> Result<u64, Error> {
    let mut unreadable = 0;
    for record in reader {
        match record {
            Ok(record) => add(&record),
            Err(damage @ Error::Record { .. }) => {
                damaged(&damage);
                unreadable += 1;
            }
            Err(fatal) => return Err(fatal),
        }
    }
    Ok(unreadable)
}
