//! `tripole marbles`.

use serde_json::{Value, json};

use crate::support::{Folder, Ran};

fn solve(arguments: &[&str]) -> Ran {
    Folder::new().command("marbles solve").args(arguments).output().unwrap().into()
}

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn solves(board: &str, letters: &str) -> bool {
    let mut marbles: Vec<usize> = board.split_whitespace().map(|it| it.parse().unwrap()).collect();
    for letter in letters.chars() {
        match letter {
            'S' => marbles.swap(0, 1),
            'R' => marbles.rotate_left(1),
            _ => return false,
        }
    }
    marbles.is_sorted()
}

#[test]
fn a_board_is_shown_after_every_move() {
    for board in [&["1 3 0 2"][..], &["[2,4,1,3]", "--optimal"], &["1", "3", "0", "2"]] {
        assert_eq!(solve(board).exits(0).says("3 moves").stdout, "3 1 0 2\n1 0 2 3\n0 1 2 3\n");
    }
    assert_eq!(solve(&["1 0", "0 1", "2 0 1"]).exits(0).stdout, "0 1\n\n\n0 1 2\n");
    assert_eq!(solve(&["1 3 0 2", "0", "--moves-only"]).exits(0).stdout, "SRS\n\n");
}

#[test]
fn a_bad_board_is_explained() {
    solve(&["0 1 1"]).exits(1).says("marble 1 is repeated; marble 2 is missing");
    solve(&[""]).exits(1).says("there are no marbles");
    let huge: Vec<_> = (0..10_001).map(|marble| marble.to_string()).collect();
    solve(&[&huge.join(" ")]).exits(1).says("the limit is 10000");
}

#[test]
fn a_list_goes_on_past_a_bad_board() {
    let folder = Folder::new();
    folder.write("boards", "# three\n1 3 0 2\n\n0 0\n2,1 // from one\n");
    let ran = folder.run("marbles solve --file boards --format jsonl");
    let ran = ran.exits(1).says("board 2 (boards, line 4)").says("solved 2, skipped 0, failed 1");
    let records = objects(&ran.stdout);
    let first = json!({
        "index": 1, "board": "1 3 0 2", "solution": "SRS", "length": 3, "optimal": true,
        "lower_bound": 3, "status": "solved", "error": null, "source": "boards", "line": 2,
    });
    assert_eq!(records[0], first);
    assert_eq!([&records[1]["status"], &records[2]["board"]], ["invalid", "1 0"]);
    let text = folder.pipe(&folder.read("boards"), "marbles solve").exits(1).stdout;
    assert_eq!(text, "SRS\n# invalid: marble 0 is repeated; marble 1 is missing\nS\n");
}

#[test]
fn lists_are_read_as_people_save_them() {
    let folder = Folder::new();
    let utf16 = "\u{feff}1 3 0 2\r\n1 0".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "\u{feff}1 3 0 2\r1 0\r",
        "[\n  [1, 3, 0, 2],\n  [1, 0]\n]\n",
        "name,Board\n# a note\n\"a, b\",\"1,3,0,2\"\n,\n#2,1 0\n",
        "board\n1,3,0,2\n1,0\n",
        "{\"board\": [1, 3, 0, 2]}\n{\"id\": \"#2\", \"board\": \"1 0\"}\n",
    ];
    for bytes in texts.map(Vec::from).into_iter().chain([utf16]) {
        folder.write("boards", bytes);
        assert_eq!(folder.run("marbles solve --file boards").exits(0).stdout, "SRS\nS\n");
    }
}

#[test]
fn shuffled_boards_are_solved_alike_from_any_format_on_any_threads() {
    let folder = Folder::new();
    let boards = folder.run("marbles shuffle 20 -n 200 --seed 3").exits(0).stdout;
    let solutions = folder.pipe(&boards, "marbles solve -j 1").exits(0).stdout;
    let pairs = boards.lines().zip(solutions.lines());
    assert_eq!(pairs.filter(|(board, letters)| solves(board, letters)).count(), 200);
    for format in ["jsonl", "csv", "tsv"] {
        let rows = folder.run(&format!("marbles shuffle 20 -n 200 --seed 3 --format {format}"));
        folder.pipe(&rows.stdout, &format!("marbles solve -o out.{format}")).exits(0);
        let again = folder.run(&format!("marbles solve -j 4 --file out.{format}"));
        assert_eq!(again.exits(0).stdout, solutions);
    }
}

#[test]
fn a_long_solution_is_streamed_whole() {
    let board = Folder::new().run("marbles shuffle 200 --seed 1").stdout;
    assert!(solves(&board, solve(&[&board, "--moves-only"]).exits(0).stdout.trim_end()));
}

#[test]
fn no_file_is_lost_to_a_mistake() {
    let folder = Folder::new();
    folder.write("boards", "1 0\n");
    folder.write("kept", "kept");
    folder.run("marbles solve --file boards -o kept").exits(2).says("--force");
    folder.run("marbles solve --file typo -o kept --force").exits(2).says("typo");
    folder.run("marbles solve --file boards -o boards --force").exits(2).says("also an input");
    assert_eq!([folder.read("kept"), folder.read("boards")], ["kept", "1 0\n"]);
    assert_eq!(folder.run("marbles solve --file typo --file boards").exits(2).stdout, "S\n");
}

#[test]
fn a_seed_gives_the_same_board_in_every_release() {
    assert_eq!(Folder::new().run("marbles shuffle 6 --seed 1").exits(0).stdout, "5 4 1 2 0 3\n");
}

#[test]
fn the_census_counts_boards_and_shows_the_hardest() {
    let folder = Folder::new();
    let ran = folder.run("marbles census 5 --format jsonl").exits(0).says("120 boards");
    let counts = [1, 2, 3, 5, 8, 12, 15, 20, 22, 19, 11, 2];
    let row = |(count, distance)| json!({ "distance": distance, "count": count });
    assert_eq!(objects(&ran.stdout), counts.into_iter().zip(0..).map(row).collect::<Vec<_>>());
    let hardest: Vec<_> = ran.stderr.lines().skip(1).collect();
    assert_eq!(solve(&hardest).stderr.matches("11 moves").count(), 2);
    assert_eq!(folder.run("marbles census 17").exits(2).says("memory").stdout, "");
}

#[test]
fn a_game_tells_the_fewest_moves_left_and_ends_when_solved() {
    let best = solve(&["5 4 1 2 0 3", "--moves-only"]).stdout;
    let fewest = best.trim_end().len();
    let typed = format!("u\nrotate\nu\nx\n?\nh\n{best}");
    let shown = Folder::new().pipe(&typed, "marbles play 6 --seed 1").exits(0).stdout;
    let hint = if best.starts_with('S') { "switch" } else { "rotate" };
    assert!(shown.contains("no move to undo\n4 1 2 0 3 5\n5 4 1 2 0 3\n\"x\" is not a move"));
    let end = format!(
        "{fewest} moves left at best\n{hint}\n0 1 2 3 4 5\n\
         Solved in {fewest} moves; the fewest possible is {fewest}.\n"
    );
    assert!(shown.ends_with(&end), "{shown}");
}
