//! `tripole verify` on tables of solutions that people wrote.

use serde_json::json;

use crate::support::{Folder, objects};

/// What is said of each pair of a scramble and a solution, after its file and line.
fn verdicts(flags: &str, rows: &[(&str, &str)], code: i32) -> Vec<String> {
    let rows = rows.iter().map(|(scramble, solution)| format!("\"{scramble}\",\"{solution}\"\n"));
    let table = format!("Scramble,SOLUTION\n{}", String::from_iter(rows));
    let ran = Folder::new().pipe(&table, format!("verify - {flags}").trim_end()).exits(code);
    assert!(!ran.stderr.contains("not read"), "{}", ran.stderr);
    ran.stdout.lines().map(|line| line.split_once(": ").unwrap().1.to_owned()).collect()
}

#[test]
fn solutions_are_read_as_people_write_them_and_counted_as_the_wca_does() {
    let rows = [
        ("R U F", "F’ U′ R'"),
        ("R U F", "y L' // first\nU' y' // second\n\nR'"),
        ("R L' U", "U' M' x'"),
        ("R U F", "F' U' Lw'"),
        ("U R U' R'", "[R, U]"),
        ("R U F", "(F' U) y U2 y' R'"),
        ("R R'", ""),
    ];
    let counts = [
        "3 moves",
        "3 moves",
        "3 moves",
        "3 moves",
        "4 moves",
        "4 moves (3 after cancellations)",
        "0 moves",
    ];
    assert_eq!(verdicts("", &rows, 0), counts.map(|it| format!("solved in {it}")));
    assert_eq!(verdicts("--metric stm", &rows[2..3], 0), ["solved in 2 moves"]);
    assert_eq!(verdicts("--metric qtm", &[("R2 U", "U' R2")], 0), ["solved in 3 moves"]);
}

#[test]
fn a_comma_in_a_comment_or_a_commutator_does_not_end_a_cell_of_several_lines() {
    let solution = "B' // first\nL' D' F' // EO, F/B (3/4)\n[R, U] // pair\nR2 D2";
    assert_eq!(verdicts("", &[("D2 R2 U R U' R' F D L B", solution)], 0), ["solved in 10 moves"]);
}

#[test]
fn the_pieces_that_are_left_are_named_as_the_cube_was_held_at_the_start() {
    let rows = [
        ("R' F R' B2 R F' R' B2 R2 D", "D' x y"),
        ("(R' D' R D)2 U (D' R' D R)2 U' F", "F'"),
        ("(M' U)2 M' U2 (M U)2 M U2 F", "F'"),
        ("R U R' U' R' F R2 U' R' U' R U R' F' D", "D'"),
        ("R U R' U R U2 R' D", "D'"),
    ];
    let left = [
        "3 corners are left: UFR UBL UBR misplaced",
        "2 corners are left: UFR UBR twisted",
        "2 edges are left: UF UB flipped",
        "2 corners and 2 edges are left: UFR UBR misplaced; UL UR misplaced",
        "4 corners and 3 edges are left: UFR UFL UBL UBR misplaced; UL UB UR misplaced",
    ];
    assert_eq!(verdicts("", &rows, 1), left.map(|it| format!("not solved after 1 move: {it}")));
}

#[test]
fn moves_in_brackets_are_on_the_inverse_with_niss() {
    let rows = [
        ("R U F D", "D' (R U) F'"),
        ("R U F D", "y D' (z D) // EO\n(R) L'"),
        ("F D (U' R')", "(R) D' F' U'"),
    ];
    assert_eq!(verdicts("--niss", &rows[..2], 0), ["solved in 4 moves"; 2]);
    assert_eq!(verdicts("--niss", &rows[2..], 0), ["solved in 4 moves"]);
    assert!(verdicts("", &rows[..1], 1)[0].ends_with("; it solves with --niss"));
    let joined = verdicts("--niss", &[("R U2 F", "F' U' (R U)")], 0);
    assert_eq!(joined, ["solved in 4 moves (3 after cancellations)"]);
}

#[test]
fn a_row_without_a_solution_or_with_a_mistake_is_named_and_the_rest_go_on() {
    let folder = Folder::new();
    let table = "Name;Scramble;Solution\nAnn;R U F;dnf\nBo;R U F;\nCy;R U F;F' Q\nDi;R U Q;R\nEd;;R\nFay\u{1b}[0m;R U F;F' U' R'\n";
    folder.write("fmc.csv", table);
    let ran =
        folder.run("verify fmc.csv").exits(1).says("verified 1, failed 3, without a solution 2");
    let expected = [
        "fmc.csv, line 2: Ann: no solution: it is a DNF",
        "fmc.csv, line 3: Bo: no solution: it has no moves",
        "fmc.csv, line 4: Cy: invalid: in the solution, column 4: `Q` is not a move",
        "fmc.csv, line 5: Di: invalid: in the scramble, column 5: `Q` is not a move",
        "fmc.csv, line 6: Ed: invalid: the scramble is missing",
        "fmc.csv, line 7: Fay\\u{1b}[0m: solved in 3 moves",
    ];
    assert_eq!(Vec::from_iter(ran.stdout.lines()), expected);
    let rows = folder.run("verify fmc.csv --format csv").exits(1).stdout;
    assert!(
        rows.starts_with("source,line,id,status,length,shortened,metric,left,error\n"),
        "{rows}"
    );
    assert_eq!(verdicts("", &[("R U F", "DNF")], 1).len(), 1);
}

#[test]
fn json_may_have_a_status_of_its_own_and_another_name_for_the_scrambles() {
    let rows = [
        json!({"status": "late", "a": "R U", "b": "F D"}),
        json!({"status": "ok", "a": "R U", "b": "F D", "Solution": "D' F'"}),
    ];
    let ran = Folder::new()
        .pipe(&format!("{}\n{}\n", rows[0], rows[1]), "verify - --column b --format jsonl");
    let found = objects(&ran.exits(1).stdout);
    assert_eq!([&found[0]["status"], &found[1]["status"]], ["none", "solved"]);
    assert_eq!(found[1]["length"], 2);
}

#[test]
fn other_puzzles_are_judged_by_their_label_or_the_flag() {
    let rows = [("R U F", "y L' U' y' L'"), ("R U F", "F' U D U2 D' R'"), ("R U F", "F' U'")];
    let expected = [
        "solved in 3 moves",
        "solved in 6 moves (3 after cancellations)",
        "not solved after 2 moves: 8 stickers are wrong",
    ];
    assert_eq!(verdicts("--puzzle 222", &rows, 1), expected);
    let table = "event\tscramble\tsolution\nskewb\tR U L\tL2 U' R'\n333\tR U L\tL' U' R'\n";
    Folder::new().pipe(table, "verify -").exits(0).says("verified 2");
}

#[test]
fn a_file_of_neither_kind_is_told_what_is_wanted() {
    let folder = Folder::new();
    folder.write("times.csv", "scramble,time\nR U F,9.5\n");
    folder.write("good.csv", "scramble,solution\nR U F,F' U' R'\n");
    let ran = folder
        .run("verify times.csv good.csv")
        .exits(2)
        .says("times.csv is neither")
        .says("a column `solution`");
    assert_eq!(ran.stdout, "good.csv, line 2: solved in 3 moves\n");
    folder.run("verify good.csv --column setup").exits(2).says("there is no column `setup`");
    folder.run("verify good.csv --niss --puzzle 222").exits(2).says("only for the 3x3x3");
}

#[test]
fn a_long_pipe_loses_no_row_to_the_look_at_its_start() {
    let rows =
        vec![("R U F D L B", "B' L' D' F' U' R' // a remark that makes the row longer"); 1500];
    assert_eq!(verdicts("", &rows, 0).len(), rows.len());
}
