//! The result record, and reading files of them back.

mod analysis;
mod cell;
mod header;
mod reader;

use std::{borrow::Cow, sync::Arc};

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

pub use analysis::{ColourColumns, ScrambleType, StepColumns};
pub use cell::{Cell, FieldType};
pub use reader::{Error, Reader};

/// A text that is nearly always one of a few, and then costs no allocation.
pub type Word = Cow<'static, str>;

/// One field of [`Record`], by its name.
#[derive(Debug)]
pub struct Field {
    /// Its name in every format.
    pub name: &'static str,
    /// Its value in a record.
    pub get: fn(&Record) -> Cell<'_>,
    /// Sets it from a cell that is not empty, if that holds its type.
    set: fn(&mut Record, &str) -> Option<()>,
}

/// Declares [`Record`] and [`FIELDS`] from one list.
macro_rules! record {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {
        /// What became of one cube.
        #[derive(Clone, Debug, Default, PartialEq, Deserialize)]
        pub struct Record {
            $($(#[$doc])* pub $name: $type,)*
            /// The columns or fields that were kept from the input, under the input's names.
            #[serde(default, deserialize_with = "pairs")]
            pub extra: Vec<(String, String)>,
            /// Columns that only some jobs have, or that a later release added.
            #[serde(flatten, deserialize_with = "pairs")]
            pub further: Vec<(Arc<str>, Value)>,
        }

        /// The fields, in the order in which they are written.
        pub static FIELDS: &[Field] = &[$(Field {
            name: stringify!($name),
            get: |record| record.$name.cell(),
            set: |record, text| FieldType::parse(text).map(|value| record.$name = value),
        }),*];
    };
}

// Fields are only ever added, at the end. Every format and Python take them from here.
record! {
    /// The cube's place in the whole input, from 1.
    index: u64,
    /// The file that it came from.
    #[serde(default, deserialize_with = "shared")]
    source: Option<Arc<str>>,
    /// Its line there.
    line: Option<u64>,
    /// The file's own id for it.
    id: Option<String>,
    /// Its text.
    input: Option<String>,
    /// Its stickers.
    facelets: Option<String>,
    /// `solved`, `none`, `timeout` or `invalid`.
    status: Word,
    /// Moves separated by spaces.
    solution: Option<String>,
    /// The solution's length in `metric`.
    length: Option<u32>,
    /// What one move is.
    metric: Option<Word>,
    /// The name or stickers of the goal that was met, unless it is the solved cube.
    goal: Option<String>,
    /// The rotation under which the goal was met.
    orientation: Option<String>,
    /// Every solution, if more than one was asked for.
    solutions: Option<Vec<String>>,
    /// Whether the solution is proved shortest.
    optimal: Option<bool>,
    /// No solution is shorter than this.
    lower_bound: Option<u32>,
    /// The search's work.
    nodes: Option<u64>,
    /// The search's time by the clock, added up over its threads.
    seconds: Option<f64>,
    /// Why the entry is `invalid`.
    error: Option<String>,
    /// The puzzle's id, or its definition's name.
    puzzle: Option<Word>,
    /// The family of an algorithm set's case, as the input gives it.
    group: Option<String>,
    /// How likely that case is.
    probability: Option<f64>,
    /// What the solution costs, under `--cost`.
    cost: Option<f64>,
    /// What each of `solutions` costs.
    costs: Option<Vec<f64>>,
    /// The only moves that were allowed, between commas.
    moves: Option<String>,
    /// True if a turn of U before the solution and one after were free.
    auf: Option<bool>,
    /// What `cost` is reckoned by: `hands`, or the name of a cost file.
    cost_model: Option<String>,
    /// The length within which a cost file's solution is the cheapest.
    max_length: Option<u32>,
    /// Whether the search for `solutions` went to its end, with no limit on time or count in its way.
    complete: Option<bool>,
}

/// The fields that say what a solution is a result of. Files from before they were added may have
/// kept columns of the same names, so these are fields only in a header that has them all.
pub const CONDITIONS: [&str; 4] = ["moves", "auf", "cost_model", "complete"];
/// The field that only a job with a cost file and a length limit has.
pub const MAX_LENGTH: &str = "max_length";
/// The `cost_model` of the model of two hands. Any other is a cost file.
pub const HANDS: &str = "hands";

/// The name of the object that holds [`Record::extra`] in JSON.
pub const EXTRA: &str = "extra";
/// With `--colors`, the further column of the colour that is down: one for each solution, between `|`.
pub const COLOR: &str = "color";
/// With `--moves` or a definition, the further column that says why no moves solve the position.
pub const REASON: &str = "reason";
/// In an analysis, the further column of the WCA's event or the timer's drill that a scramble is for.
pub const SCRAMBLE_TYPE: &str = "scramble_type";

impl Field {
    /// The field called `name`.
    pub fn named(name: &str) -> Option<&'static Field> {
        FIELDS.iter().find(|field| field.name == name)
    }

    /// Whether `name` is a field in every file that has it, and never a column kept from the input.
    pub fn is_reserved(name: &str) -> bool {
        Field::named(name).is_some() && !CONDITIONS.contains(&name) && name != MAX_LENGTH
    }
}

impl Record {
    /// Whether it claims a solution.
    pub fn is_solved(&self) -> bool {
        self.status == "solved"
    }

    /// Why it has no solution, in words.
    pub fn cause(&self) -> Cow<'_, str> {
        match (&self.error, &*self.status, self.lower_bound) {
            (Some(error), ..) => Cow::Borrowed(error),
            (None, "none", Some(bound)) => {
                format!("no solution within the limits; any would take at least {bound} moves")
                    .into()
            }
            (None, "none", None) => {
                self.further(REASON).and_then(Value::as_str).unwrap_or("no solution exists").into()
            }
            (None, "timeout", _) => "no solution was found in time".into(),
            _ => "no cause was recorded".into(),
        }
    }

    /// The value in the further column `name`.
    pub fn further(&self, name: &str) -> Option<&Value> {
        self.further.iter().find(|(known, _)| **known == *name).map(|(_, value)| value)
    }

    /// What was kept from the input under `name`, in any case.
    pub fn kept(&self, name: &str) -> Option<&str> {
        self.extra.iter().find(|(kept, _)| kept.eq_ignore_ascii_case(name)).map(|it| &*it.1)
    }
}

fn shared<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Arc<str>>, D::Error> {
    Ok(Option::<String>::deserialize(deserializer)?.map(Arc::from))
}

/// An object's members, in their order.
fn pairs<'de, D: Deserializer<'de>, K: From<String>, V: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<(K, V)>, D::Error> {
    let members = IndexMap::<String, V>::deserialize(deserializer)?;
    Ok(members.into_iter().map(|(name, value)| (name.into(), value)).collect())
}
