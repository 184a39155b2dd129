//! The other puzzles from `cases` or a scramble, through `solve` and `verify`, to their pages.

use serde_json::Value;

use crate::support::{Folder, page_data};

/// Verifies `r.jsonl`, which has `count` records with solutions, and returns its page.
fn verified_page(folder: &Folder, count: usize) -> String {
    folder.run("verify r.jsonl").exits(0).says(&format!("verified {count}, failed 0"));
    folder.run("report r.jsonl -o r.html --force").exits(0);
    folder.read("r.html")
}

#[test]
fn each_small_puzzle_s_set_becomes_a_verified_sheet() {
    for (puzzle, set, flags, polygons, sentence) in [
        ("222", "cll", "--slack 1 --cost hands --best 2", 17, "line up the top layer"),
        ("222", "eg2", "", 25, "line up the top layer"),
        ("pyram", "l4e", "", 30, "line up the top layer"),
        ("skewb", "l2l", "", 30, "how to hold the puzzle"),
    ] {
        let folder = Folder::new();
        let cases = folder.run(&format!("cases {set} --puzzle {puzzle}")).exits(0).stdout;
        folder.pipe(&cases, &format!("solve --puzzle {puzzle} --auf {flags} -o r.jsonl")).exits(0);
        let page = verified_page(&folder, cases.lines().count());
        assert!(page.contains(sentence), "{set}");
        assert_eq!(page.matches("from above").count(), cases.lines().count(), "{set}");
        assert_eq!(page.matches("<polygon").count(), polygons * cases.lines().count(), "{set}");
    }
}

#[test]
fn the_megaminx_s_last_layer_is_drawn_as_a_pentagon() {
    let folder = Folder::new();
    let case = "Sune: R U2 R' U' R U' R' U2 // group=Edges oriented; probability=0.01\n";
    folder.pipe(case, "solve --puzzle minx --moves R,U --goal oll --auf -o r.jsonl").exits(0);
    assert_eq!(verified_page(&folder, 1).matches("<polygon").count(), 32);
}

#[test]
fn every_goal_is_shown_and_its_stickers_are_marked_on_any_side() {
    for puzzle in tripole_registry::ALL.into_iter().filter(|it| it.is_in_all) {
        for goal in puzzle.goals() {
            let (folder, id, name) = (Folder::new(), puzzle.id, goal.name);
            let gray = goal.stickers.matches('X').count();
            let net = folder.run(&format!("show --puzzle {id} {name}")).exits(0).stdout;
            assert_eq!(net.matches('X').count(), gray, "{id} {name}");

            let scrambles = folder.run(&format!("scramble --puzzle {id} -n 3 --seed 1")).stdout;
            let solve = format!("solve --puzzle {id} --goal {name} --any-orientation -o r.jsonl");
            folder.pipe(&scrambles, &solve).exits(0);
            for row in page_data(&verified_page(&folder, 3))["results"].as_array().unwrap() {
                assert_eq!(
                    row["marks"].as_str().unwrap().matches('0').count(),
                    gray,
                    "{id} {name}"
                );
            }
        }
    }
}

#[test]
fn the_page_of_an_analysis_finds_the_solutions_that_its_file_lacks() {
    for (id, choices) in [("222", 10), ("pyram", 5), ("skewb", 10)] {
        let folder = Folder::new();
        let scrambles = folder.run(&format!("scramble --puzzle {id} -n 2 --seed 1")).stdout;
        for (flag, verified) in [("--solutions", 2), ("", 0)] {
            let analyze =
                format!("analyze --puzzle {id} --steps first-layer {flag} -o r.jsonl --force");
            folder.pipe(&scrambles, &analyze).exits(0);
            let data = page_data(&verified_page(&folder, verified));
            let step = &data["groups"][0]["steps"][0];
            assert_eq!(step["choices"].as_array().unwrap().len(), choices, "{id}");
            let row: &Value = &step["hardest"][0]["row"];
            let solution = row["solutions"][0].as_str().unwrap();
            assert_eq!(row["length"], solution.split(' ').count(), "{id}");
            assert!(row["marks"].is_string(), "{id}");
        }
    }
}

#[test]
fn an_analysis_without_colours_is_verified_and_has_a_page() {
    let folder = Folder::new();
    let analyze = "analyze --puzzle minx --moves R,U --steps f2l --solutions -o r.jsonl";
    folder.pipe("U R U R'\n", analyze).exits(0);
    let data = page_data(&verified_page(&folder, 1));
    assert_eq!(data["groups"][0]["name"], "Megaminx");
    assert_eq!(data["groups"][0]["steps"][0]["hardest"][0]["row"]["solutions"][0], "R U' R'");

    let forged = folder.read("r.jsonl").replace("R U' R'", "R U R'");
    assert!(folder.pipe(&forged, "verify -").exits(1).stdout.contains("do not reach f2l"));
}
