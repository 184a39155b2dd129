//! Pages and pictures replace only their own kind.

use crate::support::Folder;

const RESULTS: &str = r#"{"index":1,"status":"timeout"}"#;

#[test]
fn a_file_of_another_kind_is_overwritten_only_by_force() {
    let folder = Folder::new();
    folder.write("a.jsonl", RESULTS);
    for (command, output) in [
        ("report a.jsonl -o", "b.jsonl"),
        ("show R -o", "b.svg"),
        ("show R -o", "b.png"),
        ("bench --engine near --depths 2 -n 1 -j 1 --plot", "plot.svg"),
    ] {
        folder.write(output, RESULTS);
        folder.run(&format!("{command} {output}")).exits(2).says("--force");
        assert_eq!(folder.read(output), RESULTS);
        folder.run(&format!("{command} {output} --force")).exits(0);
        // It is now of the command's own kind.
        folder.run(&format!("{command} {output}")).exits(0);
    }
}
