//! What the names of a table's columns, or of an object's fields, say about them.

use std::borrow::Cow;

use crate::read::{
    puzzle::{Label, Puzzle, PuzzleKind},
    sink::{About, Extra, Sink},
    words::folded,
};

/// Names that settle where the cubes are, best first.
const CUBES: [&str; 4] = ["scramble", "scramblestring", "scrambletext", "facelets"];
/// Names that hold the cubes if the cells agree, best first: `moves` may be a count, and `cube` a brand.
#[rustfmt::skip]
const LIKELY: [&str; 20] = [
    "setup", "cube", "state", "cubestate", "stickers", "facelet", "position", "input", "moves",
    "sequence", "alg", "algorithm", "commutator", "comm", "cubes", "states", "algs", "algorithms",
    "commutators", "comms",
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
    /// The column of stickers, for a row that has no scramble.
    pub facelets: Option<usize>,
    pub id: Option<usize>,
    /// The columns that name the puzzle, each with the way to read it.
    pub labels: Vec<(usize, ReadLabel)>,
    /// For one of Tripole's own results, the columns `input` and `error`.
    pub result: Option<[Option<usize>; 2]>,
    /// Whether it is known that none of the other columns is wanted.
    pub keeps_none: bool,
}

type ReadLabel = fn(&str) -> Label;

impl Columns {
    /// Reads `names`. `wanted` is the name of the cubes' column, if that is known.
    pub fn new(names: &[Cow<str>], wanted: Option<&str>) -> Columns {
        let fold =
            |name: &str| folded(if matches!(name.trim(), "#" | "№") { "no" } else { name });
        let folds: Vec<String> = names.iter().map(|name| fold(name)).collect();
        let find = |name: &str| folds.iter().position(|fold| fold == name);
        let is_result =
            ["facelets", "status", "index"].into_iter().all(|name| find(name).is_some());
        let usual = if is_result { find("facelets") } else { CUBES.into_iter().find_map(find) };
        let cube = wanted.map_or(usual, |wanted| {
            let loosely =
                || find(&fold(wanted)).filter(|_| wanted.is_ascii() && !wanted.is_empty());
            names.iter().position(|name| name.trim() == wanted.trim()).or_else(loosely)
        });
        Columns {
            cube,
            facelets: find("facelets").filter(|_| wanted.is_none()),
            id: if is_result { find("id") } else { IDS.into_iter().find_map(find) },
            labels: (0..folds.len()).filter_map(|i| Some((i, label_reader(&folds[i])?))).collect(),
            result: (is_result && cube == usual).then(|| ["input", "error"].map(find)),
            keeps_none: false,
        }
    }

    /// Whether `name` settles that its column holds the cubes.
    pub fn declares_cubes(name: &str) -> bool {
        CUBES.contains(&&*folded(name))
    }

    /// How likely a column of this `name` is to hold the cubes, if at all. 0 is the most.
    pub fn rank(name: &str) -> Option<usize> {
        let name = folded(name);
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let likely = || LIKELY.iter().position(|&likely| likely == stem).map(|rank| rank + 1);
        if name.contains("scramble") { Some(0) } else { likely() }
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
        let make = || Extra {
            session: about.extra.map(|outer| outer.session).unwrap_or_default(),
            ..Extra::of_record(names, cells, |i| has_cubes(i) || Some(i) == columns.id)
        };
        let extra = if columns.keeps_none { None } else { sink.extra(make) };
        let id = Some(self.cell(columns.id)).filter(|id| !id.is_empty()).map(str::to_owned);
        About { line: about.line, id, label: columns.label(cells).or(about.label), extra }
    }

    /// Sends its cube, which is in the cell `column`.
    pub fn send(&self, column: usize, about: About, sink: &mut Sink) {
        let (about, text) = (self.about(|i| i == column, about, sink), self.cell(Some(column)));
        let is_named = self.columns.cube == Some(column);
        let Some(result) = self.columns.result.filter(|_| is_named) else {
            return sink.cell(
                about,
                if text.is_empty() { self.cell(self.columns.facelets) } else { text },
            );
        };
        let [input, error] = result.map(|column| self.cell(column));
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
            |id| PuzzleKind::from_id(id).map_or(Label::None, Label::Firm)
        }
        "category" | "mode" | "size" | "cubesize" | "puzzleid" | "sessionname" | "sessiontype" => {
            |id| PuzzleKind::from_id(id).map_or(Label::None, Label::Hint)
        }
        _ => return None,
    })
}
