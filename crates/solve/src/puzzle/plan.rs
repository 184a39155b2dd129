//! The ways to meet a step's goals for one paint, and the tables that their searches use.

use std::sync::{Arc, OnceLock};

use tripole_core::simd::Simd;
use tripole_puzzles::{Goal, GoalSides, Moves, Paint, Pattern, Puzzle, Root, Rules, Ways};
use tripole_registry::Reach;

use crate::{step::SharedTables, tables::PuzzleTables};

pub(super) struct Plan {
    pub ways: Ways,
    /// For each of the ways' targets, once a position has needed them: the tables that count moves, and
    /// those that count a cost file's units.
    tables: Vec<[OnceLock<Arc<PuzzleTables>>; 2]>,
}

impl Plan {
    pub fn new(
        rules: &Rules,
        goals: &[Goal],
        paint: Option<&Paint>,
        sides: GoalSides,
    ) -> Result<Plan, String> {
        let ways = Ways::new(rules, goals, paint, sides)?;
        Ok(Plan { tables: ways.targets.iter().map(|_| Default::default()).collect(), ways })
    }
}

/// Some moves, and their tables for all of a step's plans.
pub(super) struct Searches {
    pub moves: Moves,
    /// Whether the moves count a cost file's units.
    pub is_weighted: bool,
    starts_exact: bool,
    /// Beside the 3x3x3's tables, which may take all the memory, these may not grow.
    may_grow: bool,
    simd: Simd,
    shared: SharedTables<Vec<Pattern>, PuzzleTables>,
}

impl Searches {
    pub fn new(puzzle: &Puzzle, moves: Moves, may_grow: bool, simd: Simd) -> Searches {
        let starts_exact = matches!(puzzle.data().map(|it| it.reach), Some(Reach::Whole { .. }));
        Searches {
            moves,
            is_weighted: false,
            starts_exact,
            may_grow,
            simd,
            shared: SharedTables::new(),
        }
    }

    /// The same for `moves` that count a cost file's units.
    pub fn weighted(&self, moves: Moves) -> Searches {
        Searches {
            moves,
            is_weighted: true,
            starts_exact: false,
            shared: SharedTables::new(),
            ..*self
        }
    }

    /// The tables for `root`, which is one of `plan`'s.
    pub fn tables<'p>(&self, plan: &'p Plan, root: &Root) -> &'p Arc<PuzzleTables> {
        plan.tables[root.targets][usize::from(self.is_weighted)].get_or_init(|| {
            self.shared.get(plan.ways.targets[root.targets].clone(), |targets| {
                let problem = self.moves.problem(targets, self.simd);
                PuzzleTables::new(problem, self.starts_exact, self.may_grow).into()
            })
        })
    }
}
