//! Generates `data/pll.txt` and `data/oll.txt`, and checks that the files are what it generates.
//!
//! With `TRIPOLE_WRITE_DATA` set, it writes them instead. The cases come from enumerating the last
//! layer. Well-known algorithms only lend them their customary names.

use std::{collections::BTreeSet, env, fs};

use tripole_core::{
    Cube, Face, Move, NamedGoal, Stickers,
    notation::{Held, parse_turns},
    piece::{Kind, Piece},
};

const PLL: &str = "Aa: x R' U R' D2 R U' R' D2 R2 x'; Ab: x R2 D2 R U R' D2 R U' R x'
    E: x' R U' R' D R U R' D' R U R' D R U' R' D' x
    F: R' U' F' R U R' U' R' F R2 U' R' U' R U R' U R
    Ga: R2 U R' U R' U' R U' R2 U' D R' U R D'; Gb: R' U' R U D' R2 U R' U R U' R U' R2 D
    Gc: R2 U' R U' R U R' U R2 U D' R U' R' D; Gd: R U R' U' D R2 U' R U' R' U R' U R2 D'
    H: M2 U M2 U2 M2 U M2; Ja: R' U L' U2 R U' R' U2 R L; Jb: R U R' F' R U R' U' R' F R2 U' R'
    Na: R U R' U R U R' F' R U R' U' R' F R2 U' R' U2 R U' R'
    Nb: R' U R U' R' F' U' F R U R' F R' F' R U' R
    Ra: R U' R' U' R U R D R' U' R D' R' U2 R'; Rb: R2 F R U R U' R' F' R U2 R' U2 R
    T: R U R' U' R' F R2 U' R' U' R U R' F'; Ua: M2 U M U2 M' U M2; Ub: M2 U' M U2 M' U' M2
    V: R' U R' U' R D' R' D R' U D' R2 U' R2 D R2; Y: F R U' R' U' R U R' F' R U R' U' R' F R F'
    Z: M' U M2 U M2 U M' U2 M2";

const OLL: &str = "1: R U2 R2 F R F' U2 R' F R F'; 2: F R U R' U' F' f R U R' U' f'
    3: f R U R' U' f' U' F R U R' U' F'; 4: f R U R' U' f' U F R U R' U' F'
    5: r' U2 R U R' U r; 6: r U2 R' U' R U' r'; 7: r U R' U R U2 r'; 8: r' U' R U' R' U2 r
    9: R U R' U' R' F R2 U R' U' F'; 10: R U R' U R' F R F' R U2 R'
    11: r U R' U R' F R F' R U2 r'; 12: M' R' U' R U' R' U2 R U' M
    13: F U R U' R2 F' R U R U' R'; 14: R' F R U R' F' R F U' F'
    15: r' U' r R' U' R U r' U r; 16: r U r' R U R' U' r U' r'
    17: R U R' U R' F R F' U2 R' F R F'; 18: r U R' U R U2 r2 U' R U' R' U2 r
    19: M U R U R' U' M' R' F R F'; 20: r U R' U' M2 U R U' R' U' M'
    21: R U2 R' U' R U R' U' R U' R'; 22: R U2 R2 U' R2 U' R2 U2 R; 23: R2 D' R U2 R' D R U2 R
    24: r U R' U' r' F R F'; 25: F' r U R' U' r' F R; 26: R U2 R' U' R U' R'; 27: R U R' U R U2 R'
    28: r U R' U' M U R U' R'; 29: R U R' U' R U' R' F' U' F R U R'
    30: F R' F R2 U' R' U' R U R' F2; 31: R' U' F U R U' R' F' R; 32: L U F' U' L' U L F L'
    33: R U R' U' R' F R F'; 34: R U R2 U' R' F R U R U' F'; 35: R U2 R2 F R F' R U2 R'
    36: L' U' L U' L' U L U L F' L' F; 37: F R' F' R U R U' R'; 38: R U R' U R U' R' U' R' F R F'
    39: L F' L' U' L U F U' L'; 40: R' F R U R' U' F' U R; 41: R U R' U R U2 R' F R U R' U' F'
    42: R' U' R U' R' U2 R F R U R' U' F'; 43: F' U' L' U L F; 44: F U R U' R' F'
    45: F R U R' U' F'; 46: R' U' R' F R F' U R; 47: F' L' U' L U L' U' L U F
    48: F R U R' U' R U R' U' F'; 49: r U' r2 U r2 U r2 U' r; 50: r' U r2 U' r2 U' r2 U r'
    51: F U R U' R' U R U' R' F'; 52: R U R' U R U' B U' B' R'; 53: r' U' R U' R' U R U' R' U2 r
    54: r U R' U R U' R' U R U2 r'; 55: R' F R U R U' R2 F' R2 U' R' U R U R'
    56: r' U' r U' R' U R U' R' U R r' U r; 57: R U R' U' M' U R U' r'";

/// Every real cube that has at each place on U one of its `choices` of piece and orientation.
fn last_layers(choices: impl Fn(Piece) -> Vec<(Piece, u8)>) -> Vec<Cube> {
    let mut cubes = vec![Cube::SOLVED];
    for place in Piece::all().filter(|place| place.number < 4) {
        let mut longer = Vec::new();
        for mut cube in cubes {
            let earlier = place.kind.pieces().take(place.number.into());
            let taken: Vec<Piece> = earlier.map(|at| cube.at(at).0).collect();
            for (piece, twist) in choices(place).into_iter().filter(|it| !taken.contains(&it.0)) {
                cube.put(place, piece, twist);
                longer.push(cube);
            }
        }
        cubes = longer;
    }
    cubes.retain(|cube| Stickers::from(cube).to_cube().is_ok());
    cubes
}

/// `cube` as `paint` shows it, in the least spelling that turns of U before and after can give.
fn case(cube: Cube, paint: &Stickers) -> String {
    let turns = [1, 2, 3].map(|quarters| *Move::turn(Face::U, quarters).cube());
    let turns = || turns.into_iter().chain([Cube::SOLVED]);
    let shown = |cube: Cube| {
        let mut stickers = *paint;
        for place in Piece::all() {
            let (piece, twist) = cube.at(place);
            let slots = Stickers::indices(place).cycle().skip(twist.into());
            slots
                .zip(Stickers::indices(piece))
                .for_each(|(to, from)| stickers.0[to] = paint.0[from]);
        }
        stickers.to_string()
    };
    turns().flat_map(|a| turns().map(move |b| a * cube * b)).map(shown).min().unwrap()
}

fn check(file: &str, heading: &str, cubes: Vec<Cube>, paint: &Stickers, names: &str) -> usize {
    let mut cases: BTreeSet<String> = cubes.into_iter().map(|cube| case(cube, paint)).collect();
    assert!(cases.remove(&case(Cube::SOLVED, paint)));
    let count = cases.len();
    let mut text = format!("# {heading}\n# Generated by crates/core/tests/last_layer.rs.\n");
    for (name, alg) in names.split([';', '\n']).filter_map(|entry| entry.split_once(':')) {
        let solves = Held::after(parse_turns(alg).unwrap()).fixed.inverse();
        let stickers = cases.take(&case(solves, paint));
        let stickers = stickers.unwrap_or_else(|| panic!("{name} is no case of its own"));
        text += &format!("{} case {}: {stickers}\n", file.to_uppercase(), name.trim());
    }
    assert!(cases.is_empty(), "without a name: {cases:?}");

    let path = format!("{}/../../data/{file}.txt", env!("CARGO_MANIFEST_DIR"));
    if env::var_os("TRIPOLE_WRITE_DATA").is_some() {
        fs::write(&path, &text).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap().replace('\r', ""), text);
    count
}

#[test]
fn the_pll_file_has_every_case_once() {
    let cubes = last_layers(|place| Kind::pieces(place.kind).take(4).map(|it| (it, 0)).collect());
    let heading = "The 21 PLL cases. Try: tripole solve data/pll.txt --auf --all";
    assert_eq!(check("pll", heading, cubes, &Stickers::from(&Cube::SOLVED), PLL), 21);
}

#[test]
fn the_oll_file_has_every_case_once() {
    let cubes = last_layers(|place| (0..place.kind.sides()).map(|twist| (place, twist)).collect());
    let heading =
        "The 57 OLL cases, gray where it does not matter. Try: tripole solve data/oll.txt --auf";
    assert_eq!(check("oll", heading, cubes, &NamedGoal::find("oll").unwrap().picture(), OLL), 57);
}
