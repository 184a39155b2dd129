//! The 3x3x3's goals and move sets as a space, so that one census serves every puzzle.

use tripole_core::{Cube, Goal, Group, MoveSet, piece::Piece as Cubie};

use crate::{
    Pattern, Space,
    pattern::{Class, Piece},
    transformation::{Source, Transformation},
};

/// The most cosets that a goal's mask may have.
const MAX_COSETS: usize = 2048;

/// The corners, the edges, and then the four long diagonals, which say how the cube is held.
fn transformation(cube: &Cube) -> Transformation {
    let bytes = &cube.bytes().0;
    let sources = |bytes: &[u8], first: u16, sides: u8| -> Vec<Source> {
        let source =
            |&byte: &u8| Source { from: first + u16::from(byte % 16), twist: byte / 16, sides };
        bytes.iter().map(source).collect()
    };
    Transformation(
        [sources(&bytes[..8], 0, 3), sources(&bytes[16..28], 8, 2), sources(&bytes[28..], 8, 1)]
            .concat(),
    )
}

impl Space {
    /// The cubes that `moves` can solve, or take to `goal`. Two that the goal cannot tell apart,
    /// whatever moves follow, are one. With moves that shift the centres, a cube counts once for each
    /// way that it can be held.
    pub fn of_cube(goal: Option<&Goal>, moves: &MoveSet) -> Result<Space, String> {
        let branches = moves.branches();
        let effects = branches
            .all()
            .map(|branch| (transformation(branches.cube(branch)), branches.cost(branch)));
        let plain = |label: u8, modulus: u8| Piece { class: Class { modulus, label }, twist: 0 };
        let mut grips = moves.grips();
        let (mut pieces, cubes): (Vec<Piece>, Vec<Cube>) = match goal {
            None => {
                let group = Group::new(moves.generators());
                grips.retain(|grip| group.contains(grip));
                let pieces = Cubie::all().map(|cubie| plain(cubie.number, cubie.kind.sides()));
                (pieces.collect(), vec![Cube::SOLVED])
            }
            Some(goal) => {
                let mask = goal.mask(MAX_COSETS);
                if !mask.exact {
                    return Err(
                        "the goal can be met in too many ways to count around it".to_owned()
                    );
                }
                let seen = |cubie: Cubie| {
                    let equivalence = mask.equivalence(cubie);
                    let modulus = equivalence.twist.map_or(1, |_| cubie.kind.sides());
                    plain(equivalence.class.number, modulus).twisted(equivalence.twist.unwrap_or(0))
                };
                (Cubie::all().map(seen).collect(), mask.cosets)
            }
        };
        pieces.extend((0..4).map(|diagonal| plain(diagonal, 1)));
        let home = Pattern(pieces);
        let held = cubes.iter().flat_map(|&cube| grips.iter().map(move |&grip| cube * grip));
        let targets: Vec<Pattern> = held.map(|cube| home.after(&transformation(&cube))).collect();
        if targets.is_empty() {
            return Err("no cube meets the goal".to_owned());
        }
        Ok(Space::of_branches(effects, targets))
    }
}
