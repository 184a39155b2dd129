//! Making definitions, and running censuses and searches to their ends.

use std::{
    ops::ControlFlow,
    sync::{Arc, atomic::AtomicBool},
};

use serde_json::{Value, json};
use tripole_core::simd::Simd;
use tripole_puzzles::{Census, ExactTable, Path, Pattern, Problem, PruningTable, Puzzle, Space};
use tripole_registry::BuiltIn;
use tripole_search::Effort;
use tripole_tables::{Recipe, Silent};

pub fn built_in(entry: &'static BuiltIn) -> &'static Arc<Puzzle> {
    Puzzle::built_in(entry).unwrap()
}

/// A definition with one orbit `A` of these `pieces`, which have no orientation.
pub fn one_orbit(pieces: &[usize], moves: &[(&str, Vec<usize>)]) -> Value {
    let effect =
        |(name, from): &(&str, Vec<usize>)| (name.to_string(), json!({"A": {"permutation": from}}));
    json!({
        "name": "row",
        "orbits": [{"orbitName": "A", "numPieces": pieces.len(), "numOrientations": 1}],
        "defaultPattern": {"A": {"pieces": pieces}},
        "moves": moves.iter().map(effect).collect::<serde_json::Map<_, _>>(),
    })
}

/// The counts at each distance that has any, up to `depth`.
pub fn census(space: &Space, depth: Option<usize>, memory: u64) -> Vec<u64> {
    let (census, mut counts) =
        (Census::new(space, depth, memory, Simd::best()).unwrap(), Vec::new());
    let keep = |_, count| {
        counts.push(count);
        ControlFlow::Continue(())
    };
    census.run(&Silent, keep).unwrap();
    counts
}

pub enum Table {
    Exact(ExactTable),
    Pruning(PruningTable),
}

impl Table {
    pub fn exact(problem: &Problem) -> Option<Table> {
        let recipe = problem.exact_recipe()?;
        Some(Table::Exact(ExactTable::new(&recipe, recipe.build(Simd::best(), &Silent).unwrap())))
    }

    /// A small pruning table without symmetry.
    pub fn plain(problem: &Problem) -> Table {
        let recipe = problem.first_pruning_recipe(20_000);
        Table::Pruning(PruningTable::new(&recipe, recipe.build(Simd::best(), &Silent).unwrap()))
    }

    /// The deepest pruning table up to `depth` that fits in `memory`, with symmetry if there is any.
    pub fn pruning(problem: &Problem, depth: u8, memory: u64) -> Table {
        let recipe =
            problem.pruning_recipes(memory).into_iter().rfind(|it| it.depth() <= depth).unwrap();
        Table::Pruning(PruningTable::new(&recipe, recipe.build(Simd::best(), &Silent).unwrap()))
    }

    /// The first `most` solutions of `length` moves.
    pub fn solutions(
        &self,
        problem: &Problem,
        position: &Pattern,
        length: u8,
        most: usize,
    ) -> Vec<Path> {
        let Some(start) = problem.start(position.clone()) else { return Vec::new() };
        let never = AtomicBool::new(false);
        let (effort, mut paths) = (Effort::new(&never, None), Vec::new());
        let meter = &mut effort.meter();
        let visit = &mut |path| {
            paths.push(path);
            if paths.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let ended = match self {
            Table::Pruning(table) => {
                Some(table.search((problem, &start), (length, most), meter, visit))
            }
            Table::Exact(table) => table.descend(problem, &start, meter).map(|mut descent| {
                table.search((problem, &start, &mut descent), (length, most), meter, visit)
            }),
        };
        assert!(ended.is_none_or(|ended| ended.is_ok()));
        assert!(paths.is_empty() || problem.next_length(&start, length) == length);
        paths
    }

    /// The first of the shortest solutions of at most `limit` moves, with its length.
    pub fn shortest(&self, problem: &Problem, position: &Pattern, limit: u8) -> Option<(u8, Path)> {
        (0..=limit)
            .find_map(|length| Some((length, self.solutions(problem, position, length, 1).pop()?)))
    }
}
