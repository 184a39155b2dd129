//! The six colours, for those who ask for a step by the colour that it is built on.

use std::{fmt, str::FromStr};

use crate::Face;

/// A colour of the usual scheme. A scramble starts with white up, green in front and red on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(Face);

impl Colour {
    /// Every colour, with opposite ones together.
    pub const ALL: [Colour; 6] = {
        use Face::{B, D, F, L, R, U};
        [Colour(U), Colour(D), Colour(F), Colour(B), Colour(R), Colour(L)]
    };

    /// The side that it is on before a scramble.
    pub const fn home(self) -> Face {
        self.0
    }

    /// The name that flags and records use.
    pub const fn name(self) -> &'static str {
        ["white", "red", "green", "yellow", "orange", "blue"][self.0 as usize]
    }

    /// The first letter of its name, as a capital.
    pub const fn letter(self) -> char {
        self.name().as_bytes()[0].to_ascii_uppercase() as char
    }

    /// The colours that `lists` name, each once. A list is `all`, or colours between commas.
    pub fn in_lists(lists: &[String]) -> Result<Vec<Colour>, String> {
        let mut colours = Vec::new();
        for name in lists.iter().flat_map(|list| list.split(',')).map(str::trim) {
            let named = match name.eq_ignore_ascii_case("all") {
                true => Colour::ALL.to_vec(),
                false => vec![name.parse()?],
            };
            for colour in named {
                colours.extend((!colours.contains(&colour)).then_some(colour));
            }
        }
        Ok(colours)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Colour {
    type Err = String;

    /// Reads its name or its first letter, in either case.
    fn from_str(text: &str) -> Result<Colour, String> {
        let is_named = |colour: &Colour| {
            [colour.name(), &colour.name()[..1]].iter().any(|name| name.eq_ignore_ascii_case(text))
        };
        Colour::ALL.into_iter().find(is_named).ok_or_else(|| {
            let names = Colour::ALL.map(Colour::name).join(", ");
            format!("there is no colour {text:?}; the colours are {names}")
        })
    }
}

/// Which side of a cube, as it is held, has each colour. Wide turns and rotations move them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sides([Face; 6]);

impl Sides {
    /// Every colour at home.
    pub const HOME: Sides = Sides(Face::ALL);

    /// Each colour on the `side` that is given for it, which differs from every other's.
    pub fn new(side: impl Fn(Colour) -> Face) -> Sides {
        Sides(Face::ALL.map(|home| side(Colour(home))))
    }

    /// The side that has `colour`.
    pub fn of(self, colour: Colour) -> Face {
        self.0[colour.0 as usize]
    }

    /// The colour on `side`.
    pub fn colour_on(self, side: Face) -> Colour {
        let colour = Colour::ALL.into_iter().find(|&colour| self.of(colour) == side);
        colour.expect("each side has a colour")
    }
}
