//! Definitions as cubing.js exports them, and the WCA's notation for them.

use serde_json::{Value, json};

use crate::support::{Folder, records};

/// Two dials, of which `UR` turns one forward and the other back.
fn clock() -> String {
    let dials = |from: [u8; 2], deltas: [i8; 2]| json!({"DIALS": {"permutation": from, "orientationDelta": deltas}});
    json!({
        "name": "clock",
        "orbits": [{"orbitName": "DIALS", "numPieces": 2, "numOrientations": 12}],
        "defaultPattern": {"DIALS": {"pieces": [0, 1], "orientation": [0, 0]}},
        "moves": {"UR_PLUS_": dials([0, 1], [1, -1]), "y2": dials([1, 0], [0, 0])},
        "derivedMoves": {"UR": "."},
    })
    .to_string()
}

fn solution(folder: &Folder, scramble: &str, flags: &str) -> Option<String> {
    let results = folder.pipe(scramble, &format!("solve --format jsonl {flags}")).stdout;
    folder.pipe(&results, "verify - --puzzle puzzle.json").exits(0);
    records(&results).remove(0).solution
}

#[test]
fn a_clock_is_read_and_answered_in_hours() {
    let folder = Folder::new();
    folder.write("puzzle.json", clock());
    let solved = |scramble| solution(&folder, scramble, "--puzzle puzzle.json").unwrap();
    assert_eq!(solved("UR2+"), "UR2-");
    assert_eq!(solved("UR5- y2 UR0+ UR1+ y2 UR"), "UR6+");
}

#[test]
fn a_solution_in_the_names_of_the_definition_still_verifies() {
    let folder = Folder::new();
    folder.write("puzzle.json", clock());
    let ran = folder.pipe("UR2+", "solve --puzzle puzzle.json --moves UR+ --format jsonl").exits(0);
    assert_eq!(records(&ran.stdout)[0].moves.as_deref(), Some("UR_PLUS_"));
    let older = ran.stdout.replace("\"UR2-\"", "\"UR_PLUS_2'\"");
    assert_ne!(older, ran.stdout);
    folder.pipe(&older, "verify - --puzzle puzzle.json").exits(0).says("verified 1");
}

#[test]
fn aliases_leave_the_fingerprint_in_a_run_file_as_it_was_released() {
    let folder = Folder::new();
    let definition = json!({
        "name": "rows",
        "orbits": [{"orbitName": "A", "numPieces": 4, "numOrientations": 1}],
        "defaultPattern": {"A": {"pieces": [0, 1, 2, 3]}},
        "moves": {"2R": {"A": {"permutation": [0, 1, 3, 2]}}, "R": {"A": {"permutation": [1, 0, 2, 3]}}},
    });
    folder.write("puzzle.json", definition.to_string());
    folder.run("solve -s Rw --puzzle puzzle.json -o results.jsonl").exits(0);
    assert!(folder.read("results.jsonl.run").contains("rows#1d88adeee59de018"));
}

#[test]
fn a_skewb_takes_its_other_moves_only_where_those_of_the_wca_cannot_solve_it() {
    let folder = Folder::new();
    let skewb = include_str!("../../../registry/data/skewb/definition.json");
    let mut definition: Value = serde_json::from_str(skewb).unwrap();
    definition["derivedMoves"] = json!({"UL": "[y: U]", "F": "[y2: U]", "UR": "[y': U]"});
    folder.write("puzzle.json", definition.to_string());
    assert_eq!(solution(&folder, "R U", "--puzzle puzzle.json").unwrap(), "U' R'");
    assert_eq!(solution(&folder, "R F", "--puzzle puzzle.json").unwrap(), "F' R'");
    assert_eq!(solution(&folder, "R F", "--puzzle puzzle.json --moves U,L,R,B"), None);
}

#[test]
fn a_definition_and_a_target_may_have_a_byte_order_mark() {
    let folder = Folder::new();
    let target = r#"{"DIALS": {"pieces": [0, 1], "orientation": [1, -1]}}"#;
    let encodings: [fn(String) -> Vec<u8>; 2] =
        [String::into_bytes, |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()];
    for encode in encodings {
        folder.write("puzzle.json", encode(format!("\u{feff}{}", clock())));
        folder.write("to.json", encode(format!("\u{feff}{target}")));
        assert_eq!(solution(&folder, "UR3+", "--puzzle puzzle.json --to to.json").unwrap(), "UR2-");
    }
}

#[test]
fn a_run_from_before_the_wca_s_moves_goes_on_with_a_note() {
    let folder = Folder::new();
    folder.write("puzzle.json", clock());
    let command = "solve -s UR2+ --puzzle puzzle.json -o results.jsonl --resume";
    folder.run(command).exits(0);
    assert!(!folder.run(command).exits(0).stderr.contains("own moves"));
    let mut run: Value = serde_json::from_str(&folder.read("results.jsonl.run")).unwrap();
    run.as_object_mut().unwrap().remove("wca_moves").unwrap();
    folder.write("results.jsonl.run", run.to_string());
    folder.run(command).exits(0).says("begun in the definition's own moves");
}
