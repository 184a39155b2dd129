//! The named goals, said again in terms of stickers and where they are in space.

use std::{collections::HashSet, sync::LazyLock};

use crate::{Cube, Sequence, cube::GRAY};

/// Whether `cube`, held upright, meets the goal called `name`, if there is such a goal.
///
/// A gray sticker meets nothing that is asked of it.
pub fn meets(cube: &Cube, name: &str) -> Option<bool> {
    let home = |wanted: fn(&str) -> bool| places(wanted).all(|place| cube.0[place] == face(place));
    Some(match name {
        "cross" => home(is_cross),
        "xcross" => home(is_xcross),
        "xxcross" => home(is_cross) && pairs_home(cube) >= 2,
        "xxxcross" => home(is_cross) && pairs_home(cube) >= 3,
        "f2l" => home(|piece| !piece.contains('U')),
        "oll" => meets(cube, "f2l")? && cube.0[..9] == ['U'; 9],
        "2x2x2" => home(|piece| !piece.contains(['U', 'R', 'F'])),
        "2x2x3" => home(|piece| !piece.contains(['U', 'R'])),
        "pseudo-cross" => home_after_repeating(cube, "D", is_cross),
        "pseudo-xcross" => home_after_repeating(cube, "D", is_xcross),
        "free-pair" => TRIGGERS.iter().any(|trigger| {
            repeats(cube, "U")
                .any(|cube| meets(&cube.after(&turn(trigger)), "xcross") == Some(true))
        }),
        "roux-square" => ["RF", "RB"].iter().any(|edge| {
            let is_of_square = |piece: &str| {
                piece == "RD"
                    || piece.contains('R') && piece.contains(&edge[1..]) && !piece.contains('U')
            };
            home_after_repeating(cube, "R L'", |piece| {
                is_of_left_block(piece) || is_of_square(piece)
            })
        }),
        "cmll" => repeats(cube, "R L'").any(|cube| {
            home_after_repeating(&cube, "U", |piece| {
                piece.len() == 3 || piece.contains(['L', 'R']) && !piece.contains('U')
            })
        }),
        "fr" => FLOPPY_CUBES.contains(cube),
        "leave-slice" => home(|piece| piece.contains(['U', 'D'])) && edges_are_oriented(cube),
        "frls" => {
            let agrees =
                |floppy: &Cube| OUTSIDE_SLICE.iter().all(|&place| floppy.0[place] == cube.0[place]);
            FLOPPY_CUBES.iter().any(agrees) && edges_are_oriented(cube)
        }
        "first-layer" => home(|piece| piece.contains('D')),
        "roux-block" => home_after_repeating(cube, "L", is_of_left_block),
        "roux-blocks" => home_after_repeating(cube, "R L'", |piece| {
            piece.contains(['L', 'R']) && !piece.contains('U')
        }),
        "eo" => edges_are_oriented(cube),
        "eoline" => edges_are_oriented(cube) && home(|piece| ["FD", "DB"].contains(&piece)),
        "eocross" => edges_are_oriented(cube) && home(is_cross),
        "eoxcross" => edges_are_oriented(cube) && meets(cube, "xcross")?,
        "dr" => edges_are_oriented(cube) && shows_its_axis(cube, "UD"),
        "htr" => {
            ["UD", "RL", "FB"].iter().all(|axis| shows_its_axis(cube, axis))
                && HALF_TURN_CORNERS.contains(&corners(cube))
        }
        "corners" => home(|piece| piece.len() == 3),
        "edges" => home(|piece| piece.len() == 2),
        _ => return None,
    })
}

/// For each sticker's place, the faces of its piece in URFDLB order: those whose turns move it.
pub(crate) static PIECES: LazyLock<[String; 54]> = LazyLock::new(|| {
    std::array::from_fn(|place| {
        let mut marked = Cube([GRAY; 54]);
        marked.0[place] = 'U';
        "URFDLB".chars().filter(|face| marked.after(&turn(&face.to_string())) != marked).collect()
    })
});

/// What half turns can do to the corners. They can do anything to the edges that parity allows.
static HALF_TURN_CORNERS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let turns = ["U2", "R2", "F2", "D2", "L2", "B2"].map(turn);
    let (mut seen, mut waiting) = (HashSet::new(), vec![Cube::solved()]);
    while let Some(cube) = waiting.pop() {
        if seen.insert(corners(&cube)) {
            waiting.extend(turns.iter().map(|turn| cube.after(turn)));
        }
    }
    seen
});

/// All that R2, F2, L2 and B2 make of the solved cube.
static FLOPPY_CUBES: LazyLock<HashSet<Cube>> = LazyLock::new(|| {
    let turns = ["R2", "F2", "L2", "B2"].map(turn);
    let (mut seen, mut waiting) = (HashSet::new(), vec![Cube::solved()]);
    while let Some(cube) = waiting.pop() {
        if seen.insert(cube) {
            waiting.extend(turns.iter().map(|turn| cube.after(turn)));
        }
    }
    seen
});

/// The places of the stickers of the top layer's pieces and the bottom layer's.
static OUTSIDE_SLICE: LazyLock<Vec<usize>> =
    LazyLock::new(|| places(|piece| piece.contains(['U', 'D'])).collect());

/// The ways to insert a front right pair that is on top, and none for one that is in.
const TRIGGERS: [&str; 5] = ["", "R U R'", "R U' R'", "F' U F", "F' U' F"];

fn turn(text: &str) -> Sequence {
    text.parse().expect("this is a move")
}

fn face(place: usize) -> char {
    b"URFDLB"[place / 9].into()
}

fn places(wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = usize> {
    (0..54).filter(move |&place| wanted(&PIECES[place]))
}

fn is_cross(piece: &str) -> bool {
    piece.len() == 2 && piece.contains('D')
}

fn is_xcross(piece: &str) -> bool {
    is_cross(piece) || ["RF", "RFD"].contains(&piece)
}

fn is_of_left_block(piece: &str) -> bool {
    piece.contains('L') && !piece.contains('U')
}

fn pairs_home(cube: &Cube) -> usize {
    let is_home = |pair: &&[&str; 2]| {
        places(|piece| pair.contains(&piece)).all(|place| cube.0[place] == face(place))
    };
    [["RF", "RFD"], ["FL", "FDL"], ["LB", "DLB"], ["RB", "RDB"]].iter().filter(is_home).count()
}

/// Whether the `wanted` pieces are home after `moves` have been made up to three times.
fn home_after_repeating(cube: &Cube, moves: &str, wanted: impl Fn(&str) -> bool) -> bool {
    let places = places(wanted).collect::<Vec<_>>();
    repeats(cube, moves).any(|cube| places.iter().all(|&place| cube.0[place] == face(place)))
}

/// `cube` after `moves` have been made up to three times.
fn repeats(cube: &Cube, moves: &str) -> impl Iterator<Item = Cube> {
    let moves = turn(moves);
    std::iter::successors(Some(*cube), move |cube| Some(cube.after(&moves))).take(4)
}

fn corners(cube: &Cube) -> String {
    places(|piece| piece.len() == 3).map(|place| cube.0[place]).collect()
}

fn shows_its_axis(cube: &Cube, axis: &str) -> bool {
    (0..54).filter(|&place| axis.contains(face(place))).all(|place| axis.contains(cube.0[place]))
}

/// On each edge, the sticker that is higher in rank by its colour is so by its place too.
fn edges_are_oriented(cube: &Cube) -> bool {
    let rank = |letter: char| ["RL", "FB", "UD"].iter().position(|axis| axis.contains(letter));
    places(|piece| piece.len() == 2).all(|a| {
        let mut both = places(|piece| piece == PIECES[a]);
        cube.0[a] != GRAY
            && both.all(|b| (rank(cube.0[a]) > rank(cube.0[b])) == (rank(face(a)) > rank(face(b))))
    })
}
