//! A method's solve as the viewer plays it: a line for each step, with a picture after each move.

use serde::Serialize;
use tripole_batch::verify::Modelled;
use tripole_core::{
    Cube, Face, Sides, Stickers,
    notation::{self, HeldCube, Layers},
    piece::Piece,
};
use tripole_formats::record::Record;
use tripole_model::{Metric, Placing};
use tripole_registry::CUBE3;
use tripole_solve::goals_of_method;

use crate::{
    marks::cube_of,
    rows::{built_in, clip},
    step_marks::StepMarks,
};

/// More steps than any chain has.
pub const MAX_STEPS: usize = 32;

/// One step, or one whole solution of a list.
#[serde_with::skip_serializing_none]
#[derive(Default, Serialize)]
pub struct Line {
    name: String,
    /// Those on the inverse are in one last pair of round brackets.
    moves: String,
    length: Option<u32>,
    total: Option<u32>,
    /// The stickers before its moves and after each, with the unmarked ones in lower case. A definition
    /// has none.
    frames: Vec<String>,
    /// Which pieces it marks for being wrong, and only while they are.
    bad: Option<&'static str>,
}

/// The record's steps, and then each of the `others` in its list, by its place there.
pub fn solves(record: &Record, others: &[(usize, &str)]) -> Result<Vec<Vec<Line>>, String> {
    let steps = record.steps.iter().flatten().take(MAX_STEPS).map(|step| Line {
        name: clip(&step.name),
        moves: clip(&step.moves),
        length: Some(step.length),
        total: Some(step.total),
        ..Line::default()
    });
    let whole = |&(place, moves): &(usize, &str)| {
        let name = record.variants.iter().flatten().nth(place).map(|it| clip(it));
        vec![Line { name: name.unwrap_or_default(), moves: clip(moves), ..Line::default() }]
    };
    let mut solves = vec![Vec::from_iter(steps)];
    if solves[0].is_empty() {
        solves[0] = whole(&(0, record.solution.as_deref().unwrap_or_default()));
    }
    solves.extend(others.iter().map(whole));
    let goals = goals_of_method(record.method.as_deref().unwrap_or_default());
    for lines in &mut solves {
        match built_in(record) {
            Some(puzzle) if puzzle == CUBE3 => draw_cube(record, &goals, lines)?,
            Some(_) => draw_other(record, &goals, lines)?,
            None => {}
        }
    }
    Ok(solves)
}

/// `held` at first and after each of `moves`. A move on the inverse is undone before the scramble.
fn play(mut held: HeldCube, moves: &str) -> Result<Vec<HeldCube>, String> {
    let (mut all, mut is_on_inverse) = (vec![held], false);
    for word in moves.split_whitespace() {
        is_on_inverse |= word.starts_with('(');
        match notation::parse_turns(word.trim_matches(['(', ')'])).as_deref() {
            Ok(&[turn]) if !is_on_inverse => held.apply(turn),
            Ok(&[turn]) if turn.layers() == Layers::Face => {
                held.fixed = Cube::of_turn(turn.inverse()) * held.fixed;
            }
            _ => return Err(format!("{word:?} is not a move there")),
        }
        is_on_inverse &= !word.ends_with(')');
        all.push(held);
    }
    Ok(all)
}

/// For each place of the cube as it is held, whether it has a centre or one of `pieces`.
fn places_of(pieces: &[Piece], held: &HeldCube) -> [bool; 54] {
    let mut stickers = Stickers([Some(Face::U); 54]);
    let others = Piece::all().filter(|&place| !pieces.contains(&held.fixed.at(place).0));
    others.flat_map(Stickers::indices).for_each(|at| stickers.0[at] = None);
    stickers.rotated(held.frame.rotation()).0.map(|it| it.is_some())
}

fn cased(letter: u8, is_marked: bool) -> char {
    char::from(if is_marked { letter } else { letter.to_ascii_lowercase() })
}

fn draw_cube(record: &Record, goals: &[String], lines: &mut [Line]) -> Result<(), String> {
    let mut held = HeldCube::new(cube_of(record).ok_or("its stickers are those of no cube")?);
    // Stickers are named after sides, and a scramble's wide turns may have taken white off U.
    let sides = record.sides().unwrap_or(Sides::HOME);
    let (mut marks, mut goals) = (StepMarks::new(record, sides), goals.iter());
    for line in lines {
        let cubes = play(held, &line.moves)?;
        held = cubes[cubes.len() - 1];
        marks.begin(line.name.split(" > ").zip(&mut goals), &held);
        line.bad = marks.bad();
        for cube in &cubes {
            let letter = |face| sides.colour_on(face).home().letter() as u8;
            let letters = cube.colours().0.map(|face| face.map_or(b'X', letter));
            let marked = places_of(&marks.pieces(&cube.fixed), cube);
            line.frames.push((0..54).map(|at| cased(letters[at], marked[at])).collect());
        }
    }
    Ok(())
}

fn draw_other(record: &Record, goals: &[String], lines: &mut [Line]) -> Result<(), String> {
    let start = Modelled::of(record)?.ok_or("there is no model of this puzzle")?;
    let facelets = record.facelets.as_deref().unwrap_or_default().as_bytes();
    let first = lines[0].name.split(" > ").next().unwrap_or_default().to_owned();
    let colour = first.split_once(' ').map(|(_, colour)| colour);
    let is_placed = colour.is_none() && record.orientation.is_none();
    let placing = if is_placed { Placing::AsGiven } else { Placing::Anywhere };
    let (mut puzzle, mut count, mut earlier) = (start.after("")?.0, 0, Vec::new());
    for line in lines {
        let mut puzzles = vec![puzzle.clone()];
        for word in line.moves.split_whitespace() {
            puzzle = puzzle.after(word, Metric::Htm)?.0;
            puzzles.push(puzzle.clone());
        }
        count = goals.len().min(count + line.name.split(" > ").count());
        // `finish` is no goal of the puzzle, and needs every sticker.
        let needed = start.locate(&puzzle, Some(&goals[..count].join("+")), placing, colour);
        let needed = needed.unwrap_or_else(|_| puzzle.origins().to_vec());
        let sticker = |from: &u8| {
            cased(facelets[usize::from(*from)], needed.contains(from) && !earlier.contains(from))
        };
        line.frames = puzzles.iter().map(|it| it.origins().iter().map(sticker).collect()).collect();
        earlier = needed;
    }
    Ok(())
}
