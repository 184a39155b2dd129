//! What the names of a table's columns, or of an object's fields, say about them.

use std::borrow::Cow;

use super::{looks, puzzle::Puzzle};

/// The start of a name, in lower case and with only its letters and digits: `Event ID` is `eventid`.
pub struct Name {
    bytes: [u8; 32],
    length: usize,
}

impl Name {
    pub fn new(text: &str) -> Name {
        let kept = text.chars().filter_map(|character| match character {
            '×' | '*' => Some(b'x'),
            '０'..='９' => Some((u32::from(character) - u32::from('０')) as u8 + b'0'),
            _ => character.is_ascii_alphanumeric().then(|| character.to_ascii_lowercase() as u8),
        });
        let mut name = Name { bytes: [0; 32], length: 0 };
        for (place, byte) in name.bytes.iter_mut().zip(kept) {
            *place = byte;
            name.length += 1;
        }
        name
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).expect("only ASCII is kept")
    }
}

/// Names that settle where the cubes are, best first.
const CUBES: [&str; 4] = ["scramble", "scramblestring", "scrambletext", "facelets"];
/// Names that hold the cubes if the cells agree: `moves` may be a count, and `cube` a brand.
#[rustfmt::skip]
const LIKELY: [&str; 13] = [
    "scrambles", "setup", "cube", "state", "cubestate", "stickers", "facelet", "position", "input",
    "moves", "sequence", "alg", "algorithm",
];
/// Names of ids, best first.
#[rustfmt::skip]
const IDS: [&str; 14] = [
    "scrambleid", "id", "solveid", "cubeid", "uuid", "no", "nr", "number", "num", "key", "index",
    "name", "case", "label",
];

/// The columns that matter, by their place.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    /// The column that is named as the cubes'.
    pub cube: Option<usize>,
    /// Columns that may hold cubes, best first.
    pub likely: Vec<usize>,
    pub id: Option<usize>,
    /// The columns that name the puzzle, each with the way to read it.
    pub labels: Vec<(usize, ReadLabel)>,
    /// Set for one of Tripole's own results.
    pub result: Option<ResultColumns>,
}

type ReadLabel = fn(&str) -> Puzzle;

/// What an invalid result has in place of a cube.
#[derive(Clone, Copy, Debug)]
pub struct ResultColumns {
    pub input: Option<usize>,
    pub error: Option<usize>,
}

impl Columns {
    /// Reads `names`. `wanted` is the name that the user gave for the cubes' column.
    pub fn new<'a>(names: impl Iterator<Item = &'a str> + Clone, wanted: Option<&str>) -> Columns {
        let short =
            |name: &str| Name::new(if matches!(name.trim(), "#" | "№") { "no" } else { name });
        let shorts: Vec<Name> = names.clone().map(short).collect();
        let shorts: Vec<&str> = shorts.iter().map(Name::as_str).collect();
        let find = |name: &str| shorts.iter().position(|&short| short == name);
        let is_result =
            ["facelets", "status", "index"].into_iter().all(|name| find(name).is_some());
        let usual = if is_result { find("facelets") } else { CUBES.into_iter().find_map(find) };
        let cube = wanted.map_or(usual, |wanted| {
            let loosely = || find(short(wanted).as_str()).filter(|_| wanted.is_ascii());
            names.clone().position(|name| name.trim() == wanted.trim()).or_else(loosely)
        });
        let mut likely = Vec::new();
        if cube.is_none() && wanted.is_none() {
            likely.extend((0..shorts.len()).filter(|&i| shorts[i].contains("scramble")));
            likely.extend(LIKELY.into_iter().filter_map(find));
        }
        Columns {
            cube,
            likely,
            id: if is_result { find("id") } else { IDS.into_iter().find_map(find) },
            labels: (0..shorts.len()).filter_map(|i| Some((i, label_reader(shorts[i])?))).collect(),
            result: (is_result && cube == usual)
                .then(|| ResultColumns { input: find("input"), error: find("error") }),
        }
    }

    /// Whether any of the names meant something.
    pub fn knows_a_name(&self) -> bool {
        self.cube.or(self.id).is_some() || !self.likely.is_empty() || !self.labels.is_empty()
    }

    /// The column that holds the cube, judged by one record of `count` cells.
    pub fn by_content<'a>(
        &self,
        count: usize,
        cell: impl Fn(usize) -> Cow<'a, str>,
    ) -> Option<usize> {
        let named = |test: fn(&str) -> bool| self.likely.iter().copied().find(|&i| test(&cell(i)));
        let any = |test: fn(&str) -> bool| (0..count).find(|&i| test(&cell(i)));
        // A typo in the first row must not move the choice to a column of solutions.
        named(|text| looks::is_cube(text) || looks::resembles_cube(text))
            .or_else(|| any(|text| looks::resembles_cube(text) && text.len() >= 20))
            .or_else(|| any(looks::is_plainly_cube))
            .or_else(|| any(looks::resembles_cube))
    }

    /// A record's id.
    pub fn id<'a>(&self, cell: impl Fn(usize) -> Cow<'a, str>) -> Option<String> {
        self.id.map(cell).filter(|id| !id.is_empty()).map(Cow::into_owned)
    }

    /// The puzzle that a record is for, given that its cube is in `cube`.
    pub fn puzzle<'a>(&self, cube: usize, cell: impl Fn(usize) -> Cow<'a, str>) -> Puzzle {
        let labels = self.labels.iter().filter(|&&(column, _)| column != cube);
        labels.fold(Puzzle::Unlabelled, |puzzle, &(column, read)| puzzle.or(read(&cell(column))))
    }
}

fn label_reader(name: &str) -> Option<ReadLabel> {
    match name {
        "cubetype" | "scrtype" => Some(Puzzle::from_scramble_type),
        "event" | "eventid" | "eventname" | "puzzle" | "puzzletype" | "puzzlename" => {
            Some(Puzzle::from_label)
        }
        // These may be about anything, so only a puzzle's name counts.
        "type" | "scrambletype" | "cube" | "discipline" => Some(|label| {
            Some(Puzzle::from_label(label))
                .filter(|puzzle| puzzle.is_known())
                .unwrap_or(Puzzle::Unlabelled)
        }),
        _ => None,
    }
}
