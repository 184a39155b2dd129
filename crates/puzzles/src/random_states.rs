//! Scrambles as the WCA wants them: of positions that are all as likely, and none too easy.

use std::{
    ops::ControlFlow,
    sync::{Arc, atomic::AtomicBool},
};

use tripole_core::{Depth, Metric, Scrambler, simd::Simd};
use tripole_registry::Reach;
use tripole_search::Effort;
use tripole_tables::{Error, Recipe, Silent};

use crate::{
    Descent, ExactTable, Pattern, Position, Problem, Puzzle, Rules, Start, Turn, layout::orbits,
};

/// The length of a scramble without a Pyraminx's tips. It is the most that any position needs, so
/// that a scramble does not give away a short solution.
const LENGTH: Depth = 11;

/// The random positions of a small puzzle, and moves that make them.
pub struct RandomStates {
    puzzle: Arc<Puzzle>,
    problem: Problem,
    table: ExactTable,
    /// The fewest moves that a position may need.
    least: Depth,
    /// The places among which the moves shift pieces, and whether they twist any there.
    parts: Vec<(Vec<usize>, bool)>,
}

impl RandomStates {
    /// Those of `puzzle`, if one table has all its positions. That table is built, in a moment.
    pub fn new(puzzle: &Arc<Puzzle>, simd: Simd) -> Result<Option<RandomStates>, Error> {
        let Some(Reach::Whole { least_scrambled: least, .. }) = puzzle.data().map(|it| it.reach)
        else {
            return Ok(None);
        };
        let rules = Rules::new(puzzle, None, Metric::Htm, false).expect("its own moves are sound");
        let problem = Problem::new(&rules.moves, vec![puzzle.home.clone()], simd);
        let recipe = problem.exact_recipe().expect("the registry says that it has an exact table");
        let table = ExactTable::new(&recipe, recipe.build(simd, &Silent)?);
        let effects: Vec<_> = problem.branches.iter().map(|branch| branch.effect.clone()).collect();
        let part = |places: Vec<usize>| {
            let twists = effects.iter().any(|it| places.iter().any(|&at| it.0[at].twist != 0));
            (places, twists)
        };
        let parts = orbits(puzzle.home.0.len(), &effects).into_iter().map(part).collect();
        Ok(Some(RandomStates { puzzle: puzzle.clone(), problem, table, least, parts }))
    }

    /// Its puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// A position that is as likely as any other.
    ///
    /// The puzzle is taken apart and put together until it is solvable and not too easy. The position is
    /// the inverse of that, which is as random, so that the solutions of the one are scrambles of the other.
    pub fn draw(&self, random: &mut Scrambler) -> Position {
        loop {
            let mut pieces = self.puzzle.home.clone();
            for (places, twists) in &self.parts {
                let mut part = pieces.restricted(places).0;
                random.shuffle(&mut part);
                for (&place, piece) in places.iter().zip(part) {
                    let twist = if *twists { random.below(piece.class.modulus.into()) } else { 0 };
                    pieces.0[place] = piece.twisted(twist as u8);
                }
            }
            if self.descend(pieces.clone()).is_some_and(|(_, it)| it.length() >= self.least) {
                return Position::whole(self.puzzle.inverse(&pieces));
            }
        }
    }

    /// A random one of the sequences of the usual length that make `position`, which it has drawn.
    pub fn scramble(&self, position: &Position, random: &mut Scrambler) -> Vec<Turn> {
        let inverse = self.descend(self.puzzle.inverse(&position.pieces));
        let (start, mut descent) = inverse.expect("it was drawn among the solvable");
        let (never, mut paths) = (AtomicBool::new(false), Vec::new());
        let effort = Effort::new(&never, None);
        for length in (LENGTH..).map(|length| length + start.spent) {
            let mut keep = |path| {
                paths.push(path);
                ControlFlow::Continue(())
            };
            let from = (&self.problem, &start, &mut descent);
            let _ = self.table.search(from, (length, usize::MAX), &mut effort.meter(), &mut keep);
            if !paths.is_empty() {
                break;
            }
        }
        self.problem.turns(&paths[random.below(paths.len())])
    }

    fn descend(&self, pieces: Pattern) -> Option<(Start, Descent)> {
        let (start, never) = (self.problem.start(pieces)?, AtomicBool::new(false));
        let descent =
            self.table.descend(&self.problem, &start, &mut Effort::new(&never, None).meter())?;
        Some((start, descent))
    }
}
