//! Puzzles and events, and their names.

use strum::{Display, EnumString, IntoStaticStr, VariantNames};
use tripole_registry::{BuiltIn, CUBE2, CUBE3, MEGAMINX, PYRAMINX, SKEWB};

use crate::read::words::folded;

/// The puzzle that an entry is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// One of the registry's.
    BuiltIn(&'static BuiltIn),
    /// The one that the user has defined.
    Defined,
}

impl Puzzle {
    /// The 3x3x3.
    pub const CUBE3: Puzzle = Puzzle::BuiltIn(CUBE3);

    /// Its entry in the registry, unless it is a definition.
    pub fn built_in(self) -> Option<&'static BuiltIn> {
        match self {
            Puzzle::BuiltIn(puzzle) => Some(puzzle),
            Puzzle::Defined => None,
        }
    }

    /// The WCA's id for it, or `defined`.
    pub fn id(self) -> &'static str {
        self.built_in().map_or("defined", |puzzle| puzzle.id)
    }
}

/// A WCA event that is held on the 3x3x3.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    EnumString,
    IntoStaticStr,
    VariantNames,
)]
#[strum(ascii_case_insensitive, parse_err_ty = String, parse_err_fn = no_such_event)]
#[allow(missing_docs)]
pub enum Event {
    #[strum(serialize = "333")]
    Speed,
    #[strum(serialize = "333oh")]
    OneHanded,
    #[strum(serialize = "333bf")]
    Blindfolded,
    #[strum(serialize = "333fm")]
    FewestMoves,
    #[strum(serialize = "333mbf")]
    MultiBlind,
    #[strum(serialize = "333mbo")]
    OldMultiBlind,
    #[strum(serialize = "333ft")]
    Feet,
}

fn no_such_event(_: &str) -> String {
    format!("the 3x3x3 events are {}", Event::VARIANTS.join(", "))
}

/// What a scramble is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleKind {
    Cube3(Event),
    /// Any other of the registry's puzzles.
    BuiltIn(&'static BuiltIn),
    /// A puzzle that we do not solve, with its name for the summary.
    Other(&'static str),
}

const BIG_CUBES: [&str; 4] = ["4x4x4", "5x5x5", "6x6x6", "7x7x7"];

/// How the names of puzzles start, in the WCA's, the timers' and people's spellings.
#[rustfmt::skip]
const STARTS: [(&[&str], PuzzleKind); 6] = [
    (&["pyr"], PuzzleKind::BuiltIn(PYRAMINX)),
    (&["skewb", "skb"], PuzzleKind::BuiltIn(SKEWB)),
    (&["minx", "mega", "mgm"], PuzzleKind::MEGAMINX),
    (&["sq1", "sqr", "squ"], PuzzleKind::Other("Square-1")),
    (&["clock", "clk"], PuzzleKind::Other("Clock")),
    (&["kilo", "giga", "fto", "magic", "mmagic", "master", "redi", "gear", "ivy"], PuzzleKind::SOME_OTHER),
];

impl PuzzleKind {
    pub const MEGAMINX: PuzzleKind = PuzzleKind::BuiltIn(MEGAMINX);
    pub const SOME_OTHER: PuzzleKind = PuzzleKind::Other("other puzzles");
    /// A cube from the 4x4x4 up, of which a scramble does not tell the size.
    pub const BIGGER_CUBE: PuzzleKind = PuzzleKind::Other("bigger cubes");

    /// Reads an event's id or name: `333bf`, `3x3x3 One-Handed`, `2x2`, `Pyraminx`.
    pub fn from_id(label: &str) -> Option<PuzzleKind> {
        // The digits of a date or of a UUID may start like an id.
        let is_uuid = label.len() == 36 && label.matches('-').count() == 4;
        if is_uuid || label.matches(['/', ':']).count() >= 2 {
            return None;
        }
        let name = folded(label);
        let name = name.as_str();
        let cube = |side: u8| match side {
            b'2' => PuzzleKind::BuiltIn(CUBE2),
            b'4'..=b'7' => PuzzleKind::Other(BIG_CUBES[usize::from(side - b'4')]),
            _ => PuzzleKind::SOME_OTHER,
        };
        let event = match *name.as_bytes() {
            [a, b'x', b, b'x', c @ b'0'..=b'9', ..] if a.is_ascii_digit() && (a != b || b != c) => {
                return Some(PuzzleKind::SOME_OTHER);
            }
            [b'3', b'x', b'3', b'x', b'3', ..] => &name[5..],
            [b'3', b'3' | b'x', b'3', ..] => &name[3..],
            [a @ b'2'..=b'9', b, c, ..] if a == c && (b == a || b == b'x') => return Some(cube(a)),
            [side @ (b'4' | b'5'), b'b', b'l', b'd'] => return Some(cube(side)),
            [b'0'..=b'9', b'x', b'0'..=b'9', ..] | [b'1', _, b'x', b'1', ..] => {
                return Some(PuzzleKind::SOME_OTHER);
            }
            _ if ["oh", "onehanded", "bld", "3bld", "mbld", "fmc", "rubikscube"]
                .contains(&name) =>
            {
                name
            }
            _ if name.starts_with("masters") => return None,
            _ => {
                let fits = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
                return STARTS.iter().find(|(starts, _)| fits(starts)).map(|&(_, kind)| kind);
            }
        };
        let has = |words: &[&str]| words.iter().any(|word| event.contains(word));
        Some(PuzzleKind::Cube3(match event {
            _ if has(&["mbo", "oldstyle"]) => Event::OldMultiBlind,
            _ if has(&["mbf", "mbld", "multi"]) => Event::MultiBlind,
            _ if has(&["bf", "bld", "blind"]) => Event::Blindfolded,
            "bl" | "ni" => Event::Blindfolded,
            _ if has(&["fm", "fewest"]) => Event::FewestMoves,
            _ if has(&["oh", "onehand"]) => Event::OneHanded,
            _ if has(&["ft", "feet"]) => Event::Feet,
            _ => Event::Speed,
        }))
    }

    /// Reads a text that could be anything, so that only a puzzle's full name at its start will do.
    pub fn from_name(text: &str) -> Option<PuzzleKind> {
        const NAMES: [&str; 7] =
            ["pyraminx", "pyra", "megaminx", "skewb", "square1", "sq1", "clock"];
        // Nearly every cell of a table fails this quick test.
        let start = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let is_side = start.starts_with(char::is_numeric) && start.contains(['x', 'X', '×', '*']);
        if !is_side && !start.starts_with(['p', 'P', 'm', 'M', 's', 'S', 'c', 'C']) {
            return None;
        }
        let first_word = folded(text.split_whitespace().next().filter(|_| text.len() <= 60)?);
        let is_name = matches!(first_word.as_bytes(), [b'2'..=b'9', b'x', b'2'..=b'9', ..])
            || NAMES.contains(&first_word.as_str());
        is_name.then(|| PuzzleKind::from_id(text))?
    }

    pub fn is_bigger_cube(self) -> bool {
        self == PuzzleKind::BIGGER_CUBE || BIG_CUBES.contains(&self.name())
    }

    /// Whether its scrambles are unlike those of the 3x3x3 and of the small puzzles.
    pub fn is_distinctive(self) -> bool {
        matches!(self, PuzzleKind::Other(_)) || self == PuzzleKind::MEGAMINX
    }

    pub fn puzzle(self) -> Option<&'static BuiltIn> {
        match self {
            PuzzleKind::Cube3(_) => Some(CUBE3),
            PuzzleKind::BuiltIn(puzzle) => Some(puzzle),
            PuzzleKind::Other(_) => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            PuzzleKind::Cube3(_) => CUBE3.title,
            PuzzleKind::BuiltIn(puzzle) => puzzle.title,
            PuzzleKind::Other(name) => name,
        }
    }
}
