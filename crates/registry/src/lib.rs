//! The one list of the built-in puzzles: their ids and names, notation, definitions, goals, algorithm
//! sets and pictures. Every other crate asks it, and none has a list of its own.
//!
//! This crate is data. It knows nothing of how a puzzle is read, searched or drawn.
//! It is internal to Tripole and may change in any release; use the `tripole` crate.

mod lines;

use std::fmt;

pub use lines::{CaseGroup, CaseSet, StickerGoal};

/// A puzzle that has an id.
pub struct BuiltIn {
    /// The WCA's id, which flags and records use.
    pub id: &'static str,
    /// What people call it.
    pub title: &'static str,
    /// The other spellings that `--puzzle` takes, in lower case.
    pub spellings: &'static [&'static str],
    /// Whether `--puzzle all` takes it.
    pub is_in_all: bool,
    /// The letters of its faces, in the order of their stickers.
    pub faces: &'static str,
    /// How many stickers a face has.
    pub stickers_per_face: usize,
    /// The colour of each face.
    pub colours: &'static [&'static str],
    /// The steps of an analysis that names none. They are its columns, so they stay when a goal is added.
    pub usual_steps: &'static str,
    /// How it is drawn.
    pub picture: Picture,
    /// What the general engines need. The 3x3x3 has engines, goals and sets of its own instead.
    pub data: Option<PuzzleData>,
}

/// The ways to draw a puzzle. Each has a net, and a view of an algorithm set's case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Picture {
    Cube3,
    Cube2,
    Pyraminx,
    Skewb,
    Megaminx,
}

/// A puzzle as the general engines take it.
pub struct PuzzleData {
    /// In KPuzzle's format, with further keys for its stickers.
    pub definition: &'static str,
    /// The moves of a solution, unless others are listed.
    pub moves: &'static str,
    /// Those without any tips, for random sequences, cases and censuses.
    pub mixing_moves: &'static str,
    /// The turn that `--auf` makes free. Of several rotations, it is the first about a solved face.
    pub free_turns: &'static [&'static str],
    /// Whether hands turn it as they do a 3x3x3, so that the model of two hands applies.
    pub turns_as_a_cube: bool,
    /// How far the searches reach.
    pub reach: Reach,
    goals: &'static str,
    sets: &'static str,
}

/// How much of a puzzle can be searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// All of it: a small table has every position.
    Whole {
        /// The fewest moves that a scrambled position may need, by the WCA's regulation 4b3.
        least_scrambled: u8,
        /// The most moves that any position needs, tips aside: face turns, and quarter turns.
        diameter: [u8; 2],
    },
    /// With all its moves, only the positions near a goal.
    Within {
        /// The length limit where no flag limits the search.
        moves: u8,
    },
}

/// The data in the folder of this name, and then the rest.
macro_rules! data {
    ($folder:literal, $($field:ident: $value:expr,)*) => {
        Some(PuzzleData {
            definition: include_str!(concat!("../data/", $folder, "/definition.json")),
            goals: include_str!(concat!("../data/", $folder, "/goals.txt")),
            sets: include_str!(concat!("../data/", $folder, "/sets.txt")),
            $($field: $value,)*
        })
    };
}

const CUBE_COLOURS: &[&str] = &["white", "red", "green", "yellow", "orange", "blue"];

/// The 3x3x3.
pub const CUBE3: &BuiltIn = &BuiltIn {
    id: "333",
    title: "3x3x3",
    spellings: &["3x3", "3x3x3"],
    is_in_all: true,
    faces: "URFDLB",
    stickers_per_face: 9,
    colours: CUBE_COLOURS,
    usual_steps: "cross,xcross",
    picture: Picture::Cube3,
    data: None,
};

/// The 2x2x2. Its usual moves leave one corner alone, and so give each solution once.
pub const CUBE2: &BuiltIn = &BuiltIn {
    id: "222",
    title: "2x2x2",
    spellings: &["2x2", "2x2x2"],
    is_in_all: true,
    faces: "URFDLB",
    stickers_per_face: 4,
    colours: CUBE_COLOURS,
    usual_steps: "first-face,first-layer",
    picture: Picture::Cube2,
    data: data! {
        "222",
        moves: "U,R,F",
        mixing_moves: "U,R,F",
        free_turns: &["U"],
        turns_as_a_cube: true,
        reach: Reach::Whole { least_scrambled: 4, diameter: [11, 14] },
    },
};

/// The Pyraminx.
pub const PYRAMINX: &BuiltIn = &BuiltIn {
    id: "pyram",
    title: "Pyraminx",
    spellings: &["pyraminx"],
    is_in_all: true,
    faces: "FLRD",
    stickers_per_face: 9,
    colours: &["green", "red", "blue", "yellow"],
    usual_steps: "v,first-layer",
    picture: Picture::Pyraminx,
    data: data! {
        "pyram",
        moves: "U,L,R,B,u,l,r,b",
        mixing_moves: "U,L,R,B",
        free_turns: &["U"],
        turns_as_a_cube: false,
        reach: Reach::Whole { least_scrambled: 6, diameter: [11, 11] },
    },
};

/// The Skewb.
pub const SKEWB: &BuiltIn = &BuiltIn {
    id: "skewb",
    title: "Skewb",
    spellings: &[],
    is_in_all: true,
    faces: "URFDLB",
    stickers_per_face: 5,
    colours: CUBE_COLOURS,
    usual_steps: "first-layer",
    picture: Picture::Skewb,
    data: data! {
        "skewb",
        moves: "U,L,R,B",
        mixing_moves: "U,L,R,B",
        free_turns: &["y", "x", "z"],
        turns_as_a_cube: false,
        reach: Reach::Whole { least_scrambled: 7, diameter: [11, 11] },
    },
};

/// The Megaminx. A sticker is one letter, so the faces BR, BL, FR, FL, DR and DL are P, Q, G, H, I and J.
pub const MEGAMINX: &BuiltIn = &BuiltIn {
    id: "minx",
    title: "Megaminx",
    spellings: &["megaminx"],
    is_in_all: false,
    faces: "UFRPQLDBGHIJ",
    stickers_per_face: 11,
    colours: &[
        "white", "green", "red", "blue", "yellow", "purple", "gray", "lime", "cream", "cyan",
        "pink", "orange",
    ],
    usual_steps: "f2l,oll",
    picture: Picture::Megaminx,
    data: data! {
        "minx",
        moves: "U,F,L,BL,BR,R,D,B,DR,FR,FL,DL",
        mixing_moves: "U,F,L,BL,BR,R,D,B,DR,FR,FL,DL",
        free_turns: &["U"],
        turns_as_a_cube: false,
        reach: Reach::Within { moves: 8 },
    },
};

/// Every built-in puzzle.
pub const ALL: [&BuiltIn; 5] = [CUBE3, CUBE2, PYRAMINX, SKEWB, MEGAMINX];

/// The letter of a sticker that does not matter.
pub const GRAY: u8 = b'X';

impl BuiltIn {
    /// The puzzle that has exactly this id.
    pub fn of_id(id: &str) -> Option<&'static BuiltIn> {
        ALL.into_iter().find(|puzzle| puzzle.id == id)
    }

    /// The puzzle that has this id or spelling, in either case.
    pub fn named(name: &str) -> Option<&'static BuiltIn> {
        let is_it = |it: &&str| it.eq_ignore_ascii_case(name);
        ALL.into_iter().find(|puzzle| is_it(&puzzle.id) || puzzle.spellings.iter().any(is_it))
    }

    /// Every id, between commas, for messages.
    pub fn ids() -> String {
        ALL.map(|puzzle| puzzle.id).join(", ")
    }

    /// The stickers of the solved puzzle.
    pub fn solved(&self) -> String {
        self.faces.chars().flat_map(|it| std::iter::repeat_n(it, self.stickers_per_face)).collect()
    }

    /// The first letter of each face's colour, as a capital, unless two colours share one.
    pub fn initials(&self) -> Option<String> {
        let initials = String::from_iter(self.colours.iter().map(|it| it[..1].to_uppercase()));
        initials.chars().all(|it| initials.matches(it).count() == 1).then_some(initials)
    }

    /// Whether `text` has one of its faces' letters, or gray, for each sticker, and nothing else.
    pub fn is_stickers(&self, text: &str) -> bool {
        text.len() == self.faces.len() * self.stickers_per_face
            && text.bytes().all(|it| it == GRAY || self.faces.as_bytes().contains(&it))
    }
}

impl std::hash::Hash for BuiltIn {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl PartialEq for BuiltIn {
    fn eq(&self, other: &BuiltIn) -> bool {
        self.id == other.id
    }
}

impl Eq for BuiltIn {}

impl fmt::Debug for BuiltIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id)
    }
}
