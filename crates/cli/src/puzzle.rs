//! What `--puzzle` names, for the commands that take one puzzle.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, anyhow, bail};
use tripole_formats::write::Printable;
use tripole_puzzles::{MOST_BYTES, Puzzle, wca::Event};

pub enum Chosen {
    Cube,
    Wca(Event),
    Defined(Puzzle),
}

impl Chosen {
    pub fn read(name: &str) -> Result<Chosen> {
        if let Some(event) = Event::of_id(name) {
            return Ok(Chosen::Wca(event));
        } else if name == "333" {
            return Ok(Chosen::Cube);
        } else if !name.contains(['.', '/']) && !Path::new(name).exists() {
            bail!("--puzzle {} is none of 333, 222, pyram, skewb or a file", Printable(name));
        }
        let puzzle = Puzzle::from_json(&read(name)?);
        puzzle.map(Chosen::Defined).map_err(|cause| anyhow!("{}: {cause}", Printable(name)))
    }

    pub fn name(&self) -> &str {
        match self {
            Chosen::Cube => "333",
            Chosen::Wca(event) => event.id(),
            Chosen::Defined(puzzle) => puzzle.name(),
        }
    }
}

/// The text of the file that `value` names if it ends in `.json`, and else `value` itself.
pub fn text_or_file(value: &str) -> Result<String> {
    if value.ends_with(".json") { read(value) } else { Ok(value.to_owned()) }
}

fn read(path: &str) -> Result<String> {
    let mut text = String::new();
    let read =
        File::open(path).and_then(|it| it.take(MOST_BYTES as u64 + 1).read_to_string(&mut text));
    read.with_context(|| format!("cannot read {}", Printable(path)))?;
    Ok(text)
}
