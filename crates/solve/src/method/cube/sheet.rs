//! The algorithms of a chain's sets: ours, and in their place those of the user's sheets.

use std::path::Path;

use tripole_algs::last_layer::{CaseTable, LastLayerSet};
use tripole_core::notation::{Turn, parse_turns};
use tripole_formats::{
    read::{Entry, Keep, Options, Reader, Source},
    write::Printable,
};
use xxhash_rust::xxh3::Xxh3;

use crate::Error;

/// Words in the heading of a column of algorithms. A sheet may also have each case's setup, which is moves too.
const HEADINGS: [&str; 6] = ["algorithm", "algorithms", "alg", "algs", "solution", "solutions"];
/// What may stand between several algorithms in one cell.
const SEPARATORS: [&str; 4] = ["\n", " / ", "|", " or "];
/// How many entries that are no algorithms are named.
const MAX_NOTICES: usize = 10;
/// The most entries that are read, and the most turns of one.
const MAX_ENTRIES: usize = 100_000;
const MAX_TURNS: usize = 60;

pub(in crate::method) struct Sheet {
    tables: Vec<(LastLayerSet, CaseTable)>,
    /// A hash of the user's algorithms, if there are any.
    pub fingerprint: Option<String>,
    /// What to tell the user of them.
    pub notices: Vec<String>,
}

impl Sheet {
    /// The algorithms of `sets`. Each of `sources` is a file, or else one algorithm.
    pub(super) fn read(
        sources: &[String],
        sets: impl Iterator<Item = LastLayerSet>,
    ) -> Result<Sheet, Error> {
        let sets = Vec::from_iter(sets);
        let tables = LastLayerSet::ALL
            .into_iter()
            .filter(|it| sets.contains(it))
            .map(|it| (it, CaseTable::new(it)));
        let mut sheet = Sheet { tables: tables.collect(), fingerprint: None, notices: Vec::new() };
        if sources.is_empty() {
            return Ok(sheet);
        } else if sets.is_empty() {
            return Err(Error::InvalidOptions(
                "--algs needs a chain with oll, pll, zbll or cmll".to_owned(),
            ));
        }
        let (mut hash, mut faults) = (Xxh3::new(), Vec::new());
        for source in sources {
            for (place, text) in entries(source)
                .map_err(|cause| Error::InvalidOptions(format!("cannot use --algs: {cause}")))?
            {
                let first = SEPARATORS.iter().fold(text.trim(), |text, it| {
                    text.split_once(it).map_or(text, |parts| parts.0)
                });
                // A cell may also be one algorithm on several lines.
                match sheet.add(first).or_else(|cause| sheet.add(&text).map_err(|_| cause)) {
                    Ok(turns) => hash.update(format!("{turns:?}").as_bytes()),
                    Err(cause) => faults.push(format!("{place}: {cause}")),
                }
            }
        }
        let counts =
            sheet.tables.iter().map(|(set, table)| (set.name.to_uppercase(), table.counts()));
        let counts = Vec::from_iter(
            counts
                .filter(|it| it.1.0 > 0)
                .map(|(set, (own, all))| format!("{own} of the {all} {set} cases")),
        );
        if counts.is_empty() {
            let cause = faults.first().map_or(String::new(), |it| format!("; {}", Printable(it)));
            return Err(Error::InvalidOptions(format!(
                "cannot use --algs: it has no algorithm for this method{cause}"
            )));
        }
        let more = faults
            .len()
            .checked_sub(MAX_NOTICES + 1)
            .map(|it| format!("{} more entries of --algs are left out", it + 1));
        sheet.notices = faults.into_iter().take(MAX_NOTICES).chain(more).collect();
        sheet.notices.push(format!(
            "--algs has {}; any other case gets our own algorithm",
            counts.join(" and ")
        ));
        sheet.fingerprint = Some(format!("{:016x}", hash.digest()));
        Ok(sheet)
    }

    fn add(&mut self, text: &str) -> Result<Vec<Turn>, String> {
        let turns = parse_turns(text).map_err(|cause| cause.to_string())?;
        if turns.len() > MAX_TURNS {
            return Err(format!("an algorithm has at most {MAX_TURNS} turns"));
        }
        let sets = self
            .tables
            .iter_mut()
            .map(|(_, table)| table.replace(&turns))
            .filter(|&solves| solves)
            .count();
        let names =
            || Vec::from_iter(self.tables.iter().map(|it| it.0.name.to_uppercase())).join(" or ");
        if sets > 0 { Ok(turns) } else { Err(format!("`{text}` solves no case of {}", names())) }
    }

    pub(super) fn table(&self, set: LastLayerSet) -> &CaseTable {
        &self
            .tables
            .iter()
            .find(|it| it.0.name == set.name)
            .expect("each set of the chain has a table")
            .1
    }
}

/// The text of each algorithm of `source`, after its place.
fn entries(source: &str) -> Result<Vec<(String, String)>, String> {
    let options = Options { keep: Keep::All, ..Options::default() };
    // A browser has no files, so it gives the content of one.
    let reader = if cfg!(target_family = "wasm") {
        Reader::from_bytes("your algorithms", source.into(), &options)
    } else if !Path::new(source).exists() && parse_turns(source).is_ok() {
        return Ok(vec![("--algs".to_owned(), source.to_owned())]);
    } else {
        Reader::open(Source::from_argument(source), &options).map_err(|cause| cause.to_string())?
    };
    let of_entry = |entry: Entry| {
        let text = main_algorithm(&entry).to_owned();
        (format!("{}, line {}", entry.source, entry.line), text)
    };
    let entries = reader
        .take(MAX_ENTRIES + 1)
        .map(|entry| entry.map(of_entry).map_err(|cause| cause.to_string()));
    let entries: Vec<_> = entries.collect::<Result<_, _>>()?;
    if entries.len() > MAX_ENTRIES {
        Err(format!("{source:?} has over {MAX_ENTRIES} entries"))
    } else {
        Ok(entries)
    }
}

/// The cell of a row that has its main algorithm. The reader's own choice may be the setup.
fn main_algorithm(entry: &Entry) -> &str {
    let is_main = |(name, _): &&(String, String)| {
        let name = name.to_lowercase();
        let words = || name.split(|it: char| !it.is_alphabetic());
        words().any(|word| HEADINGS.contains(&word))
            && !words().any(|word| word.starts_with("alt") || ["name", "id"].contains(&word))
            && !name.contains(|it| ('2'..='9').contains(&it))
    };
    entry.extra.iter().find(is_main).map_or(&entry.input, |it| &it.1)
}
