//! JSON that is taken apart one level at a time, so that no tree is built and places are kept.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::read::{MAX_JSON_ITEMS, error::Fault};

/// The text of a well-formed value.
#[derive(Clone, Copy)]
pub struct Value<'a>(pub &'a str);

/// An object's fields in order, or an array's items with empty names.
pub type Children<'a> = Vec<(Cow<'a, str>, Value<'a>)>;

impl<'a> Value<'a> {
    pub fn parse(text: &'a str) -> serde_json::Result<Value<'a>> {
        serde_json::from_str(text).map(|raw: &RawValue| Value(raw.get()))
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    /// A string's text, nothing for null, and anything else as it is written.
    pub fn text(self) -> Cow<'a, str> {
        match self.0 {
            "null" => "".into(),
            raw if !self.is_string() => raw.into(),
            raw if !raw.contains('\\') => raw[1..raw.len() - 1].into(),
            raw => serde_json::from_str::<String>(raw).map_or(raw.into(), Cow::from),
        }
    }

    /// What is directly inside it.
    pub fn children(self) -> Result<Children<'a>, Fault> {
        if !self.is_object() && !self.is_array() {
            return Ok(Vec::new());
        }
        let children = serde_json::Deserializer::from_str(self.0).deserialize_any(Collect);
        children.map_err(|_| too_many_items())
    }

    /// An object's field.
    pub fn get(self, name: &str) -> Result<Option<Value<'a>>, Fault> {
        Ok(self.children()?.into_iter().find(|(key, _)| key == name).map(|(_, value)| value))
    }
}

pub fn too_many_items() -> Fault {
    Fault::new(format!(
        "the JSON value has more than the limit of {MAX_JSON_ITEMS} items; JSON Lines may have any number"
    ))
}

struct Collect;

impl<'a> Visitor<'a> for Collect {
    type Value = Children<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Children<'a>, A::Error> {
        collect(|| Ok(items.next_element()?.map(|item| ("".into(), item))))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut fields: A) -> Result<Children<'a>, A::Error> {
        collect(|| Ok(fields.next_entry::<Value, _>()?.map(|(key, value)| (key.text(), value))))
    }
}

fn collect<T, E: Error>(mut next: impl FnMut() -> Result<Option<T>, E>) -> Result<Vec<T>, E> {
    let mut all = Vec::new();
    while let Some(item) = next()? {
        if all.len() == MAX_JSON_ITEMS {
            return Err(E::custom("too many items"));
        }
        all.push(item);
    }
    Ok(all)
}

impl<'a> Deserialize<'a> for Value<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Value<'a>, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|raw| Value(raw.get()))
    }
}
