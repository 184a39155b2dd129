//! Files that commit 2cae1d6 stored. Never update them: they stand for those that users have kept.

use std::fs;

use serde_json::json;

use crate::support::{Folder, objects, page_data, records};

const COSTED: &str = "--moves R,U --auf --slack 2 --cost hands --best 3";

fn stored() -> Folder {
    Folder::with_copies(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/2cae1d6"))
}

#[test]
fn every_file_is_verified_reported_and_merged_with_or_without_its_run_file() {
    let folder = stored();
    let names = "analysis.csv packed.jsonl.gz mixed.jsonl niss0.csv restricted1.csv costed.jsonl cheapest.csv kept.csv";
    for has_run_file in [true, false] {
        for name in names.split(' ') {
            if !has_run_file {
                fs::remove_file(folder.path(&format!("{name}.run"))).unwrap();
            }
            folder.run(&format!("verify {name}")).exits(0).says("failed 0");
            folder.run(&format!("report {name} -o page.html")).exits(0);
            let is_shard = name.contains(['0', '1']);
            folder.run(&format!("merge {name} -o all.jsonl --force")).exits(is_shard.into());
            folder.run("verify all.jsonl").exits(0);
        }
    }
}

#[test]
fn runs_are_resumed_with_the_columns_that_they_had() {
    let folder = stored();
    for (name, job, code) in [
        ("analysis.csv", "analyze backup.txt --steps cross --solutions", 0),
        ("mixed.jsonl", "solve mixed.tsv --puzzle all --memory 16MB", 1),
        ("niss1.csv", "solve niss.txt --niss --memory 16MB --shard 1/2", 0),
        ("costed.jsonl", &format!("solve cases.txt {COSTED}"), 1),
        ("kept.csv", "solve named.csv --keep all --memory 16MB", 0),
    ] {
        let whole = folder.read(name);
        folder.write(name, whole.split_inclusive('\n').take(2).collect::<String>());
        folder.run(&format!("{job} -o {name} --resume")).exits(code).says("before resuming");
        assert_eq!(records(&folder.read(name)), records(&whole));
        assert_eq!(folder.read(name).lines().next(), whole.lines().next());
    }
}

#[test]
fn a_compressed_run_is_resumed() {
    let folder = stored();
    let whole = folder.run("merge packed.jsonl.gz").exits(0).stdout;
    let packed = fs::read(folder.path("packed.jsonl.gz")).unwrap();
    for (length, resumed) in [(packed.len(), "solved 0,"), (packed.len() - 1, "lengths")] {
        folder.write("packed.jsonl.gz", &packed[..length]);
        folder
            .run("solve named.csv --memory 16MB -o packed.jsonl.gz --resume")
            .exits(0)
            .says(resumed);
        assert_eq!(records(&folder.run("merge packed.jsonl.gz").stdout), records(&whole));
    }
}

#[test]
fn niss_shards_are_merged_with_each_other_and_with_new_ones() {
    let folder = stored();
    let old = folder.run("merge niss0.csv niss1.csv").exits(0).stdout;
    folder.run("solve niss.txt --niss --memory 16MB --shard 1/2 -o new.csv").exits(0);
    assert_eq!(records(&folder.run("merge niss0.csv new.csv").exits(0).stdout), records(&old));
}

#[test]
fn merged_records_gain_the_conditions_that_their_run_files_had() {
    let folder = stored();
    let merged = folder.run("merge restricted0.csv restricted1.csv --format jsonl").exits(0).stdout;
    let merged = objects(&merged);
    assert!(merged.iter().all(|record| record["moves"] == "U,R" && record["complete"].is_null()));
    assert_eq!(merged[2]["solutions"], json!([""]));
}

#[test]
fn kept_columns_with_the_names_of_later_fields_stay_the_inputs() {
    let folder = stored();
    for _ in ["with its run file", "without"] {
        let merged = objects(&folder.run("merge kept.csv --format jsonl").exits(0).stdout);
        let kept = json!({"moves": "2", "complete": "yes", "color": "red", "auf": "none"});
        assert_eq!((&merged[0]["extra"], merged[0].get("moves")), (&kept, None));
        let _ = fs::remove_file(folder.path("kept.csv.run"));
    }
}

#[test]
fn an_analysis_that_cannot_tell_its_drills_is_reported_by_session() {
    let folder = stored();
    folder.run("report analysis.csv -o page.html").exits(0);
    let data = page_data(&folder.read("page.html"));
    let names =
        data["groups"].as_array().unwrap().iter().map(|group| group["name"].as_str().unwrap());
    let expected = [
        "3x3x3 (333), session Main",
        "3x3x3 (333), session Last layer",
        "One-handed (333oh), session One hand",
    ];
    assert_eq!(Vec::from_iter(names), expected);
}

#[test]
fn a_part_without_types_keeps_its_drills_apart_in_a_merge() {
    let folder = stored();
    let rows: Vec<String> =
        folder.read("analysis.csv").split_inclusive('\n').map(Into::into).collect();
    folder.write("old.csv", [&*rows[0], &rows[2], &rows[4]].concat());
    folder.run("analyze backup.txt --steps cross --solutions --shard 1/2 -o new.csv").exits(0);
    assert_eq!(folder.run("merge old.csv new.csv").exits(0).stdout, rows.concat());
}

#[test]
fn a_part_without_conditions_takes_those_of_its_job_and_joins_no_other() {
    let folder = stored();
    fs::remove_file(folder.path("restricted0.csv.run")).unwrap();
    let merged = folder.run("merge restricted0.csv restricted1.csv --format jsonl").exits(0).stdout;
    assert!(objects(&merged).iter().all(|record| record["moves"] == "U,R"));
    folder.run("solve -s RU --memory 16MB -o free.csv").exits(0);
    folder.run("merge restricted0.csv free.csv").exits(2).says("differ in `moves`");
}

#[test]
fn a_page_says_if_a_limit_may_have_cut_lists_that_do_not_tell() {
    let folder = stored();
    let run = folder.read("restricted1.csv.run");
    for (flags, is_in_doubt) in [(r#""all":"""#, false), (r#""all":"","time-limit":"1s""#, true)] {
        folder.write("restricted1.csv.run", run.replace(r#""all":"""#, flags));
        folder.run("report restricted1.csv -o page.html").exits(0);
        assert_eq!(folder.read("page.html").contains("cut any list"), is_in_doubt);
    }
}
