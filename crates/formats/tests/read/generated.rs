//! Known cubes are recovered from generated tables, among columns and headers that distract.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use tripole_core::{Alg, Cube, Metric, Scrambler, Stickers};
use tripole_formats::read::Options;

use crate::support::*;

/// A column's name, and the cells that its rows take in turn.
const DISTRACTIONS: [(&str, &[&str]); 14] = [
    ("no", &["1", "2", "222"]),
    ("case", &["Ub", "F2L", "E", "Rb"]),
    ("F", &["R1", "R2", "U"]),
    ("pieces", &["UBL R", "UF UB DF"]),
    ("tags", &["R;U;F;B", "F;D;L;U"]),
    ("faces", &["R,U,F", "D,L,B"]),
    ("trigger", &["R U", "F D'"]),
    ("moves", &["18", "20"]),
    ("cube", &["GAN 356", "F2"]),
    ("state", &["FL", "MD"]),
    ("time", &["14,20", "1:02.33", "DNF"]),
    ("note", &["", "slow, but \"clean\"", "two\nlines", "try R U R' U' next time, or not", "a\tb"]),
    ("lookup", &["#N/A", "x"]),
    ("", &[""]),
];
const NAMES: [&str; 7] = ["scramble", "alg", "turns", "Mischung", "打乱", "R", "x"];
const TITLES: [&str; 4] =
    ["", "Week 3\n\n", "# R U drills\n", "Exported by Ada, on Monday; all of it\n"];

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(250)
    })]

    #[test]
    fn the_cubes_of_a_table_are_recovered(
        columns in prop::sample::subsequence(&DISTRACTIONS[..], 2..6).prop_shuffle(),
        (place, rows, seed) in (any::<prop::sample::Index>(), 2..12usize, any::<u64>()),
        (name, title) in (prop::option::weighted(0.8, select(&NAMES[..])), select(&TITLES[..])),
        (separator, as_stickers) in (select(&b",;\t"[..]), any::<bool>()),
    ) {
        let (mut scrambler, place) = (Scrambler::new(seed), place.index(columns.len() + 1));
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::from(title));
        let mut write = |cells: Vec<&str>, cube: &str| {
            writer.write_record([&cells[..place], &[cube], &cells[place..]].concat()).unwrap();
        };
        let planted: Vec<(String, String)> = (0..rows).map(|_| {
            let moves = Vec::from_iter(scrambler.moves(Metric::Htm, 18));
            let stickers = Stickers::from(&Cube::SOLVED.after(moves.iter().copied())).to_string();
            (if as_stickers { stickers.clone() } else { Alg::from_iter(moves).to_string() }, stickers)
        }).collect();
        name.into_iter().for_each(|name| write(columns.iter().map(|it| it.0).collect(), name));
        for (row, (text, _)) in planted.iter().enumerate() {
            write(columns.iter().map(|it| it.1[row % it.1.len()]).collect(), text);
        }
        let file = String::from_utf8(writer.into_inner().unwrap()).unwrap();
        let found = read(&file);
        let stickers = reader(&file, &Options::default()).map(|it| Some(it.ok()?.position().ok()?.stickers().to_string()));
        prop_assert!(stickers.eq(planted.into_iter().map(|it| Some(it.1))), "{file}\n{found:#?}");
    }
}
