//! `tripole solve --shard` and `tripole merge`.

use std::fs;

use serde_json::json;

use crate::support::{Folder, easy_scrambles, objects, records};

/// A job of 20 cubes, one of them invalid, solved as three shards with these names.
fn sharded(names: [&str; 3]) -> Folder {
    let folder = Folder::new();
    folder.write("in.txt", format!("Q\n{}", easy_scrambles(19)));
    for (part, name) in names.into_iter().enumerate() {
        let command = format!("solve in.txt --engine near --shard {part}/3 -o {name}");
        folder.run(&command).exits(i32::from(part == 1));
    }
    folder
}

#[test]
fn shards_in_any_format_and_order_merge_into_the_unsplit_results() {
    let folder = sharded(["0.jsonl", "1.csv", "2.tsv"]);
    assert!(records(&folder.read("0.jsonl")).iter().map(|it| it.index).eq((3..=20).step_by(3)));
    let whole = folder.run("solve in.txt --engine near --format jsonl").exits(1);
    let merged = folder.run("merge 2.tsv 0.jsonl 0.jsonl.run 1.csv").exits(0).says("20 records");
    assert!(merged.stdout.starts_with("index\t"));
    assert_eq!(records(&merged.stdout), records(&whole.stdout));
    folder.run("merge 2.tsv 0.jsonl 1.csv -o all.txt").exits(0);
    assert_eq!(folder.read("all.txt"), folder.run("solve in.txt --engine near").stdout);
}

#[test]
fn missing_shards_and_records_are_named() {
    let folder = sharded(["0.csv", "1.csv", "2.csv"]);
    let ran = folder.run("merge 0.csv 1.csv").exits(1).says("missing shards: 2/3");
    assert_eq!(records(&ran.says("7 in all, with index 2, 5, 8, 11, 14, 17, 20").stdout).len(), 13);

    let whole = folder.read("2.csv");
    folder.write("2.csv", &whole[..whole.len() - 40]);
    let ran = folder.run("merge 0.csv 1.csv 2.csv").exits(1).says("2.csv, line 8: not a whole");
    ran.says("2.csv (shard 2/3) has 6 of its 7 records").says("1 in all, with index 20");

    fs::remove_file(folder.path("0.csv.run")).unwrap();
    folder.run("merge 0.csv").exits(1).says("index 1-2, 4-5,").says("cannot be noticed");
}

#[test]
fn parts_of_different_jobs_or_the_same_part_twice_are_refused() {
    let folder = sharded(["0.csv", "1.csv", "2.csv"]);
    let others = [
        ("in.txt --shard 0/3", "both shard 0/3"),
        ("in.txt --shard 1/2", "the other 1/2"),
        ("in.txt --shard 1/3 --max-length 7", "the other --max-length 7"),
        ("-s R --shard 1/3", "their inputs differ"),
    ];
    for (job, complaint) in others {
        folder.run(&format!("solve {job} --engine near -o other.csv --force"));
        assert_eq!(folder.run("merge 0.csv other.csv").exits(2).says(complaint).stdout, "");
    }
    folder.write("copy.csv", folder.read("0.csv"));
    folder.run("merge 0.csv copy.csv").exits(2).says("cube 3 is in both 0.csv and copy.csv");
    folder.run("merge 0.csv 1.csv -o 1.csv --force").exits(2).says("also an input");
    folder.run("merge 0.csv 1.csv -o 2.csv").exits(2).says("already exists");
    folder.run("merge in.txt").exits(2).says("not a result file");
}

#[test]
fn fields_of_later_releases_survive() {
    let folder = Folder::new();
    let line = |index| format!("{{\"index\":{index},\"status\":\"none\",\"new\":[1]}}\n");
    folder.write("a", line(2));
    folder.write("b", line(1).trim_end());
    assert_eq!(folder.run("merge a b").exits(0).stdout, line(1) + &line(2));
}

#[test]
fn a_merged_file_is_still_a_part_of_its_job() {
    let folder = sharded(["0.csv", "1.csv", "2.csv"]);
    folder.run("merge 0.csv 2.csv -o some.jsonl").exits(1).says("missing shards: 1/3");
    folder.run("merge some.jsonl 1.csv -o all.jsonl").exits(0).says("merged 20 records");
    folder.run("merge some.jsonl 2.csv").exits(2).says("both shard 2/3");
    folder.run("solve in.txt --engine near -o all.jsonl --resume").exits(1).says("0 cubes in");

    folder.write("more.txt", easy_scrambles(30));
    folder.run("solve more.txt --engine near --shard 1/3 -o other.csv").exits(0);
    folder.run("solve in.txt --goal cross --shard 1/3 -o cross.csv").exits(1);
    for merged in ["some.jsonl", "all.jsonl"] {
        folder.run(&format!("merge {merged} other.csv")).exits(2).says("their inputs differ");
        folder.run(&format!("merge {merged} cross.csv")).exits(2).says("not parts of one job");
    }
}

#[test]
fn parts_without_run_files_are_compared_by_their_records() {
    let folder = Folder::new();
    let shard = |part, flags| {
        folder.run(&format!("solve -s R -s U --shard {part}/2 {flags} --format csv")).stdout
    };
    folder.write("a", shard(0, ""));
    for (flags, field) in [
        ("--moves R,U", "moves"),
        ("--auf", "auf"),
        ("--goal cross", "goal"),
        ("--metric qtm", "metric"),
    ] {
        folder.write("b", shard(1, flags));
        folder.run("merge a b").exits(2).says(&format!("differ in `{field}`"));
    }
}

#[test]
fn analyses_without_run_files_are_compared_by_their_moves() {
    let folder = Folder::new();
    let job = "analyze -s R -s U --steps cross --format csv";
    folder.run(&format!("{job} --shard 0/2 --moves R,U -o a"));
    folder.write("bare", folder.read("a"));
    for (flags, code) in [("", 2), ("--moves R,U,F", 2), ("--moves R,U", 0)] {
        folder.write("b", folder.run(&format!("{job} --shard 1/2 {flags}")).stdout);
        for first in ["a", "bare"] {
            let ran = folder.run(&format!("merge {first} b")).exits(code);
            assert_eq!(ran.stderr.contains("differ in `moves`"), code == 2);
        }
    }
}

#[test]
fn tables_merge_into_the_values_of_a_run_in_jsonl() {
    let folder = Folder::new();
    let notes = ["two\nlines", r"C:\new", r"C:\Users\tom", "a\\\nb\t", "007", "=1", ""];
    let line = |(scramble, note)| format!("{}\n", json!({"scramble": scramble, "note": note}));
    folder.write(
        "in.jsonl",
        ["R R'", "R", "U", "F", "D", "Q", "U2"]
            .into_iter()
            .zip(notes)
            .map(line)
            .collect::<String>(),
    );
    for job in [
        "solve in.jsonl --keep all --all",
        "solve in.jsonl --keep all --goal cross --any-orientation",
        "solve in.jsonl --keep all --goal cross --colors yellow --best 1 --cost hands",
        "analyze in.jsonl --steps cross --solutions --moves U,R",
    ] {
        folder.run(&format!("{job} --shard 0/2 -o 0.csv --force"));
        folder.run(&format!("{job} --shard 1/2 -o 1.tsv --force"));
        let merged = folder.run("merge 0.csv 1.tsv --format jsonl").exits(0).stdout;
        assert_eq!(
            objects(&merged),
            objects(&folder.run(&format!("{job} --format jsonl")).stdout),
            "{job}"
        );
    }
    assert!(folder.read("1.tsv").contains(r"C:\Users\tom"));
}
