//! `tripole scramble`.

use std::collections::{HashMap, HashSet};

use crate::support::{Folder, records};

#[test]
fn a_seed_gives_the_cubes_that_it_always_has() {
    let folder = Folder::new();
    let stickers = folder.run("scramble -n 2 --seed 1 --facelets").exits(0).stdout;
    assert_eq!(
        stickers,
        "LLDBUDBDFLFLRRRFRBRLUBFFRDDFBRFDULLRBLUDLUDUUBUUBBRDFF\n\
         FFLDULUBBUDBRRFDLLRULLFFULRBBFDDFBRDLBFULURRRDUUDBRFBD\n"
    );
    let moves = folder.run("scramble --seed 1 --length 8").exits(0).stdout;
    assert_eq!(moves, "B L2 D B2 R2 L' U F'\n");
}

#[test]
fn scrambles_make_the_cubes_that_the_stickers_show() {
    let folder = Folder::new();
    let scrambles = folder.run("scramble -n 20 --seed 5").exits(0).stdout;
    let solved = records(&folder.pipe(&scrambles, "solve --format jsonl").exits(0).stdout);
    let made: Vec<_> = solved.iter().map(|record| record.facelets.as_deref().unwrap()).collect();
    let stickers = folder.run("scramble -n 20 --seed 5 --facelets").exits(0).stdout;
    assert_eq!(made, stickers.lines().collect::<Vec<_>>());
}

#[test]
fn the_sample_is_the_first_thousand_cubes_of_seed_one() {
    let sample = include_str!("../../../../data/sample.txt");
    let cubes = sample.lines().map(|line| line.parse::<tripole::Cube>().unwrap().facelets());
    let stickers = Folder::new().run("scramble -n 1000 --seed 1 --facelets").exits(0).stdout;
    assert!(cubes.eq(stickers.lines()));
}

#[test]
fn cubes_to_order_meet_every_condition_on_any_threads() {
    let folder = Folder::new();
    let order = "scramble --seed 3 --where cross_white=2 --where cross_yellow>=6 --where eo<5";
    let scrambles = folder.run(&format!("{order} -n 12 -j 2")).exits(0).stdout;
    assert!(scrambles.starts_with(&folder.run(&format!("{order} -n 5 -j 1")).exits(0).stdout));
    let analysis =
        folder.pipe(&scrambles, "analyze --steps cross,eo --format jsonl").exits(0).stdout;
    let records = records(&analysis);
    assert_eq!(records.len(), 12);
    for record in records {
        let [white, yellow, eo] =
            ["cross_white", "cross_yellow", "eo"].map(|it| record.length_in(it).unwrap());
        assert!(white == 2 && yellow >= 6 && eo < 5, "{record:?}");
    }
}

#[test]
fn a_solved_step_is_drawn_directly() {
    let cubes =
        Folder::new().run("scramble -n 30 --seed 1 --where f2l_yellow=0 --facelets").exits(0);
    let mut cubes: Vec<&str> = cubes.stdout.lines().collect();
    assert!(cubes.iter().all(|cube| &cube[27..36] == "DDDDDDDDD" && &cube[12..18] == "RRRRRR"));
    cubes.sort();
    cubes.dedup();
    assert_eq!(cubes.len(), 30);
}

#[test]
fn a_search_for_cubes_that_do_not_exist_gives_up() {
    let folder = Folder::new();
    let contrary = "--where cross_white=2 --where cross_white=3 --give-up 50ms";
    folder.run(&format!("scramble {contrary}")).exits(2).says("gave up after").says("0 of 1 cubes");
    folder.run("scramble --distance 21").exits(2).says("no cube needs more than 20");
    folder.run("scramble --moves U --length 2").exits(2).says("no sequence of these moves");
    folder.run("scramble --where cross").exits(2).says("cross_white=4");
}

#[test]
fn cubes_at_a_distance_have_no_shorter_solution() {
    let folder = Folder::new();
    // Half the sequences of nine such moves have a shorter solution.
    for (flags, distance) in [("--moves R2,U2,F2", 9), ("--metric qtm", 5), ("--metric stm", 4)] {
        let made =
            folder.run(&format!("scramble -n 10 --seed 4 --distance {distance} {flags}")).exits(0);
        let solved = folder.pipe(&made.stdout, &format!("solve --optimal --format jsonl {flags}"));
        let lengths = Vec::from_iter(records(&solved.exits(0).stdout).iter().map(|it| it.length));
        assert_eq!(lengths, [Some(distance); 10], "{flags}");
    }
}

#[test]
fn cubes_of_a_group_are_scrambled_with_its_moves() {
    let folder = Folder::new();
    let scrambles = folder.run("scramble -n 10 --seed 6 --moves M,U").exits(0).stdout;
    assert!(scrambles.chars().all(|it| "MU2' \n".contains(it)), "{scrambles}");
    let all = folder.run("scramble -n 300 --seed 6 --moves R2,U2 --facelets").exits(0).stdout;
    assert_eq!(HashSet::<&str>::from_iter(all.lines()).len(), 12);
}

/// The `distance` and the `facelets` of each cube of some CSV.
fn labelled(rows: &str) -> Vec<(u32, &str)> {
    let cells = rows.lines().skip(1).map(|row| Vec::from_iter(row.split(',')));
    cells.map(|cells| (cells.last().unwrap().parse().unwrap(), cells[2])).collect()
}

#[test]
fn unique_cubes_at_each_distance_are_all_that_the_census_counts() {
    let folder = Folder::new();
    for (flags, last) in [
        ("", 2),
        ("--metric qtm", 3),
        ("--metric axial-qtm", 2),
        ("--metric stm", 2),
        ("--moves R2,U2", 6),
        ("--puzzle 222", 4),
        ("--puzzle 222 --moves U,D,R", 3),
        ("--puzzle pyram", 3),
        ("--puzzle minx", 1),
    ] {
        let order =
            format!("scramble -n 9999 --unique --seed 1 --distance 0..{last} --format csv {flags}");
        let rows = folder.run(&order).exits(0).says("as there are no more").stdout;
        let cubes = labelled(&rows);
        assert_eq!(HashSet::<&str>::from_iter(cubes.iter().map(|it| it.1)).len(), cubes.len());
        let counts =
            cubes.chunk_by(|a, b| a.0 == b.0).map(|it| format!("{},{}\n", it[0].0, it.len()));
        let census =
            folder.run(&format!("census --depth {last} --format csv {flags}")).exits(0).stdout;
        assert_eq!(format!("distance,count\n{}", String::from_iter(counts)), census, "{flags}");
        let solved =
            folder.pipe(&rows, &format!("solve --optimal --format jsonl {flags}")).exits(0);
        let lengths = records(&solved.stdout).into_iter().map(|it| it.length.unwrap());
        assert!(lengths.eq(cubes.iter().map(|it| it.0)), "{flags}");
    }
}

#[test]
fn listed_cubes_are_equally_likely() {
    // Random sequences would make each of the 24 such as `U D` twice as often as the others.
    let rows = Folder::new()
        .run("scramble -n 22800 --seed 1 --distance 2 --metric qtm --format csv")
        .stdout;
    let mut counts = HashMap::<&str, f64>::new();
    labelled(&rows).iter().for_each(|cube| *counts.entry(cube.1).or_default() += 1.0);
    let chi_square: f64 = counts.values().map(|count| (count - 200.0).powi(2) / 200.0).sum();
    assert!(counts.len() == 114 && chi_square < 170.0, "{chi_square}");
}

#[test]
fn a_seed_gives_the_same_cubes_at_a_distance_in_every_release() {
    let folder = Folder::new();
    for (flags, expected) in [
        ("--distance 5..6", "U D L F' R\nR B2 R' B' L' D'\n"),
        ("--distance 6..7 --metric qtm", "D F' U D F R\nR B2 R' B' L' D\n"),
        ("--distance 4..5 --metric axial", "F2 L2 U' R'\nL F' B2 R L' F' B' R'\n"),
        ("--distance 11 --puzzle pyram", "U L U R' B' R B' R' L' B' R'\n"),
        ("--distance 8", "B L2 D B2 R2 L' U F'\n"),
    ] {
        assert_eq!(folder.run(&format!("scramble --seed 1 {flags}")).exits(0).stdout, expected);
    }
}

#[test]
fn unique_cubes_end_when_there_are_no_more() {
    let folder = Folder::new();
    for (flags, count) in [
        ("--moves R2,U2 --facelets", 12),
        ("--length 1", 18),
        ("--distance 1 --where cross_white=0", 3),
        ("--length 1 --where cross_white=0", 3),
    ] {
        let cubes = folder.run(&format!("scramble -n 50 --unique --seed 1 {flags}")).exits(0);
        let cubes = cubes.says(&format!("{count} of 50 cubes")).stdout;
        assert_eq!(
            (HashSet::<&str>::from_iter(cubes.lines()).len(), cubes.lines().count()),
            (count, count)
        );
    }
}

#[test]
fn a_distance_that_is_out_of_reach_is_refused_before_any_work() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("1..20", "at distance 20 would take"),
        ("24 --metric qtm", "at distance 24 would take"),
        ("30 --puzzle minx", "many years"),
        ("7 --moves R2,U2", "the greatest under that is 6"),
        ("5..3", "such as 1..10"),
    ] {
        folder
            .run(&format!("scramble -o out.csv --tables none --distance {flags}"))
            .exits(2)
            .says(cause);
        assert!(!folder.path("out.csv").exists() && !folder.path("none").exists());
    }
}
