//! `tripole tables`: looking after the folder of lookup tables.

mod build;

pub use build::Engine;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::{Context, Result, bail};
use serde::Serialize;
use tripole_formats::write::{Format, Printable, Rows};
use tripole_tables::{
    Size, Store, audit,
    store::{TableFault, TableFile, version_of},
};

use crate::{
    args::Global,
    events::{self, Console},
    interrupt,
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Build an engine's tables ahead of time
    Build(build::Args),
    /// List the stored tables
    List,
    /// Check tables in full, and sampled entries against a direct search; repairs nothing
    Verify(Choice),
    /// Delete tables; they are built again when they are next needed
    Remove(Choice),
    /// Print the folder that keeps the tables
    Path,
}

#[derive(clap::Args)]
pub struct Choice {
    /// Names from `tables list`, or near, fast or optimal for an engine's
    #[arg(value_name = "TABLE")]
    names: Vec<String>,
    /// Every table, which is what `verify` takes if none is named
    #[arg(long, conflicts_with = "names")]
    all: bool,
}

pub fn run(global: &Global, command: &Command) -> Result<ExitCode> {
    let store = global.store()?;
    let format = global.format.unwrap_or(Format::Text);
    match command {
        Command::Build(args) => build::run(&store, args)?,
        Command::List => list(&store, format)?,
        Command::Verify(choice) => return verify(&store, &choice.of(&store)?, format),
        Command::Remove(Choice { names, all: false }) if names.is_empty() => {
            bail!("name the tables to remove, or pass --all; `tripole tables list` shows them")
        }
        Command::Remove(choice) => remove(&store, &choice.of(&store)?)?,
        Command::Path => writeln!(io::stdout(), "{}", Printable(store.folder.display()))?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Every table, with a word to the user if there is none.
fn stored(store: &Store) -> Result<Vec<TableFile>> {
    let folder = Printable(store.folder.display());
    let listings = store.list().with_context(|| format!("cannot read {folder}"))?;
    if listings.is_empty() {
        events::say(format_args!("there are no tables in {folder}"));
    }
    Ok(listings)
}

impl Choice {
    fn of(&self, store: &Store) -> Result<Vec<TableFile>> {
        let mut listings = stored(store)?;
        for name in &self.names {
            if !listings.iter().any(|listing| is_called(listing, name)) {
                bail!("there is no table called {}; see `tripole tables list`", Printable(name));
            }
        }
        if !self.names.is_empty() {
            listings.retain(|listing| self.names.iter().any(|name| is_called(listing, name)));
        }
        Ok(listings)
    }
}

fn is_called(listing: &TableFile, name: &str) -> bool {
    let role = listing.name.split('-').next().unwrap_or_default();
    match name {
        "fast" => ["phase1", "compass", "phase2"].contains(&role),
        "optimal" => ["poles", "optimal", "places"].contains(&role),
        _ => name == listing.name || name == role,
    }
}

fn list(store: &Store, format: Format) -> Result<()> {
    #[derive(Serialize)]
    struct Row {
        name: String,
        path: String,
        bytes: u64,
        entries: Option<u64>,
        version: Option<u64>,
    }

    let mut rows = Rows::new(format, io::stdout());
    for TableFile { name, path, bytes, version, entries } in stored(store)? {
        if format != Format::Text {
            rows.write(&Row { name, path: path.display().to_string(), bytes, entries, version })?;
            continue;
        }
        let contents = match (entries, version) {
            (Some(entries), _) => format!("{entries:>14} entries"),
            (None, Some(version)) => {
                format!("  format version {version}, not {}", version_of(&name))
            }
            (None, None) => "  damaged".to_owned(),
        };
        writeln!(io::stdout(), "{:<24}{:>8}{contents}", Printable(name).to_string(), Size(bytes))?;
    }
    Ok(())
}

fn verify(store: &Store, listings: &[TableFile], format: Format) -> Result<ExitCode> {
    #[derive(Serialize)]
    struct Row<'a> {
        name: &'a str,
        sound: bool,
        sampled: Option<usize>,
        error: Option<String>,
    }

    let console = Console(Some(interrupt::cancel_on_signals()?));
    // Mapped, so that a table larger than the free memory can still be checked.
    let store = Store { shared: true, ..store.clone() };
    let mut rows = Rows::new(format, io::stdout());
    let mut all_sound = true;
    for TableFile { name, .. } in listings {
        let verdict = match store.check(name, &console) {
            Ok(table) => audit(name, table, store.simd).map_err(|how| format!("is damaged: {how}")),
            Err(TableFault::Stopped(error)) => return Err(error.into()),
            Err(fault) => Err(fault.to_string()),
        };
        all_sound &= verdict.is_ok();
        let shown = Printable(name);
        match verdict {
            _ if format != Format::Text => {
                let (sampled, error) = (verdict.clone().ok(), verdict.err());
                rows.write(&Row { name, sound: error.is_none(), sampled, error })?;
            }
            Ok(0) => writeln!(io::stdout(), "{shown} is sound: checksum")?,
            Ok(n) => writeln!(io::stdout(), "{shown} is sound: checksum and {n} sampled entries")?,
            Err(fault) => writeln!(io::stdout(), "{shown} {fault}")?,
        }
    }
    if !all_sound {
        events::say("a table that fails is rebuilt when it is next used, or can be removed now");
    }
    Ok(ExitCode::from(u8::from(!all_sound)))
}

fn remove(store: &Store, listings: &[TableFile]) -> Result<()> {
    for listing in listings {
        let path = Printable(listing.path.display());
        store.remove(listing).with_context(|| format!("cannot remove {path}"))?;
        events::say(format_args!("removed {path} ({})", Size(listing.bytes)));
    }
    Ok(())
}
