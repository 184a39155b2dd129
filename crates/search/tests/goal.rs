//! The goal engine lists the same solutions on every table, kernel and number of threads.

use std::{ops::ControlFlow, sync::atomic::AtomicBool};

use tripole_core::{Cube, Depth, Metric, MoveSet, NamedGoal, Scrambler, Step, simd::Simd};
use tripole_search::{
    Effort,
    goal::{GoalEngine, GoalTable},
};
use tripole_tables::{Recipe, Silent, goal::Distances, pruning::PruningTable};

fn list(
    engine: &GoalEngine,
    table: GoalTable<'_>,
    cube: &Cube,
    work: (Depth, f64),
) -> Vec<Vec<Step>> {
    let (cancel, mut found) = (AtomicBool::new(false), Vec::new());
    let mut keep = |path: &[Step]| {
        found.push(path.to_vec());
        ControlFlow::Continue(())
    };
    let flow = engine.list(table, cube, work, &mut Effort::new(&cancel, None).meter(), &mut keep);
    assert_eq!(flow, Ok(ControlFlow::Continue(())));
    found
}

#[test]
fn a_sieve_lists_what_the_exact_table_does() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let mut random = Scrambler::new(5);
    let cases = [
        ("cross", "U,R,F,D,L,B", Metric::Htm),
        ("eo", "U,R,F,D,L,B,M,E,S", Metric::Stm),
        ("edges", "M,U", Metric::Qtm),
        ("corners", "U2,R2,F2,D2,L2,B2", Metric::Qtm),
        ("cross", "r,U,F", Metric::Htm),
        ("2x2x2", "L,R,D,B", Metric::Axial),
    ];
    for ((name, moves, metric), simd) in
        cases.into_iter().zip(Simd::available().into_iter().rev().cycle())
    {
        let moves = MoveSet::parse(moves, metric).unwrap();
        let goal = NamedGoal::find(name).unwrap().goal();
        let engine = GoalEngine::new(&goal, &[Cube::SOLVED], &moves, simd);
        let distances = Distances::build(engine.space(), simd, &Silent).unwrap();
        let recipe = engine.space().pruning_recipe(2_000);
        let pruning = PruningTable::new(recipe.coord.clone(), recipe.build(simd, &Silent).unwrap());
        let (exact, pruning) = (GoalTable::Exact(&distances), GoalTable::Pruning(&pruning));

        let steps: Vec<Cube> = moves.generators().collect();
        for _ in 0..4 {
            let cube = (0..9).fold(Cube::SOLVED, |cube, _| cube * steps[random.below(steps.len())]);
            let distance = engine.lower_bound(exact, &cube);
            assert!(engine.lower_bound(pruning, &cube) <= distance);
            for depth in distance.saturating_sub(1)..=distance + 1 {
                let expected = list(&engine, exact, &cube, (depth, 0.0));
                assert!(depth > distance || expected.is_empty() == (depth < distance));
                assert_eq!(list(&engine, pruning, &cube, (depth, 0.0)), expected, "{name} {depth}");
                let split = pool.install(|| list(&engine, pruning, &cube, (depth, 3e6)));
                assert_eq!(split, expected, "{name} {depth}");
            }
        }
    }
}
