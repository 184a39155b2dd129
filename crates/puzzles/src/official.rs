//! Which of the WCA's puzzles a definition is, and the moves that the WCA writes for it.

use tripole_core::ColdSort;

use crate::Puzzle;

const CUBE_FACES: &str = "U R F D L B";
const MEGAMINX_FACES: &str = "U F L BL BR R D B DR FR FL DL";
/// The limit on pieces leaves no room for a larger cube.
const LARGEST_CUBE: usize = 14;

/// A puzzle whose notation is in the WCA's regulations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Official {
    /// With its number of layers.
    Cube(usize),
    Pyraminx,
    Skewb,
    Megaminx,
    Clock,
    Square1,
}

/// The name of the outer `depth` layers of `face`: `R`, `Rw`, `3Rw`.
pub(crate) fn block(face: &str, depth: usize) -> String {
    match depth {
        1 => face.to_owned(),
        2 => format!("{face}w"),
        _ => format!("{depth}{face}w"),
    }
}

impl Official {
    fn of_name(name: &str) -> Option<Official> {
        let name = name.to_ascii_lowercase();
        let is_cube = |n: &usize| {
            [format!("{n}{n}{n}"), format!("{n}x{n}"), format!("{n}x{n}x{n}")].contains(&name)
        };
        match name.as_str() {
            "pyram" | "pyraminx" => Some(Official::Pyraminx),
            "skewb" => Some(Official::Skewb),
            "minx" | "megaminx" => Some(Official::Megaminx),
            "clock" => Some(Official::Clock),
            "sq1" | "square1" | "square-1" => Some(Official::Square1),
            _ => (2..=7).find(is_cube).map(Official::Cube),
        }
    }

    /// The names of the moves that its solutions use.
    fn moves(self) -> Vec<String> {
        let words = |list: &str| list.split_whitespace().map(String::from).collect();
        match self {
            // An odd cube's middle layer must turn too, since scrambles move the centres.
            Official::Cube(size) => (1..=size.div_ceil(2))
                .flat_map(|depth| CUBE_FACES.split(' ').map(move |face| block(face, depth)))
                .collect(),
            Official::Pyraminx => words("U L R B u l r b"),
            Official::Skewb => words("U L R B"),
            Official::Megaminx => words(&format!("{MEGAMINX_FACES} R_PLUSPLUS_ D_PLUSPLUS_")),
            Official::Clock => {
                let dials = "UR DR DL UL U R D L ALL".split(' ').map(|it| format!("{it}_PLUS_"));
                dials.chain(["y2".to_owned()]).collect()
            }
            Official::Square1 => words("U_SQ_ D_SQ_ _SLASH_"),
        }
    }

    /// Whether `name` is one of its turns in any notation, and not a move of the definition's author.
    fn is_turn(self, name: &str) -> bool {
        let faces = match self {
            Official::Cube(_) => "U R F D L B M E S",
            Official::Pyraminx => "U L R B D F BL BR",
            Official::Skewb => "U L R B D F UL UR",
            Official::Megaminx => MEGAMINX_FACES,
            Official::Clock => return name.ends_with("_PLUS_") || name == "x2",
            Official::Square1 => return false,
        };
        let face = name.trim_start_matches(|c: char| c.is_ascii_digit()).trim_end_matches('w');
        faces.split(' ').any(|it| it.eq_ignore_ascii_case(face))
    }
}

impl Puzzle {
    /// The WCA's id of the puzzle, such as `444` or `minx`, if its name or its moves show which it is.
    pub fn wca_id(&self) -> Option<&'static str> {
        // cubing.js calls its Loopover `2x2x2`.
        let fits = |named: &Official| {
            !matches!(named, Official::Cube(_)) || self.order("U").is_none_or(|order| order == 4)
        };
        // The corners of any cube move as a 2x2x2 does.
        let by_moves = || self.official().filter(|&it| it != Official::Cube(2));
        match Official::of_name(&self.name).filter(fits).or_else(by_moves)? {
            Official::Cube(size) => {
                ["222", "333", "444", "555", "666", "777"].get(size - 2).copied()
            }
            Official::Pyraminx => Some("pyram"),
            Official::Skewb => Some("skewb"),
            Official::Megaminx => Some("minx"),
            Official::Clock => Some("clock"),
            Official::Square1 => Some("sq1"),
        }
    }

    /// The puzzle that its moves and its number of pieces show it to be, whatever it is called.
    pub(crate) fn official(&self) -> Option<Official> {
        let has = |list: &str| list.split(' ').all(|name| self.named(name).is_some());
        match (self.order("U"), self.solved.0.len()) {
            (Some(4), _) if has(CUBE_FACES) => self.cube_size().map(Official::Cube),
            (Some(3), 14) if has("L R B u l r b") => Some(Official::Pyraminx),
            (Some(3), 14) if has("L R B UL UR") => Some(Official::Skewb),
            // Without its centres, or with them.
            (Some(5), 50 | 62) if has(MEGAMINX_FACES) => Some(Official::Megaminx),
            _ if has("ALL_PLUS_ UL_PLUS_") => Some(Official::Clock),
            (_, 26) if has("U_SQ_ D_SQ_ _SLASH_") => Some(Official::Square1),
            _ => None,
        }
    }

    /// How many layers make a rotation of the whole cube, which carries one face's turn to the next's.
    fn cube_size(&self) -> Option<usize> {
        let axes = [["R", "L", "U", "F"], ["U", "D", "F", "R"], ["F", "B", "R", "U"]];
        (2..=LARGEST_CUBE).find(|&size| {
            axes.iter().all(|[near, far, face, image]| {
                (1..size).any(|depth| {
                    let rotation = format!("{} {}'", block(near, depth), block(far, size - depth));
                    self.effect(&format!("[{rotation}: {face}]")).as_ref() == self.named(image)
                })
            })
        })
    }

    /// The moves of a solution where it has all the WCA's: those, and then any of its author's own.
    pub(crate) fn official_moves(&self) -> Option<Vec<usize>> {
        let official = self.official()?;
        let numbers = official.moves().into_iter().map(|name| self.names.number(&name));
        let mut numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
        numbers.cold_sort();
        let is_other =
            |it: &usize| !numbers.contains(it) && !official.is_turn(&self.names.all()[*it]);
        let others: Vec<usize> = self.own_moves().filter(is_other).collect();
        Some([numbers, others].concat())
    }
}
