//! `tripole verify`.

use serde_json::{Value, json};

use crate::support::Folder;

/// A sound record of the scramble `R`, with `changes`.
fn record(changes: Value) -> String {
    let mut record = json!({
        "index": 7, "facelets": "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB",
        "status": "solved", "solution": "R'", "length": 1, "metric": "htm",
    });
    record.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    format!("{record}\n")
}

#[test]
fn sound_records_pass() {
    let left_face = format!("{}LLLLLLLLL{}", "X".repeat(36), "X".repeat(9));
    let sound = [
        json!({}),
        json!({"solution": "Lw'"}),
        json!({"solution": "M' L'", "length": 2, "metric": "stm"}),
        json!({"solution": "R2 R", "length": 3, "metric": "qtm", "solutions": ["R'", "R R R"]}),
        json!({"solution": "(U) U' R'", "length": 2}),
        json!({"solution": "", "length": 0, "goal": left_face}),
        json!({"status": "timeout", "solution": null}),
    ];
    let ran = Folder::new().pipe(&sound.map(record).concat(), "verify -");
    assert_eq!(ran.stdout, "");
    ran.exits(0).says("verified 6, failed 0, without a solution 1");
}

#[test]
fn each_false_claim_is_named_by_its_line() {
    let false_claims = [
        (json!({"solution": "R"}), "the moves leave 12 stickers wrong"),
        (json!({"solution": "R' Q\u{1b}"}), r#""Q\u{1b}" is not a move"#),
        (json!({"solution": null}), "`solution` is missing"),
        (json!({"length": 2}), "`length` is 2, but the solution's is 1"),
        (json!({"lower_bound": 2}), "`lower_bound` is 2"),
        (json!({"solutions": ["R'", "L'"]}), "solution 2: the moves leave"),
        (json!({"facelets": "UUU"}), r#""UUU" is not 54"#),
        (json!({"goal": "unheard of"}), "cannot judge the goal"),
        (json!({"status": "none"}), r#"the status "none" does not fit"#),
    ];
    let folder = Folder::new();
    let lines = false_claims.iter().map(|(changes, _)| record(changes.clone()));
    folder.write("r.jsonl", lines.collect::<String>() + &record(json!({})) + "{\"index\":");
    let ran = folder.run("verify r.jsonl").exits(1).says("verified 1, failed 10");
    let failures: Vec<_> = ran.stdout.lines().collect();
    for (place, (_, cause)) in false_claims.iter().enumerate() {
        let expected = format!("r.jsonl, line {}: cube 7: {cause}", place + 1);
        assert!(failures[place].starts_with(&expected), "{}", failures[place]);
    }
    assert!(failures[9].starts_with("r.jsonl, line 11: not a whole record"));
    let table = folder.run("verify r.jsonl --format csv").exits(1).stdout;
    assert!(table.starts_with("source,line,index,error\nr.jsonl,1,7,the moves leave"));
}

#[test]
fn a_file_that_holds_no_records_is_a_fatal_error() {
    let folder = Folder::new();
    folder.write("results.txt", "R'\nU' F'\n");
    folder.run("verify results.txt").exits(2).says("--format jsonl");
    folder.run("verify gone.jsonl").exits(2).says("cannot read gone.jsonl");
}
