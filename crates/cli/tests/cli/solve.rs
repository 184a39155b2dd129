//! `tripole solve`: records, exit codes and outputs.

use std::io::{BufRead, BufReader, Write};

use crate::support::{Folder, Ran, easy_scrambles, records};

const DEEP: &str = "R U2 F' L D2 B R' U F2 D' L2 B' U R2 F D L' B2 U' R F";

#[test]
fn text_is_one_solution_a_line_and_the_summary_is_apart() {
    let ran = Folder::new().pipe("R U F\nR R'\n\nD2\n", "solve").exits(0).says("3 cubes in ");
    assert_eq!(ran.stdout, "F' U' R'\n\nD2\n");
    ran.says(" cubes/s").says("mean 1.33; 0: 1, 1: 1, 3: 1").says("solved 3, skipped 0, failed 0");
}

#[test]
fn a_json_record_has_every_field() {
    let ran = Folder::new().run("solve -s R --format jsonl").exits(0);
    let mut record: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert!(record["nodes"].take().is_u64() && record["seconds"].take().is_f64());
    let expected = serde_json::json!({
        "index": 1, "source": "argument", "line": 1, "id": null, "input": "R",
        "facelets": "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB",
        "status": "solved", "solution": "R'", "length": 1, "metric": "htm",
        "goal": null, "orientation": null, "solutions": null, "optimal": true, "lower_bound": 1,
        "nodes": null, "seconds": null, "error": null,
        "puzzle": "333", "group": null, "probability": null,
        "moves": null, "auf": null, "cost_model": null, "complete": null,
    });
    assert_eq!(record, expected);
}

#[test]
fn every_format_and_thread_count_gives_the_same_verified_records() {
    let folder = Folder::new();
    folder.write("in.txt", format!("{DEEP}\nRw U M x\nR R'\n{}", easy_scrambles(300)));
    let results = [("a.jsonl", 1), ("a.csv", 2), ("a.tsv", 5)].map(|(name, threads)| {
        let ran =
            folder.run(&format!("solve in.txt --memory 50MB -j {threads} -o {name}")).exits(0);
        assert_eq!(ran.stdout, "");
        folder.run(&format!("verify {name}")).exits(0).says("verified 303, failed 0");
        records(&folder.read(name))
    });
    assert!(results[0].iter().map(|record| record.index).eq(1..=303));
    assert_eq!([&results[1], &results[2]], [&results[0]; 2]);
}

#[test]
fn a_bad_line_gets_a_record_and_the_batch_goes_on() {
    let folder = Folder::new();
    folder.write("in.txt", format!("R\n{}U\n", "R Q\x1b[2J\n".repeat(30)));
    let ran = folder.run("solve in.txt --engine near").exits(1);
    let lines: Vec<_> = ran.stdout.lines().collect();
    assert_eq!((lines.len(), lines[0], lines[31]), (32, "R'", "U'"));
    assert!(lines[1].starts_with("# invalid: column 3"), "{}", lines[1]);
    assert!(!ran.stdout.contains('\x1b') && !ran.stderr.contains('\x1b'));
    assert_eq!(ran.stderr.matches("is invalid").count(), 20);
    ran.says("cube 2 (in.txt, line 2) is invalid: column 3").says("failed 30 (invalid: 30)");
}

#[test]
fn a_cube_beyond_the_limit_is_none() {
    let ran = Folder::new()
        .run("solve -s RUF --max-length 2")
        .exits(1)
        .says("; 1 proved to need at least 3 moves");
    assert!(ran.stdout.starts_with("# none: "), "{}", ran.stdout);
}

#[test]
fn a_missing_file_is_reported_and_the_others_are_solved() {
    let folder = Folder::new();
    folder.write("in.txt", "R\n");
    let ran = folder.run("solve in.txt gone.txt in.txt --engine near").exits(2).says("gone.txt");
    assert_eq!(ran.stdout, "R'\nR'\n");
    folder.write("out.txt", "precious");
    folder.run("solve gone.txt -o out.txt --force").exits(2).says("gone.txt");
    assert_eq!(folder.read("out.txt"), "precious");
}

#[test]
fn each_line_is_answered_while_the_pipe_stays_open() {
    let mut child = Folder::new().start("", "solve - --engine near");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (scramble, answer) in [("R", "R'"), ("U F", "F' U'"), ("Q", "# invalid"), ("D2", "D2")] {
        writeln!(child.stdin.as_mut().unwrap(), "{scramble}").unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(answer));
    }
    Ran::from(child.wait_with_output().unwrap()).exits(1).says("4 cubes");
}

#[cfg(unix)]
#[test]
fn redirected_input_is_read_once_from_where_it_stands() {
    let folder = Folder::new();
    folder.write("in.txt", "F\nR\nU\n");
    let ran = folder.shell(r#"{ read -r first; "$0" solve --engine near; } < in.txt"#).exits(0);
    assert_eq!(ran.stdout, "R'\nU'\n");
}

#[test]
fn results_are_read_back_with_their_ids_and_no_cell_is_a_formula() {
    let folder = Folder::new();
    folder.write("in.csv", "id,event,scramble\n=1+1,333,R\nb,222,U\nc,333,Rw U\n");
    folder.run("solve in.csv --engine near -o a.csv").exits(0).says("solved 2, skipped 1");
    assert!(folder.read("a.csv").contains(",'=1+1,"));
    let again = records(&folder.run("solve a.csv --engine near --format jsonl").exits(0).stdout);
    assert_eq!((again.len(), again[0].id.as_deref()), (2, Some("=1+1")));
    for (first, second) in records(&folder.read("a.csv")).iter().zip(again) {
        assert_eq!((&first.facelets, &first.solution), (&second.facelets, &second.solution));
    }
}

#[test]
fn an_existing_file_is_overwritten_only_by_force() {
    let folder = Folder::new();
    for (name, output) in [("a.txt", "a.txt"), ("b.txt.run", "b.txt")] {
        folder.write(name, "precious, and longer than what follows");
        let command = format!("solve -s R --engine near -o {output}");
        folder.run(&command).exits(2).says("--force");
        folder.run(&format!("{command} --resume")).exits(2).says("--force");
        assert!(folder.read(name).starts_with("precious"));
        folder.run(&format!("{command} --force")).exits(0);
        assert_eq!(folder.read(output), "R'\n");
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_never_overwritten_under_any_name() {
    let folder = Folder::new();
    folder.write("in.txt", "R\n");
    folder.shell("ln in.txt hard && ln -s in.txt soft && ln in.txt out.run").exits(0);
    for output in ["in.txt", "./in.txt", "hard", "soft", "out"] {
        for flag in ["", "--force", "--resume"] {
            folder.run(&format!("solve in.txt -o {output} {flag}")).exits(2).says("also an input");
        }
    }
    folder.shell(r#""$0" solve -o hard --force < in.txt"#).exits(2).says("also an input");
    folder.shell(r#""$0" solve in.txt >> soft"#).exits(2).says("also an input");
    assert_eq!(folder.read("in.txt"), "R\n");
}

#[test]
fn a_second_run_on_one_output_is_refused() {
    let folder = Folder::new();
    let first = folder.start("R\n", "solve --engine near -o out.txt");
    folder.wait_for_lines("out.txt", 1);
    for flag in ["--force", "--resume"] {
        let command = format!("solve --engine near -o out.txt {flag}");
        folder.pipe("R\nU\n", &command).exits(2).says("another run is writing out.txt");
    }
    Ran::from(first.wait_with_output().unwrap()).exits(0);
    assert_eq!(folder.read("out.txt"), "R'\n");
}

#[test]
fn bad_usage_leaves_no_file() {
    let folder = Folder::new();
    for flags in ["--shard 2/2", "--shard 0/0", "--metric x", "--resume --force", "--memory lots"] {
        folder.run(&format!("solve -s R -o out.txt {flags}")).exits(2);
        assert!(!folder.path("out.txt").exists());
    }
    folder.run("solve -s R --resume").exits(2).says("--output");
}
