//! Flags and values that several commands share.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use strum::VariantNames;
use tripole_batch::{
    Destination,
    output::{Document, Existing, Media},
};
use tripole_core::simd::Simd;
use tripole_formats::{read::Source, write::Format};
use tripole_solve::{Resources, units::ByteSize};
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
    /// The last count that `--threads` names. Only `bench` takes several.
    pub fn threads(&self) -> Option<NonZeroUsize> {
        self.thread_counts.last().copied()
    }

    /// The store that these flags name.
    pub fn store(&self) -> anyhow::Result<Store> {
        let threads = self.threads().or_else(|| std::thread::available_parallelism().ok());
        Ok(Store::new(self.tables.clone(), threads.map_or(1, usize::from), Simd::from_env()?))
    }

    /// What a solver may use as far as these flags say, with its news going to standard error.
    pub fn resources(&self) -> Resources {
        Resources {
            tables: self.tables.clone(),
            threads: self.threads().map(usize::from),
            ..crate::events::resources()
        }
    }

    /// The file at `path`, or else standard output, in the format that `--format` names.
    pub fn destination(&self, path: Option<PathBuf>, existing: Existing) -> Destination {
        Destination { path, format: self.format, existing, stdout: crate::events::stdout() }
    }
}

/// The flags of a command that writes a result file and cannot resume it.
#[derive(Args)]
pub struct OutputFlags {
    /// Write to this file, in the format of its extension, and compressed if that is .gz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Overwrite the output file
    #[arg(long)]
    force: bool,
}

impl OutputFlags {
    pub fn destination(&self, global: &Global) -> Destination {
        let refusal = Existing::Refuse("--force overwrites it");
        global.destination(
            self.output.clone(),
            if self.force { Existing::Overwrite } else { refusal },
        )
    }
}

/// The flag of every command that writes a page or a picture.
#[derive(Args, Clone, Copy)]
pub struct Force {
    /// Overwrite the output even if it is not a page or picture of the same kind that Tripole wrote
    #[arg(long)]
    pub force: bool,
}

impl Force {
    /// The SVG or PNG picture at `path`, for a command that reads `inputs`.
    pub fn picture(self, path: &Path, inputs: Vec<Source>) -> anyhow::Result<Document> {
        Document::new(path, Media::of_picture(path)?, self.force, inputs)
    }
}

/// Fails if `format` is one that only results and scrambles come in.
pub fn check_is_text(format: Format) -> anyhow::Result<()> {
    anyhow::ensure!(
        !format.is_typed(),
        "only solve, analyze, merge and scramble write {format}; use csv"
    );
    Ok(())
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::VARIANTS).try_map(|name| name.parse::<Format>())
}

/// Reads a size such as `600MB` or `8GiB`, as bytes.
pub fn parse_size(text: &str) -> Result<u64, String> {
    text.parse().map(|ByteSize(bytes)| bytes)
}
