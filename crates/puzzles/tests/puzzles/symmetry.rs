//! Pruning tables in which symmetric states share a key.

use serde_json::json;
use tripole_core::{Metric, Scrambler, simd::Simd};
use tripole_puzzles::{Moves, Problem, Target, wca::Event};

use crate::support::Table;

#[test]
fn symmetries_are_found_from_the_moves_and_lose_no_solution() {
    let (ignored, zeros) = ([1, 1, 1, 1, 0, 0, 0, 0], [0; 8]);
    let layer = json!({"CORNERS": {"pieces": [0, 0, 0, 0, 4, 5, 6, 7], "orientation": zeros, "orientationMod": ignored}});
    let mut random = Scrambler::new(3);
    // A class has a state for each rotation or reflection, and with distinct pieces its inverse too.
    for (event, list, metric, target, class_size) in [
        (Event::Cube2, "R,U", Metric::Htm, "", 4 * 2),
        (Event::Cube2, "R,U,F", Metric::Qtm, "", 6 * 2),
        (Event::Cube2, "R,U,F", Metric::Htm, "R F2 U'", 6 * 2),
        (Event::Cube2, "U,R,F,D,L,B", Metric::Htm, "", 48),
        (Event::Cube2, "U,R,F,D,L,B", Metric::Htm, &layer.to_string(), 8),
        (Event::Pyraminx, "U,L,R,B", Metric::Htm, "", 24),
        (Event::Skewb, "U,L,R,B", Metric::Htm, "", 6 * 2),
    ] {
        let (puzzle, case) = (event.puzzle(), format!("{event:?} {list} {target}"));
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
            let position =
                puzzle.after(target.pattern(), &moves.random(&mut random, length)).unwrap();
            let [a, b] =
                [&plain, &symmetric].map(|it| it.solutions(&problem, &position, length as u8, 30));
            assert!(a == b && (!a.is_empty() || metric == Metric::Qtm), "{case}");
        }
    }
}
