//! Giving a scramble to each position that was drawn without one.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use tripole_batch::{Ordered, SizeOf};
use tripole_core::{
    Cube, Group,
    Position::Whole,
    Scrambler,
    notation::{self, Turn},
};
use tripole_puzzles::RandomStates;
use tripole_solve::{Cancel, Options, Position, Resources, Solver, units::ByteSize};
use tripole_tables::catalog::FastTier;

use super::{
    Args, Candidates,
    source::{Drawn, Source, cube_moves},
};
use crate::{args::Global, events};

/// In a larger group, a shortest solution of a random cube takes too long to be its scramble.
const LARGEST_SPELLED_GROUP: u128 = 1_000_000_000_000_000;

/// Where scrambles come from.
pub enum Spelling {
    /// The 3x3x3's solver.
    Solving,
    /// A small puzzle's table of every position.
    Table(Arc<RandomStates>),
}

impl Spelling {
    /// That for the candidates of `source`, unless they come with their scrambles.
    pub fn of(source: &Source) -> Option<Spelling> {
        match source {
            Source::Uniform | Source::Group(_) | Source::Direct(_) => Some(Spelling::Solving),
            Source::RandomStates { states, is_spelled: false } => {
                Some(Spelling::Table(states.clone()))
            }
            _ => None,
        }
    }

    pub fn apply(
        self,
        cubes: Candidates,
        (args, seed): (&Args, u64),
        global: &Global,
    ) -> Result<Candidates> {
        let Spelling::Table(states) = self else { return by_solving(cubes, args, global) };
        let mut random = Scrambler::new(seed);
        Ok(Box::new(cubes.map(move |made| {
            let Position::Other(_, position) = made?.position else {
                bail!("a 3x3x3 has no such table")
            };
            Ok(Drawn::of_turns(states.puzzle(), &states.scramble(&position, &mut random)))
        })))
    }
}

/// Gives each cube a scramble: in `moves` where that is quick, and otherwise in any face turns.
fn by_solving(cubes: Candidates, args: &Args, global: &Global) -> Result<Candidates> {
    let moves = cube_moves(args.moves.as_deref(), args.metric)?;
    let is_in_moves = !moves.is_complete()
        && (moves.missing_face().is_some()
            || Group::new(moves.generators()).order() <= LARGEST_SPELLED_GROUP);
    let solver = if is_in_moves {
        let options = Options {
            moves: args.moves.clone(),
            memory: args.memory_of_each(),
            ..Options::default()
        };
        Solver::new(
            options,
            Resources { expected_cubes: Some(args.count.max(1) as u64), ..global.resources() },
        )?
    } else {
        if !moves.is_complete() {
            events::say(
                "note: the scrambles use every face, as these moves alone would take too long",
            );
        }
        // One tier, so that the count changes no line.
        let options =
            Options { memory: Some(ByteSize(FastTier::Small.bytes())), ..Options::default() };
        Solver::new(options, global.resources())?
    };
    let (pool, never) = (solver.pool().clone(), Cancel::new());
    let spell = move |made: Result<Drawn>| {
        let position = made?.position;
        let Position::Cube(Whole(cube), _) = position else {
            bail!("only a 3x3x3 is solved for its scramble")
        };
        let solution = |cube: Cube| {
            solver.solve(cube, 0, &never)?.solution.context("a cube needs too many moves")
        };
        // What solves a cube's inverse makes the cube. Slices may leave that rotated, but a solution
        // of the cube itself, undone, always ends as the cube is held.
        let scramble = match is_in_moves {
            true => {
                let turns = notation::parse_turns(&solution(cube)?)?;
                notation::write_turns(&Vec::from_iter(turns.into_iter().rev().map(Turn::inverse)))
            }
            false => solution(cube.inverse())?,
        };
        let made = notation::parse(
            &scramble,
            &notation::Options { moves_only: true, ..Default::default() },
        )?;
        ensure!(made == Whole(cube), "internal error: `{scramble}` makes another cube");
        Ok(Drawn { position, scramble: Some(scramble) })
    };
    Ok(Box::new(Ordered::new(&pool, cubes, SizeOf { item: |_| 0, result: |_| 0 }, spell)))
}
