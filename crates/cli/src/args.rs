//! Flags and values that several commands share.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use tripole::{Solver, SolverBuilder};
use tripole_core::simd::Simd;
use tripole_formats::write::Format;
use tripole_tables::Store;

/// The flags that apply to every command that can use them.
#[derive(Args, Clone)]
#[command(next_help_heading = "Common options")]
pub struct Global {
    /// Where tables live [default: $TRIPOLE_TABLES, else the cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub tables: Option<PathBuf>,
    /// How results are written [default: from the output file's extension, else text]
    #[arg(long, global = true, value_parser = format_parser())]
    pub format: Option<Format>,
    /// How many threads work [default: every core that the process may use]
    #[arg(short = 'j', long = "threads", global = true, value_name = "N", value_delimiter = ',')]
    pub thread_counts: Vec<NonZeroUsize>,
}

impl Global {
    /// The format that `--format` names, or else the extension of `output`.
    pub fn format_for(&self, output: Option<&Path>) -> Option<Format> {
        self.format.or_else(|| output.and_then(Format::of_path))
    }

    /// The last count that `--threads` names. Only `bench` takes several.
    pub fn threads(&self) -> Option<NonZeroUsize> {
        self.thread_counts.last().copied()
    }

    /// The store that these flags name.
    pub fn store(&self) -> anyhow::Result<Store> {
        let threads = self.threads().or_else(|| std::thread::available_parallelism().ok());
        Ok(Store::new(self.tables.clone(), threads.map_or(1, usize::from), Simd::from_env()?))
    }

    /// A solver's options as far as these flags set them, with its news going to standard error.
    pub fn solver(&self) -> SolverBuilder {
        let mut builder = Solver::builder().on_event(crate::events::show);
        if let Some(folder) = &self.tables {
            builder = builder.tables(folder);
        }
        if let Some(threads) = self.threads() {
            builder = builder.threads(threads.get());
        }
        builder
    }
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    const ALL: [Format; 4] = [Format::Text, Format::Jsonl, Format::Csv, Format::Tsv];
    let named = |name: String| ALL.into_iter().find(|it| it.name() == name).unwrap_or_default();
    PossibleValuesParser::new(ALL.map(Format::name)).map(named)
}

/// Reads a size such as `600MB` or `8GiB`, as bytes.
pub fn parse_size(text: &str) -> Result<u64, String> {
    tripole::units::parse_size(text).map_err(|error| error.to_string())
}

/// Reads a duration such as `10ms` or `2s`.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    tripole::units::parse_duration(text).map_err(|error| error.to_string())
}
