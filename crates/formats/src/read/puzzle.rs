//! Which puzzle a label means.

use super::{Event, columns::Name, looks};

/// What a file says that a scramble is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Puzzle {
    #[default]
    Unlabelled,
    /// A label that names no puzzle that we know, such as a competition in a column `event`.
    Unknown,
    Cube(Event),
    Other,
}

/// How the names of other puzzles start, in the WCA's, the timers' and people's spellings.
#[rustfmt::skip]
const OTHERS: [&str; 20] = [
    "pyr", "skewb", "skb", "minx", "mega", "mgm", "kilo", "giga", "sq1", "sqr", "squ", "clock",
    "clk", "fto", "magic", "mmagic", "master", "redi", "gear", "ivy",
];

/// csTimer's names for 3x3x3 practice scrambles, other than those that contain `333`.
#[rustfmt::skip]
const PRACTICE: [&str; 40] = [
    "edges", "corners", "pll", "oll", "lsll", "lsll2", "ll", "zbll", "coll", "cll", "ell", "2gll",
    "zzll", "zbls", "eols", "wvls", "vls", "f2l", "eoline", "eocross", "easyc", "easyxc", "sbrx",
    "cmll", "lse", "lsemu", "mt3qb", "mteole", "mttdr", "mt6cp", "mtcdrll", "mtl5ep", "ttll",
    "2gen", "2genl", "roux", "3genf", "3genl", "rru", "half",
];

impl Puzzle {
    /// Reads an event's id or name: `333bf`, `3x3x3 One-Handed`, `2x2`, `Pyraminx`.
    pub fn from_label(label: &str) -> Puzzle {
        let name = Name::new(label);
        let name = name.as_str();
        let is_side = |byte: &u8| (b'2'..=b'9').contains(byte);
        let event = match name.as_bytes() {
            [] => return Puzzle::Unlabelled,
            [b'3', b'3', b'3', ..] => &name[3..],
            [b'3', b'x', b'3', b'x', b'3', ..] => &name[5..],
            [b'3', b'x', b'3', b'x', b'0'..=b'9', ..] => return Puzzle::Other,
            [b'3', b'x', b'3', ..] => &name[3..],
            b"oh" | b"onehanded" | b"bld" | b"3bld" | b"mbld" | b"fmc" | b"rubikscube" => name,
            [a, b, c, ..] if is_side(a) && a == b && b == c => return Puzzle::Other,
            [b'0'..=b'9', b'x', b'0'..=b'9', ..] | [b'1', _, b'x', b'1', ..] => {
                return Puzzle::Other;
            }
            b"4bld" | b"5bld" => return Puzzle::Other,
            _ if OTHERS.iter().any(|start| name.starts_with(start))
                && !name.starts_with("masters") =>
            {
                return Puzzle::Other;
            }
            _ => return Puzzle::Unknown,
        };
        let has = |words: &[&str]| words.iter().any(|word| event.contains(word));
        Puzzle::Cube(match event {
            _ if has(&["mbo", "oldstyle"]) => Event::OldMultiBlind,
            _ if has(&["mbf", "mbld", "multi"]) => Event::MultiBlind,
            _ if has(&["bf", "bld", "blind"]) => Event::Blindfolded,
            "bl" | "ni" => Event::Blindfolded,
            _ if has(&["fm", "fewest"]) => Event::FewestMoves,
            _ if has(&["oh", "onehand"]) => Event::OneHanded,
            _ if has(&["ft", "feet"]) => Event::Feet,
            _ => Event::Speed,
        })
    }

    /// Reads a line that heads part of a list, such as `2x2x2 Round 1`. It decides the fate of all
    /// the lines below, so only a puzzle's full name will do.
    pub fn from_heading(line: &str) -> Option<Puzzle> {
        let first_word = Name::new(line.split_whitespace().next()?);
        let names_a_puzzle =
            matches!(first_word.as_str().as_bytes(), [b'2'..=b'9', b'x', b'2'..=b'9', ..])
                || matches!(
                    first_word.as_str(),
                    "pyraminx" | "megaminx" | "skewb" | "square1" | "clock"
                );
        let has_cube = || looks::resembles_cube(line) || line.contains([',', ';', '\t', '+', '/']);
        (names_a_puzzle && line.len() <= 60 && !has_cube()).then(|| Puzzle::from_label(line))
    }

    /// Reads a timer's own type of scramble, where what is not the 3x3x3 is some other puzzle.
    pub fn from_scramble_type(label: &str) -> Puzzle {
        match Name::new(label).as_str() {
            "r3ni" => Puzzle::Cube(Event::MultiBlind),
            "nocache333bldspec" => Puzzle::Cube(Event::Blindfolded),
            "r3" | "nocache333patspec" | "mrbl" => Puzzle::Cube(Event::Speed),
            name if PRACTICE.contains(&name) => Puzzle::Cube(Event::Speed),
            // The scrambles were typed in or came from a server.
            name if name == "input" || name.starts_with("remote") => Puzzle::Unknown,
            _ => match Puzzle::from_label(label) {
                Puzzle::Unknown => Puzzle::Other,
                puzzle => puzzle,
            },
        }
    }

    /// Whether it names a puzzle.
    pub fn is_known(self) -> bool {
        matches!(self, Puzzle::Cube(_) | Puzzle::Other)
    }

    /// The more telling of two labels.
    pub fn or(self, other: Puzzle) -> Puzzle {
        let weight = |puzzle| match puzzle {
            Puzzle::Unlabelled => 0,
            Puzzle::Unknown => 1,
            Puzzle::Cube(Event::Speed) => 2,
            Puzzle::Cube(_) => 3,
            Puzzle::Other => 4,
        };
        if weight(other) > weight(self) { other } else { self }
    }

    /// Whether its scrambles are wanted. No `events` means all those of the 3x3x3.
    pub fn is_among(self, events: &[Event]) -> bool {
        match self {
            Puzzle::Unlabelled => true,
            Puzzle::Unknown => events.is_empty(),
            Puzzle::Cube(event) => events.is_empty() || events.contains(&event),
            Puzzle::Other => false,
        }
    }
}
