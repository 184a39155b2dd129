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
