//! `tripole scramble`.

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
    assert_eq!(std::collections::HashSet::<&str>::from_iter(all.lines()).len(), 12);
}
