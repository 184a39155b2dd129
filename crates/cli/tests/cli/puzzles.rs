//! The puzzles other than the 3x3x3, through the commands that take `--puzzle`.

use serde_json::json;

use crate::support::{Folder, records};

const EXPORT: &str = "\
scramble\tid\tcompetition_id\tevent_id
R U F\t1\tSample2025\t333
R U2 F' R2 U' F R' U F2 R U'\t2\tSample2025\t222
R++ D-- R-- D++ U'\t3\tSample2025\tminx
R L B R L B' R' B U' b' r l' u\t4\tSample2025\tpyram
U L R B' L' R' B L' B' L' B'\t5\tSample2025\tskewb
R U\t6\tSample2025\t222
";

/// Five pieces in a row: one move swaps the first two, and the other turns all five round.
fn ring() -> serde_json::Value {
    json!({
        "name": "ring",
        "orbits": [{"orbitName": "BEADS", "numPieces": 5, "numOrientations": 1}],
        "defaultPattern": {"BEADS": {"pieces": [0, 1, 2, 3, 4]}},
        "moves": {
            "swap": {"BEADS": {"permutation": [1, 0, 2, 3, 4]}},
            "turn": {"BEADS": {"permutation": [1, 2, 3, 4, 0]}},
        },
    })
}

#[test]
fn one_command_solves_the_four_puzzles_of_an_export_and_verify_judges_them() {
    let folder = Folder::new();
    folder.write("export.tsv", EXPORT);
    let ran = folder.run("solve export.tsv --puzzle all -o all.jsonl").exits(0);
    ran.says("\n222: lengths (htm): mean ").says("\nskewb: lengths (htm): mean ");
    let results = folder.read("all.jsonl");
    let puzzles: Vec<_> = records(&results).into_iter().map(|it| it.puzzle.unwrap()).collect();
    assert_eq!(puzzles, ["333", "222", "pyram", "skewb", "222"]);
    folder.run("verify all.jsonl").exits(0).says("verified 5");
    folder.run("report all.jsonl -o all.html").exits(0);
    assert!(folder.read("all.html").contains(r#""title":"Skewb""#));

    folder.write("false.jsonl", results.replace("\"U' R'\"", "\"U R\""));
    folder.run("verify false.jsonl").exits(1).says("verified 4, failed 1");
    assert_eq!(folder.run("solve export.tsv --puzzle 222").exits(0).stdout.lines().count(), 2);
    folder.run("solve export.tsv --puzzle skewb --goal cross").exits(2).says("first-layer");
}

#[test]
fn lists_moves_and_quarter_turns_work_for_the_small_puzzles() {
    let folder = Folder::new();
    let solved = |input: &str, flags: &str| {
        let results = folder.pipe(input, &format!("solve --format jsonl {flags}")).stdout;
        folder.pipe(&results, "verify -").exits(0);
        records(&results).remove(0)
    };
    let listed = solved("R2 U2 R2", "--puzzle 222 --all").solutions.unwrap();
    assert_eq!(listed, ["U2 R2 U2", "R2 U2 R2"]);
    assert_eq!(solved("R2 y D", "--puzzle 222 --metric qtm").length, Some(3));
    assert_eq!(solved("R u l'", "--puzzle pyram").solution.unwrap(), "R' u' l");
    assert!(solved("R U", "--puzzle skewb --slack 10 --moves R,U,L").solutions.unwrap().len() > 1);
    let unreachable = solved("R U F", "--puzzle 222 --moves R,U");
    assert_eq!((unreachable.status.name(), unreachable.lower_bound), ("none", None));
    assert_eq!(solved("R U F", "--puzzle 222 --max-length 2").lower_bound, Some(3));
}

#[test]
fn scrambles_are_solved_back() {
    let folder = Folder::new();
    let scrambles =
        folder.run("scramble --puzzle pyram -n 20 --seed 1 --format csv").exits(0).stdout;
    let results = folder.pipe(&scrambles, "solve --puzzle all --format jsonl").exits(0).stdout;
    assert_eq!(records(&results).iter().filter(|it| it.length >= Some(6)).count(), 20);
}

#[test]
fn a_definition_is_all_that_a_new_puzzle_needs() {
    let folder = Folder::new();
    folder.write("ring.json", ring().to_string());
    folder.write("two.json", json!({"BEADS": {"pieces": [0, 1, 2, 2, 2]}}).to_string());
    let pattern = json!({"BEADS": {"pieces": [1, 2, 3, 4, 0]}});
    folder.write("in.txt", format!("swap turn2 swap\n{pattern}\nswap spin\n"));
    folder.run("solve in.txt --puzzle ring.json -o out.csv").exits(1).says("`spin` is not a move");
    let results = records(&folder.read("out.csv"));
    assert_eq!((results[0].length, results[0].puzzle.as_deref()), (Some(3), Some("ring")));
    assert_eq!((results[1].solution.as_deref(), &results[1].facelets), (Some("turn'"), &None));
    folder.run("verify out.csv --puzzle ring.json").exits(0).says("verified 2");
    assert!(folder.run("verify out.csv").exits(1).stdout.contains("needs its definition"));

    let masked =
        folder.pipe("turn2 swap turn2'", "solve --puzzle ring.json --to two.json").exits(0);
    assert_eq!(masked.stdout, "\n");
    let counts = folder.run("census --puzzle ring.json --goal two.json").exits(0);
    counts.says("20 positions");

    // The run is of what the file defined, not of its name.
    let mut changed = ring();
    changed["moves"]["swap"]["BEADS"]["permutation"] = json!([2, 1, 0, 3, 4]);
    folder.write("ring.json", changed.to_string());
    folder.run("solve in.txt --puzzle ring.json -o out.csv --resume").exits(2).says("--puzzle");
    changed["moves"]["swap"]["BEADS"]["permutation"] = json!([1, 1, 0, 3, 4]);
    folder.write("ring.json", changed.to_string());
    folder.run("solve in.txt --puzzle ring.json").exits(2).says("move `swap`, orbit `BEADS`");
}

#[test]
fn each_puzzle_has_a_net_in_letters_and_as_pictures() {
    let folder = Folder::new();
    let net = [
        "L L F F F  R  L L L R R",
        "  L L F  R R R  L R R",
        "    L  F F F F F  R",
        "       D D D D D",
        "         D D D",
        "           D",
    ];
    assert_eq!(Vec::from_iter(folder.run("show --puzzle pyram U").exits(0).stdout.lines()), net);
    for (puzzle, polygons) in [("222", 6 + 24), ("pyram", 4 + 36), ("skewb", 6 + 30)] {
        folder.run(&format!("show --puzzle {puzzle} R U -o net.svg")).exits(0);
        assert_eq!(folder.read("net.svg").matches("<polygon").count(), polygons);
    }
    folder.run("show --puzzle skewb R F").exits(2).says("column 3: `F` is not a move");
    let misread = "show --puzzle 222 UUUU RRRR FFFF DDDD LLLL BBBU";
    folder.run(misread).exits(0).says("no real cube looks like this: column 29: one sticker");
}
