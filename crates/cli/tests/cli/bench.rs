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
        ("htm", 444_615, 41_340),
        ("qtm", 142_301, 143_475),
        ("axial", 30_985, 476_122),
        ("stm", 861_582, 524_202),
    ] {
        assert_eq!(signature(format!("--metric {metric} --engine optimal")), optimal, "{metric}");
        assert_eq!(signature(format!("--metric {metric} --engine fast")), fast, "{metric}");
    }
    assert_eq!(signature("--engine near".to_owned()), 133_740);
}
