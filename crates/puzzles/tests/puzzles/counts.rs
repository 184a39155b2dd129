//! The census against counts from the OEIS, Jaap Scherphuis and cuberoot.me.

use tripole_core::{Metric, MoveSet, NamedGoal, simd::Simd};
use tripole_puzzles::{Census, Moves, Puzzle, Rules, Space};
use tripole_registry::{CUBE2, PYRAMINX, SKEWB};

use crate::support::{built_in, census, one_orbit};

const MEMORY: u64 = 200_000_000;

fn numbers(list: &str) -> Vec<u64> {
    list.split(' ').map(|count| count.parse().unwrap()).collect()
}

fn cube(goal: Option<&str>, moves: Option<&str>, metric: Metric) -> Space {
    let moves = moves.map_or(MoveSet::all(metric), |list| MoveSet::parse(list, metric).unwrap());
    Space::of_cube(goal.map(|name| NamedGoal::find(name).unwrap().goal()).as_ref(), &moves).unwrap()
}

#[test]
fn the_three_small_puzzles_have_their_published_counts() {
    for (event, list, metric, counts) in [
        (
            CUBE2,
            "U,R,F",
            Metric::Htm,
            "1 9 54 321 1847 9992 50136 227536 870072 1887748 623800 2644",
        ),
        (
            CUBE2,
            "D,L,B",
            Metric::Qtm,
            "1 6 27 120 534 2256 8969 33058 114149 360508 930588 1350852 782536 90280 276",
        ),
        (
            PYRAMINX,
            "U,L,R,B",
            Metric::Htm,
            "1 8 48 288 1728 9896 51808 220111 480467 166276 2457 32",
        ),
        (
            SKEWB,
            "U,L,R,B",
            Metric::Htm,
            "1 8 48 288 1728 10248 59304 315198 1225483 1455856 81028 90",
        ),
    ] {
        let (space, _) = Rules::new(built_in(event), Some(list), metric, false).unwrap().space();
        // Two bits a position and the lists of the coordinates fit in this, and nothing looser does.
        assert_eq!(census(&space, None, 2_000_000), numbers(counts), "{event:?}");
    }
}

#[test]
fn goals_and_subgroups_of_the_cube_have_their_published_counts() {
    for (goal, moves, counts) in [
        (Some("pseudo-cross"), None, "4 48 440 3576 21492 74660 81780 8064 16"),
        (Some("eo"), None, "1 2 25 202 620 900 285 13"),
        (Some("eoline"), None, "1 9 91 851 6831 41703 130239 88683 1927 1"),
        (Some("2x2x2"), None, "1 9 90 852 7169 44182 131636 68940 561"),
        (
            None,
            Some("U2,D2,R2,L2,F2,B2"),
            "1 6 27 120 519 1932 6484 20310 55034 113892 178495 179196 89728 16176 1488 144",
        ),
    ] {
        assert_eq!(
            census(&cube(goal, moves, Metric::Htm), None, MEMORY),
            numbers(counts),
            "{goal:?}"
        );
    }
}

#[test]
#[ignore = "takes about 15 s"]
fn the_large_goals_and_subgroups_have_their_published_counts() {
    let cross = "1 15 158 1394 9809 46381 97254 34966 102";
    assert_eq!(census(&cube(Some("cross"), None, Metric::Htm), None, MEMORY), numbers(cross));
    let xcross = "1 15 172 1950 21535 220368 1989591 13431990 40963892 16325184 36022";
    assert_eq!(census(&cube(Some("xcross"), None, Metric::Htm), None, 19_000_000), numbers(xcross));
    let eocross = "1 15 178 1982 21041 204732 1645039 8477633 12917628 1061851 140";
    assert_eq!(census(&cube(Some("eocross"), None, Metric::Htm), None, MEMORY), numbers(eocross));
    let two_faces = "1 4 10 24 58 140 338 816 1970 4756 11448 27448 65260 154192 360692 827540 \
        1851345 3968840 7891990 13659821 18471682 16586822 8039455 1511110 47351 87";
    assert_eq!(census(&cube(None, Some("R,U"), Metric::Qtm), None, 21_000_000), numbers(two_faces));
}

#[test]
fn the_first_depths_of_the_cube_have_their_published_counts() {
    for (metric, counts) in [
        (Metric::Htm, "1 18 243 3240 43239"),
        (Metric::Qtm, "1 12 114 1068 10011 93840"),
        (Metric::Stm, "1 27 501 9175"),
        (Metric::Axial, "1 45 1347 39631"),
    ] {
        // The last level is too large to keep in this memory, and is counted in passes.
        let (counts, space) = (numbers(counts), cube(None, None, metric));
        assert_eq!(census(&space, Some(counts.len() - 1), 1_500_000), counts, "{metric}");
    }
}

#[test]
fn a_census_that_does_not_fit_says_what_it_needs_and_what_does() {
    let space = cube(None, None, Metric::Htm);
    let refusal = Census::new(&space, None, 1_000_000_000, Simd::best()).err().unwrap();
    assert_eq!((refusal.bytes, refusal.depth), (43_252_003_274_489_856_000.0 / 4.0, 7));
}

#[test]
fn coordinates_too_large_to_list_are_ranked_without_gaps() {
    let flip = |len: usize, all: usize| (0..len).rev().chain(len..all).collect::<Vec<_>>();
    let count = |pieces: &[usize], moves: &[(&str, Vec<usize>)], memory| {
        let puzzle = Puzzle::from_json(&one_orbit(pieces, moves).to_string()).unwrap();
        let moves = Moves::new(&puzzle, None, Metric::Qtm).unwrap();
        let space = Space::new(&moves, vec![puzzle.solved().clone()]);
        let counts = census(&space, None, memory);
        assert_eq!(counts[..5], census(&space, Some(4), MEMORY));
        counts
    };
    // Nine pancakes: OEIS A092113.
    let names = ["a", "b", "c", "d", "e", "f", "g", "h"];
    let flips: Vec<_> = (2..).zip(names).map(|(len, name)| (name, flip(len, 9))).collect();
    let pancakes = count(&[0, 1, 2, 3, 4, 5, 6, 7, 8], &flips, 100_000);
    assert_eq!(pancakes, numbers("1 8 56 391 2278 10666 38015 93585 132697 79379 5804"));

    // Fourteen pieces in four colours, in any of 14! / (7! 4! 2!) orders.
    let pieces = [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3];
    let moves = [("a", flip(14, 14)), ("b", flip(13, 14)), ("c", flip(2, 14))];
    assert_eq!(count(&pieces, &moves, 100_000).iter().sum::<u64>(), 360_360);
}

/// The manual names these distances, and what a seed gives depends on them.
#[test]
fn positions_are_listed_as_far_in_every_release() {
    let last_listed = |space: &tripole_puzzles::Space| {
        let extent = tripole_puzzles::Extent::of(space, tripole_core::simd::Simd::best());
        (0..=20).take_while(|&it| extent.can_list(it)).last().unwrap()
    };
    let of_cube = |metric| {
        tripole_puzzles::Space::of_cube(None, &tripole_core::MoveSet::all(metric)).unwrap()
    };
    assert_eq!(Metric::ALL.map(|metric| last_listed(&of_cube(metric))), [5, 6, 4, 5, 5]);
    for (id, expected) in
        [("222", [20, 20]), ("pyram", [20, 20]), ("skewb", [20, 20]), ("minx", [4, 5])]
    {
        let puzzle = Puzzle::built_in(tripole_registry::BuiltIn::of_id(id).unwrap()).unwrap();
        let rules = |metric| {
            tripole_puzzles::Rules::new(
                puzzle,
                puzzle.data().map(|it| it.mixing_moves),
                metric,
                false,
            )
        };
        assert_eq!(
            [Metric::Htm, Metric::Qtm].map(|it| last_listed(&rules(it).unwrap().space().0)),
            expected,
            "{id}"
        );
    }
}
