//! `tripole verify`.

use serde_json::{Value, json};

use crate::support::{Folder, ring};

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

#[test]
fn a_record_that_contradicts_itself_fails() {
    let folder = Folder::new();
    folder.write("ring.json", ring(6));
    let cases = [
        ("-s RUF", json!({"solution": "F' U' R' U U2 U", "length": 6}), "`optimal` is true"),
        ("-s RUF", json!({"lower_bound": null}), "`optimal` is true"),
        ("-s RUF --cost hands", json!({"lower_bound": 2}), "`optimal` is true"),
        ("-s RUF --cost hands", json!({"cost_model": null}), "`cost_model` is missing"),
        ("-s RUF", json!({"input": "R U F2"}), "not the cube that `input` makes"),
        ("-s RUF", json!({"error": "broken"}), "does not fit"),
        ("-s RUF", json!({"status": "none", "solution": null}), "does not fit"),
        ("-s RUF --all", json!({"solutions": []}), "`solutions` is empty"),
        ("-s RUF --all", json!({"solutions": null}), "`solutions` is missing"),
        ("-s RUF --goal cross --colors white", json!({"color": "red"}), "`color` is red"),
        ("-s RUF --goal cross --colors white", json!({"color": "white|white"}), "differ in number"),
        (
            "-s RUF",
            json!({"solution": "F' U' R' U U'", "length": 5, "lower_bound": 5, "input": "R U F"}),
            "only 3 moves",
        ),
        ("-s RUF", json!({"status": "none", "solution": null, "optimal": false}), "does not fit"),
        ("-s RU --moves R,U", json!({"reason": "none do"}), "does not fit"),
        ("-s RUF --all", json!({"solutions": ["F' U' R' U U'"]}), "not the first of"),
        ("-s RUF --all --cost hands", json!({"costs": null}), "`costs` is missing"),
        ("-s RUF", json!({"color": "red"}), "`color` is red"),
        ("-s RU --auf", json!({"auf": null}), "`auf` is not true"),
        ("-s RU --moves R,U", json!({"moves": "R,F"}), "not among `moves`"),
        ("-s RU --moves R,U", json!({"moves": "R2,U"}), "not among `moves`"),
        ("-s F", json!({"moves": "R", "solution": "y' R'"}), "not among `moves`"),
        ("-s RU --puzzle 222", json!({"moves": "U,R2"}), "not among `moves`"),
        ("-s AB --puzzle ring.json", json!({"moves": "A2,B"}), "not among `moves`"),
    ];
    for (flags, changes, cause) in cases {
        let sound = folder.run(&format!("solve {flags} --format jsonl")).exits(0).stdout;
        folder.pipe(&sound, "verify - --puzzle ring.json").exits(0);
        let mut record: Value = serde_json::from_str(&sound).unwrap();
        record.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let failure =
            folder.pipe(&record.to_string(), "verify - --puzzle ring.json").exits(1).stdout;
        assert!(failure.contains(cause), "{changes}: {failure}");
    }
}

#[test]
fn another_puzzle_s_goal_colour_and_free_turns_are_checked() {
    // After `R`, the left layer is whole, and it is orange.
    let cube2 = |changes: Value| {
        let mut fields =
            json!({"puzzle": "222", "facelets": "UFUFRRRRFDFDDBDBLLLLUBUB", "auf": true});
        fields.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        record(fields)
    };
    let left = |orientation: &str, colour: &str| json!({"solution": "", "length": 0, "goal": "first-layer", "orientation": orientation, "color": colour});
    let folder = Folder::new();
    let sound = [
        json!({"solution": "L'"}),
        json!({"solution": "z' (U')", "length": 0}),
        json!({"solution": "y F' x", "moves": "F", "cost": 1.0, "cost_model": "hands"}),
        json!({"goal": "first-face+first-layer"}),
        json!({"facelets": "XFXFRRRRFDFDDBDBLLLLXBXB"}),
        left("z'", "orange"),
    ];
    folder.pipe(&sound.map(cube2).concat(), "verify -").exits(0).says("verified 6");
    for (claim, cause) in [
        (json!({"solution": "R"}), "do not reach"),
        (json!({"solution": "(R')", "length": 0}), "turn of U"),
        (json!({"solution": "y F'", "moves": "F"}), "not among `moves`"),
        (json!({"solution": "", "length": 0, "goal": "first-face"}), "do not reach"),
        (json!({"goal": "cross"}), "cannot judge the goal"),
        (left("z'", "red"), "do not reach"),
        (left("x", "orange"), "do not reach"),
        (left("z'", "pink"), "no colour"),
    ] {
        let failure = folder.pipe(&cube2(claim.clone()), "verify -").exits(1).stdout;
        assert!(failure.contains(cause), "{claim}: {failure}");
    }
}
