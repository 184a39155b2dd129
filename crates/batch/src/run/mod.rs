//! `FILE.run`: what job a result file belongs to. `docs/reference/resuming.md` describes the format.

mod goals;
pub(crate) mod legacy;
mod results;

use std::{
    collections::BTreeMap,
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tripole_formats::{
    record::{HANDS, Record},
    write::{Format, Printable},
};

pub use results::Results;

use crate::Shard;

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
    /// Only where lists could be padded: whether every record leaves such solutions out. An older run
    /// does not say, and is false once it has gone on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unpadded: Option<bool>,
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
        let has_cost_file = flags.get("cost").is_some_and(|cost| cost != HANDS);
        let may_pad = flags.contains_key("slack") || has_cost_file && flags.contains_key("best");
        let unpadded = may_pad.then_some(true);
        Run { version: VERSION, format, flags, goals, unpadded, columns, ..Run::default() }
    }

    /// The run file of `results`, if it has one.
    pub fn load(results: &Path) -> Result<Option<Run>> {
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
        let json: Value = serde_json::from_slice(&bytes).with_context(damaged)?;
        let version = json["version"].as_u64().with_context(damaged)?;
        ensure!(
            version <= VERSION.into(),
            "{name} has version {version}; it needs a later Tripole"
        );
        let mut run = Run::deserialize(&json).with_context(damaged)?;
        if json["goals"].is_null() {
            run.goals = legacy::fingerprints(&run.flags, json["rules"].as_u64());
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

    /// How many cubes the job has; or until its input has been read to the end, how many at least.
    pub fn cubes(&self) -> u64 {
        self.total.unwrap_or(self.cubes_read)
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
