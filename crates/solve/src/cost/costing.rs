//! `--cost` and `--best`, checked, and the cost file read.

use std::{fmt::Display, io::ErrorKind, path::Path};

use tripole_algs::cost::{CostFile, WeightsError};
use xxhash_rust::xxh3::xxh3_64;

use crate::{EngineChoice, Error, Options, text_file};

/// The word for the model of two hands.
const HANDS: &str = "hands";
/// A file that lists every pair of every turn is a tenth of this.
const LARGEST_FILE: usize = 1 << 20;

pub(crate) struct Costing {
    /// What errors call the cost file, and its text. Without one, the model is that of two hands.
    file: Option<(String, String)>,
    /// How many of the cheapest solutions to list.
    pub best: Option<usize>,
    /// Whether to search for the cheapest solution of all.
    pub proves: bool,
    /// What `FILE.run` calls it: the word, or a hash of the file's content, so that an edit is noticed.
    pub spelling: String,
}

impl Costing {
    /// The file that `--cost` names, if it names one.
    pub fn file(options: &Options) -> Option<&Path> {
        options
            .cost
            .as_deref()
            .filter(|&source| source != HANDS && !is_inline(source))
            .map(Path::new)
    }

    /// What records call the cost model of `options`: `hands`, the file's name, or `inline`.
    pub fn name(options: &Options) -> Option<String> {
        if options.cost.as_deref()? == HANDS {
            return Some(HANDS.to_owned());
        }
        let file = Costing::file(options).or(options.cost_name.as_deref().map(Path::new));
        Some(match file.and_then(Path::file_name).map(|name| name.to_string_lossy()) {
            Some(name) if name == HANDS => format!("./{HANDS}"),
            Some(name) => name.into_owned(),
            None => "inline".to_owned(),
        })
    }

    /// The costing that `options` ask for, if any.
    pub fn new(options: &Options) -> Result<Option<Costing>, Error> {
        let (Some(source), best) = (options.cost.as_deref(), options.best) else { return Ok(None) };
        if options.engine == Some(EngineChoice::Near) {
            return Err(Error::InvalidOptions("the near engine knows no costs".to_owned()));
        } else if source == HANDS {
            return Ok(Some(Costing {
                file: None,
                best,
                proves: false,
                spelling: HANDS.to_owned(),
            }));
        }
        let (name, json) = match is_inline(source) {
            true => ("the costs".to_owned(), Ok(source.to_owned())),
            false => (format!("the cost file {source:?}"), text_file::read(source, LARGEST_FILE)),
        };
        let json = json.map_err(|cause| match cause.kind() {
            ErrorKind::FileTooLarge => refusal(&name, cause),
            _ => refusal(&name, format_args!("{cause}; give a file, or `{HANDS}`")),
        })?;
        // The hash ignores the layout. A fault in the JSON is reported where its moves are read.
        let value: serde_json::Value = serde_json::from_str(&json).unwrap_or_default();
        let spelling = format!("{:016x}", xxh3_64(value.to_string().as_bytes()));
        let proves = options.optimal || options.time_limit.is_some();
        Ok(Some(Costing { file: Some((name, json)), best, proves, spelling }))
    }

    /// Whether the costs are a file's.
    pub fn is_file(&self) -> bool {
        self.file.is_some()
    }

    /// The weights of the file, if there is one, as `parse` reads them for some puzzle.
    pub fn weights<T>(
        &self,
        parse: impl FnOnce(&str) -> Result<CostFile<T>, WeightsError>,
    ) -> Result<Option<CostFile<T>>, Error> {
        self.file
            .as_ref()
            .map(|(name, json)| parse(json).map_err(|it| refusal(name, it)))
            .transpose()
    }
}

fn is_inline(source: &str) -> bool {
    source.trim_start().starts_with('{')
}

fn refusal(name: &str, cause: impl Display) -> Error {
    Error::InvalidOptions(format!("cannot use {name}: {cause}"))
}
