//! `tripole analyze`, and what goes with it: `--colors`, `A+B`, and `verify` of an analysis.

use serde_json::Value;

use crate::support::{Folder, Ran, backup, easy_scrambles, objects, page_data};

#[test]
fn a_timer_s_backup_becomes_a_spreadsheet_with_its_dates_and_times() {
    let folder = Folder::new();
    folder.write("backup.txt", include_str!("../../../formats/tests/inputs/cstimer-backup.txt"));
    let ran = folder.run("analyze backup.txt --steps cross,eo --colors y,white -o solves.csv");
    ran.exits(0).says("cross on the best colour (htm): mean ").says("  mean on yellow ");
    assert_eq!(
        folder.read("solves.csv").lines().next().unwrap(),
        "index,source,line,id,input,facelets,status,error,cross_yellow,cross_white,cross,\
         eo_yellow,eo_white,eo,scramble_type,time,penalty,date,session,event,comment"
    );
}

#[test]
fn each_length_is_that_of_solve_on_that_colour() {
    let folder = Folder::new();
    folder.write("cubes.txt", folder.run("scramble -n 6 --length 6 --seed 2").exits(0).stdout);
    let steps = ["xxcross", "eo+cross", "roux-blocks"];
    let analysis =
        folder.run(&format!("analyze cubes.txt --steps {} --format jsonl", steps.join(",")));
    let analysis = objects(&analysis.exits(0).stdout);
    let lengths = |flags: String| {
        let solved = folder.run(&format!("solve cubes.txt --format jsonl {flags}")).exits(0).stdout;
        Vec::from_iter(objects(&solved).iter().map(|it| it["length"].clone()))
    };
    let column = |name: String| Vec::from_iter(analysis.iter().map(|it| it[&name].clone()));
    for step in steps {
        assert_eq!(column(format!("{step}_red")), lengths(format!("--goal {step} --colors red")));
        assert_eq!(column(step.to_owned()), lengths(format!("--goal {step} --any-orientation")));
    }
}

#[test]
fn colours_stay_with_their_centres_when_the_scramble_turns_the_cube() {
    let folder = Folder::new();
    let lines = folder.pipe("U\nU z2\nDw\n", "analyze --steps cross").exits(0).stdout;
    assert_eq!(lines, "cross 0 (W1 Y0 G1 B1 R1 O1)\n".repeat(3));
    let solved = folder.pipe("U\nU z2\n", "solve --goal cross --colors white").exits(0).stdout;
    assert_eq!(solved, "U' // white\nD' // white\n");
}

#[test]
fn every_listed_solution_names_its_own_colour() {
    let listed = Folder::new().pipe("U D\n", "solve --goal cross --colors white,yellow --all");
    assert_eq!(listed.exits(0).stdout, "D' // yellow\nU' // white\n\n");
}

#[test]
fn verify_replays_each_solution_on_its_colour() {
    let folder = Folder::new();
    folder.write("cubes.txt", "R U F\nR U F Rw Uw'\nU\nR Q\n");
    for name in ["a.csv", "a.jsonl"] {
        let steps = "--steps cross,xcross,pseudo-cross+eo --metric qtm --solutions";
        folder.run(&format!("analyze cubes.txt {steps} -o {name}")).exits(1).says("cube 4");
        folder.run(&format!("verify {name}")).exits(0).says("verified 3, failed 0");
    }
    let sound = objects(&folder.read("a.jsonl")).swap_remove(2);
    for (field, value, complaint) in [
        ("cross_white_solution", Value::from("D'"), "do not reach cross on white"),
        ("cross_white_solution", "U' D D'".into(), "its length is 3, but `cross_white` is 1"),
        ("cross_white_solution", Value::Null, "it is missing"),
        ("cross", 1.into(), "`cross` is not the least"),
    ] {
        let mut record = sound.clone();
        record[field] = value;
        let ran = folder.pipe(&format!("{record}\n"), "verify -").exits(1);
        assert!(ran.stdout.contains(complaint), "{}", ran.stdout);
    }
}

#[test]
fn shards_and_resumed_runs_give_the_whole_analysis() {
    let folder = Folder::new();
    folder.write("cubes.txt", easy_scrambles(9));
    folder.run("analyze cubes.txt -o whole.csv").exits(0);
    let whole = folder.read("whole.csv");
    (0..2).for_each(|i| {
        _ = folder.run(&format!("analyze cubes.txt --shard {i}/2 -o {i}.csv")).exits(0)
    });
    folder.run("merge 0.csv 1.csv -o merged.csv").exits(0);
    assert_eq!(folder.read("merged.csv"), whole);

    folder.write("whole.csv", &whole[..whole.len() / 2]);
    folder.run("analyze cubes.txt --steps cross -o whole.csv --resume").exits(2).says("--steps");
    folder.run("analyze cubes.txt -o whole.csv --resume").exits(0);
    assert_eq!(folder.read("whole.csv"), whole);
}

#[test]
fn a_step_that_the_moves_cannot_reach_has_no_length() {
    let ran = Folder::new().pipe("F\n", "analyze --steps cross --colors green,yellow --moves F,B2");
    assert_eq!(ran.exits(0).stdout, "cross 1 (G1 Y1)\n");
    let ran = Folder::new().pipe("F\n", "analyze --steps cross --colors blue,yellow --moves R,U");
    assert_eq!(ran.exits(1).stdout, "# none: cross 0 (B0 Y-)\n");
}

#[test]
fn wrong_steps_and_colours_are_refused_with_the_choices() {
    let folder = Folder::new();
    folder
        .run("analyze -s R --steps cross,xcros")
        .exits(2)
        .says("no goal \"xcros\"")
        .says("xxcross");
    folder.run("analyze -s R --colors pink").exits(2).says("the colours are white, yellow");
    let twisted = "XXXXXXXXXXXXXRXXXXXXXXFXXXXXUXXDXXXXXXXXLXXXXXXXXBXXXX";
    folder.run(&format!("solve -s R --goal cross+{twisted}")).exits(2).says("no cube meets all of");
}

#[test]
fn a_cube_that_needs_more_moves_is_not_called_failed() {
    let folder = Folder::new();
    let ran = folder.pipe("R\nR D F\n", "solve --goal cross --max-length 2").exits(1);
    ran.says("solved 1, skipped 0, failed 0; 1 proved to need at least 3 moves");
    let ran =
        folder.pipe("F\n", "solve --moves R,U").exits(1).says("; 1 that these moves cannot solve");
    assert_eq!(ran.stdout, "# none: these moves never disturb the corner at DLF, which is wrong\n");
}

const LONG: [&str; 3] = [
    "R U F' D2 L B U2 R' F2 D L2 B' U R2 F D' L U' B2 R",
    "F2 L' D B R2 U' F L2 D2 B' R U2 F' D L B2 U R' D2 F",
    "D R2 B' U L F2 D' R B U2 L' F D2 R' B2 U' L2 F' D R",
];

fn with_sessions() -> Folder {
    let folder = Folder::new();
    let sessions: [(&str, &str, &[&str]); 3] = [
        ("Sunes", "ll", &["R U R' U R U2 R'"]),
        ("Main, 2026", "333", &LONG[..2]),
        ("OH", "333oh", &LONG[2..]),
    ];
    folder.write("backup.txt", backup(&sessions));
    folder
}

#[test]
fn events_and_drills_have_figures_of_their_own() {
    let folder = with_sessions();
    let ran = folder.run("analyze backup.txt --steps cross --keep time -o a.csv").exits(0);
    ran.says("3x3x3 (333), 2 cubes:\ncross on the best colour (htm): mean 5.00")
        .says("One-handed (333oh), 1 cube:")
        .says("Drill (ll), 1 cube:\ncross on the best colour (htm): mean 0.00");
    folder.run("report a.csv -o page.html").exits(0);
    let groups = &page_data(&folder.read("page.html"))["groups"];
    assert_eq!(
        [0, 1, 2].map(|it| &groups[it]["name"]),
        ["3x3x3 (333)", "One-handed (333oh)", "Drill (ll)"]
    );
    assert_eq!(groups[0]["steps"][0]["luckiest"][0]["row"]["length"], 5);
}

#[test]
fn sessions_are_chosen_by_name() {
    let folder = with_sessions();
    let run = |names: &[&str]| {
        let mut command = folder.command("analyze backup.txt --steps cross --format jsonl");
        Ran::from(command.args(names.iter().flat_map(|name| ["--session", name])).output().unwrap())
    };
    let ran = run(&["main, 2026", "OH"]).exits(0).says("1 of other sessions skipped");
    assert!(objects(&ran.stdout).iter().map(|it| &it["input"]).eq(&LONG));
    run(&["Main"]).exits(2).says("no session `Main`; there are `Sunes`, `Main, 2026`, `OH`");
    run(&["OH", "Feet"]).exits(0).says("no session `Feet`");
    folder.pipe("R U\nF\n", "solve --session Main").exits(2).says("names no sessions");
}
