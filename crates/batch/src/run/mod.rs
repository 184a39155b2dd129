//! `FILE.run`: what job a result file belongs to. `docs/batches.md` describes the format.

mod corrections;
mod journal;
mod written;

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{ErrorKind, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tripole_formats::write::{Format, Printable};

pub(crate) use self::{
    corrections::{RULES, check_beside_its_input},
    journal::{Journal, Start},
};
pub use written::Written;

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
    /// The hash of the inputs' bytes, unless one of them is a pipe.
    pub input_hash: Option<String>,
    /// How many cubes had been read when the last record was written: never fewer than it has.
    pub cubes_read: u64,
    /// The hash of the text and ids of those cubes.
    pub cubes_hash: String,
    /// How many cubes all shards have together, once the input has been read to its end.
    pub total: Option<u64>,
    /// The revision of the rules by which its input and its goals were understood.
    #[serde(default)]
    pub rules: u32,
    /// The columns of the results, less those kept from the input.
    #[serde(default)]
    pub columns: Vec<String>,
}

/// Where the run file of `results` is.
pub fn path_for(results: &Path) -> PathBuf {
    results.with_added_extension("run")
}

impl Run {
    /// The run file of `results`, if it has one.
    pub fn load(results: &Path) -> Result<Option<Run>> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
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
        let Versioned { version } = serde_json::from_slice(&bytes).with_context(damaged)?;
        ensure!(version <= VERSION, "{name} has version {version}; it needs a later Tripole");
        serde_json::from_slice(&bytes).with_context(damaged)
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

/// A run file that is kept up to date.
struct RunFile {
    file: File,
    name: String,
    length: usize,
}

impl RunFile {
    /// Opens or makes the run file of `results`, and saves `run` in it.
    fn start(results: &Path, run: &Run) -> Result<RunFile> {
        let path = path_for(results);
        let name = Printable(path.display()).to_string();
        let opened = File::options().write(true).create(true).truncate(false).open(&path);
        let sized = opened.and_then(|file| Ok((file.metadata()?.len() as usize, file)));
        let (length, file) = sized.with_context(|| format!("cannot write {name}"))?;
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
