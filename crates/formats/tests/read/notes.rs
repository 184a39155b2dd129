//! Nothing is passed over in silence.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use tripole_core::{Alg, Metric, Scrambler};
use tripole_formats::read::{Options, Reader};

use crate::support::*;

#[test]
fn the_summary_says_how_the_file_was_read() {
    for (name, summary) in [
        ("plain.txt", "list, 3 cubes"),
        ("twisty-backup.txt", "CSV, column Scramble, 3 cubes, 1 of 2x2x2 skipped"),
        ("records.jsonl", "JSON Lines, field scramble, 3 cubes"),
        ("json-name-map.json", "JSON, a map from ids to cubes, 3 cubes"),
        (
            "cstimer-mixed-session.txt",
            "JSON, a csTimer backup, 3 cubes, 1 of Clock skipped, 3 judged by shape rather than by label",
        ),
    ] {
        assert_eq!(notes(sample(name)), [format!("in: {summary}")]);
    }
}

#[test]
fn the_first_unread_cube_of_each_place_is_named_and_all_are_counted() {
    let expected = [
        "warning: in, line 1: a cube in comments is not read",
        "warning: in, line 3: a cube in column Spare\u{fffd} is not read; --column chooses the column",
        "in: CSV, column Scramble, 2 cubes, 1 in comments not read, 2 in column Spare\u{fffd} not read",
    ];
    assert_eq!(notes("# R U F\nScramble,Spare\x1b\nR,F D B\nU,try R U R' U' next"), expected);
}

#[test]
fn a_file_without_cubes_gets_one_message() {
    for file in [
        "{\"a\": 1}\n".repeat(500),
        "Dear diary\n".repeat(500),
        "[\"one\", \"two\"]".into(),
        "Dear diary\n".repeat(20_000),
    ] {
        let found: Vec<_> =
            Reader::from_bytes("in", file.into(), &Options::default()).map(describe).collect();
        assert!(found.len() == 1 && found[0].starts_with("!! in, line 1: "), "{:?}", &found[..1]);
    }
    let late = "Dear diary\n".repeat(500) + "R U";
    assert_eq!(Reader::from_bytes("in", late.into(), &Options::default()).flatten().count(), 501);
}

const NAMES: [&str; 14] = [
    "scramble",
    "alg",
    "setup",
    "solution",
    "id",
    "name",
    "A",
    "UR",
    "R1",
    "scrambles",
    "data",
    "mix 2",
    "event",
    "222",
];
const FILLERS: [&str; 8] = ["", "12.34", "a note", "R2", "333", "2x2", "2025-03-01", "7"];
/// Stands for a cube, until each gets its own.
const CUBE: &str = "@";

fn cell() -> impl Strategy<Value = &'static str> {
    prop_oneof![Just(CUBE), select(&FILLERS[..])]
}

fn json() -> impl Strategy<Value = String> {
    let value = cell().prop_map(|text| format!("{text:?}")).prop_recursive(4, 24, 4, |inner| {
        let key = prop_oneof![9 => select(&NAMES[..]), 1 => Just(CUBE)];
        let field = (key, inner.clone()).prop_map(|(key, value)| format!("{key:?}: {value}"));
        prop_oneof![
            prop::collection::vec(inner, 1..5).prop_map(|items| format!("[{}]", items.join(", "))),
            prop::collection::vec(field, 1..5)
                .prop_map(|fields| format!("{{{}}}", fields.join(", "))),
        ]
    });
    let root = value.prop_filter("a document", |text| !text.starts_with('"'));
    prop::collection::vec(root, 1..3).prop_map(|lines| lines.join("\n"))
}

fn table() -> impl Strategy<Value = String> {
    (1..6usize, select(&[",", ";", "\t"][..])).prop_flat_map(|(width, delimiter)| {
        let header = prop::option::of(prop::collection::vec(select(&NAMES[..]), width));
        let rows = prop::collection::vec(prop::collection::vec(cell(), width), 1..5);
        (header, rows).prop_map(move |(header, rows)| {
            header.into_iter().chain(rows).map(|row| row.join(delimiter) + "\n").collect()
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(600)
    })]

    #[test]
    fn every_cube_is_yielded_or_counted(template in prop_oneof![json(), table()]) {
        let mut scrambler = Scrambler::new(1);
        let planted: Vec<String> = template.matches(CUBE).map(|_| Alg::from_iter(scrambler.moves(Metric::Htm, 20)).to_string()).collect();
        let file = planted.iter().fold(template.clone(), |file, cube| file.replacen(CUBE, cube, 1));
        let mut reader = Reader::from_bytes("in", file.into(), &Options::default());
        let entries: Result<Vec<_>, _> = reader.by_ref().collect();
        let summary = reader.notes().last().map(|note| note.to_string()).unwrap_or_default();
        // A refused file has its message.
        let Ok(entries) = entries else { return Ok(()) };
        let counts = summary.split(", ").filter(|part| part.ends_with("not read") || part.ends_with("skipped"));
        let counted: usize = counts.map(|part| part.split(' ').next().unwrap().parse::<usize>().unwrap()).sum();
        // A cube in an invalid entry is named with its line. In a valid one it must be all the text.
        let is_shown = |cube: &&String| entries.iter().any(|it| it.input.trim_matches([',', ';']) == **cube || it.position().is_err() && it.input.contains(*cube));
        prop_assert!(planted.iter().filter(is_shown).count() + counted >= planted.len(), "{template}\n{summary}");
    }
}
