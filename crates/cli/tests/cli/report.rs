//! `tripole report` as a command. The page itself is tested by `scripts/check-pages`.

use serde_json::{Value, json};

use crate::support::{Folder, page_data};

fn data(folder: &Folder) -> Value {
    page_data(&folder.read("page.html"))
}

#[test]
fn every_result_format_is_read() {
    let folder = Folder::new();
    folder.write("cubes.txt", "R U\nF\nR </script>\nR R'\n");
    for results in ["results.jsonl", "results.csv", "results.tsv"] {
        folder.run(&format!("solve cubes.txt -o {results}")).exits(1);
        folder.run(&format!("report {results} --output page.html")).exits(0);
        let data = data(&folder);
        assert_eq!(data["totals"]["solved"], 3);
        assert_eq!(data["metrics"][0]["mean"], 1.0);
        assert_eq!(data["hardest"][0]["solutions"], json!(["U' R'"]));
        assert_eq!(data["easiest"][0]["solutions"], json!([""]));
        assert_eq!(data["failures"]["rows"][0]["input"], "R </script>");
    }
}

#[test]
fn a_damaged_record_is_named_and_the_rest_are_reported() {
    let folder = Folder::new();
    let whole = r#"{"index":1,"status":"timeout","later_field":1}"#;
    folder.write("results.jsonl", format!("{whole}\n{{\"index\":2,\"sta\n{whole}\n"));
    folder.run("report results.jsonl -o page.html").exits(1).says("results.jsonl, line 2");
    let totals = &data(&folder)["totals"];
    assert_eq!((&totals["cubes"], &totals["unreadable"]), (&json!(2), &json!(1)));
}

#[test]
fn nothing_is_written_over_the_results_or_for_other_files() {
    let folder = Folder::new();
    let results = r#"{"index":1,"status":"timeout"}"#;
    folder.write("results.jsonl", results);
    folder.run("report results.jsonl -o ./results.jsonl").exits(2).says("also an input");
    assert_eq!(folder.read("results.jsonl"), results);
    folder.pipe("R U F\n", "report - -o page.html").exits(2).says("not a result file");
    assert!(!folder.path("page.html").exists());
}
