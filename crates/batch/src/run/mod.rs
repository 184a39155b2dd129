//! `FILE.run`: what job a result file belongs to. `docs/reference/resuming.md` describes the format.

mod goals;
mod journal;
mod reread;
mod results;
mod written;

use std::{
    collections::BTreeMap,
    fs,
    io::{ErrorKind, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::Value;
use tripole_formats::{
    record::Record,
    write::{Format, Printable},
};

pub(crate) use self::{
    journal::{Journal, Start},
    reread::check_beside_their_input,
};
pub use results::Results;
pub use written::Written;

use crate::{Shard, output::LockedFile};

/// Raised only when a release that reads the old format would misread the new one.
pub const VERSION: u32 = 1;

/// The flags that affect results, without their dashes. A switch has an empty value.
///
/// A flag that was not given has no entry, so new flags leave old runs resumable.
pub type Flags = BTreeMap<String, String>;

/// The flags that a struct of options stands for. A list's items are joined by commas.
pub fn flags_of(options: &impl Serialize) -> Flags {
    fn text(value: &Value) -> Option<String> {
        match value {
            Value::Null | Value::Bool(false) => None,
            Value::Bool(true) => Some(String::new()),
            Value::String(text) => Some(text.clone()),
            Value::Array(items) => items.iter().filter_map(text).reduce(|a, b| format!("{a},{b}")),
            other => Some(other.to_string()),
        }
    }
    let fields = serde_json::to_value(options).expect("options hold only what JSON can");
    let fields = fields.as_object().into_iter().flatten();
    fields.filter_map(|(name, value)| Some((name.clone(), text(value)?))).collect()
}

/// The content of `FILE.run`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The version of this format.
    pub version: u32,
    /// The format of the results.
    pub format: Format,
    /// The job's flags.
    pub flags: Flags,
    /// The names of the tables that the job started or was resumed on.
    pub tables: Vec<String>,
    /// Which of the job's cubes the results are of.
    pub shard: Shard,
    /// The shards that were merged into the results, if those are several and not all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub merged: Vec<Shard>,
    /// The hash of the inputs' bytes, unless one of them is a pipe.
    pub input_hash: Option<String>,
    /// How many cubes had been read when the last record was written: never fewer than it has.
    pub cubes_read: u64,
    /// The hash of the text and ids of those cubes.
    pub cubes_hash: String,
    /// How many cubes all shards have together, once the input has been read to its end.
    pub total: Option<u64>,
    /// The hash of the puzzles and kept columns of the cubes that had been read.
    #[serde(default)]
    pub labels_hash: Option<String>,
    /// A fingerprint of each named goal or step in the flags.
    #[serde(default)]
    pub goals: BTreeMap<String, String>,
    /// Whether a definition is solved in the WCA's moves, rather than in its own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub wca_moves: bool,
    /// The columns of the results, less those kept from the input.
    #[serde(default)]
    pub columns: Vec<String>,
    /// The first record, once it has been written.
    #[serde(default)]
    pub first: Option<FirstRecord>,
}

/// Enough of a record to tell it from those of another input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FirstRecord {
    index: u64,
    facelets: Option<String>,
}

impl From<&Record> for FirstRecord {
    fn from(record: &Record) -> FirstRecord {
        FirstRecord { index: record.index, facelets: record.facelets.clone() }
    }
}

/// Where the run file of `results` is.
pub fn path_for(results: &Path) -> PathBuf {
    results.with_added_extension("run")
}

impl Run {
    /// The run of a job that has read nothing yet.
    pub fn new(format: Format, flags: Flags, columns: Vec<String>) -> Run {
        let goals = goals::fingerprints(&flags);
        Run { version: VERSION, format, flags, goals, columns, ..Run::default() }
    }

    /// The run file of `results`, if it has one.
    pub fn load(results: &Path) -> Result<Option<Run>> {
        #[derive(Deserialize)]
        struct Versions {
            version: u32,
            rules: Option<u32>,
            goals: Option<IgnoredAny>,
        }

        let path = path_for(results);
        let name = Printable(path.display());
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes.with_context(|| format!("cannot read {name}"))?,
        };
        if bytes.is_empty() {
            return Ok(None);
        }
        let damaged = || format!("{name} is damaged, or is not a run file");
        let Versions { version, rules, goals } =
            serde_json::from_slice(&bytes).with_context(damaged)?;
        ensure!(version <= VERSION, "{name} has version {version}; it needs a later Tripole");
        let mut run: Run = serde_json::from_slice(&bytes).with_context(damaged)?;
        if goals.is_none() {
            run.goals = goals::as_released(&run.flags, rules);
        }
        Ok(Some(run))
    }

    /// Fails if a goal of the job no longer means what it did.
    pub(crate) fn check_goals(&self) -> Result<()> {
        let now = goals::fingerprints(&self.flags);
        match self.goals.iter().find(|&(name, then)| now.get(name) != Some(then)) {
            Some((name, _)) => {
                bail!("the goal {} has been corrected since it was started", Printable(name))
            }
            None => Ok(()),
        }
    }

    /// The shards that the results are of.
    pub fn shards(&self) -> &[Shard] {
        if self.merged.is_empty() { std::slice::from_ref(&self.shard) } else { &self.merged }
    }

    /// How many of the job's first `cubes` the finished results have.
    pub fn share_of(&self, cubes: u64) -> u64 {
        self.shards().iter().map(|shard| shard.share_of(cubes)).sum()
    }

    /// Whether the results' column `name` is the job's own, and not one kept from the input.
    pub fn is_own_column(&self, name: &str) -> bool {
        !self.flags.contains_key("keep") || self.columns.iter().any(|own| own == name)
    }

    /// The first flag, other than those `ignored`, that `other` has differently: ours, then theirs.
    pub fn flag_change(&self, other: &Run, ignored: &[&str]) -> Option<[String; 2]> {
        let mut names = self.flags.keys().chain(other.flags.keys());
        let name = names.find(|&name| {
            self.flags.get(name) != other.flags.get(name) && !ignored.contains(&name.as_str())
        })?;
        Some([self, other].map(|run| match run.flags.get(name) {
            Some(value) => Printable(format!("--{name} {value}").trim_end()).to_string(),
            None => format!("no --{}", Printable(name)),
        }))
    }
}

/// A run file that is held, and kept up to date.
pub(crate) struct RunFile {
    file: LockedFile,
    name: String,
    length: usize,
}

impl RunFile {
    /// Opens or makes the run file of `results`, and saves `run` in it.
    pub fn start(results: &Path, run: &Run) -> Result<RunFile> {
        let path = path_for(results);
        let name = Printable(path.display()).to_string();
        let file = LockedFile::for_writing(&path, false)?;
        let length =
            file.metadata().with_context(|| format!("cannot write {name}"))?.len() as usize;
        let mut run_file = RunFile { file, name, length };
        run_file.save(run)?;
        Ok(run_file)
    }

    /// Overwrites the file in place with one small write, which a kill cannot tear. Unlike a
    /// rename, that is cheap enough to do before every write of results, and needs no free space.
    fn save(&mut self, run: &Run) -> Result<()> {
        let mut text = serde_json::to_vec(run)?;
        // Spaces cover the end of a longer predecessor.
        text.resize(text.len().max(self.length.saturating_sub(1)), b' ');
        text.push(b'\n');
        self.length = text.len();
        let saved = self.file.rewind().and_then(|()| self.file.write_all(&text));
        saved.with_context(|| format!("cannot write {}", self.name))
    }
}
