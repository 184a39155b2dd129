//! `tripole solve --resume`.

use std::fs;

use crate::support::{Folder, easy_scrambles, records};

const OUTPUTS: [&str; 4] = ["out.txt", "out.jsonl", "out.csv", "out.tsv"];

#[track_caller]
fn assert_same_results(name: &str, resumed: &str, unbroken: &str) {
    assert_eq!(resumed.lines().count(), unbroken.lines().count());
    match name {
        "out.txt" => assert_eq!(resumed, unbroken),
        _ => assert_eq!(records(resumed), records(unbroken)),
    }
}

#[test]
fn a_file_cut_anywhere_is_completed() {
    let folder = Folder::new();
    folder.write("in.txt", format!("R\nR\né\nR R'\n{}", easy_scrambles(40)));
    for name in OUTPUTS {
        let command = format!("solve in.txt --engine near --shard 1/2 -o {name} --resume");
        folder.run(&command).exits(1);
        let whole = folder.read(name);
        let first_line = whole.find('\n').unwrap();
        for cut in [0, 2, first_line, first_line + 1, whole.len() / 2, whole.len() - 1, whole.len()]
        {
            folder.write(name, &whole.as_bytes()[..cut]);
            folder.run(&command).exits(1);
            assert_same_results(name, &folder.read(name), &whole);
        }
    }
}

#[test]
fn a_killed_run_on_a_pipe_goes_on_with_the_same_cubes_and_no_others() {
    let folder = Folder::new();
    let (early, all) = (easy_scrambles(100), easy_scrambles(250));
    for name in OUTPUTS {
        let command = format!("solve --engine near -o {name}");
        let mut child = folder.start(&early, &command);
        folder.wait_for_lines(name, 100);
        child.kill().unwrap();
        child.wait().unwrap();
        let left = folder.read(name);
        let torn = &left[..left.len() / 2];
        folder.write(name, torn);

        let resume = format!("{command} --resume");
        for other in [format!("F\n{all}"), easy_scrambles(99), format!("{}B\n", easy_scrambles(9))]
        {
            folder.pipe(&other, &resume).exits(2).says("the input has changed");
            assert_eq!(folder.read(name), torn);
        }
        folder.pipe(&all, &resume).exits(0).says("before resuming");
        folder.pipe(&format!("{all}R\n"), &resume).exits(2).says("it is longer");
        let resumed = folder.read(name);
        folder.pipe(&all, &format!("{command} --force")).exits(0);
        assert_same_results(name, &resumed, &folder.read(name));
    }
}

#[test]
fn a_run_killed_again_and_again_ends_with_every_cube_once() {
    let folder = Folder::new();
    folder.write("in.txt", easy_scrambles(10_000));
    let command = "solve in.txt --engine near -o out.csv --resume";
    for lines in [0, 1, 500, 3000] {
        let mut child = folder.start("", command);
        folder.wait_for_lines("out.csv", lines);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    folder.run(command).exits(0);
    assert!(records(&folder.read("out.csv")).iter().map(|record| record.index).eq(1..=10_000));
}

#[test]
fn changed_flags_or_input_are_refused_and_other_changes_are_not() {
    let folder = Folder::new();
    folder.write("in.txt", "R\nU\nF\n");
    let resume = |flags: &str| folder.run(&format!("solve in.txt -o out.txt --resume {flags}"));
    resume("--engine near").exits(0);
    folder.write("out.txt", "R'\n");
    resume("--metric axial").exits(2).says("it had --engine near, and this run has no --engine");
    for flag in ["--max-length 4", "--format csv", "--shard 0/2", "--face-order ULFRBD"] {
        resume(&format!("--engine near {flag}")).exits(2).says(&format!("this run has {flag}"));
    }
    folder.write("in.txt", "R\nU\nD\n");
    resume("--engine near").exits(2).says("the input has changed");
    assert_eq!(folder.read("out.txt"), "R'\n");
    folder.write("in.txt", "R\nU\nF\n");
    resume("--engine near --metric axial -j 3").exits(0).says("2 cubes in");
    assert_eq!(folder.read("out.txt"), "R'\nU'\nF'\n");
}

#[test]
fn a_file_that_was_edited_or_lost_its_run_file_is_left_alone() {
    let folder = Folder::new();
    let command = "solve -s R -s U -s F --engine near -o out.jsonl --resume";
    folder.run(command).exits(0);
    let edited = folder.read("out.jsonl").split_once('\n').unwrap().1.to_owned();
    folder.write("out.jsonl", &edited);
    folder.run(command).exits(2).says("line 1 has cube 2 in place of 1");
    folder.write("out.jsonl.run", r#"{"version":2}"#);
    folder.run(command).exits(2).says("needs a later Tripole");
    fs::remove_file(folder.path("out.jsonl.run")).unwrap();
    folder.run(command).exits(2).says("out.jsonl.run, which tells its job, is missing");
    assert_eq!(folder.read("out.jsonl"), edited);
}

/// Never update this run file or this header: they stand for those that users have kept.
#[test]
fn a_run_file_of_version_one_is_resumed() {
    let folder = Folder::new();
    folder.write("in.txt", "R\nU\nF\n");
    for (input, stdin) in [("in.txt", ""), ("-", "R\nU\nF\n")] {
        folder.write("out.txt", "R'\n");
        folder.write("out.txt.run", include_str!("version-1.run"));
        folder.pipe(stdin, &format!("solve {input} --engine near -o out.txt --resume")).exits(0);
        assert_eq!(folder.read("out.txt"), "R'\nU'\nF'\n");
    }
    let header = "index,source,line,id,input,facelets,status,solution,length,metric,goal,\
                  orientation,solutions,optimal,lower_bound,nodes,seconds,error\n";
    folder.write("out.csv", header);
    folder.write("out.csv.run", include_str!("version-1.run").replace("text", "csv"));
    folder.run("solve in.txt --engine near -o out.csv --resume").exits(0);
    assert_eq!(records(&folder.read("out.csv")).len(), 3);
}

#[test]
fn a_pipe_whose_puzzles_or_kept_columns_have_changed_is_refused() {
    let folder = Folder::new();
    let table = "event,scramble,coach\n333,R U,Ann\n333,F R,Bo\n333,U,Cy\n";
    for name in OUTPUTS {
        let command = format!("solve --puzzle all --keep coach -o {name} --resume");
        folder.pipe(table, &command).exits(0);
        let start: String = folder.read(name).split_inclusive('\n').take(2).collect();
        folder.write(name, &start);
        for (old, new) in [("333,R", "222,R"), ("Ann", "Al"), ("333,U", "222,U"), ("Cy", "Di")] {
            folder.pipe(&table.replace(old, new), &command).exits(2).says("the input has changed");
        }
        assert_eq!(folder.read(name), start);
        folder.pipe(table, &command).exits(0);
    }
}

#[test]
fn a_run_is_refused_if_its_goal_meant_something_else() {
    let folder = Folder::new();
    for job in ["solve -s R --goal f2l+cross", "analyze -s R --steps cross"] {
        folder.run(&format!("{job} -o out.csv --force")).exits(0);
        folder.write(
            "out.csv.run",
            folder.read("out.csv.run").replace(r#""cross":""#, r#""cross":"0"#),
        );
        folder.run(&format!("{job} -o out.csv --resume")).exits(2).says("cross has been corrected");
        folder.run("merge out.csv").exits(2).says("cross has been corrected");
    }
}
