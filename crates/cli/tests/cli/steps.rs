//! Goals, sets, analyses and conditions on every puzzle but the 3x3x3.

use serde_json::json;

use crate::support::{Folder, objects, records, ring};

const SMALL: [&str; 3] = ["222", "pyram", "skewb"];

fn lengths(results: &str) -> Vec<u64> {
    records(results).iter().map(|it| it.length.unwrap().into()).collect()
}

#[test]
fn an_analysis_gives_the_lengths_that_solve_finds_for_each_colour() {
    let folder = Folder::new();
    for puzzle in SMALL {
        let run = |words: &str| folder.run(&format!("{words} --puzzle {puzzle}")).exits(0).stdout;
        folder.write("list.txt", run("scramble -n 6 --seed 1"));
        let analysis = run("analyze list.txt --steps first-layer --solutions --format jsonl");
        folder.pipe(&analysis, "verify -").exits(0).says("verified 6");
        let analysis = objects(&analysis);
        assert_eq!(analysis[0]["puzzle"], puzzle);
        for (column, flags) in [
            ("first-layer_yellow", ""),
            ("first-layer_green", "--colors green"),
            ("first-layer", "--any-orientation"),
        ] {
            let solved = run(&format!("solve list.txt --goal first-layer --format jsonl {flags}"));
            folder.pipe(&solved, "verify -").exits(0).says("verified 6");
            let analysed = Vec::from_iter(analysis.iter().map(|it| it[column].as_u64().unwrap()));
            assert_eq!(lengths(&solved), analysed, "{puzzle} {column}");
        }
    }
}

#[test]
fn scrambles_meet_their_condition_and_have_their_distance() {
    let folder = Folder::new();
    for puzzle in SMALL {
        let run = |input: &str, words: &str| {
            folder.pipe(input, &format!("{words} --puzzle {puzzle}")).exits(0).stdout
        };
        let easy = run("", "scramble -n 4 --seed 2 --where first-layer_yellow=3");
        assert_eq!(lengths(&run(&easy, "solve --goal first-layer --format jsonl")), [3; 4]);
        let near = run("", "scramble -n 4 --seed 2 --distance 5");
        assert_eq!(lengths(&run(&near, "solve --format jsonl")), [5; 4], "{puzzle}");
    }
}

#[test]
fn every_case_of_a_set_is_solved_with_free_turns_and_verified() {
    let folder = Folder::new();
    for (puzzle, set, count) in [("222", "cll", 42), ("pyram", "l4e", 35), ("skewb", "l2l", 136)] {
        let cases = folder.run(&format!("cases {set} --puzzle {puzzle}")).exits(0).stdout;
        let solved = |flags: &str| {
            let words = format!("solve --puzzle {puzzle} --format jsonl {flags}");
            folder.pipe(&cases, &words).exits(0).stdout
        };
        let (free, plain) = (solved("--auf"), solved(""));
        folder.pipe(&free, "verify -").exits(0).says(&format!("verified {count}"));
        assert!(records(&free).iter().all(|it| it.group.is_some() && it.probability.is_some()));
        assert!(lengths(&free).iter().zip(lengths(&plain)).all(|(&free, plain)| free <= plain));
    }
}

#[test]
fn a_definition_has_goals_steps_and_cases_from_patterns() {
    let folder = Folder::new();
    folder.write("ring.json", ring(6));
    // The first two pieces are home, and the others are alike.
    folder.write("pair.json", json!({"O": {"pieces": [0, 1, 2, 2, 2, 2]}}).to_string());
    let run = |input: &str, words: &str| {
        folder.pipe(input, &format!("{words} --puzzle ring.json")).exits(0).stdout
    };
    let list = "A B A A B\nB A\n";
    let solved = run(list, "solve --goal pair.json --format jsonl");
    run(&solved, "verify -");
    let analysis = objects(&run(list, "analyze --steps pair.json,solved --format jsonl"));
    let column = |name: &str| Vec::from_iter(analysis.iter().map(|it| it[name].as_u64().unwrap()));
    assert_eq!(column("pair"), lengths(&solved));
    assert_eq!(column("solved"), lengths(&run(list, "solve --format jsonl")));

    let cases = run("", "cases --from pair.json");
    let paired = lengths(&run(&cases, "solve --goal pair.json --format jsonl"));
    assert!(!paired.is_empty() && paired.iter().all(|&length| length == 0), "{cases}");
}

#[test]
fn a_benchmark_names_its_puzzle() {
    let rows =
        Folder::new().run("bench --puzzle skewb --depths 8..9 --format jsonl").exits(0).stdout;
    let rows = objects(&rows);
    assert_eq!(rows.len(), 2);
    assert!(rows.iter().all(|row| row["puzzle"] == "skewb"));
}

#[test]
fn verify_replays_a_step_without_colours_and_passes_over_records_without_solutions() {
    let folder = Folder::new();
    let analysis = |flags: &str| {
        let words = format!("analyze --puzzle minx --steps f2l --format jsonl {flags}");
        folder.pipe("U R F\n", &words).exits(0).stdout
    };
    let (with, without) = (analysis("--solutions"), analysis(""));
    let counts = "verified 1, failed 0, without a solution 1";
    folder.pipe(&format!("{with}{without}"), "verify -").exits(0).says(counts);
    let wrong = folder.pipe(&with.replace("F' R'", "F' R"), "verify -").exits(1);
    assert!(wrong.stdout.contains("do not reach f2l"));
}

#[test]
fn a_definitions_mask_is_met_on_any_side_as_the_built_in_goal_is() {
    let folder = Folder::new();
    folder.write("222.json", include_str!("../../../registry/data/222/definition.json"));
    let face = json!({
        "pieces": [0, 0, 0, 0, 4, 4, 4, 4],
        "orientation": [0, 0, 0, 0, 0, 0, 0, 0],
        "orientationMod": [1, 1, 1, 1, 0, 0, 0, 0],
    });
    folder.write("face.json", json!({"CORNERS": face}).to_string());
    // The last scramble, as a pattern.
    let pattern =
        json!({"pieces": [2, 0, 3, 1, 5, 7, 6, 4], "orientation": [2, 0, 2, 2, 2, 2, 0, 2]});
    let scrambles = folder.run("scramble --puzzle 222 -n 12 --seed 3").exits(0).stdout
        + "R U R2 F U2 R F' U R\n";
    let solve = |list: &str, flags: &str| {
        let words = format!("solve --any-orientation --moves U,R,F --format jsonl {flags}");
        folder.pipe(list, &words).exits(0).stdout
    };
    let defined = |list: &str| {
        let results = solve(list, "--puzzle 222.json --goal face.json");
        folder.pipe(&results, "verify - --puzzle 222.json").exits(0);
        lengths(&results)
    };
    let built_in = lengths(&solve(&scrambles, "--puzzle 222 --goal first-face"));
    assert_eq!(defined(&scrambles), built_in);
    assert_eq!(defined(&json!({"CORNERS": pattern}).to_string()), built_in[12..]);
}

#[test]
fn stickers_are_never_read_as_another_puzzles_moves() {
    let folder = Folder::new();
    let cases = |words: &str| folder.run(&format!("cases {words}")).exits(0).stdout;
    for (list, puzzle) in [
        (cases("cll --puzzle 222"), "333"),
        (cases("l4e --puzzle pyram"), "222"),
        (cases("l2l --puzzle skewb"), "333"),
        (cases("pll"), "222"),
    ] {
        let ran = folder.pipe(&list, &format!("solve --puzzle {puzzle}"));
        assert_eq!(ran.stdout, "");
        ran.says(&list.lines().count().to_string());
    }
    let all = folder.pipe(&cases("cll --puzzle 222"), "solve --puzzle all --format jsonl").exits(0);
    assert!(objects(&all.stdout).iter().all(|it| it["puzzle"] == "222"));
    for (text, count) in [("FBDF LLDB FUFB DRDU URLL URR", 23), ("FBDFLLDBFUFBDRDUURLLURRBB", 25)] {
        let complaint = format!("24 stickers, and this has {count}");
        folder.pipe(text, "solve --puzzle 222").exits(1).says(&complaint);
    }
    folder.run("cases cll").exits(2).says("give --puzzle 222");
}

#[test]
fn the_pyraminxs_own_cases_have_their_tips_solved() {
    let cases = Folder::new().run("cases --puzzle pyram --from v").exits(0).stdout;
    assert_eq!(cases.lines().count(), 35);
}

#[test]
fn a_megaminx_step_beyond_the_limit_is_not_called_impossible() {
    let scramble = "R U F BL D B FR DL L U2 R2 F BR D2 B2";
    Folder::new().pipe(scramble, "analyze --puzzle minx").exits(1).says("needs at least 9 moves");
}
