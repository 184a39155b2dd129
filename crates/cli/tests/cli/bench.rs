//! `tripole bench`.

use serde_json::Value;

use crate::support::Folder;

fn rows(folder: &Folder, words: &str) -> Vec<Value> {
    let ran = folder.run(&format!("bench --memory 20MB --format jsonl {words}")).exits(0);
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_depth_and_thread_count_gets_a_row_and_a_line_of_the_plot() {
    let folder = Folder::new();
    let rows = rows(&folder, "--depths 5..6 --length 6 -n 4 -j 1,2 --plot plot.svg");
    let column =
        |name: &str| rows.iter().map(|row| row[name].as_u64().unwrap()).collect::<Vec<_>>();
    assert_eq!(column("threads"), [1, 1, 2, 2]);
    assert_eq!(column("depth"), [5, 6, 5, 6]);
    assert_eq!(column("solved"), [0, 4, 0, 4]);
    assert!(folder.read("plot.svg").contains("threads: 2"));
}

#[test]
fn several_setups_share_one_table_and_one_picture() {
    let folder = Folder::new();
    let words = "bench --engine optimal,near --metric htm,qtm --memory 16MB,20MB --depths 4 -j 1";
    let table = folder.run(&format!("{words} -n 2 --plot plot.png")).exits(0).stdout;
    assert_eq!(table.matches("cubes/s").count(), 1);
    let setup = |line: &str| line.split_whitespace().take(3).collect::<Vec<_>>().join(" ");
    let setups: Vec<_> =
        table.lines().skip(3).filter(|it| !it.ends_with("estimate")).take(6).map(setup).collect();
    let expected = ["optimal htm", "optimal qtm", "near axial"]
        .map(|it| [16, 20].map(|mb| format!("{it} {mb}")));
    assert_eq!(setups, expected.as_flattened());
    assert!(std::fs::read(folder.path("plot.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_goal_or_a_move_set_is_measured_until_every_cube_is_solved() {
    let folder = Folder::new();
    folder.write("own.csv", "name,scramble\na,R F\nb,R Q\nc,U\n");
    let solved =
        |words| -> Vec<_> { rows(&folder, words).iter().map(|it| it["solved"].clone()).collect() };
    assert_eq!(solved("own.csv --goal cross"), [1, 2]);
    assert_eq!(solved("--moves R,U --length 3 -n 5"), [0, 0, 5]);
    folder
        .run("bench own.csv --memory 20MB --depths 1")
        .exits(0)
        .says("own.csv, line 3 is left out");
}

#[test]
fn estimates_are_marked_and_come_near_the_nodes_of_a_real_run() {
    let folder = Folder::new();
    let measured = rows(&folder, "--depths 13..14 -n 2");
    assert_eq!(measured.len(), 2);
    let estimated = rows(&folder, "--depths 13 -n 2 --estimates");
    assert_eq!(
        (&estimated[0]["is_estimate"], &estimated[1]["is_estimate"]),
        (&false.into(), &true.into())
    );
    let ratio = estimated[1]["nodes"].as_f64().unwrap() / measured[1]["nodes"].as_f64().unwrap();
    assert!((0.8..1.25).contains(&ratio), "{ratio}");
    assert!(estimated.last().unwrap()["solved_share"].as_f64() > Some(0.99));
    let table = folder.run("bench --memory 20MB --depths 13 -n 2 --job 5000").exits(0).stdout;
    assert!(table.contains("estimate: 5,000 such cubes take about") && table.contains("with 8 GB"));
}

#[test]
fn the_signature_does_not_depend_on_the_cubes_or_the_threads() {
    let folder = Folder::new();
    let signature = |words| rows(&folder, words)[0]["signature"].as_u64().unwrap();
    let first = signature("--engine near --depths 2 -j 1");
    assert_eq!(first, signature("--engine near --depths 3 -j 2 --seed 9"));
    assert_ne!(first, signature("--engine fast --depths 3"));
}

/// A change that means to alter a search takes new signatures; a refactor must not need to.
#[test]
fn each_engine_keeps_its_node_signature_in_each_metric() {
    let folder = Folder::new();
    let signature = |words: String| {
        let ran =
            folder.run(&format!("bench --memory 16MB --depths 1 -j 1 --format jsonl {words}"));
        serde_json::from_str::<Value>(&ran.exits(0).stdout).unwrap()["signature"].as_u64().unwrap()
    };
    for (metric, optimal, fast) in [
        ("htm", 422_689, 41_130),
        ("qtm", 140_594, 143_525),
        ("axial", 38_562, 489_514),
        ("stm", 764_044, 524_328),
    ] {
        assert_eq!(signature(format!("--metric {metric} --engine optimal")), optimal, "{metric}");
        assert_eq!(signature(format!("--metric {metric} --engine fast")), fast, "{metric}");
    }
    assert_eq!(signature("--engine near".to_owned()), 133_740);
}

#[test]
fn an_estimate_from_shallow_limits_is_within_a_factor_of_two() {
    let nodes_at_14 = |depths: &str| {
        let ran =
            Folder::new().run(&format!("bench --depths {depths} -n 10 --estimates --format jsonl"));
        let rows = ran.exits(0).stdout;
        let mut rows =
            rows.lines().map(|row| serde_json::from_str::<serde_json::Value>(row).unwrap());
        rows.find(|row| row["depth"] == 14).unwrap()["nodes"].as_f64().unwrap()
    };
    let measured = nodes_at_14("14");
    for depths in ["8..12", "6..9"] {
        assert!((0.5..2.0).contains(&(nodes_at_14(depths) / measured)), "{depths}");
    }
}
