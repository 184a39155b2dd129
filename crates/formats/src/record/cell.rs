//! The value of one field of a record, whatever its type.

use std::str::FromStr;

use serde::Serialize;
use serde_json::Value;

use crate::write::text_in;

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
    /// A list or an object in a field that this release does not know.
    Json(&'a Value),
}

/// A type that a field may have.
pub trait FieldType: Sized {
    /// Its value.
    fn cell(&self) -> Cell<'_>;

    /// The value in a cell of CSV or TSV that is not empty.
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
            fn cell(&self) -> Cell<'_> {
                Cell::Text(self)
            }

            fn parse(text: &str) -> Option<$type> {
                Some(text_in(text).into_owned().into())
            }
        }
    )*};
}

texts!(String, super::Word, std::sync::Arc<str>);

impl FieldType for Vec<String> {
    fn cell(&self) -> Cell<'_> {
        Cell::Texts(self)
    }

    fn parse(text: &str) -> Option<Vec<String>> {
        Some(text_in(text).split('|').map(String::from).collect())
    }
}

impl FieldType for Vec<f64> {
    fn cell(&self) -> Cell<'_> {
        Cell::Numbers(self)
    }

    fn parse(text: &str) -> Option<Vec<f64>> {
        text.split('|').map(parse_scalar).collect()
    }
}

impl<T: FieldType> FieldType for Option<T> {
    fn cell(&self) -> Cell<'_> {
        self.as_ref().map_or(Cell::Null, T::cell)
    }

    fn parse(text: &str) -> Option<Option<T>> {
        T::parse(text).map(Some)
    }
}

/// A further column's value. In a cell, only what is written exactly as a count is one.
impl FieldType for Value {
    fn cell(&self) -> Cell<'_> {
        match self {
            Value::Null => Cell::Null,
            Value::Bool(truth) => Cell::Bool(*truth),
            Value::String(text) => Cell::Text(text),
            other => other.as_u64().map_or(Cell::Json(other), Cell::Count),
        }
    }

    fn parse(text: &str) -> Option<Value> {
        let digits = text.strip_suffix(".0").unwrap_or(text);
        let count = digits.parse::<u64>().ok().filter(|count| count.to_string() == digits);
        Some(count.map_or_else(|| text_in(text).into(), Value::from))
    }
}
