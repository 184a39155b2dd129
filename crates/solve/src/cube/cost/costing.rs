//! `--cost` and `--best`, checked and worked out for a request.

use std::{fmt::Display, io::ErrorKind, path::Path};

use tripole_algs::cost::{Cost, Weights};
use tripole_core::{Metric, MoveSet, notation::Turn};
use tripole_search::cheapest::PricedRuns;
use xxhash_rust::xxh3::xxh3_64;

use crate::{EngineChoice, Error, Options, settings::Settings, text_file};

/// The word for the model of two hands.
const HANDS: &str = "hands";
/// A file that lists every pair of every turn is a tenth of this.
const LARGEST_FILE: usize = 1 << 20;

pub(crate) struct Costing {
    pub model: Cost,
    /// How many of the cheapest solutions to list.
    pub best: Option<usize>,
    /// The branches of the search for the cheapest solution of all, if there is to be one.
    pub runs: Option<PricedRuns>,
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

    /// The costing that `options` ask for, if any. `listed` are the turns of `--moves`.
    pub fn new(
        options: &Options,
        settings: &Settings,
        listed: &[Turn],
    ) -> Result<Option<Costing>, Error> {
        let Some(source) = options.cost.as_deref() else { return Ok(None) };
        let (metric, best) = (settings.metric, options.best);
        if settings.engine == EngineChoice::Near {
            return Err(Error::InvalidOptions("the near engine knows no costs".to_owned()));
        } else if source == HANDS {
            let model = Cost::hands((!listed.is_empty()).then_some(listed), metric);
            return Ok(Some(Costing { model, best, runs: None, spelling: HANDS.to_owned() }));
        }
        let (weights, spelling) = read(source).map_err(Error::InvalidOptions)?;
        let usual = MoveSet::turns_in(if metric == Metric::Stm { "URFDLBMES" } else { "URFDLB" });
        let turns = if listed.is_empty() { &usual.expect("these are moves") } else { listed };
        let price = |last: Option<Turn>, turn| {
            weights.of(turn) + last.map_or(0.0, |last| weights.between(last, turn))
        };
        let searches = options.optimal || options.time_limit.is_some();
        let runs = searches.then(|| PricedRuns::new(turns, &price, metric, options.max_length));
        Ok(Some(Costing { model: Cost::weighted(weights, turns, metric), best, runs, spelling }))
    }
}

fn is_inline(source: &str) -> bool {
    source.trim_start().starts_with('{')
}

/// The weights in `source`, which is JSON or the name of a file of it; and a hash of that JSON that ignores its layout.
fn read(source: &str) -> Result<(Weights, String), String> {
    let is_inline = is_inline(source);
    let name = if is_inline { "the costs".to_owned() } else { format!("the cost file {source:?}") };
    let refusal = |cause: &dyn Display| format!("cannot use {name}: {cause}");
    let json =
        if is_inline { Ok(source.to_owned()) } else { text_file::read(source, LARGEST_FILE) };
    let json = json.map_err(|cause| match cause.kind() {
        ErrorKind::FileTooLarge => refusal(&cause),
        _ => refusal(&format_args!("{cause}; give a file, or `{HANDS}`")),
    })?;
    let weights = json.parse().map_err(|cause| refusal(&cause))?;
    let value: serde_json::Value = serde_json::from_str(&json).map_err(|cause| refusal(&cause))?;
    Ok((weights, format!("{:016x}", xxh3_64(value.to_string().as_bytes()))))
}
