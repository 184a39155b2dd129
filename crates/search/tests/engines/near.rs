use tripole_core::{Metric, simd::Simd};
use tripole_tables::{Silent, near::NearRecipe};

use crate::support::*;

#[test]
fn the_table_holds_the_published_number_of_positions() {
    for (depth, positions) in [(1, 46), (2, 1393), (3, 41_024), (4, 1_193_314)] {
        let table = store(Simd::best()).get(&NearRecipe::solved(depth), &Silent).unwrap();
        assert_eq!(table.entries, positions);
    }
}

#[test]
fn every_depth_of_table_agrees_with_a_search_that_has_no_cuts() {
    let plain = PlainSearch::new(Metric::Axial, 3);
    let engines = [2, 3, 4].map(near_engine);
    for cube in (0..=6).flat_map(|length| scrambles(Metric::Axial, length, 4)) {
        let distance = plain.distance(&cube);
        for engine in &engines {
            let solution = near_solution(engine, &cube);
            assert!(cube.after(solution.moves()).is_solved());
            assert_eq!(solution.length(Metric::Axial), distance.into());
            assert!(engine.lower_bound(&cube) <= distance);
        }
    }
}
