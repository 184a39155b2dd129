//! What the names of a table's columns, or of an object's fields, say about them.

use std::borrow::Cow;

use tripole_core::notation::is_piece;

use super::{
    Puzzle,
    extra::Extra,
    label::{Kind, Label},
    looks::Looks,
    sink::{About, Sink},
};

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

type ReadLabel = fn(&str) -> Label;

/// What an invalid result has in place of a cube.
#[derive(Clone, Copy, Debug)]
pub struct ResultColumns {
    pub input: Option<usize>,
    pub error: Option<usize>,
}

impl Columns {
    /// Reads `names`. `wanted` is the name that the user gave for the cubes' column.
    pub fn new(names: &[Cow<str>], wanted: Option<&str>) -> Columns {
        let short =
            |name: &str| Name::new(if matches!(name.trim(), "#" | "№") { "no" } else { name });
        let shorts: Vec<Name> = names.iter().map(|name| short(name)).collect();
        let shorts: Vec<&str> = shorts.iter().map(Name::as_str).collect();
        let find = |name: &str| shorts.iter().position(|&short| short == name);
        let is_result =
            ["facelets", "status", "index"].into_iter().all(|name| find(name).is_some());
        let usual = if is_result { find("facelets") } else { CUBES.into_iter().find_map(find) };
        let cube = wanted.map_or(usual, |wanted| {
            let loosely = || find(short(wanted).as_str()).filter(|_| wanted.is_ascii());
            names.iter().position(|name| name.trim() == wanted.trim()).or_else(loosely)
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

    /// Whether a column with this short name may hold the cubes.
    pub fn is_likely(name: &str) -> bool {
        name.contains("scramble") || LIKELY.contains(&name)
    }

    /// The column that holds the cube, judged by one record.
    pub fn by_content(&self, cells: &[Cow<str>], looks: Looks) -> Option<usize> {
        let any = |test: &dyn Fn(&str) -> bool| cells.iter().position(|cell| test(cell));
        let has_cube = |&i: &usize| cells.get(i).is_some_and(|cell| looks.seems_a_cube(cell));
        // A typo in the first row must not move the choice to a column of solutions.
        (self.likely.iter().copied().find(has_cube))
            .or_else(|| {
                let long = any(&|text| looks.resembles_cube(text) && text.len() >= 20)?;
                let is_solved_by_it = |cell: &Cow<str>| {
                    looks.is_sequence(cell)
                        && looks.has_solution(&[], [&**cell, &cells[long]].into_iter())
                };
                cells[..long].iter().position(is_solved_by_it).or(Some(long))
            })
            .or_else(|| any(&|text| looks.is_sequence(text)))
            .or_else(|| any(&|text| looks.is_plainly_cube(text)))
            .or_else(|| any(&|text| looks.resembles_cube(text) && !text.split(' ').all(is_piece)))
    }

    /// What a record says of its puzzle: in a column for that, or else by a name in any cell.
    pub fn label(&self, cells: &[Cow<str>]) -> Label {
        let labels = self.labels.iter().filter(|&&(i, _)| Some(i) != self.cube);
        let labels = labels.filter_map(|&(i, read)| Some(read(cells.get(i)?)));
        match labels.fold(Label::None, Label::or) {
            // Our own results name a defined puzzle here, and may have `2x2x2` as their goal.
            Label::Unknown if self.result.is_some() => Label::Private,
            label @ (Label::None | Label::Unknown) if self.result.is_none() => {
                let short = cells.iter().filter(|cell| (3..=30).contains(&cell.len()));
                short.map(|cell| Label::hinted(cell)).fold(label, Label::or)
            }
            label => label,
        }
    }
}

/// A row or an object.
pub struct Record<'a> {
    pub names: &'a [Cow<'a, str>],
    pub cells: &'a [Cow<'a, str>],
    pub columns: &'a Columns,
}

impl Record<'_> {
    fn cell(&self, column: Option<usize>) -> &str {
        column.and_then(|i| self.cells.get(i)).map_or("", |cell| cell)
    }

    /// Adds what it says to `about`. The columns that `has_cubes` are not among its other fields.
    pub fn about(&self, has_cubes: impl Fn(usize) -> bool, about: About, sink: &Sink) -> About {
        let Record { names, cells, columns } = *self;
        let extra = sink.extra(|| Extra {
            session: about.extra.map(|outer| outer.session).unwrap_or_default(),
            ..Extra::of_record(names, cells, |i| has_cubes(i) || Some(i) == columns.id)
        });
        let id = Some(self.cell(columns.id)).filter(|id| !id.is_empty()).map(str::to_owned);
        About { line: about.line, id, label: columns.label(cells).or(about.label), extra }
    }

    /// Sends its cube, which is in the cell `column`.
    pub fn send(&self, column: usize, about: About, sink: &mut Sink) {
        let (about, text) = (self.about(|i| i == column, about, sink), self.cell(Some(column)));
        let is_named = self.columns.cube == Some(column);
        if is_named {
            sink.release();
        }
        let Some(result) = self.columns.result.filter(|_| is_named) else {
            return sink.cell(about, text);
        };
        let (input, error) = (self.cell(result.input), self.cell(result.error));
        match text {
            "" if !error.is_empty() => sink.damaged(about, input, error),
            // A defined puzzle has no stickers.
            "" if sink.options.puzzles.usual() == Puzzle::Defined => sink.cell(about, input),
            "" => sink.cell(about, ""),
            stickers => sink.own_stickers(about, stickers),
        }
    }
}

fn label_reader(name: &str) -> Option<ReadLabel> {
    Some(match name {
        "event" | "eventid" | "eventname" | "puzzle" | "puzzletype" | "puzzlename" => {
            Label::from_id
        }
        "cubetype" => Label::from_cube_type,
        "scrtype" | "scrambler" => Label::from_scrambler,
        // These may be about anything, so only a puzzle's id counts.
        "type" | "scrambletype" | "cube" | "discipline" => {
            |id| Kind::from_id(id).map_or(Label::None, Label::Firm)
        }
        "category" | "mode" | "size" | "cubesize" | "puzzleid" | "sessionname" | "sessiontype" => {
            |id| Kind::from_id(id).map_or(Label::None, Label::Hint)
        }
        _ => return None,
    })
}
