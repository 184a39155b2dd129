//! The Megaminx's scrambles, and the lists of cases of every puzzle.

use tripole_formats::{
    read::{Entry, Keep, Options, Puzzles},
    write::{Format, Rows},
};
use tripole_registry::{ALL, BuiltIn};

use crate::support::*;

const ROW: &str = "R++ D-- R-- D++ R++ D++ R-- D-- R++ D-- U'";

fn inputs(file: &str, puzzles: &str) -> Vec<String> {
    let options = Options { puzzles: puzzles.parse().unwrap(), ..Options::default() };
    reader(file, &options).map(|entry| entry.unwrap().input).collect()
}

#[test]
fn the_seven_rows_of_a_megaminx_scramble_are_one_entry() {
    let rows = |gap: &str| [ROW; 7].join(gap);
    for file in [
        format!("event,scramble\nminx,\"{0}\"\n333,{CUBE3}\nminx,\"{0}\"", rows("\n")),
        format!("id\tscramble\n1\t{}\n2\t{}", rows("|"), rows("\\n")),
        format!("{0}\n{0}", rows("\n")),
        format!("1. {0}\n2. {0}", rows("\n")),
        format!("{0}\n{0}", rows(" ")),
    ] {
        assert_eq!(inputs(&file, "minx"), [rows(" "), rows(" ")], "{file}");
    }
}

#[test]
fn all_puzzles_do_not_include_the_megaminx() {
    let file = format!("event,scramble\nminx,{ROW}\n222,{CUBE2}");
    assert_eq!(inputs(&file, "all"), [CUBE2]);
    assert_eq!(inputs(&file, "megaminx"), [ROW]);
}

#[test]
fn a_megaminx_s_scrambles_are_found_by_its_moves() {
    let scramble = "BR DL2' FR' BL";
    for file in ["who,what\nAda Lo,<>", "My list:\n1. <>", r#"[{"note": "Ada Lo", "mix": "<>"}]"#] {
        assert_eq!(inputs(&file.replace("<>", scramble), "minx"), [scramble], "{file}");
    }
    let file = "BR U F\nFL2 R U\nDR' U L";
    assert_eq!(inputs(file, "minx"), Vec::from_iter(file.lines()));
    // Its face turns may have the shape of a 2x2x2's scramble.
    let turns = "R U2' F R' U F2 U' R2' F";
    let file = format!("category,scramble\nmegaminx,{turns}\nmegaminx,{CUBE3}");
    assert_eq!(inputs(&file, "minx"), [turns]);
}

/// Checks that the cases `ids`, all at `position`, are read back from each format.
fn assert_cases_are_read(puzzles: Puzzles, ids: &[String], column: &str, position: &str) {
    let options = Options { puzzles, keep: Keep::All, ..Options::default() };
    let line = |id| format!("{id}: {position} // group=Corners only; probability=0.25\n");
    let mut files = vec![String::from_iter(ids.iter().map(line)).into_bytes()];
    for format in [Format::Csv, Format::Tsv, Format::Jsonl] {
        let mut file = Vec::new();
        let mut rows = Rows::new(format, &mut file);
        for id in ids {
            #[derive(serde::Serialize)]
            struct Row<'a> {
                id: &'a str,
                group: &'a str,
                probability: f64,
                #[serde(skip_serializing_if = "Option::is_none")]
                facelets: Option<&'a str>,
                #[serde(skip_serializing_if = "Option::is_none")]
                pattern: Option<&'a str>,
            }
            let [facelets, pattern] =
                ["facelets", "pattern"].map(|it| (it == column).then_some(position));
            rows.write(&Row { id, group: "Corners only", probability: 0.25, facelets, pattern })
                .unwrap();
        }
        files.push(file);
    }
    let extra = [("group", "Corners only"), ("probability", "0.25")];
    let extra = extra.map(|(name, value)| (name.to_owned(), value.to_owned())).to_vec();
    let expected =
        ids.iter().map(|id| (Some(id.clone()), position.to_owned(), extra.clone(), true));
    for file in files {
        for mut reader in [reader(&file, &options), piped(&file, &options)] {
            let parts = |it: Entry| {
                (it.id.clone(), it.input.clone(), it.extra.clone(), it.damage().is_none())
            };
            let found = Vec::from_iter(reader.by_ref().map(Result::unwrap).map(parts));
            let file = String::from_utf8_lossy(&file);
            assert_eq!(found, Vec::from_iter(expected.clone()), "{file}");
            assert!(reader.notes().all(|note| !note.is_warning()), "{file}");
        }
    }
}

#[test]
fn every_built_in_puzzle_s_cases_are_read_in_every_format() {
    let check = |puzzle: &'static BuiltIn, ids: &[String]| {
        let with_gray = puzzle.solved().replacen(&puzzle.faces[..1], "X", 2);
        for stickers in puzzle.goals().map(|goal| goal.stickers).chain([puzzle.solved(), with_gray])
        {
            assert_cases_are_read(Puzzles::One(puzzle), ids, "facelets", &stickers);
            assert_cases_are_read(Puzzles::One(puzzle), &ids[..1], "facelets", &stickers);
        }
    };
    for puzzle in ALL {
        for set in puzzle.sets() {
            let ids =
                set.groups.iter().map(|it| format!("{} {}-12", set.name.to_uppercase(), it.id));
            check(puzzle, &Vec::from_iter(ids));
        }
    }
}

#[test]
fn a_definition_s_cases_are_read_in_every_format() {
    let puzzles = Puzzles::Defined { moves: vec!["U".into(), "R".into()], id: None };
    let pattern = r#"{"A":{"pieces":[1,0,2],"orientation":[0,1,1]},"B":{"pieces":[0,0],"orientation":[0,0],"orientationMod":[1,1]}}"#;
    for count in [1, 5] {
        let ids = Vec::from_iter((1..=count).map(|nth| format!("case {nth}")));
        assert_cases_are_read(puzzles.clone(), &ids, "pattern", pattern);
    }
}
