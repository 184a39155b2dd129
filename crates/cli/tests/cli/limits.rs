//! Work that must stay within a limit, or in proportion to its input.

use serde_json::json;

use crate::support::{Folder, objects, records, ring};

/// A folder with `ring.json` of `count` pieces, and the position in which just two have changed places.
fn with_ring(count: usize) -> (Folder, serde_json::Value) {
    let folder = Folder::new();
    folder.write("ring.json", ring(count));
    (folder, json!({"O": {"pieces": Vec::from_iter([1, 0].into_iter().chain(2..count))}}))
}

/// Minutes would go to the group of its moves, if that came first.
#[test]
fn a_puzzle_of_many_pieces_is_solved_or_timed_out_before_its_group_is_known() {
    let (folder, swapped) = with_ring(255);
    let job =
        format!("solve -s ABA -s {swapped} --puzzle ring.json --time-limit 200ms --format jsonl");
    let found = objects(&folder.run(&job).exits(1).stdout);
    assert_eq!(
        (&found[0]["solution"], &found[1]["status"]),
        (&json!("A' B A'"), &json!("timeout"))
    );
    folder.run("census --puzzle ring.json").exits(2).says("a whole census needs");
}

/// Its group takes more than brief work, and its search would never end.
#[test]
fn an_unsolvable_position_is_found_out_as_the_search_goes_on() {
    let (folder, swapped) = with_ring(71);
    let job =
        format!("solve -s {swapped} --puzzle ring.json --memory 30MB --tables t --format jsonl");
    let found = &objects(&folder.run(&job).exits(1).stdout)[0];
    assert_eq!((&found["status"], &found["lower_bound"]), (&json!("none"), &json!(null)));
    assert!(found["reason"].is_string());
}

#[test]
fn five_faces_need_no_room_for_a_goals_tables() {
    let folder = Folder::new();
    let job = "solve -s UF2LDL'DF2R'L'FD2U2 --moves R,F,D,L,B --auf --memory 16MB --format jsonl";
    for cost in ["", "--cost hands"] {
        let found = folder.run(&format!("{job} {cost}")).exits(0).stdout;
        let found: serde_json::Value = serde_json::from_str(&found).unwrap();
        assert_eq!((&found["length"], &found["optimal"]), (&json!(10), &json!(true)));
        assert!(found["nodes"].as_u64().unwrap() < 1_000_000);
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn threads_leave_a_limited_address_space_to_the_work() {
    let folder = Folder::new();
    folder.write("in.txt", crate::support::easy_scrambles(50));
    folder.run("solve in.txt --memory 16MB").exits(0);
    for limit in [250_000, 300_000, 500_000] {
        folder.shell(&format!("ulimit -v {limit}; $0 solve in.txt --memory 16MB -j 4")).exits(0);
    }
}

/// `--optimal` has the goal engine search the five faces' own moves.
#[test]
fn short_solutions_on_five_faces_are_those_of_the_goal_engine() {
    let folder = Folder::new();
    for (metric, flags) in
        [("htm", ""), ("htm", "--auf"), ("qtm", ""), ("axial", ""), ("axial-qtm", ""), ("stm", "")]
    {
        let made =
            folder.run("scramble -n 30 --seed 3 --length 4 --moves U,R,F,L,B").exits(0).stdout;
        // The last three turn D, so that their shortest solutions on all six faces do not count.
        folder.write("in.txt", made + "R2 L2 D R2 L2\nR L' F2 B2 R L' D\nD U'\n");
        let job = format!(
            "solve in.txt --moves U,R,F,L,B --metric {metric} {flags} --max-length 6 --format jsonl"
        );
        let lengths = |more: &str| {
            Vec::from_iter(
                records(&folder.run(&format!("{job} {more}")).stdout).iter().map(|it| it.length),
            )
        };
        let found = lengths("--memory 16MB");
        assert_eq!((found.len(), &found), (33, &lengths("--optimal")), "{metric} {flags}");
        let costs = |more: &str| {
            let results = folder.run(&format!("{job} --cost hands --best 9 {more}")).stdout;
            Vec::from_iter(records(&results).into_iter().map(|it| it.costs))
        };
        assert_eq!(costs("--memory 16MB"), costs("--optimal"), "{metric} {flags}");
    }
}

#[test]
fn a_column_that_comes_late_in_a_file_is_kept() {
    let folder = Folder::new();
    folder.write(
        "in.jsonl",
        "{\"scramble\":\"R\"}\n".repeat(2100) + "{\"scramble\":\"U\",\"note\":\"late\"}\n",
    );
    folder.run("solve in.jsonl --engine near --keep all -o out.jsonl").exits(0);
    for command in ["solve in.jsonl --engine near --keep all", "merge out.jsonl"] {
        assert!(
            folder.run(&format!("{command} --format csv")).exits(0).stdout.ends_with(",late\n")
        );
    }
}
