//! `tripole cases`, and the way from it to a sheet.

use crate::support::{Folder, records};

#[test]
fn solve_reads_the_cases_in_every_format() {
    let folder = Folder::new();
    for format in ["text", "jsonl", "csv", "tsv"] {
        let cases = folder.run(&format!("cases f2l --format {format}")).exits(0).stdout;
        let solved = folder.pipe(&cases, "solve --auf --moves R,U --max-length 3 --format jsonl");
        let records = records(&solved.stdout);
        assert_eq!(records.len(), 41, "{format}");
        let inserts = records.iter().filter(|record| record.is_solved());
        let ids: Vec<_> = inserts.filter_map(|record| record.id.as_deref()).collect();
        assert_eq!(ids, ["F2L pair RFU-UB", "F2L pair FUR-UR"], "{format}");
    }
}

#[test]
fn cases_need_a_set_or_a_goal_to_start_from() {
    let folder = Folder::new();
    folder.run("cases").exits(2).says("<SET>");
    folder.run("cases zbl").exits(2).says("zbll");
    folder.run("cases --from cross").exits(2).says("too many cases");
}

#[test]
fn the_data_files_are_what_cases_prints() {
    for set in ["pll", "oll"] {
        let path = format!("{}/../../data/{set}.txt", env!("CARGO_MANIFEST_DIR"));
        let file = std::fs::read_to_string(path).unwrap().replace('\r', "");
        assert_eq!(Folder::new().run(&format!("cases {set}")).stdout, file);
    }
}

#[test]
fn a_set_goes_through_solve_and_verify_to_a_sheet() {
    let folder = Folder::new();
    let cases = folder.run("cases f2l").stdout;
    for results in ["f2l.jsonl", "f2l.csv"] {
        let solve =
            format!("solve --moves R,U,F --auf --slack 1 --cost hands --best 2 -o {results}");
        folder.pipe(&cases, &solve).exits(0);
        let records = records(&folder.read(results));
        let insert = records.iter().find(|it| it.id.as_deref() == Some("F2L pair RFU-UB")).unwrap();
        assert_eq!((insert.solution.as_deref(), insert.cost), (Some("R U R'"), Some(2.8)));
        assert_eq!(
            (insert.group.as_deref(), insert.probability),
            (Some("Both on top"), Some(4.0 / 150.0))
        );
        folder.run(&format!("verify {results}")).exits(0);
        folder.run(&format!("report {results} -o sheet.html")).exits(0);
        let sheet = folder.read("sheet.html");
        assert_eq!(sheet.matches("from the front right").count(), 41);
        assert!(sheet.contains("<h2>Both on top</h2>") && sheet.contains("<code>R U R'</code>"));
    }
}

#[test]
fn a_run_is_resumed_only_under_the_same_costs_however_their_file_is_saved() {
    let folder = Folder::new();
    folder.write("cubes.txt", "R2 L\n");
    folder.write("costs.json", r#"{"moves": {"R2": 5}}"#);
    let solve = "solve cubes.txt --moves R,L --cost costs.json --optimal -o out.jsonl --resume";
    folder.run(solve).exits(0);
    assert_eq!(records(&folder.read("out.jsonl"))[0].cost, Some(3.0));
    folder.write("costs.json", "\u{feff}{\r\n  \"moves\": {\"R2\": 5}\r\n}\r\n");
    folder.run(solve).exits(0);
    folder.write("costs.json", r#"{"moves": {"R2": 1}}"#);
    folder.run(solve).exits(2).says("--cost");
    folder.write("costs.json", r#"{"moves": {"R2": -1}}"#);
    folder.run(solve).exits(2).says("costs.json").says("must be positive");
}
