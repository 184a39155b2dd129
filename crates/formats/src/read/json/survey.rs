//! Which field of a JSON file holds the cubes. Each name is weighed as a table's column is.

use std::borrow::Cow;

use indexmap::IndexMap;

use super::value::Value;
use crate::read::{
    cube::{Class, classify},
    error::Fault,
    limits::{HEAD, MAX_JSON_DEPTH},
    options::Options,
    table::{Candidates, Column, Columns, are_commutators},
    words::{brief, folded},
};

/// How many names are weighed. A map may have millions.
const MAX_NAMES: usize = 1000;

/// Where the cubes are.
#[derive(Clone, PartialEq, Eq)]
pub enum Place {
    /// Under the names that declare them, such as `scramble`.
    Declared,
    /// Under this name, and whether `A, B` is a commutator there.
    Field(String, bool),
    /// Under any name, which is their id.
    Map,
    Keys,
}

/// The first texts under one name.
#[derive(Default)]
struct Field<'a> {
    texts: Vec<Cow<'a, str>>,
    /// How many objects have it, and how many of those are records in a list.
    objects: usize,
    records: usize,
}

#[derive(Default)]
pub struct Survey<'a> {
    fields: IndexMap<Cow<'a, str>, Field<'a>>,
    is_declared: bool,
    keys: Vec<Cow<'a, str>>,
}

/// The name that a value is filed under. A number is only its id, as pandas writes a column.
pub fn name_of<'n>(key: &'n str, outer: &'n str) -> &'n str {
    if key.bytes().all(|byte| byte.is_ascii_digit()) { outer } else { key }
}

/// Whether `name` declares a list of cubes.
pub fn names_a_list(name: &str) -> bool {
    folded(name).ends_with("scrambles")
}

/// The text of the one cube that `value` may be. In a file's own list, each move is a cube.
pub fn text_of<'a>(value: Value<'a>, name: &str, is_item: bool) -> Option<Cow<'a, str>> {
    let is_list = value.is_array() && !is_item && (name.is_empty() || names_a_list(name));
    if is_list { value.state().map(Cow::from) } else { value.cube() }
}

impl<'a> Survey<'a> {
    /// Adds `value`, which is under `name` and `depth` others.
    pub fn add(
        &mut self,
        value: Value<'a>,
        name: &str,
        depth: usize,
        is_item: bool,
    ) -> Result<(), Fault> {
        if depth > MAX_JSON_DEPTH {
            return Err(Fault::too_deep());
        }
        if let Some(text) = text_of(value, name, is_item) {
            self.is_declared |= Columns::declares_cubes(name) || is_item && names_a_list(name);
            let field = self.field(name).filter(|field| field.texts.len() < HEAD);
            field.into_iter().for_each(|field| field.texts.push(text.clone()));
            return Ok(());
        }
        for (key, child) in value.children()? {
            self.is_declared |= child.0 == "null" && Columns::declares_cubes(&key);
            if let Some(field) =
                (name_of(&key, "") == key && value.is_object()).then(|| self.field(&key)).flatten()
            {
                (field.objects, field.records) =
                    (field.objects + 1, field.records + usize::from(is_item));
            }
            self.add(child, name_of(&key, name), depth + 1, value.is_array())?;
            self.keys.extend((key.len() > 4 && self.keys.len() < MAX_NAMES).then_some(key));
        }
        Ok(())
    }

    fn field(&mut self, name: &str) -> Option<&mut Field<'a>> {
        if self.fields.len() < MAX_NAMES && !self.fields.contains_key(name) {
            self.fields.insert(name.to_owned().into(), Field::default());
        }
        self.fields.get_mut(name)
    }

    pub fn place(&self, options: &Options) -> Result<Place, Fault> {
        let columns: Vec<Column> = self
            .fields
            .iter()
            .map(|(name, field)| Column {
                name,
                cells: field.texts.iter().map(|it| &**it).collect(),
            })
            .collect();
        let field = |i: usize| {
            let Column { name, cells } = &columns[i];
            Ok(Place::Field(name.to_string(), are_commutators(name, cells.iter().copied())))
        };
        if let Some(wanted) = &options.column {
            let names: Vec<Cow<str>> = self.fields.keys().cloned().collect();
            return Columns::new(&names, Some(wanted))
                .cube
                .map_or(Ok(Place::Field(wanted.clone(), false)), field);
        } else if self.is_declared {
            return Ok(Place::Declared);
        }
        let Candidates { named, all, rivals } = Candidates::among(&columns, options);
        let repeats = all.iter().any(|&i| self.fields[i].objects > 1);
        let is_any =
            |texts: &[Cow<str>], class| texts.iter().any(|text| classify(text, options) >= class);
        match (named, &rivals[..]) {
            (Some(named), _) => field(named),
            _ if all.len() > 1 && !repeats => Ok(Place::Map),
            (_, &[only]) => field(only),
            (_, &[first, second] | &[first, second, _]) if self.fields[first].records > 1 => {
                let [first, second] = [first, second].map(|i| brief(columns[i].name));
                Err(Fault::new(format!(
                    "the fields {first} and {second} both hold cubes; choose one with --column"
                )))
            }
            (_, [_, ..]) => Ok(Place::Map),
            _ if is_any(&self.keys, Class::Cube) => Ok(Place::Keys),
            _ if self.fields.get("").is_some_and(|list| is_any(&list.texts, Class::Code)) => {
                Ok(Place::Field(String::new(), false))
            }
            _ => Err(self.no_field(options)),
        }
    }

    pub fn no_field(&self, options: &Options) -> Fault {
        Fault::no_place("field", options.column.as_deref(), &Vec::from_iter(self.fields.keys()))
    }
}
