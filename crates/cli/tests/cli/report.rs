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

/// A record of `method` that solves the cube `input` in two steps of these lengths, of which one move cancels.
fn solve(index: u32, input: &str, method: &str, [first, last]: [u32; 2]) -> Value {
    let step = |name, length| json!({"name": name, "moves": "", "length": length, "total": 0});
    let steps =
        [step("cross white", first), step(if last == 1 { "PLL skip" } else { "PLL T" }, last)];
    json!({"index": index, "input": input, "status": "solved", "solution": "", "metric": "htm",
        "length": first + last - 1, "method": method, "steps": steps})
}

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

#[test]
fn methods_are_compared_by_scramble_in_several_files_or_in_one() {
    let folder = Folder::new();
    let cfop = [("R", [5, 1]), ("U", [5, 14]), ("F", [0, 14]), ("D", [6, 14])];
    let roux = [("F", [7, 7]), ("U", [2, 9]), ("R", [3, 9])];
    let file = |method, solves: &[(&str, [u32; 2])]| {
        lines(&Vec::from_iter((1..).zip(solves).map(|(n, it)| solve(n, it.0, method, it.1))))
    };
    let failure = json!({"index": 4, "status": "timeout", "method": "roux"});
    let (cfop, roux) = (file("cfop", &cfop), file("roux", &roux) + &lines(&[failure]));
    folder.write("both.jsonl", format!("{cfop}{roux}"));
    folder.write("cfop.jsonl", cfop);
    folder.write("roux.jsonl", roux);
    for files in ["cfop.jsonl roux.jsonl", "both.jsonl"] {
        folder.run(&format!("report {files} -o page.html")).exits(0);
        let data = data(&folder);
        let contest = json!({"jobs": [0, 1], "shared": 3, "wins": [1, 1], "is_sample": false});
        assert_eq!(data["contests"], json!([contest]));
        assert_eq!(data["jobs"][0]["counts"], json!({"5": 1, "13": 1, "18": 1, "19": 1}));
        let steps = json!([
            {"name": "cross", "counts": {"0": 1, "5": 2, "6": 1}, "skips": 1, "cases": [["white", 4]]},
            {"name": "PLL", "counts": {"1": 1, "14": 3}, "skips": 1, "cases": [["T", 3]]},
        ]);
        assert_eq!(data["jobs"][0]["steps"], steps);
        assert_eq!((&data["jobs"][1]["cubes"], &data["failures"]["count"]), (&json!(4), &json!(1)));
        assert_eq!(data["scrambles"][0][1]["index"], 3);
    }
}

#[test]
fn other_metrics_and_further_runs_of_a_method_are_not_pooled() {
    let folder = Folder::new();
    let run = [solve(1, "R", "cfop", [5, 9]), solve(2, "U", "cfop", [5, 9])];
    let later_shard = solve(3, "F", "cfop", [5, 9]);
    let mut in_stm = solve(4, "R", "cfop", [5, 7]);
    in_stm["metric"] = json!("stm");
    folder.write("all.jsonl", lines(&run).repeat(2) + &lines(&[later_shard, in_stm]));
    folder.run("report all.jsonl -o page.html").exits(0);
    let data = data(&folder);
    let counts = data["jobs"].as_array().unwrap().iter().map(|job| &job["counts"]);
    assert_eq!(json!(Vec::from_iter(counts)), json!([{"13": 2}, {"13": 3}, {"11": 1}]));
    assert_eq!(data["contests"][0]["jobs"], json!([0, 1]));
}

#[test]
fn several_files_must_all_be_of_methods_and_none_is_replaced() {
    let folder = Folder::new();
    let cfop = lines(&[solve(1, "R", "cfop", [5, 9])]);
    folder.write("cfop.jsonl", &cfop);
    folder.write("again.jsonl", &cfop);
    folder.write("plain.jsonl", r#"{"index":1,"status":"timeout"}"#);
    let refused = folder.run("report cfop.jsonl plain.jsonl -o page.html").exits(2);
    refused.says("plain.jsonl has no results of `solve --method`");
    assert!(!folder.path("page.html").exists());
    folder
        .run("report cfop.jsonl again.jsonl -o again.jsonl --force")
        .exits(2)
        .says("also an input");
    assert_eq!(folder.read("again.jsonl"), cfop);
}
