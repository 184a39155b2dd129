//! `tripole cases`, and the way from it to a sheet.

use crate::support::{Folder, records};

#[test]
fn solve_reads_the_cases_in_every_format() {
    let folder = Folder::new();
    for format in ["text", "jsonl", "csv", "tsv"] {
        let cases = folder.run(&format!("cases f2l --format {format}")).exits(0).stdout;
        let solved = folder.pipe(&cases, "solve --auf --moves R,U --max-length 3 --format jsonl");
        let records = records(&solved.stdout);
        assert_eq!(records.len(), 41, "{format}");
        let inserts = records.iter().filter(|record| record.is_solved());
        let ids: Vec<_> = inserts.filter_map(|record| record.id.as_deref()).collect();
        assert_eq!(ids, ["F2L pair RFU-UB", "F2L pair FUR-UR"], "{format}");
    }
}

#[test]
fn cases_need_a_set_or_a_goal_to_start_from() {
    let folder = Folder::new();
    folder.run("cases").exits(2).says("<SET>");
    folder.run("cases zbl").exits(2).says("zbll");
    folder.run("cases --from cross").exits(2).says("too many cases");
}
