//! The value of one field of a record, whatever its type.

use std::str::FromStr;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{MethodStep, Status};

/// The type of a column. A journal stores it as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum DataType {
    /// True or false.
    Bool,
    /// A whole number from 0, in 64 bits.
    Count,
    /// A floating-point number.
    Number,
    /// A string.
    Text,
    /// A list of strings.
    Texts,
    /// A list of floating-point numbers.
    Numbers,
    /// The steps of a method.
    Steps,
    /// Names with a string each.
    Pairs,
    /// Anything: a field that a later release added, or a column that was kept from a file without types.
    Json,
}

impl DataType {
    /// Whether a value has any number of items.
    pub fn is_list(self) -> bool {
        matches!(self, DataType::Texts | DataType::Numbers | DataType::Steps)
    }
}

/// A field's value, as every format and Python see it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Cell<'a> {
    Null,
    Bool(bool),
    Count(u64),
    Number(f64),
    Text(&'a str),
    Texts(&'a [String]),
    Numbers(&'a [f64]),
    Steps(&'a [MethodStep]),
    #[serde(serialize_with = "as_object")]
    Pairs(&'a [(String, String)]),
    /// A list or an object in a field that this release does not know.
    Json(&'a Value),
}

fn as_object<S: Serializer>(pairs: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, text)| (name, text)))
}

/// A type that a field may have.
pub trait FieldType: Sized {
    /// The type of its column.
    const DATA_TYPE: DataType;

    /// Its value.
    fn cell(&self) -> Cell<'_>;

    /// The value in a table's cell that is not empty.
    fn parse(text: &str) -> Option<Self>;
}

/// A number or a truth value, also as a spreadsheet or pandas saves it: `TRUE`, `2.0`, or `0,5` for a half.
fn parse_scalar<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok().or_else(|| {
        let text = text.trim().to_lowercase().replace(',', ".");
        text.strip_suffix(".0").unwrap_or(&text).parse().ok()
    })
}

macro_rules! scalars {
    ($($type:ty => $cell:ident),*) => {$(
        impl FieldType for $type {
            const DATA_TYPE: DataType = DataType::$cell;

            fn cell(&self) -> Cell<'_> {
                Cell::$cell((*self).into())
            }

            fn parse(text: &str) -> Option<$type> {
                parse_scalar(text)
            }
        }
    )*};
}

scalars!(bool => Bool, u32 => Count, u64 => Count, f64 => Number);

macro_rules! texts {
    ($($type:ty),*) => {$(
        impl FieldType for $type {
            const DATA_TYPE: DataType = DataType::Text;

            fn cell(&self) -> Cell<'_> {
                Cell::Text(self)
            }

            fn parse(text: &str) -> Option<$type> {
                Some(text.to_owned().into())
            }
        }
    )*};
}

texts!(String, super::Word, std::sync::Arc<str>);

impl FieldType for Status {
    const DATA_TYPE: DataType = DataType::Text;

    fn cell(&self) -> Cell<'_> {
        Cell::Text(self.name())
    }

    fn parse(text: &str) -> Option<Status> {
        Some(text.into())
    }
}

impl FieldType for Vec<String> {
    const DATA_TYPE: DataType = DataType::Texts;

    fn cell(&self) -> Cell<'_> {
        Cell::Texts(self)
    }

    fn parse(text: &str) -> Option<Vec<String>> {
        Some(text.split('|').map(String::from).collect())
    }
}

impl FieldType for Vec<f64> {
    const DATA_TYPE: DataType = DataType::Numbers;

    fn cell(&self) -> Cell<'_> {
        Cell::Numbers(self)
    }

    fn parse(text: &str) -> Option<Vec<f64>> {
        text.split('|').map(parse_scalar).collect()
    }
}

impl<T: FieldType> FieldType for Option<T> {
    const DATA_TYPE: DataType = T::DATA_TYPE;

    fn cell(&self) -> Cell<'_> {
        self.as_ref().map_or(Cell::Null, T::cell)
    }

    fn parse(text: &str) -> Option<Option<T>> {
        T::parse(text).map(Some)
    }
}

/// The value of a field that a later release added.
impl FieldType for Value {
    const DATA_TYPE: DataType = DataType::Json;

    fn cell(&self) -> Cell<'_> {
        match self {
            Value::Null => Cell::Null,
            Value::Bool(truth) => Cell::Bool(*truth),
            Value::String(text) => Cell::Text(text),
            other => other.as_u64().map_or(Cell::Json(other), Cell::Count),
        }
    }

    fn parse(text: &str) -> Option<Value> {
        Some(parse_count::<u64>(text).map_or_else(|| text.into(), Value::from))
    }
}

/// The count in a cell, if it is written exactly as one, or as pandas saves one: `2` or `2.0`.
pub(super) fn parse_count<T: FromStr + ToString>(text: &str) -> Option<T> {
    let digits = text.strip_suffix(".0").unwrap_or(text);
    digits.parse().ok().filter(|count: &T| count.to_string() == digits)
}
