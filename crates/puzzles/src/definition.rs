//! KPuzzle's JSON: definitions and patterns, with an error for each way that one can be faulty.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor},
};
use serde_json::Value;

use crate::{
    Pattern, Puzzle,
    notation::Names,
    pattern::{Class, Piece},
    puzzle::{Move, Orbit, quoted},
    transformation::{Source, Transformation},
};

/// The most that an orbit's pieces times its orientations may be, so that a place is one byte.
const MAX_VALUES: usize = 256;
/// The most pieces in all orbits together.
const MAX_PIECES: usize = 1024;
/// The most moves, derived ones included.
const MAX_MOVES: usize = 1024;
/// The most bytes in a definition.
pub const MAX_BYTES: usize = 16 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a KPuzzle definition")]
struct Definition {
    name: Option<String>,
    orbits: Option<Value>,
    default_pattern: Option<Value>,
    moves: Option<Entries>,
    derived_moves: Option<Entries>,
}

/// An object's entries in the file's order, which decides the order of solutions.
#[derive(Default)]
struct Entries(Vec<(String, Value)>);

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Entries, D::Error> {
        deserializer.deserialize_map(Entries::default())
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Entries;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with an entry for each move")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Entries, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

pub(crate) fn puzzle(text: &str) -> Result<Puzzle, String> {
    if text.len() > MAX_BYTES {
        return Err(format!("it is longer than the limit of {} MiB", MAX_BYTES >> 20));
    }
    let definition: Definition = serde_json::from_str(text)
        .map_err(|error| format!("it is not a KPuzzle definition: {error}"))?;
    let missing = |key: &str| format!("it is not a KPuzzle definition: there is no `{key}`");
    let orbits = orbits(&definition.orbits.ok_or_else(|| missing("orbits"))?)?;
    let solved = pattern(&orbits, &definition.default_pattern.ok_or(missing("defaultPattern"))?)
        .map_err(|cause| format!("defaultPattern, {cause}"))?;
    let Entries(given) = definition.moves.filter(|it| !it.0.is_empty()).ok_or(missing("moves"))?;
    let Entries(mut derived) = definition.derived_moves.unwrap_or_default();
    if given.len() + derived.len() > MAX_MOVES {
        let count = given.len() + derived.len();
        return Err(format!("it has {count} moves, and the limit is {MAX_MOVES}"));
    }
    // As in cubing.js, an entry of `moves` overrules a derived move of its name.
    derived.retain(|(name, _)| given.iter().all(|(other, _)| other != name));
    let names = Names::new(given.iter().chain(&derived).map(|(name, _)| name.clone()).collect())?;

    let mut moves = Vec::new();
    for (name, value) in &given {
        let effect = transformation(&orbits, value);
        moves.push(Some(Move::new(effect.map_err(|it| format!("move {}, {it}", quoted(name)))?)));
    }
    let moves = derive(&names, moves, &derived)?;
    let name = definition.name.filter(|name| !name.is_empty()).unwrap_or("unnamed".to_owned());
    Ok(Puzzle::new(name, orbits, solved, names, moves))
}

fn orbits(list: &Value) -> Result<Vec<Orbit>, String> {
    let list = list.as_array().filter(|list| !list.is_empty()).ok_or(
        "`orbits` must be a list of objects with `orbitName`, `numPieces` and `numOrientations`",
    )?;
    let mut orbits: Vec<Orbit> = Vec::new();
    for (number, orbit) in (1..).zip(list) {
        let name =
            orbit["orbitName"].as_str().ok_or(format!("orbit {number} has no `orbitName`"))?;
        let fault = |cause: String| format!("orbit {}: {cause}", quoted(name));
        let count = |key: &str, most: usize| {
            let count = orbit[key].as_u64().filter(|count| (1..=most as u64).contains(count));
            count.ok_or_else(|| fault(format!("`{key}` must be a number from 1 to {most}")))
        };
        let pieces = count("numPieces", MAX_VALUES)? as usize;
        let sides = count("numOrientations", MAX_VALUES - 1)? as u8;
        let start = orbits.last().map_or(0, |last| last.places.end);
        if pieces * usize::from(sides) > MAX_VALUES {
            let limit = format!("the limit on their product is {MAX_VALUES}");
            return Err(fault(format!("it has {pieces} pieces of {sides} orientations; {limit}")));
        } else if start + pieces > MAX_PIECES {
            return Err(fault(format!(
                "it takes the puzzle past the limit of {MAX_PIECES} pieces"
            )));
        } else if orbits.iter().any(|earlier| earlier.name == name) {
            return Err(fault("it is listed twice".to_owned()));
        }
        orbits.push(Orbit { name: name.to_owned(), places: start..start + pieces, sides });
    }
    Ok(orbits)
}

/// What `read` makes of each orbit's entry in `object`, joined. As in cubing.js, other entries are
/// ignored: people make a simpler puzzle by taking an orbit out of the list alone.
fn by_orbit<T>(
    orbits: &[Orbit],
    object: &Value,
    read: impl Fn(&Orbit, &Value) -> Result<Vec<T>, String>,
) -> Result<Vec<T>, String> {
    let missing = || {
        let mut names = object.as_object().into_iter().flat_map(|object| object.keys());
        match names.find(|&name| orbits.iter().all(|orbit| orbit.name != *name)) {
            Some(stray) => format!("it is missing, and {} is not in `orbits`", quoted(stray)),
            None => "it is missing".to_owned(),
        }
    };
    let mut all = Vec::new();
    for orbit in orbits {
        let entry = object.get(&orbit.name).ok_or_else(missing);
        let read = entry.and_then(|entry| read(orbit, entry));
        all.extend(read.map_err(|cause| format!("orbit {}: {cause}", quoted(&orbit.name)))?);
    }
    Ok(all)
}

/// The list under `key`, with what `read` makes of the entry for each place. It must be `wanted`.
fn list(
    orbit: &Orbit,
    entry: &Value,
    key: &str,
    wanted: &str,
    read: impl Fn(&Value) -> Option<u8>,
) -> Result<Vec<u8>, String> {
    let pieces = orbit.places.len();
    let list = match &entry[key] {
        Value::Array(list) => list,
        Value::Null => return Err(format!("there is no `{key}`")),
        _ => return Err(format!("`{key}` must be a list of {pieces} numbers")),
    };
    if list.len() != pieces {
        return Err(format!(
            "`{key}` has {} entries, and the orbit has {pieces} pieces",
            list.len()
        ));
    }
    let fault = |value: &Value| {
        format!("`{key}` has {}, and may have only {wanted}", quoted(&value.to_string()))
    };
    list.iter().map(|value| read(value).ok_or_else(|| fault(value))).collect()
}

/// A number from 0 to `most` for each place. A list of only zeros may be left out.
fn numbers(orbit: &Orbit, entry: &Value, key: &str, most: usize) -> Result<Vec<u8>, String> {
    if most == 0 && entry[key].is_null() {
        return Ok(vec![0; orbit.places.len()]);
    }
    let number = |value: &Value| Some(value.as_u64().filter(|&it| it <= most as u64)? as u8);
    list(orbit, entry, key, &format!("0 to {most}"), number)
}

/// A twist for each place. It counts modulo the orientations, as cubing.js's Clock has -1 for 11.
fn twists(orbit: &Orbit, entry: &Value, key: &str) -> Result<Vec<u8>, String> {
    if orbit.sides == 1 && entry[key].is_null() {
        return Ok(vec![0; orbit.places.len()]);
    }
    let twist = |value: &Value| Some(value.as_i64()?.rem_euclid(orbit.sides.into()) as u8);
    list(orbit, entry, key, "whole numbers", twist)
}

pub(crate) fn transformation(orbits: &[Orbit], object: &Value) -> Result<Transformation, String> {
    let sources = |orbit: &Orbit, entry: &Value| {
        let from = numbers(orbit, entry, "permutation", orbit.places.len() - 1)?;
        let twists = twists(orbit, entry, "orientationDelta")?;
        if let Some(at) = (0..from.len()).find(|&at| from[..at].contains(&from[at])) {
            return Err(format!("`permutation` has {} twice", from[at]));
        }
        let source = |(from, twist): (u8, u8)| Source {
            from: orbit.places.start as u16 + u16::from(from),
            twist,
            sides: orbit.sides,
        };
        Ok(from.into_iter().zip(twists).map(source).collect())
    };
    by_orbit(orbits, object, sources).map(Transformation)
}

fn pattern(orbits: &[Orbit], object: &Value) -> Result<Pattern, String> {
    let pieces = |orbit: &Orbit, entry: &Value| {
        let sides = orbit.sides;
        let labels = numbers(orbit, entry, "pieces", MAX_VALUES - 1)?;
        let twists = twists(orbit, entry, "orientation")?;
        let moduli = match entry["orientationMod"] {
            Value::Null => vec![0; labels.len()],
            _ => numbers(orbit, entry, "orientationMod", sides.into())?,
        };
        let piece = |((label, twist), modulus): ((u8, u8), u8)| match modulus {
            0 => Ok(Piece { class: Class { modulus: sides, label }, twist }),
            _ if sides.is_multiple_of(modulus) => {
                Ok(Piece { class: Class { modulus, label }, twist: twist % modulus })
            }
            _ => Err(format!("`orientationMod` has {modulus}, which does not divide {sides}")),
        };
        labels.into_iter().zip(twists).zip(moduli).map(piece).collect()
    };
    by_orbit(orbits, object, pieces).map(Pattern)
}

/// All the moves, given the first ones and the text of each later one. A text may use any move.
fn derive(
    names: &Names,
    mut moves: Vec<Option<Move>>,
    derived: &[(String, Value)],
) -> Result<Vec<Move>, String> {
    let identity = moves[0].as_ref().expect("a move is given").effect.identity();
    let mut waiting = Vec::new();
    for (name, text) in derived {
        let text = text.as_str().ok_or("it must be a text of moves".to_owned());
        // A Clock's pins are each a pause, `.`, which as a scramble would be refused.
        let turns = text.and_then(|text| names.parse(text.trim_start_matches('.')));
        waiting.push((moves.len(), turns.map_err(|it| format!("move {}: {it}", quoted(name)))?));
        moves.push(None);
    }
    while let Some(&(first, _)) = waiting.first() {
        let before = waiting.len();
        waiting.retain(|(number, turns)| {
            let parts = turns.iter().map(|turn| Some((moves[turn.number].as_ref()?, turn.amount)));
            let Some(parts) = parts.collect::<Option<Vec<_>>>() else { return true };
            let then = |so_far: Transformation, (part, amount): (&Move, i32)| {
                so_far.then(&part.power(amount))
            };
            moves[*number] = Some(Move::new(parts.into_iter().fold(identity.clone(), then)));
            false
        });
        if waiting.len() == before {
            let name = quoted(&names.all()[first]);
            return Err(format!("move {name}: it is derived from moves that need each other"));
        }
    }
    Ok(moves.into_iter().flatten().collect())
}

impl Puzzle {
    /// Reads a pattern in KPuzzle's JSON, bare or under `patternData`.
    pub fn pattern(&self, text: &str) -> Result<Pattern, String> {
        let object: Value = serde_json::from_str(text)
            .map_err(|error| format!("this is not a pattern: {error}"))?;
        pattern(&self.orbits, object.get("patternData").unwrap_or(&object))
    }
}
