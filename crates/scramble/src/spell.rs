//! Giving a scramble to each position that was drawn without one.

use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};
use tripole_core::{
    Cube, Group,
    Position::Whole,
    Scrambler,
    notation::{self, Turn},
};
use tripole_puzzles::RandomStates;
use tripole_solve::{Cancel, Event, Options, Position, Resources, Solver, units::ByteSize};
use tripole_tables::catalog::FastTier;

use crate::{Drawn, ScrambleOptions, Source, source::cube_moves};

/// In a larger group, a shortest solution of a random cube takes too long to be its scramble.
const LARGEST_SPELLED_GROUP: u128 = 1_000_000_000_000_000;

/// Where scrambles come from.
pub enum Speller {
    /// The 3x3x3's solver. It takes cubes in any order, on the threads of its pool.
    Solving(Solver),
    /// A small puzzle's table of every position. It chooses at random, so it must get every cube in order.
    Table(Arc<RandomStates>, Box<Mutex<Scrambler>>),
}

impl Speller {
    pub(crate) fn of(
        source: &Source,
        (options, seed): (&ScrambleOptions, u64),
        resources: &Resources,
    ) -> Result<Option<Speller>> {
        Ok(match source {
            _ if options.facelets => None,
            Source::Uniform | Source::Group(_) | Source::Direct(_) => {
                Some(Speller::Solving(solver(options, resources.clone())?))
            }
            Source::RandomStates { states, is_spelled: false } => {
                Some(Speller::Table(states.clone(), Mutex::new(Scrambler::new(seed)).into()))
            }
            _ => None,
        })
    }

    /// The same position, with a scramble.
    pub fn spell(&self, Drawn { position, .. }: Drawn) -> Result<Drawn> {
        match (self, &position) {
            (Speller::Solving(solver), Position::Cube(Whole(cube), _)) => {
                Ok(Drawn { scramble: Some(by_solving(solver, *cube)?), position })
            }
            (Speller::Table(states, random), Position::Other(_, position)) => {
                let mut random = random.lock().expect("no scramble panics");
                Ok(Drawn::of_turns(states.puzzle(), &states.scramble(position, &mut random)))
            }
            _ => bail!("internal error: a position of another puzzle was drawn"),
        }
    }
}

/// A solver in the options' moves where that is quick, and otherwise in any face turns.
fn solver(asked: &ScrambleOptions, resources: Resources) -> Result<Solver> {
    let moves = cube_moves(asked.moves.as_deref(), asked.metric)?;
    let is_in_moves = !moves.is_complete()
        && (moves.missing_face().is_some()
            || Group::new(moves.generators()).order() <= LARGEST_SPELLED_GROUP);
    if is_in_moves {
        let (moves, memory) = (asked.moves.clone(), asked.memory_of_each());
        let resources = Resources { expected_cubes: Some(asked.count.max(1) as u64), ..resources };
        return Ok(Solver::new(Options { moves, memory, ..Options::default() }, resources)?);
    }
    if let Some(listener) = resources.listener.as_ref().filter(|_| !moves.is_complete()) {
        listener(Event::Notice(
            "the scrambles use every face, as these moves alone would take too long",
        ));
    }
    // One tier, so that the count changes no line.
    let memory = Some(ByteSize(FastTier::Small.bytes()));
    Ok(Solver::new(Options { memory, ..Options::default() }, resources)?)
}

fn by_solving(solver: &Solver, cube: Cube) -> Result<String> {
    let solution = |cube: Cube| {
        solver.solve(cube, 0, &Cancel::new())?.solution.context("a cube needs too many moves")
    };
    // What solves a cube's inverse makes the cube. Slices may leave that rotated, but a solution
    // of the cube itself, undone, always ends as the cube is held.
    let scramble = match solver.options().moves {
        Some(_) => {
            let turns = notation::parse_turns(&solution(cube)?)?;
            notation::write_turns(&Vec::from_iter(turns.into_iter().rev().map(Turn::inverse)))
        }
        None => solution(cube.inverse())?,
    };
    let as_moves = notation::Options { moves_only: true, ..Default::default() };
    let made = notation::parse(&scramble, &as_moves)?;
    ensure!(made == Whole(cube), "internal error: `{scramble}` makes another cube");
    Ok(scramble)
}
