//! JSON that is taken apart one level at a time, so that no tree is built and places are kept.

use std::borrow::Cow;

use serde_json::value::RawValue;
use serde_with::{As, Map, Same};

use crate::read::{
    cube::{is_shaped_like_moves, pattern},
    error::Fault,
    limits::{MAX_ITEMS, MAX_LINE},
};

/// The text of a well-formed value.
#[derive(Clone, Copy)]
pub struct Value<'a>(pub &'a str);

/// An object's fields in order, or an array's items with empty names.
pub type Children<'a> = Vec<(Cow<'a, str>, Value<'a>)>;

impl<'a> Value<'a> {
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

    /// The text of the state that it is: a cubing.js pattern, or 54 stickers in arrays of any depth.
    fn state(self) -> Option<String> {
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

    /// Its text as one cell: that of a scalar, a state, or with `may_be_moves` of `["R", "U2"]`.
    pub fn leaf(self, may_be_moves: bool) -> Option<Cow<'a, str>> {
        if !self.is_array() && !self.is_object() {
            return Some(self.text());
        }
        let moves = || {
            let json = Some(self.0).filter(|json| may_be_moves && json.len() <= MAX_LINE)?;
            let moves: Vec<String> = serde_json::from_str(json).ok()?;
            let are_single = moves.iter().all(|text| text.len() <= 6 && !text.trim().contains(' '));
            let shaped = moves.iter().filter(|text| is_shaped_like_moves(text)).count();
            (are_single && 2 * shaped > moves.len()).then(|| moves.join(" "))
        };
        self.state().or_else(moves).map(Cow::from)
    }

    /// What is directly inside it.
    pub fn children(self) -> Result<Children<'a>, Fault> {
        let mut json = serde_json::Deserializer::from_str(self.0);
        let children: Children = if self.is_object() {
            let fields: Vec<(&RawValue, &RawValue)> =
                As::<Map<Same, Same>>::deserialize(&mut json).unwrap_or_default();
            fields.into_iter().map(|(key, it)| (Value(key.get()).text(), Value(it.get()))).collect()
        } else if self.is_array() {
            let items: Vec<&RawValue> = serde_json::from_str(self.0).unwrap_or_default();
            items.into_iter().take(MAX_ITEMS + 1).map(|it| ("".into(), Value(it.get()))).collect()
        } else {
            Vec::new()
        };
        if children.len() > MAX_ITEMS { Err(Fault::too_many_items()) } else { Ok(children) }
    }
}
