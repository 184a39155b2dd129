//! Whether a domino reduction is one that a person finds by its last few moves.
//!
//! It may begin with a few free moves. After those it keeps to the moves of the reduction, until it ends
//! with one of the triggers, on any side or mirrored, and with its last move either way.

use tripole_core::{
    Alg, Axis, Branch, Cube, Face, Metric, Move, Symmetry,
    notation::{Layers, parse_turns},
    piece::{Piece, PieceKind},
};
use tripole_search::goal::Narrowing;

pub(super) struct Triggers {
    images: Vec<Vec<Move>>,
    /// That of the reduction.
    axis: Axis,
    free_moves: u8,
    /// The `bad_pieces` of the cubes that the triggers reduce.
    shapes: Vec<[usize; 2]>,
}

impl Triggers {
    /// `texts` are written for a reduction on U/D after edges were oriented on F/B.
    pub fn new(
        texts: &[String],
        axis: Axis,
        eo_axis: Option<Axis>,
        free_moves: u8,
    ) -> Result<Triggers, String> {
        let fits = |it: &Symmetry| {
            it.axis(Axis::UD) == axis && eo_axis.is_none_or(|eo| it.axis(Axis::FB) == eo)
        };
        let (mut images, mut shapes) = (Vec::new(), vec![[0, 0]]);
        for text in texts {
            let turns = parse_turns(text)
                .map_err(|cause| format!("the trigger {text:?} is not moves: {cause}"))?;
            let alg: Alg = turns.iter().map(|it| Move::turn(it.face(), it.quarters())).collect();
            let ends_well = alg
                .moves()
                .last()
                .is_some_and(|last| last.axis() == Axis::RL && has_quarter_turn(last));
            if !ends_well || turns.iter().any(|it| it.layers() != Layers::Face) {
                return Err(format!(
                    "the trigger {text:?} is not face turns that end with R, R', L or L'"
                ));
            }
            shapes.push(bad_pieces(&alg.cube().inverse()));
            images.extend(
                Symmetry::all().filter(fits).map(|it| Vec::from_iter(it.alg(&alg).moves())),
            );
        }
        Ok(Triggers { images, axis, free_moves, shapes })
    }

    /// Whether a reduction with these moves on its two sides ends with a trigger on either.
    pub fn allow(&self, [first, second]: [&[Move]; 2]) -> bool {
        first.is_empty() && second.is_empty() || self.end(first, second) || self.end(second, first)
    }

    /// Whether the reduction's own moves might set up a trigger on `cube`, which has the axis on U/D.
    pub fn may_follow(&self, cube: &Cube) -> bool {
        self.shapes.contains(&bad_pieces(cube))
    }

    /// What a search may leave out, given the move of each of its branches.
    pub fn narrowing(&self, moves: &[Move; 64], metric: Metric) -> Narrowing {
        let keeps = |&index: &usize| moves[index].face_turns().all(|it| self.keeps(it));
        let lengths = self.images.iter().map(|it| it.iter().map(|&turn| metric.cost(turn)).sum());
        Narrowing {
            middle: (0..64).filter(keeps).map(Branch::from_index).collect(),
            before: self.free_moves.into(),
            // A half turn that is parallel to the trigger's first may be searched after it.
            after: lengths.max().unwrap_or(0) + metric.cost(Move::turn(Face::U, 2)),
        }
    }

    /// Whether a turn is in the reduction's group.
    fn keeps(&self, (face, quarters): (Face, u8)) -> bool {
        face.axis() == self.axis || quarters == 2
    }

    fn end(&self, earlier: &[Move], last: &[Move]) -> bool {
        self.images.iter().any(|trigger| {
            let Some((setup, ending)) =
                last.split_at_checked(last.len().wrapping_sub(trigger.len()))
            else {
                return false;
            };
            let is_same = |(place, (made, wanted)): (usize, (&Move, &Move))| {
                let agrees = |(made, wanted): (u8, u8)| {
                    made == wanted
                        || place + 1 == trigger.len() && made + wanted == 4
                        || place == 0 && wanted == 0
                };
                made.axis() == wanted.axis()
                    && made.quarters().into_iter().zip(wanted.quarters()).all(agrees)
            };
            // A turn that is parallel to the trigger's first comes before it.
            let beside = ending[0]
                .face_turns()
                .filter(|it| trigger[0].face_turns().all(|own| own.0 != it.0));
            let turns = earlier.iter().chain(setup).flat_map(|it| it.face_turns()).chain(beside);

            ending.iter().zip(trigger).enumerate().all(is_same)
                && turns.skip(self.free_moves.into()).all(|it| self.keeps(it))
        })
    }
}

fn has_quarter_turn(turn: Move) -> bool {
    turn.quarters().iter().any(|quarters| quarters % 2 == 1)
}

/// How many corners are twisted, and how many edges of the E slice are outside it. The moves of the
/// reduction change neither, and the inverse has the same.
fn bad_pieces(cube: &Cube) -> [usize; 2] {
    let is_of_slice = |edge: Piece| edge.faces().iter().all(|face| face.axis() != Axis::UD);
    let slice = PieceKind::Edge.pieces().filter(|&place| is_of_slice(place));
    [
        PieceKind::Corner.pieces().filter(|&place| cube.at(place).1 != 0).count(),
        slice.filter(|&place| !is_of_slice(cube.at(place).0)).count(),
    ]
}
