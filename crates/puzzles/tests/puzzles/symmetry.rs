//! Pruning tables in which symmetric states share a key.

use serde_json::json;
use tripole_core::{Metric, Scrambler, simd::Simd};
use tripole_puzzles::{Moves, Problem, Target};
use tripole_registry::{CUBE2, PYRAMINX, SKEWB};
use tripole_tables::{Recipe, Silent};

use crate::support::{Table, built_in};

#[test]
fn symmetries_are_found_from_the_moves_and_lose_no_solution() {
    let (ignored, zeros) = ([1, 1, 1, 1, 0, 0, 0, 0], [0; 8]);
    let layer = json!({"CORNERS": {"pieces": [0, 0, 0, 0, 4, 5, 6, 7], "orientation": zeros, "orientationMod": ignored}});
    let mut random = Scrambler::new(3);
    // A class has a state for each rotation or reflection, and with distinct pieces its inverse too.
    for (event, list, metric, target, class_size) in [
        (CUBE2, "R,U", Metric::Htm, "", 4 * 2),
        (CUBE2, "R,U,F", Metric::Qtm, "", 6 * 2),
        (CUBE2, "R,U,F", Metric::Htm, "R F2 U'", 6 * 2),
        (CUBE2, "U,R,F,D,L,B", Metric::Htm, "", 48),
        (CUBE2, "U,R,F,D,L,B", Metric::Htm, &layer.to_string(), 8),
        (PYRAMINX, "U,L,R,B", Metric::Htm, "", 24),
        (SKEWB, "U,L,R,B", Metric::Htm, "", 6 * 2),
    ] {
        let (puzzle, case) = (built_in(event), format!("{event:?} {list} {target}"));
        let moves = Moves::new(puzzle, Some(list), metric).unwrap();
        let target = Target::new(puzzle, target).unwrap();
        let problem = Problem::new(&moves, vec![target.pattern().clone()], Simd::best());
        assert_eq!(
            problem.pruning_recipes(1 << 20).last().unwrap().class_size(),
            class_size,
            "{case}"
        );

        // The deeper table is filled from seeds, of which it keeps one in each class.
        let (plain, symmetric) = (Table::plain(&problem), Table::pruning(&problem, 6, 1 << 20));
        for length in (3..8).cycle().take(15) {
            let position = puzzle
                .after(
                    target.pattern(),
                    &puzzle.text(&moves.random(&mut random, length, Metric::Htm)),
                )
                .unwrap();
            let [a, b] =
                [&plain, &symmetric].map(|it| it.solutions(&problem, &position, length as u8, 30));
            assert!(a == b && (!a.is_empty() || metric == Metric::Qtm), "{case}");
        }
    }
}

/// If this fails, stored tables would be misread: raise their `version_of` in the table store.
#[test]
fn a_table_of_a_given_name_keeps_its_contents() {
    let moves = Moves::new(built_in(CUBE2), Some("R,U"), Metric::Htm).unwrap();
    let problem = Problem::new(&moves, vec![built_in(CUBE2).solved().clone()], Simd::best());
    let (exact, pruning) = (problem.exact_recipe().unwrap(), problem.pruning_recipes(2000));
    let recipes: [&dyn Recipe; 3] = [&exact, &pruning[4], pruning.last().unwrap()];
    let pins = recipes.map(|recipe| {
        let words = recipe.build(Simd::best(), &Silent).unwrap().words;
        let digest = words.iter().fold(0u64, |sum, word| sum.rotate_left(7).wrapping_add(*word));
        format!("{} {digest:016x}", recipe.name())
    });
    assert_eq!(
        pins,
        [
            "puzzle-bc15566931ac318f-exact 80b023c2209a3b7b",
            "puzzle-bc15566931ac318f-d4-s1-0MB 67e96a3fa5be6604",
            "puzzle-bc15566931ac318f-d9-s8-0MB c433e63179250967"
        ]
    );
}
