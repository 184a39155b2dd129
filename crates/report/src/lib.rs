//! One self-contained page about results: a list of solutions, an analysis, a set of cases or some methods.
//!
//! The records are read once into a digest of bounded size, which the page's script draws.
//!
//! This crate knows nothing of files or terminals.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod analysis;
mod digest;
mod frames;
mod job;
mod lengths;
mod marks;
mod method;
mod missing;
mod page;
mod rows;
mod sheet;
mod step_marks;
mod unsolved;

use tripole_batch::run::Results;
use tripole_draw::Scheme;
use tripole_formats::record::{Error, Record};
use tripole_solve::Resources;

use self::{
    analysis::Analysis,
    digest::Digest,
    job::{Heading, JobFacts},
    method::Methods,
    missing::MissingSolutions,
    sheet::Sheet,
};

/// The page about `results`. Records that are damaged are left out, and shown to `damaged`. An analysis
/// may need `resources` for a few solutions to show, and names its colours, so it takes no `scheme`.
pub fn page(
    results: Results,
    scheme: Scheme,
    resources: Resources,
    damaged: impl FnMut(&Error),
) -> Result<String, Error> {
    let steps = results.reader.schema().steps().to_vec();
    Ok(if results.first().is_some_and(Sheet::suits) {
        let mut sheet = Sheet::new(scheme);
        let (heading, unreadable) = read(results, "cases", |record| sheet.add(record), damaged)?;
        sheet.render(&heading, unreadable)
    } else if steps.is_empty() {
        let mut digest = Digest::new(JobFacts::new(&results).is_plain());
        let (heading, unreadable) = read(results, "cubes", |record| digest.add(record), damaged)?;
        page::render(digest.finish(unreadable), &heading, &scheme)
    } else {
        let mut analysis = Analysis::new(steps, results.reader.has_column("scramble_type"));
        let (heading, unreadable) = read(results, "cubes", |record| analysis.add(record), damaged)?;
        let mut solutions = MissingSolutions::new(resources);
        analysis.render(&heading, unreadable, &mut |it| solutions.find(it))
    })
}

/// Whether `results` are of `solve --method`, and so for [`page_of_methods`].
pub fn is_of_a_method(results: &Results) -> bool {
    let is_told = results.reader.has_column("steps") || method::method_of_run(results).is_some();
    results.first().map_or(is_told, |record| record.method.is_some())
}

/// The page that compares the methods in some `files`. Its steps name their colours, so it takes no scheme.
pub fn page_of_methods(
    files: Vec<Results>,
    mut damaged: impl FnMut(&Error),
) -> Result<String, Error> {
    let mut methods = Methods::default();
    files.into_iter().try_for_each(|results| methods.read(results, &mut damaged))?;
    Ok(methods.render())
}

/// Shows `add` each record. Returns the heading of a page about such `things`, and how many are damaged.
fn read(
    results: Results,
    things: &str,
    mut add: impl FnMut(&Record),
    damaged: impl FnMut(&Error),
) -> Result<(Heading, u64), Error> {
    let (mut job, has_reasons) = (JobFacts::new(&results), results.reader.has_column("reason"));
    let take = |mut record: Record| {
        // A file from before `moves` was a field has reasons only if they were restricted.
        if has_reasons && record.facelets.is_some() {
            record.moves.get_or_insert_with(|| "(not recorded)".to_owned());
        }
        job.add(&record);
        add(&record);
    };
    let unreadable = each_record(results, take, damaged)?;
    Ok((job.heading(things, unreadable), unreadable))
}

/// Shows `take` each record that can be read, and `damaged` the others. Returns how many those are.
fn each_record(
    results: Results,
    mut take: impl FnMut(Record),
    mut damaged: impl FnMut(&Error),
) -> Result<u64, Error> {
    let mut unreadable = 0;
    for record in results {
        match record {
            Ok(record) => take(record),
            Err(damage @ Error::Record { .. }) => {
                damaged(&damage);
                unreadable += 1;
            }
            Err(fatal) => return Err(fatal),
        }
    }
    Ok(unreadable)
}
