//! A chain as users write it: `eo[niss=always;max=5] > dr[ud] > finish`.

use std::{fmt, ops::Range};

use tripole_core::{Axis, Colour, Depth};
use tripole_formats::write::Printable;

use crate::{Error, settings::NO_LIMIT};

/// The most steps of a chain.
const MAX_STEPS: usize = 24;
/// The most characters of one: that many steps of stickers, with their options.
const MAX_CHARACTERS: usize = 4000;

/// A chain of the 3x3x3 that has a name.
#[derive(Clone, Copy, Debug)]
pub struct NamedMethod {
    /// What `--method` and records call it.
    pub name: &'static str,
    /// Its steps.
    pub chain: &'static str,
}

impl NamedMethod {
    /// Every named method.
    pub const ALL: [NamedMethod; 4] = [
        NamedMethod { name: "cfop", chain: "cross[white] > pair > pair > pair > pair > oll > pll" },
        NamedMethod {
            name: "roux",
            chain: "roux-block[white] > roux-square[moves=R,Rw,M,U] > roux-blocks[moves=R,Rw,M,U] > cmll > lse",
        },
        NamedMethod { name: "zz", chain: "eocross[white] > pair > pair > pair > pair > zbll" },
        NamedMethod {
            name: "fmc",
            chain: "eo[niss=always] > dr[niss=before] > htr[niss=before] > finish",
        },
    ];

    fn find(name: &str) -> Option<NamedMethod> {
        NamedMethod::ALL.into_iter().find(|it| it.name.eq_ignore_ascii_case(name.trim()))
    }
}

/// The goal of each step of `method`, which is a name or a chain. There are none if it cannot be read.
pub fn goals_of_method(method: &str) -> Vec<String> {
    let steps = Chain::parse(method, true).map_or(Vec::new(), |chain| chain.steps);
    steps.into_iter().map(|step| step.goal).collect()
}

/// When a step may switch between the scramble and its inverse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Niss {
    /// It stays on the side where the step before it ended.
    #[default]
    #[strum(to_string = "none", serialize = "never")]
    None,
    /// It is all on either side.
    Before,
    /// It may have moves on both.
    Always,
}

/// One step, with its options.
#[derive(Clone, Debug, Default)]
pub(super) struct ChainStep {
    /// Its goal, in lower case if that is a name.
    pub goal: String,
    /// Its bytes in the chain's text.
    place: Range<usize>,
    pub min: Depth,
    pub max: Option<Depth>,
    /// The most moves of the solution up to its end.
    pub max_total: Option<Depth>,
    pub niss: Niss,
    pub axes: Vec<Axis>,
    pub colours: Vec<Colour>,
    pub triggers: Vec<String>,
    pub subsets: Vec<String>,
    pub moves: Option<String>,

    /// Whether it only leads up to the next step, and is written as part of that.
    pub is_hidden: bool,
}

/// A chain whose syntax is sound. What its goals mean is up to its puzzle.
pub(super) struct Chain {
    pub name: Option<&'static str>,
    text: String,
    pub steps: Vec<ChainStep>,
}

/// The parts of `text` between `separator`s, trimmed, as ranges of the text in which it begins at `start`.
fn parts(text: &str, start: usize, separator: char) -> impl Iterator<Item = Range<usize>> {
    text.split(separator).scan(start, |next, part| {
        let first = *next + part.len() - part.trim_start().len();
        *next += part.len() + 1;
        Some(first..first + part.trim().len())
    })
}

impl Chain {
    /// Reads a chain, or on the 3x3x3, which `has_names`, the name of one.
    pub fn parse(text: &str, has_names: bool) -> Result<Chain, Error> {
        if text.chars().count() > MAX_CHARACTERS {
            let cause = format!("cannot use the method: it has over {MAX_CHARACTERS} characters");
            return Err(Error::InvalidOptions(cause));
        }
        let named = NamedMethod::find(text);
        let text = named.filter(|_| has_names).map_or(text, |it| it.chain);
        let mut chain =
            Chain { name: named.map(|it| it.name), text: text.to_owned(), steps: Vec::new() };
        for place in parts(text, 0, '>') {
            if chain.steps.len() == MAX_STEPS {
                return Err(
                    chain.fault_at(place, format_args!("a chain has at most {MAX_STEPS} steps"))
                );
            }
            chain.steps.push(chain.step(place)?);
        }
        for (place, step) in chain.steps.iter().enumerate() {
            if NamedMethod::find(&step.goal).is_some() {
                let cause =
                    "this is a whole method of the 3x3x3; `tripole goals` spells out its steps";
                return Err(chain.fault(step, cause));
            } else if place > 0 && !step.colours.is_empty() {
                return Err(chain.fault(step, "only the first step chooses a colour"));
            } else if place > 0 && chain.steps[place - 1].goal == "finish" {
                return Err(chain.fault(step, "nothing is left to do after `finish`"));
            }
        }
        Ok(chain)
    }

    fn step(&self, place: Range<usize>) -> Result<ChainStep, Error> {
        let text = &self.text[place.clone()];
        let (goal, options) = text.split_once('[').map_or((text, None), |(a, b)| (a, Some(b)));
        let start = place.start + goal.len() + 1;
        let is_name =
            goal.len() < 24 && !goal.contains(['.', '/', '\\', '\'']) && !goal.trim().contains(' ');
        let goal = if is_name { goal.trim().to_lowercase() } else { goal.trim().to_owned() };
        let goal = match &*goal {
            "" => return Err(self.fault_at(place, "a step is missing")),
            "fin" => "finish".to_owned(),
            "finls" => "leave-slice".to_owned(),
            _ => goal,
        };
        let mut step = ChainStep { goal, place: place.clone(), ..ChainStep::default() };
        let Some(options) = options else { return Ok(step) };
        let Some(options) = options.strip_suffix(']').filter(|it| !it.contains(['[', ']'])) else {
            let cause =
                "a step's options are in one pair of square brackets, and `>` comes between steps";
            return Err(self.fault_at(start - 1..place.end, cause));
        };
        let mut seen = Vec::new();
        for place in parts(options, start, ';').filter(|it| !it.is_empty()) {
            let option = &self.text[place.clone()];
            let (key, value) =
                option.split_once('=').map_or((option, None), |(a, b)| (a, Some(b.trim())));
            let key = key.trim().to_lowercase();
            let set = match seen.contains(&key) {
                true => Err(format!("`{key}` is given twice")),
                false => step.set(&key, value),
            };
            set.map_err(|cause| self.fault_at(place, cause))?;
            seen.push(key);
        }
        match step.max.into_iter().chain(step.max_total).any(|max| max < step.min) {
            true => Err(self.fault(&step, "`min` is more than `max`")),
            false => Ok(step),
        }
    }

    /// The error that points at `step`.
    pub fn fault(&self, step: &ChainStep, cause: impl fmt::Display) -> Error {
        self.fault_at(step.place.clone(), cause)
    }

    fn fault_at(&self, place: Range<usize>, cause: impl fmt::Display) -> Error {
        let width = |text: &str| Printable(text).to_string().chars().count();
        let column = self.text[..place.start].chars().count() + 1;
        let (indent, marks) = (width(&self.text[..place.start]), width(&self.text[place]).max(1));
        Error::InvalidOptions(format!(
            "cannot use the method, at column {column}: {}\n  {}\n  {}{}",
            Printable(cause),
            Printable(&self.text),
            " ".repeat(indent),
            "^".repeat(marks)
        ))
    }
}

impl ChainStep {
    fn set(&mut self, key: &str, value: Option<&str>) -> Result<(), String> {
        let count = |value: &str| match value.parse::<u32>() {
            Ok(moves) => Ok(moves.min(NO_LIMIT.into()) as Depth),
            Err(_) => Err(format!("`{key}` takes a number of moves")),
        };
        let list = |value: &str| Vec::from_iter(value.split(',').map(|it| it.trim().to_owned()));
        match (key, value) {
            ("min", Some(value)) => self.min = count(value)?,
            ("max", Some(value)) => self.max = Some(count(value)?),
            ("max-abs", Some(value)) => self.max_total = Some(count(value)?),
            ("niss", Some(value)) => {
                self.niss =
                    value.to_lowercase().parse().map_err(|_| "`niss` is none, before or always")?;
            }
            ("triggers", Some(value)) => self.triggers = list(&value.to_uppercase()),
            ("subsets", Some(value)) => self.subsets = list(&value.to_lowercase()),
            ("moves", Some(value)) => self.moves = Some(list(value).join(",")),
            ("htr-breaking", Some(value)) => match value.to_lowercase().parse() {
                Ok(breaks) => {
                    self.moves =
                        self.moves.take().or(bool::then(breaks, || "U,R,F,D,L,B".to_owned()))
                }
                Err(_) => return Err("`htr-breaking` is true or false".to_owned()),
            },
            (_, None) if let Some(axis) = Axis::named(key) => self.axes.push(axis),
            (_, None) if let Ok(colour) = key.parse() => self.colours.push(colour),
            _ => {
                return Err(format!(
                    "there is no option `{key}{}`; the options are min=, max=, max-abs=, niss=, moves=, \
                     triggers=, subsets=, the axes ud, fb and lr, and colours",
                    value.map_or("", |_| "=")
                ));
            }
        }
        Ok(())
    }

    /// Whether its first solution is a shortest way to its goal, with any moves.
    pub fn is_unrestricted(&self) -> bool {
        self.min == 0 && self.moves.is_none() && self.triggers.is_empty() && self.subsets.is_empty()
    }

    /// The most moves that it may have, after so many of the steps before it.
    pub fn longest(&self, earlier: Depth) -> Depth {
        self.max.unwrap_or(NO_LIMIT).min(self.max_total.unwrap_or(NO_LIMIT).saturating_sub(earlier))
    }
}

/// Its name, or else its steps in one spelling.
impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |step: &ChainStep| {
            let list = |items: &[String]| Some(items.join(",")).filter(|it| !it.is_empty());
            let values = [
                ("min", (step.min > 0).then(|| step.min.to_string())),
                ("max", step.max.map(|it| it.to_string())),
                ("max-abs", step.max_total.map(|it| it.to_string())),
                ("niss", (step.niss != Niss::None).then(|| step.niss.to_string())),
                ("moves", step.moves.clone()),
                ("triggers", list(&step.triggers)),
                ("subsets", list(&step.subsets)),
            ];
            let colours =
                Colour::ALL.into_iter().filter(|it| step.colours.contains(it)).map(Colour::name);
            let axes = Axis::ALL.into_iter().filter(|it| step.axes.contains(it)).map(Axis::name);
            let values =
                values.into_iter().filter_map(|(key, value)| Some(format!("{key}={}", value?)));
            match Vec::from_iter(colours.chain(axes).map(str::to_owned).chain(values)).join(";") {
                options if options.is_empty() => step.goal.clone(),
                options => format!("{}[{options}]", step.goal),
            }
        };
        f.write_str(&self.name.map_or_else(
            || Vec::from_iter(self.steps.iter().map(spell)).join(" > "),
            str::to_owned,
        ))
    }
}
