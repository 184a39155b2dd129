//! Next moves, against a breadth-first search of the sticker model and against solving each child.

use std::collections::{BTreeSet, HashMap};

use tripole::{Metric, Solver, SolverBuilder};
use tripole_core::Scrambler;
use tripole_model::Cube;

use crate::builder;

fn turns(letters: &str, suffixes: &[&str]) -> Vec<String> {
    let each = |letter| suffixes.iter().map(move |suffix| format!("{letter}{suffix}"));
    letters.split(',').flat_map(each).collect()
}

const METRICS: [Metric; 5] =
    [Metric::Htm, Metric::Qtm, Metric::Axial, Metric::Stm, Metric::AxialQtm];
const ANY: &[&str] = &["", "2", "'"];
const QUARTERS: &[&str] = &["", "'"];

/// Every single move of `metric`, as solutions write it.
fn moves_of(metric: Metric) -> Vec<String> {
    let suffixes = if matches!(metric, Metric::Qtm | Metric::AxialQtm) { QUARTERS } else { ANY };
    let mut moves = turns("U,R,F,D,L,B", suffixes);
    match metric {
        Metric::Stm => moves.extend(turns("M,E,S", ANY)),
        Metric::Axial | Metric::AxialQtm => {
            for (first, second) in [("U", "D"), ("R", "L"), ("F", "B")] {
                for first in turns(first, suffixes) {
                    moves.extend(turns(second, suffixes).iter().map(|it| format!("{first} {it}")));
                }
            }
        }
        _ => {}
    }
    moves
}

/// Seeded scrambles of up to `length` of `moves`.
fn scrambles(moves: &[String], length: usize, count: usize) -> Vec<String> {
    let mut random = Scrambler::new(count as u64);
    let scramble = |nth: usize| {
        let turns = (0..length - nth % length.min(3)).map(|_| &*moves[random.below(moves.len())]);
        Vec::from_iter(turns).join(" ")
    };
    (0..count).map(scramble).chain([String::new()]).collect()
}

fn next_moves(solver: &Solver, scramble: &str) -> (u32, BTreeSet<String>) {
    let outcome = solver.solve_text(scramble).unwrap();
    assert!(outcome.optimal && outcome.solutions.is_none());
    let listed = outcome.next_moves.unwrap();
    let set = BTreeSet::from_iter(listed.iter().cloned());
    assert_eq!(set.len(), listed.len(), "{scramble}");
    (outcome.length.unwrap(), set)
}

#[test]
fn they_are_those_of_a_breadth_first_search() {
    let complete = METRICS.map(|metric| (builder().metric(metric), moves_of(metric), 3));
    let restricted = [
        (builder().moves("R,L,U").metric(Metric::Qtm), turns("R,L,U", QUARTERS), 5),
        (builder().moves("R,r,M,U").metric(Metric::Stm), turns("R,Rw,M,U", ANY), 4),
        (builder().moves("R2,L2,U2"), turns("R,L,U", &["2"]), 9),
    ];
    for (builder, moves, depth) in complete.into_iter().chain(restricted) {
        let after = |cube: &Cube, moves: &str| cube.after(&moves.parse().unwrap());
        let key = |cube: &Cube| cube.renamed().to_string();
        let (mut distances, mut level) =
            (HashMap::from([(key(&Cube::solved()), 0)]), vec![Cube::solved()]);
        for distance in 1..depth as u32 {
            let next = level.iter().flat_map(|cube| moves.iter().map(|it| after(cube, it)));
            level = next
                .filter(|it| *distances.entry(key(it)).or_insert(distance) == distance)
                .collect();
        }
        let solver = builder.next_moves(true).build().unwrap();
        for scramble in scrambles(&moves, depth, 150) {
            let cube = after(&Cube::solved(), &scramble);
            let distance = distances.get(&key(&cube)).copied().unwrap_or(depth as u32);
            let is_nearer = |it: &&String| {
                distances.get(&key(&after(&cube, it))).is_some_and(|&it| it < distance)
            };
            let expected = (distance, moves.iter().filter(is_nearer).cloned().collect());
            assert_eq!(next_moves(&solver, &scramble), expected, "{scramble} in {}", moves.len());
        }
    }
}

fn assert_each_child_agrees(builder: SolverBuilder, moves: &[String], scrambles: Vec<String>) {
    let solver = builder.clone().next_moves(true).build().unwrap();
    let plain = builder.optimal(true).build().unwrap();
    let distance = |scramble: &str| plain.solve_text(scramble).unwrap().length.unwrap();
    for scramble in scrambles {
        let own = distance(&scramble);
        let nearer = moves.iter().filter(|it| distance(&format!("{scramble} {it}")) < own);
        assert_eq!(next_moves(&solver, &scramble), (own, nearer.cloned().collect()), "{scramble}");
    }
}

#[test]
fn they_lead_to_the_children_that_are_nearer() {
    for metric in METRICS {
        let (moves, length) =
            (moves_of(metric), tripole_solve::shallow_depth(metric.name().parse().unwrap()) + 2);
        let mut cubes = scrambles(&moves, length.into(), 4);
        cubes.push("U2 D2 R2 L2 F2 B2".to_owned());
        assert_each_child_agrees(builder().metric(metric).memory(16_000_000), &moves, cubes);
    }
    let moves = moves_of(Metric::Htm);
    for goal in [
        builder().goal("cross"),
        builder().goal("cross").any_orientation(true),
        builder().goal("eo"),
    ] {
        assert_each_child_agrees(goal, &moves, scrambles(&moves, 20, 12));
    }
}

#[test]
fn so_they_do_on_the_other_puzzles() {
    let all = [
        ("222", Metric::Htm, turns("U,R,F", ANY), 20),
        ("222", Metric::Qtm, turns("U,R,F", QUARTERS), 20),
        ("pyram", Metric::Htm, turns("U,L,R,B,u,l,r,b", QUARTERS), 20),
        ("skewb", Metric::Htm, turns("U,L,R,B", QUARTERS), 20),
        ("minx", Metric::Htm, turns("U,F,L,BL,BR,R,D,B,DR,FR,FL,DL", &["", "2", "2'", "'"]), 4),
        ("minx", Metric::Qtm, turns("U,F,L,BL,BR,R,D,B,DR,FR,FL,DL", QUARTERS), 4),
    ];
    for (puzzle, metric, moves, length) in all {
        assert_each_child_agrees(
            builder().puzzle(puzzle).metric(metric),
            &moves,
            scrambles(&moves, length, 20),
        );
    }
}

#[test]
fn a_search_that_is_cut_short_claims_none_and_other_lists_are_refused() {
    let solver = builder().next_moves(true).max_length(1).build().unwrap();
    assert_eq!(solver.solve_text("R U").unwrap().next_moves, None);
    let both = builder().next_moves(true).all(true).build().unwrap().solve_text("U D").unwrap();
    assert_eq!((both.solutions.unwrap().len(), both.next_moves.unwrap().len()), (1, 2));
    for other in [builder().auf(true), builder().max_solutions(1), builder().cost("hands")] {
        let refusal = other.next_moves(true).build().err().unwrap().to_string();
        assert!(refusal.contains("cannot go with"), "{refusal}");
    }
}
