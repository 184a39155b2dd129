//! Which pieces of a 3x3x3 each step of a method is about.

use tripole_core::{
    Colour, Cube, Face, Sides, Stickers, Symmetry,
    notation::HeldCube,
    piece::{Piece, PieceKind},
};
use tripole_formats::record::Record;

use crate::marks::{picture, side_of};

/// What makes a piece bad, on the axis of a centre.
#[derive(Clone, Copy)]
enum Fault {
    Flipped(Face),
    OutOfDomino(Face),
}

/// Follows one solve from step to step. Pieces are named by their colours, as on a cube with fixed centres.
pub struct StepMarks {
    sides: Sides,
    /// The rotation that brings the goals to their pictures.
    side: Symmetry,
    /// The pieces that the steps so far have placed.
    placed: Vec<Piece>,
    /// Those that the current step adds.
    wanted: Vec<Piece>,
    faults: Vec<Fault>,
}

impl StepMarks {
    pub fn new(record: &Record, sides: Sides) -> StepMarks {
        let (placed, wanted, faults) = Default::default();
        StepMarks { sides, side: side_of(record), placed, wanted, faults }
    }

    /// Goes on to some `steps`, each a name and a goal, which together leave the cube as `end`.
    pub fn begin<'a>(
        &mut self,
        steps: impl Iterator<Item = (&'a str, &'a String)>,
        end: &HeldCube,
    ) {
        (self.wanted, self.faults) = Default::default();
        for (name, goal) in steps {
            goal.split('+').for_each(|part| self.add(name, part, end));
        }
    }

    fn add(&mut self, name: &str, goal: &str, end: &HeldCube) {
        let centre = |side: Face| self.side.inverse().face(side);
        // A name gives its axis as the cube is held after the step.
        let axis = |pictured: Face| {
            let mut axes = [("ud", Face::U), ("fb", Face::F), ("lr", Face::R)].into_iter();
            let named = axes.find(|(axis, _)| name.split(' ').any(|word| word == *axis));
            named.map_or(centre(pictured), |(_, side)| end.frame.centre(side))
        };
        let (mut whole, mut oriented) = (Vec::new(), Vec::new());
        match goal {
            "eo" => {}
            "dr" => self.faults.push(Fault::OutOfDomino(axis(Face::U))),
            "htr" => self.faults.extend([Face::U, Face::F].map(Fault::OutOfDomino)),
            "leave-slice" | "frls" => {
                oriented.extend(Piece::all().filter(|&it| !is_in_slice(it, axis(Face::U))));
            }
            "pair" => {
                let colours = name.split([' ', '-']).skip(2).filter_map(|it| it.parse().ok());
                let edge = Vec::from_iter(colours.map(|colour: Colour| self.sides.of(colour)));
                let corner = [&edge[..], &[centre(Face::D)]].concat();
                let fits = |piece: &Piece, faces: &[Face]| {
                    piece.faces().len() == faces.len()
                        && piece.faces().iter().all(|it| faces.contains(it))
                };
                whole.extend(Piece::all().filter(|it| fits(it, &edge) || fits(it, &corner)));
            }
            _ => {
                let turned = self.side.cube(&end.fixed);
                // A step without a picture, such as `pll` or `finish`, is about all that is left.
                let picture = picture(goal, &turned).filter(|_| goal != "fr");
                for place in Piece::all() {
                    let piece = self.side.inverse().place(turned.at(place).0).0;
                    let is_shown = |at: usize| picture.is_none_or(|it| it.0[at].is_some());
                    if picture.is_some() && Stickers::indices(place).all(is_shown) {
                        whole.push(piece);
                    } else if !goal.starts_with("eo") && Stickers::indices(place).any(is_shown) {
                        oriented.push(piece);
                    }
                }
            }
        }
        if goal.starts_with("eo") {
            self.faults.push(Fault::Flipped(axis(Face::F)));
        }
        self.wanted.extend(whole.iter().chain(&oriented).filter(|it| !self.placed.contains(it)));
        // A step may only move what is placed, as `cross` does after `pseudo-cross`.
        if self.wanted.is_empty() && self.faults.is_empty() {
            self.wanted.clone_from(&whole);
        }
        self.placed.extend(whole);
    }

    /// What the current step marks for being bad, if anything.
    pub fn bad(&self) -> Option<&'static str> {
        self.faults.last().map(|fault| match fault {
            Fault::Flipped(_) => "edges",
            Fault::OutOfDomino(_) => "pieces",
        })
    }

    /// The pieces to mark on `cube`, at some move of the current step.
    pub fn pieces(&self, cube: &Cube) -> Vec<Piece> {
        let mut pieces = self.wanted.clone();
        for &fault in &self.faults {
            let (axis, pictured) = match fault {
                Fault::Flipped(axis) => (axis, Face::F),
                Fault::OutOfDomino(axis) => (axis, Face::U),
            };
            let rotation = Symmetry::rotations().find(|it| it.face(axis) == pictured);
            let rotation = rotation.expect("a rotation takes any face to any other");
            let turned = rotation.cube(cube);
            for place in Piece::all() {
                let (piece, twist) = turned.at(place);
                let is_bad = match fault {
                    Fault::Flipped(_) => twist != 0 && place.kind == PieceKind::Edge,
                    Fault::OutOfDomino(_) => {
                        twist != 0 || is_in_slice(piece, Face::U) != is_in_slice(place, Face::U)
                    }
                };
                pieces.extend(is_bad.then(|| rotation.inverse().place(piece).0));
            }
        }
        pieces
    }
}

/// Whether `piece` belongs between `face` and its opposite.
fn is_in_slice(piece: Piece, face: Face) -> bool {
    piece.faces().iter().all(|&it| it != face && it != face.opposite())
}
