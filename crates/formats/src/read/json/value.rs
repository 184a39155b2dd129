//! JSON that is taken apart one level at a time, so that no tree is built and places are kept.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::read::{MAX_JSON_ITEMS, MAX_LINE, error::Fault, looks, memory, pattern};

/// The text of a well-formed value.
#[derive(Clone, Copy)]
pub struct Value<'a>(pub &'a str);

/// An object's fields in order, or an array's items with empty names.
pub type Children<'a> = Vec<(Cow<'a, str>, Value<'a>)>;

type Texts<'a> = Vec<Cow<'a, str>>;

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

    /// Its text, unless it is an array or an object.
    pub fn scalar(self) -> Cow<'a, str> {
        if self.is_array() || self.is_object() { "".into() } else { self.text() }
    }

    /// The text of the state that it is: a cubing.js pattern, or 54 stickers in arrays of any depth.
    pub fn state(self) -> Option<String> {
        if self.0.len() > MAX_LINE {
            return None;
        } else if self.is_object() {
            return pattern::is_pattern(self.0).then(|| self.0.split_whitespace().collect());
        }
        let words = self.0.split(|c: char| c.is_whitespace() || "[]\",".contains(c));
        let words: Vec<&str> = words
            .filter(|word| !word.is_empty())
            .map(|word| word.trim_end_matches(".0"))
            .take(55)
            .collect();
        let is_symbol = |word: &&str| word.chars().count() == 1;
        let is_number = |word: &&str| word.parse::<u8>().is_ok_and(|number| number < 54);
        match words.len() {
            54 if self.is_array()
                && words.iter().all(is_number)
                && !words.iter().all(is_symbol) =>
            {
                Some(format!("[{}]", words.join(", ")))
            }
            // Each symbol has its own item, unlike the moves of a scramble.
            54 if self.0.matches(',').count() == 53 && words.iter().all(is_symbol) => {
                Some(words.concat())
            }
            _ => None,
        }
    }

    /// One scramble from an array of single moves, such as `["R", "U2"]`.
    pub fn joined_moves(self) -> Result<Option<String>, Fault> {
        let items = if self.is_array() { self.children()? } else { return Ok(None) };
        let moves: Vec<_> = items.iter().map(|(_, item)| item.text()).collect();
        let are_single =
            moves.iter().all(|text| text.chars().count() <= 4 && !text.trim().contains(' '));
        Ok(are_single.then(|| moves.join(" ")))
    }

    /// The text of the cube that an array or an object spells out, where no name says that it is one.
    pub fn spelt_out(self) -> Option<String> {
        let moves = || self.joined_moves().ok()?.filter(|moves| looks::is_shaped_like_moves(moves));
        self.state().or_else(|| (self.0.len() <= MAX_LINE).then(moves)?)
    }

    /// The strings in a stretch of JSON that starts outside any, each with whether it is a key.
    pub fn strings(mut text: &'a str) -> impl Iterator<Item = (Value<'a>, bool)> {
        std::iter::from_fn(move || {
            let from = &text[text.find('"')?..];
            let mut end = 1;
            loop {
                end += memchr::memchr2(b'"', b'\\', from.as_bytes().get(end..)?)? + 1;
                if from.as_bytes()[end - 1] == b'"' {
                    break;
                }
                end += 1;
            }
            text = &from[end..];
            Some((Value(&from[..end]), text.trim_start().starts_with(':')))
        })
    }

    /// What is directly inside it.
    pub fn children(self) -> Result<Children<'a>, Fault> {
        if !self.is_object() && !self.is_array() {
            return Ok(Vec::new());
        }
        let children = serde_json::Deserializer::from_str(self.0).deserialize_any(Collect);
        let children = children.map_err(|why| {
            if why.to_string().starts_with("memory") {
                memory::too_large()
            } else {
                too_many_items()
            }
        })?;
        // The walk keeps another list of this length for an array, and a few for an object.
        memory::check(size_of_val(&children[..]) * if self.is_array() { 1 } else { 4 })?;
        Ok(children)
    }

    /// The names of an object's fields, and their texts as [`Value::scalar`] gives them.
    pub fn scalars(self) -> Result<(Texts<'a>, Texts<'a>), Fault> {
        Ok(self.children()?.into_iter().map(|(name, value)| (name, value.scalar())).unzip())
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
        all.try_reserve(1).map_err(|_| E::custom("memory"))?;
        all.push(item);
    }
    Ok(all)
}

impl<'a> Deserialize<'a> for Value<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Value<'a>, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|raw| Value(raw.get()))
    }
}
