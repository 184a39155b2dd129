//! `tripole tables`, and what a solve does about tables that are not as they should be.

use std::{
    fs,
    io::{BufRead, BufReader},
};

use serde_json::Value;
use tripole_core::Scrambler;
use tripole_solve::{
    Cancel, Options, Resources, Solver,
    analysis::{AnalysisOptions, Analyzer},
    units::ByteSize,
};

use crate::support::Folder;

const SOLVE: &str = "solve --engine near --tables t -s RUF";
const FILE: &str = "t/near-3.table";

fn with_near_table() -> Folder {
    let folder = Folder::new();
    folder.run("tables build near --tables t").exits(0).says("41024 entries");
    folder
}

#[test]
fn a_built_table_is_listed_verified_and_removed() {
    let folder = with_near_table();
    let listed = folder.run("tables list --tables t --format jsonl").exits(0).stdout;
    let listed: Value = serde_json::from_str(&listed).unwrap();
    assert_eq!((&listed["name"], &listed["entries"]), (&"near-3".into(), &41024.into()));
    assert_eq!(listed["bytes"], fs::metadata(folder.path(FILE)).unwrap().len());
    assert!(folder.run("tables verify --tables t").exits(0).stdout.contains("sampled entries"));
    assert_eq!(folder.run("tables path --tables t").exits(0).stdout, "t\n");

    folder.run("tables remove fast --tables t").exits(2).says("no table called fast");
    folder.run("tables remove near --tables t").exits(0);
    assert!(!folder.path(FILE).exists());
}

#[test]
fn a_bad_table_fails_verify_untouched_and_is_rebuilt_by_a_solve() {
    type Harm = fn(&mut Vec<u8>);
    let harms: [(Harm, &str); 5] = [
        (|bytes| bytes[500_000] ^= 1, "checksum"),
        (|bytes| bytes[24] ^= 1, "checksum"),
        (|bytes| bytes.truncate(100_000), "truncated"),
        (|bytes| bytes.clear(), "truncated"),
        (|bytes| bytes[8] = 0, "format version 0"),
    ];
    let folder = with_near_table();
    let sound = fs::read(folder.path(FILE)).unwrap();
    for (harm, cause) in harms {
        let mut bytes = sound.clone();
        harm(&mut bytes);
        fs::remove_file(folder.path(FILE)).unwrap();
        folder.write(FILE, &bytes);
        assert!(folder.run("tables list --tables t").exits(0).stdout.contains("near-3"));
        assert!(folder.run("tables verify --tables t").exits(1).stdout.contains(cause));
        assert!(fs::read(folder.path(FILE)).unwrap() == bytes);
        assert_eq!(folder.run(SOLVE).exits(0).says(cause).says("rebuilding").stdout, "F' U' R'\n");
        assert!(fs::read(folder.path(FILE)).unwrap() == sound);
    }
}

#[test]
fn processes_that_start_together_build_once() {
    let folder = Folder::new();
    let children: Vec<_> = (0..4).map(|_| folder.command(SOLVE).spawn().unwrap()).collect();
    let ended = children.into_iter().map(|child| child.wait_with_output().unwrap());
    let builds = ended.filter(|output| {
        assert_eq!(output.stdout, b"F' U' R'\n");
        String::from_utf8_lossy(&output.stderr).contains("building near-3")
    });
    assert_eq!(builds.count(), 1);
}

/// A file system without locks lets two builders write at once.
#[test]
fn a_builder_spares_the_partial_file_of_another_and_clears_away_an_abandoned_one() {
    let folder = Folder::new();
    fs::create_dir(folder.path("t")).unwrap();
    let [live, abandoned] = ["1", "2"].map(|it| folder.path(&format!("t/.near-3.partial-{it}")));
    fs::write(&live, "half").unwrap();
    fs::File::create(&abandoned).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    folder.run(SOLVE).exits(0).says("building near-3");
    assert_eq!([live, abandoned, folder.path(FILE)].map(|path| path.exists()), [true, false, true]);
}

#[test]
#[cfg(unix)]
fn a_stored_table_is_read_only() {
    assert!(fs::metadata(with_near_table().path(FILE)).unwrap().permissions().readonly());
}

#[test]
fn a_solve_goes_on_when_the_folder_cannot_be_written() {
    let folder = Folder::new();
    folder.write("t", "a file where the folder should be");
    assert_eq!(folder.run(SOLVE).exits(0).says("going on from memory").stdout, "F' U' R'\n");
    folder.run("tables build near --tables t").exits(2).says("was not saved");
}

#[test]
#[cfg(unix)]
fn a_solve_goes_on_when_the_disk_fills_and_leaves_nothing_half_written() {
    let folder = Folder::new();
    folder.shell(&format!("ulimit -f 100; \"$0\" {SOLVE}")).exits(0).says("going on from memory");
    let sizes =
        fs::read_dir(folder.path("t")).unwrap().map(|f| f.unwrap().metadata().unwrap().len());
    assert_eq!(sizes.sum::<u64>(), 0);
}

#[test]
fn an_impossible_budget_is_refused_before_any_work() {
    let folder = Folder::new();
    folder.run("solve -s R --optimal --memory 900TB --tables t").exits(2).says("is more than");
    folder.run("tables build optimal --memory 1MB --tables t").exits(2).says("too small");
    assert!(!folder.path("t").exists());
}

#[test]
fn the_engines_tables_agree_with_a_direct_search() {
    let folder = Folder::new();
    folder.run("tables build fast --memory 20MB").exits(0);
    let names = "phase1-htm-7MB compass-htm-2MB phase2-htm-3MB poles-htm-2MB optimal-htm-1MB places-htm-1MB";
    let verdicts = folder.run(&format!("tables verify {names}")).exits(0).stdout;
    assert_eq!(verdicts.matches("sampled entries").count(), 6);
}

#[test]
fn every_table_is_removed_only_with_all_and_no_other_file() {
    let folder = with_near_table();
    folder.write("t/results.table", "mine");
    folder.run("tables remove --tables t").exits(2).says("--all");
    assert!(folder.path(FILE).exists());
    folder.run("tables remove --all --tables t").exits(0);
    assert_eq!((folder.path(FILE).exists(), &*folder.read("t/results.table")), (false, "mine"));
}

/// A child that was forked during a build has its lock, and never lets go of it.
#[test]
fn a_waiter_takes_a_table_that_arrives_while_the_lock_is_still_held() {
    let folder = with_near_table();
    fs::rename(folder.path(FILE), folder.path("aside")).unwrap();
    let lock = fs::File::create(folder.path("t/.near-3.lock")).unwrap();
    lock.lock().unwrap();
    let mut waiter = folder.command(SOLVE).spawn().unwrap();
    let said = BufReader::new(waiter.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
    assert!({ said }.any(|line| line.contains("waiting for another process")));
    fs::rename(folder.path("aside"), folder.path(FILE)).unwrap();
    assert_eq!(waiter.wait_with_output().unwrap().stdout, b"F' U' R'\n");
}

fn stored(folder: &Folder) -> String {
    folder.run("tables list --tables t").exits(0).stdout
}

/// `xxcross` is two goals, and this budget is too small for the best tables of both.
#[test]
fn built_steps_are_all_that_a_list_of_any_length_stores() {
    let folder = Folder::new();
    let flags = "--steps cross,xxcross --memory 50MB --tables t";
    folder.run(&format!("tables build steps {flags}")).exits(0).says("building goal-");
    let built = stored(&folder);
    let scrambles = folder.run("scramble -n 10 --length 30 --seed 1").exits(0).stdout;
    folder.pipe(&scrambles, &format!("analyze - {flags}")).exits(0);

    let (memory, cancel) = (Some(ByteSize(50_000_000)), Cancel::new());
    let mut random = Scrambler::new(1);
    for expected_cubes in [Some(1_000), Some(1_000_000), Some(1_000_000_000)] {
        let tables = Some(folder.path("t"));
        let resources = Resources { tables, expected_cubes, ..Resources::default() };
        let steps = vec!["cross,xxcross".to_owned()];
        let analysis = AnalysisOptions { steps, memory, ..AnalysisOptions::default() };
        let analyzer = Analyzer::new(analysis, resources.clone()).unwrap();
        let goal = Options { goal: vec!["xxcross".to_owned()], memory, ..Options::default() };
        let solver = Solver::new(goal, resources).unwrap();
        for earlier in 0..3 {
            let cube = random.cube();
            let analyze = || analyzer.analyze(&cube.into(), earlier, &cancel);
            analyzer.solver().pool().install(analyze).unwrap();
            solver.pool().install(|| solver.solve(cube, earlier, &cancel)).unwrap();
        }
        assert!(solver.tables().peak_bytes() > 16_000_000, "it left the stored tables unused");
    }
    assert_eq!(stored(&folder), built);
}

#[test]
fn built_engines_tables_are_all_that_their_jobs_store() {
    for (build, job) in [
        ("optimal --memory 25MB", "--optimal --memory 25MB"),
        (
            "fast --metric stm --five-faces --memory 16MB",
            "--metric stm --moves U,R,F,D,L --memory 16MB",
        ),
        ("near --memory 2MB", "--engine near --memory 2MB"),
    ] {
        let folder = Folder::new();
        folder.run(&format!("tables build {build} --tables t")).exits(0);
        let built = stored(&folder);
        folder.pipe("R U F D L2 U' R2 F'\n", &format!("solve - {job} --tables t")).exits(0);
        assert_eq!(stored(&folder), built, "{build}");
    }
}

#[test]
fn a_small_puzzle_stores_its_whole_table_but_none_that_takes_milliseconds() {
    let folder = Folder::new();
    folder.run("solve -s RU --puzzle 222 --moves R,U --tables t").exits(0);
    assert_eq!(stored(&folder), "");
    for puzzle in ["222", "pyram", "skewb"] {
        folder.run(&format!("solve -s RU --puzzle {puzzle} --tables t")).exits(0);
    }
    assert_eq!(stored(&folder).lines().count(), 3);
}
