//! A record says what it is a result of, wherever it goes.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, objects, page_data, ring};

fn solved(folder: &Folder, flags: &str) -> Vec<Value> {
    objects(&folder.run(&format!("solve {flags} --format jsonl")).stdout)
}

fn heading(folder: &Folder, results: &str) -> Value {
    folder.run(&format!("report {results} -o page.html")).exits(0);
    page_data(&folder.read("page.html"))["job"].take()
}

#[test]
fn every_record_has_the_conditions_of_its_job() {
    let folder = Folder::new();
    fs::create_dir(folder.path("costs")).unwrap();
    folder.write("costs/robot.json", "{}");
    for (flags, expected) in [
        ("", json!([null, null, null, null])),
        ("--moves R,U --auf --cost hands --max-length 9", json!(["U,R", true, "hands", null])),
        ("--cost costs/robot.json --max-length 9", json!([null, null, "robot.json", 9])),
        ("--puzzle 222 --moves R2,U", json!(["U,R2", null, null, null])),
    ] {
        // One that is solved, one that some moves cannot solve, and one that is invalid.
        for record in solved(&folder, &format!("-s R2 -s F -s Q {flags}")) {
            let fields = ["moves", "auf", "cost_model", "max_length"].map(|name| &record[name]);
            assert_eq!(json!(fields), expected, "{flags}");
        }
    }
}

#[test]
fn a_list_is_complete_only_if_no_limit_ended_its_search() {
    let folder = Folder::new();
    for (flags, complete) in [
        ("-s RU", json!(null)),
        ("-s RU --slack 2", json!(true)),
        ("-s R2L2U2D2F2B2 --max-solutions 2", json!(false)),
        ("-s RU --max-solutions 2", json!(true)),
        ("-s R2L2U2D2F2B2 --best 1 --cost hands", json!(true)),
        ("-s RU --slack 20 --goal cross --cost hands --best 2 --time-limit 20ms", json!(false)),
        ("-s RU --moves R,U --slack 25 --time-limit 5ms", json!(false)),
        ("-s RU --puzzle 222 --slack 9 --max-solutions 3", json!(false)),
        ("-s RU --puzzle 222 --slack 1", json!(true)),
    ] {
        let ran = folder.run(&format!("solve {flags} --format jsonl")).exits(0);
        assert_eq!(objects(&ran.stdout)[0]["complete"], complete, "{flags}");
        assert_eq!(ran.stderr.contains("1 incomplete list"), complete == false, "{flags}");
    }
}

#[test]
fn a_position_that_a_definition_cannot_reach_has_its_reason() {
    let folder = Folder::new();
    folder.write("ring.json", ring(7));
    let record = &solved(&folder, r#"--puzzle ring.json -s {"O":{"pieces":[1,0,2,3,4,5,6]}}"#)[0];
    assert_eq!(record["reason"], "no sequence of these moves takes this position to the target");
}

#[test]
fn a_restriction_is_reported_of_a_merged_or_a_copied_file() {
    let folder = Folder::new();
    folder.run("solve -s RU --moves R,U --optimal --memory 200MB -o a.csv").exits(0);
    folder.run("merge a.csv -o merged.jsonl").exits(0);
    folder.write("copy.csv", folder.read("a.csv"));
    let (merged, copy) = (heading(&folder, "merged.jsonl"), heading(&folder, "copy.csv"));
    assert_eq!(merged["flags"], "--memory 200MB --metric htm --moves U,R --optimal");
    assert_eq!(merged["coverage"], "This page covers the whole job: 1 of 1 cubes.");
    assert!(copy["coverage"].as_str().unwrap().contains("not known how much of the job"));
    assert!([merged, copy].iter().all(|job| job["restrictions"] == " with --moves U,R"));
}

#[test]
fn a_run_file_that_a_shell_left_beside_other_results_is_not_believed() {
    let folder = Folder::new();
    folder.run("solve -s RU -o a.csv").exits(0);
    folder.write("a.csv", folder.run("solve -s RU --moves R,U --format csv").stdout);
    assert_eq!(heading(&folder, "a.csv")["flags"], "--moves U,R");
    folder.run("merge a.csv").exits(2).says("a.csv.run is of other results");

    for other in ["-s RF --goal cross", "-s RUF --goal eo"] {
        let job = "solve -s RUF --goal cross -o b.jsonl";
        folder.run(&format!("{job} --force")).exits(0);
        folder.write("b.jsonl", folder.run(&format!("solve {other} --format jsonl")).stdout);
        folder.run("merge b.jsonl").exits(2).says("b.jsonl.run is of other results");
        folder.run(&format!("{job} --resume")).exits(2).says("cannot resume");
    }
}

#[test]
fn an_analysis_has_the_same_values_in_csv_as_in_jsonl() {
    let folder = Folder::new();
    folder.write("in.txt", crate::support::backup(&[("Main", "333", &["R U"])]));
    folder.run("analyze in.txt -o a.csv").exits(0);
    let merged = folder.run("merge a.csv --format jsonl").exits(0).stdout;
    assert_eq!(merged, folder.run("analyze in.txt --format jsonl").stdout);
}

#[test]
fn a_page_gives_its_share_of_the_job() {
    let folder = Folder::new();
    folder.write("in.txt", "R\nU\nF\nD\nL\nB\n");
    for part in 0..3 {
        folder
            .run(&format!("solve in.txt --engine near --shard {part}/3 -o {part}.jsonl"))
            .exits(0);
    }
    folder.write("2.jsonl", folder.read("2.jsonl").split_inclusive('\n').next().unwrap());
    for (parts, coverage) in [
        (
            "0.jsonl",
            "This is a part of the job (shard 0/3): this page covers 2 of 6 cubes (33.3%).",
        ),
        (
            "2.jsonl 0.jsonl",
            "This is an unfinished part of the job (shard 0/3, 2/3): this page covers 3 of 6 cubes (50%).",
        ),
        (
            "0.jsonl 1.jsonl 2.jsonl",
            "The run is unfinished: this page covers 5 of 6 cubes (83.3%).",
        ),
    ] {
        folder.run(&format!("merge {parts} -o all.csv --force")).exits(1);
        assert_eq!(heading(&folder, "all.csv")["coverage"], coverage);
    }
}
