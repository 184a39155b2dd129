//! The result record, and reading files of them back.
//!
//! A [`Record`] has typed fields. The [`Schema`] of a job says which of them are its columns, with a name
//! and a [`DataType`] each, and every format is written and read from that.

mod analysis;
mod cell;
mod header;
mod method;
mod reader;
mod schema;
mod scramble_type;
mod status;

use std::{borrow::Cow, sync::Arc};

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

pub use analysis::{ColourColumns, StepColumns, StepResult};
pub use cell::{Cell, DataType, FieldType};
pub use method::{MethodStep, STEP_PARTS, field_of};
pub use reader::{Error, Reader};
pub use schema::{Column, Schema};
pub use scramble_type::ScrambleType;
pub use status::Status;

/// A text that is nearly always one of a few, and then costs no allocation.
pub type Word = Cow<'static, str>;

/// One field of [`Record`], by its name.
#[derive(Debug)]
pub struct Field {
    /// Its name in every format.
    pub name: &'static str,
    /// The type of its column.
    pub data_type: DataType,
    /// Its value in a record.
    get: fn(&Record) -> Cell<'_>,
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
            /// What an analysis found: for each step, on each colour and then as a whole.
            #[serde(skip)]
            pub analysis: Vec<StepResult>,
            /// The columns or fields that were kept from the input, under the input's names.
            #[serde(default, deserialize_with = "pairs")]
            pub extra: Vec<(String, String)>,
            /// The fields of a stored record that a later release added.
            #[serde(flatten, deserialize_with = "pairs")]
            pub unknown: Vec<(Arc<str>, Value)>,
        }

        /// The fields, in the order in which they are written.
        pub static FIELDS: &[Field] = &[$(Field {
            name: stringify!($name),
            data_type: <$type>::DATA_TYPE,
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
    /// How it ended.
    status: Status,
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
    /// With `--colors`, the colour that is down: one for each solution, between `|`.
    color: Option<String>,
    /// With `--moves` or a definition, why no moves solve the position.
    reason: Option<String>,
    /// The WCA's event or the timer's drill that a scramble is for. Only an analysis writes it.
    scramble_type: Option<Word>,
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
    /// For each solution: its goal with its slot, axis or place; or under a method, its steps' names.
    variants: Option<Vec<String>>,
    /// The name or the chain of `--method`.
    method: Option<String>,
    /// That method's steps.
    steps: Option<Vec<MethodStep>>,
    /// With `--next-moves`, every move that a shortest solution starts with.
    next_moves: Option<Vec<String>>,
}

/// The fields that say what a solution is a result of. Files from before they were added may have
/// kept columns of the same names, so these are fields only in a header that has them all.
pub const CONDITIONS: [&str; 4] = ["moves", "auf", "cost_model", "complete"];
/// The `cost_model` of the model of two hands. Any other is a cost file.
pub const HANDS: &str = "hands";

/// The name of the object that holds [`Record::extra`] in JSON.
pub const EXTRA: &str = "extra";

impl Field {
    /// The field called `name`.
    pub fn named(name: &str) -> Option<&'static Field> {
        FIELDS.iter().find(|field| field.name == name)
    }

    /// The place of the field called `name` in [`FIELDS`].
    fn place(name: &str) -> Option<usize> {
        FIELDS.iter().position(|field| field.name == name)
    }

    /// Whether `name` is a field in every file that has it. Those from `color` on are not, since stored
    /// files may have columns of their names that were kept from the input.
    pub fn is_reserved(name: &str) -> bool {
        Field::place(name).is_some_and(|place| Some(place) < Field::place("color"))
    }
}

impl Record {
    /// Whether it claims a solution.
    pub fn is_solved(&self) -> bool {
        self.status == Status::Solved
    }

    /// Why it has no solution, in words.
    pub fn cause(&self) -> Cow<'_, str> {
        match (&self.error, &self.status, self.lower_bound) {
            (Some(error), ..) => Cow::Borrowed(error),
            (None, Status::None, Some(bound)) => {
                format!("no solution within the limits; any would take at least {bound} moves")
                    .into()
            }
            (None, Status::None, None) => {
                self.reason.as_deref().unwrap_or("no solution exists").into()
            }
            (None, Status::Timeout, _) => "no solution was found in time".into(),
            _ => "no cause was recorded".into(),
        }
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
