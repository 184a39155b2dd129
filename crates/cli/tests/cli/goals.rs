//! `tripole goals`, and the flags of `solve` that set a goal.

use crate::support::{Folder, easy_scrambles, records};

#[test]
fn every_listed_goal_is_solved_verified_and_drawn() {
    let folder = Folder::new();
    folder.write("cubes.txt", easy_scrambles(8));
    let list = folder.run("goals").exits(0).stdout;
    let names: Vec<_> = list
        .lines()
        .filter(|line| !line.contains(" > "))
        .filter_map(|line| line.split(' ').next())
        .collect();
    assert_eq!(names.len(), 27);
    for name in names {
        folder.run(&format!("solve cubes.txt --goal {name} -o {name}.csv")).exits(0);
        assert!(
            records(&folder.read(&format!("{name}.csv")))
                .iter()
                .all(|it| it.goal.as_deref() == Some(name))
        );
        folder.run(&format!("verify {name}.csv")).exits(0).says("verified 8, failed 0");
        assert!(folder.run(&format!("show {name}")).exits(0).stdout.contains('D'));
    }
}

#[test]
fn lists_that_meet_several_goals_on_several_sides_verify() {
    let folder = Folder::new();
    let flags = "--goal cross --goal eo --any-orientation --slack 2 --auf --metric stm";
    folder.run(&format!("solve -s RUFDL2BR'F2UL {flags} -o out.tsv")).exits(0);
    let results = folder.read("out.tsv");
    let record = &records(&results)[0];
    assert!(record.orientation.as_ref().unwrap().contains('|'), "{record:?}");
    folder.run("verify out.tsv").exits(0);
    folder.write("wrong.tsv", results.replace("cross", "f2l").replace("eo", "dr"));
    assert!(folder.run("verify wrong.tsv").exits(1).stdout.contains("do not reach"));
}

#[test]
fn text_has_a_line_for_each_solution_and_an_empty_one_after_each_cube() {
    let ran = Folder::new().run("solve -s (R2U2)3 -s F -s R2 --moves R2,U2 --all").exits(1);
    let expected = "U2 R2 U2 R2 U2 R2\nR2 U2 R2 U2 R2 U2\n\n# none: these moves never disturb the corner at DLF, which is wrong\n\nR2\n\n";
    assert_eq!(ran.stdout, expected);
}

#[test]
fn resuming_needs_the_same_goal_and_moves_in_any_spelling() {
    let folder = Folder::new();
    folder.run("solve -s RU --goal cross --moves R,U -o out.jsonl").exits(0);
    folder.run("solve -s RU --goal Cross --moves U',R -o out.jsonl --resume").exits(0);
    folder.run("solve -s RU --goal eo --moves R,U -o out.jsonl --resume").exits(2).says("--goal");
    folder
        .run("solve -s RU --goal cross --moves R,U2 -o out.jsonl --resume")
        .exits(2)
        .says("--moves");
}

#[test]
fn the_last_layer_files_are_read_with_their_names() {
    let folder = Folder::new();
    for (file, count, first) in [("pll", 21, "PLL Aa"), ("oll", 57, "OLL 1")] {
        let path = format!("{}/../../data/{file}.txt", env!("CARGO_MANIFEST_DIR"));
        let mut command = folder.command("solve --max-length 2 --format jsonl");
        let output = command.arg(path).output().unwrap();
        let records = records(&String::from_utf8(output.stdout).unwrap());
        assert_eq!((records.len(), records[0].id.as_deref()), (count, Some(first)));
        assert!(records.iter().all(|record| record.status.name() == "none"));
    }
}
