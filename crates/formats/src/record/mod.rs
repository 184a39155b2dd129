//! The result record, and reading files of them back.

mod analysis;
mod cell;
mod reader;

use std::{borrow::Cow, sync::Arc};

use indexmap::IndexMap;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

pub use analysis::{ColourColumns, StepColumns};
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
}

/// The name of the object that holds [`Record::extra`] in JSON.
pub const EXTRA: &str = "extra";
/// With `--colors`, the further column of the colour that is down: one for each solution, between `|`.
pub const COLOR: &str = "color";
/// With `--moves`, the further column that says why they cannot solve the cube.
pub const REASON: &str = "reason";

impl Field {
    /// The field called `name`.
    pub fn named(name: &str) -> Option<&'static Field> {
        FIELDS.iter().find(|field| field.name == name)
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

    /// The value in the further column `name`. Read from CSV or TSV, kept columns are among these.
    pub fn further(&self, name: &str) -> Option<&Value> {
        self.further.iter().find(|(known, _)| **known == *name).map(|(_, value)| value)
    }

    /// The record in a row of CSV or TSV, under the header `names`.
    fn from_cells(names: &[Arc<str>], cells: &[String]) -> Result<Record, String> {
        if cells.len() != names.len() {
            return Err(format!("{} cells under a header of {}", cells.len(), names.len()));
        }
        let mut record = Record::default();
        for (name, cell) in names.iter().zip(cells) {
            match Field::named(name) {
                Some(_) if cell.is_empty() && matches!(&**name, "index" | "status") => {
                    return Err(format!("`{name}` is empty"));
                }
                Some(_) if cell.is_empty() => {}
                Some(field) => {
                    (field.set)(&mut record, cell)
                        .ok_or_else(|| format!("`{name}` is {cell:?}"))?;
                }
                None => {
                    let value = Value::parse(cell).filter(|_| !cell.is_empty());
                    record.further.push((name.clone(), value.unwrap_or_default()));
                }
            }
        }
        // An empty cell is null, except for the empty solution of a cube that needs no move.
        if record.is_solved() && names.iter().any(|name| &**name == "solution") {
            record.solution.get_or_insert_default();
        }
        Ok(record)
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
