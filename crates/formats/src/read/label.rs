//! Which puzzle a file says that a scramble is for, and how far to believe it.

use super::{Event, Puzzle, columns::Name, shape::Shape};

/// What a scramble is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Cube3(Event),
    Cube2,
    Pyraminx,
    Skewb,
    /// A puzzle that we do not solve, with its name for the summary.
    Other(&'static str),
}

const SOME_OTHER: Kind = Kind::Other("other puzzles");
const BIG_CUBES: [&str; 4] = ["4x4x4", "5x5x5", "6x6x6", "7x7x7"];

/// How the names of puzzles start, in the WCA's, the timers' and people's spellings.
#[rustfmt::skip]
const STARTS: [(&[&str], Kind); 6] = [
    (&["pyr"], Kind::Pyraminx),
    (&["skewb", "skb"], Kind::Skewb),
    (&["minx", "mega", "mgm"], Kind::Other("Megaminx")),
    (&["sq1", "sqr", "squ"], Kind::Other("Square-1")),
    (&["clock", "clk"], Kind::Other("Clock")),
    (&["kilo", "giga", "fto", "magic", "mmagic", "master", "redi", "gear", "ivy"], SOME_OTHER),
];

/// csTimer's names for the scrambles of 3x3x3 drills, which leave a part solved or use few moves.
#[rustfmt::skip]
const DRILLS: [&str; 42] = [
    "edges", "corners", "pll", "oll", "lsll", "lsll2", "ll", "zbll", "coll", "cll", "ell", "2gll",
    "zzll", "zbls", "eols", "wvls", "vls", "f2l", "eoline", "eocross", "easyc", "easyxc", "sbrx",
    "cmll", "lse", "lsemu", "mt3qb", "mteole", "mttdr", "mt6cp", "mtcdrll", "mtl5ep", "ttll",
    "2gen", "2genl", "roux", "3genf", "3genl", "rru", "half", "nocache333patspec", "333custom",
];

impl Kind {
    /// Reads an event's id or name: `333bf`, `3x3x3 One-Handed`, `2x2`, `Pyraminx`.
    pub fn from_id(label: &str) -> Option<Kind> {
        // The digits of a date or of a UUID may start like an id.
        let is_uuid = label.len() == 36 && label.matches('-').count() == 4;
        if is_uuid || label.matches(['/', ':']).count() >= 2 {
            return None;
        }
        let name = Name::new(label);
        let name = name.as_str();
        let cube = |side: u8| match side {
            b'2' => Kind::Cube2,
            b'4'..=b'7' => Kind::Other(BIG_CUBES[usize::from(side - b'4')]),
            _ => SOME_OTHER,
        };
        let event = match *name.as_bytes() {
            [a, b'x', b, b'x', c @ b'0'..=b'9', ..] if a.is_ascii_digit() && (a != b || b != c) => {
                return Some(SOME_OTHER);
            }
            [b'3', b'x', b'3', b'x', b'3', ..] => &name[5..],
            [b'3', b'3' | b'x', b'3', ..] => &name[3..],
            [a @ b'2'..=b'9', b, c, ..] if a == c && (b == a || b == b'x') => return Some(cube(a)),
            [side @ (b'4' | b'5'), b'b', b'l', b'd'] => return Some(cube(side)),
            [b'0'..=b'9', b'x', b'0'..=b'9', ..] | [b'1', _, b'x', b'1', ..] => {
                return Some(SOME_OTHER);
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
        Some(Kind::Cube3(match event {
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
    pub fn from_name(text: &str) -> Option<Kind> {
        const NAMES: [&str; 7] =
            ["pyraminx", "pyra", "megaminx", "skewb", "square1", "sq1", "clock"];
        // Nearly every cell of a table fails this quick test.
        let start = text.trim_start_matches(|c: char| !c.is_alphanumeric());
        let is_side = start.starts_with(char::is_numeric) && start.contains(['x', 'X', '×', '*']);
        if !is_side && !start.starts_with(['p', 'P', 'm', 'M', 's', 'S', 'c', 'C']) {
            return None;
        }
        let first_word = Name::new(text.split_whitespace().next().filter(|_| text.len() <= 60)?);
        let is_name =
            matches!(first_word.as_str().as_bytes(), [b'2'..=b'9', b'x', b'2'..=b'9', ..])
                || NAMES.contains(&first_word.as_str());
        is_name.then(|| Kind::from_id(text))?
    }

    pub fn puzzle(self) -> Option<Puzzle> {
        match self {
            Kind::Cube3(_) => Some(Puzzle::Cube3),
            Kind::Cube2 => Some(Puzzle::Cube2),
            Kind::Pyraminx => Some(Puzzle::Pyraminx),
            Kind::Skewb => Some(Puzzle::Skewb),
            Kind::Other(_) => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Kind::Cube3(_) => "3x3x3",
            Kind::Cube2 => "2x2x2",
            Kind::Pyraminx => "Pyraminx",
            Kind::Skewb => "Skewb",
            Kind::Other(name) => name,
        }
    }
}

/// What a file says of a scramble's puzzle, from the least telling to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Label {
    #[default]
    None,
    /// It names no puzzle that we know, and may name none: a competition in a column `event`.
    Unknown,
    /// A puzzle's name in a place that is not meant for one, such as a session's title.
    Hint(Kind),
    /// It names a puzzle in a way that only its timer knows.
    Private,
    /// Scrambles for the 3x3x3 that may be as short as a smaller puzzle's, and their drill if any.
    Practice(Option<&'static str>),
    /// The latest setting of a session, whose earlier scrambles may be for something else.
    Session(Kind),
    Firm(Kind),
}

impl Label {
    /// Reads a cell of a column that is meant for the puzzle or the event.
    pub fn from_id(label: &str) -> Label {
        match Kind::from_id(label) {
            Some(kind) => Label::Firm(kind),
            None if Name::new(label).as_str().is_empty() => Label::None,
            None => Label::Unknown,
        }
    }

    /// Reads any text.
    pub fn hinted(text: &str) -> Label {
        Kind::from_name(text).map_or(Label::None, Label::Hint)
    }

    /// Reads a timer's own type of scramble, which is set for a whole session.
    pub fn from_scrambler(label: &str) -> Label {
        match (Name::new(label).as_str(), Label::from_id(label)) {
            ("r3ni", _) => Label::Firm(Kind::Cube3(Event::MultiBlind)),
            ("nocache333bldspec", _) => Label::Session(Kind::Cube3(Event::Blindfolded)),
            // These turn all six faces of a 2x2x2, so their shape would mislead.
            ("2226", firm) => firm,
            (name, _) if DRILLS.contains(&name) => {
                Label::Practice(DRILLS.into_iter().find(|&drill| drill == name))
            }
            // Scrambles that were typed in or came from a server may be as short as they like.
            (name, _) if ["input", "r3", "mrbl"].contains(&name) || name.starts_with("remote") => {
                Label::Practice(None)
            }
            (_, Label::Firm(kind)) => Label::Session(kind),
            (_, Label::Unknown) => Label::Private,
            (_, label) => label,
        }
    }

    /// The same for a type that is recorded with each solve.
    pub fn from_cube_type(label: &str) -> Label {
        match Label::from_scrambler(label) {
            Label::Session(kind) => Label::Firm(kind),
            label => label,
        }
    }

    /// The more telling of two labels, or else the first.
    pub fn or(self, other: Label) -> Label {
        let weight = |label| match label {
            Label::None => 0,
            Label::Unknown => 1,
            Label::Hint(_) => 2,
            Label::Private => 3,
            Label::Practice(_) => 4,
            Label::Session(_) => 5,
            Label::Firm(Kind::Cube3(Event::Speed)) => 6,
            Label::Firm(Kind::Cube3(_)) => 7,
            Label::Firm(_) => 8,
        };
        if weight(other) > weight(self) { other } else { self }
    }

    /// What it says, if it is taken at its word.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Label::None | Label::Unknown => None,
            Label::Private => Some(SOME_OTHER),
            Label::Practice(_) => Some(Kind::Cube3(Event::Speed)),
            Label::Hint(kind) | Label::Session(kind) | Label::Firm(kind) => Some(kind),
        }
    }

    /// What `scramble` is for, if anything tells. Its shape overrules all but a firm label.
    pub fn judge(self, scramble: &str) -> Option<Kind> {
        if matches!(self, Label::None | Label::Firm(_)) {
            return self.kind();
        }
        let shape = Shape::of(scramble);
        match (self, shape.kind()) {
            (Label::Hint(kind) | Label::Session(kind), _) if shape.is_small_scramble_of(kind) => {
                Some(kind)
            }
            // The scrambles of a puzzle that we do not know may look like a small one's.
            (Label::Session(SOME_OTHER), shown) if !matches!(shown, Some(Kind::Cube3(_))) => {
                self.kind()
            }
            (Label::Session(Kind::Other(name)), Some(Kind::Other(Shape::BIGGER_CUBES)))
                if BIG_CUBES.contains(&name) =>
            {
                self.kind()
            }
            (_, shown @ Some(Kind::Other(_))) => shown,
            (Label::Session(Kind::Cube3(_)), Some(Kind::Cube3(_)))
            | (Label::Practice(_) | Label::Hint(Kind::Cube3(_)), _) => self.kind(),
            (Label::Hint(_), shown) => shown.filter(|kind| matches!(kind, Kind::Cube3(_))),
            (_, shown) => shown.or(self.kind()),
        }
    }
}
