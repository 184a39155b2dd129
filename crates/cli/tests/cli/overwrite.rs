//! Nothing of the user's is replaced unasked, and no input at all.

use std::fs;

use crate::support::{Folder, ring};

const RESULTS: &str = r#"{"index":1,"status":"timeout"}"#;

/// Each command that writes a page or a picture, and a name for it.
const DOCUMENTS: [(&str, &str); 5] = [
    ("report a.jsonl -o", "index.html"),
    ("show R -o", "logo.svg"),
    ("show R -o", "logo.png"),
    ("bench --engine near --depths 2 -n 1 -j 1 --plot", "plot.svg"),
    ("census --moves R --plot", "plot.png"),
];

#[test]
fn a_page_or_picture_replaces_only_an_unedited_one_of_ours() {
    let folder = Folder::new();
    folder.write("a.jsonl", RESULTS);
    for (command, output) in DOCUMENTS {
        let (command, read) =
            (format!("{command} {output}"), || fs::read(folder.path(output)).unwrap());
        folder.run(&command).exits(0);
        folder.run(&command).exits(0);
        let mut edited = read();
        edited[100] ^= 1;
        let users = [
            edited,
            [read(), b"<p>Mine</p>".into()].concat(),
            b"<!doctype html><html>Written by Tripole</html>".into(),
            b"<svg xmlns=\"http://www.w3.org/2000/svg\"></svg>".into(),
            RESULTS.into(),
        ];
        for bytes in users {
            folder.write(output, &bytes);
            folder.run(&command).exits(2).says("--force");
            assert!(read() == bytes);
        }
        folder.run(&format!("{command} --force")).exits(0);
    }
    folder.run("report a.jsonl -o logo.svg").exits(2).says("not an HTML page");
    folder.run("solve -s R --format csv -o index.html").exits(2).says("already exists");
}

#[test]
fn no_input_is_replaced_even_by_force() {
    let folder = Folder::new();
    let inputs = [
        ("ring.json", ring(5)),
        ("cost.json", "{}".into()),
        ("cubes.svg", "R\n".into()),
        ("ring.svg", ring(5)),
    ];
    let target = r#"{"O":{"pieces":[1,2,3,4,0]}}"#;
    folder.write("to.json", target);
    inputs.iter().for_each(|(name, text)| folder.write(name, text));
    folder.run("solve -s R -o r.jsonl").exits(0);
    for command in [
        "solve -s A --puzzle ring.json -o ring.json",
        "solve -s A --puzzle ring.json --to to.json -o ./to.json",
        "solve -s R --cost cost.json -o cost.json",
        "bench cubes.svg --plot cubes.svg",
        "census --puzzle ring.svg --plot ring.svg",
        "report r.jsonl -o r.jsonl.run",
        "merge r.jsonl -o r.jsonl.run",
    ] {
        folder.run(&format!("{command} --force")).exits(2).says("also an input");
    }
    assert!(inputs.iter().all(|(name, text)| folder.read(name) == *text));
    assert_eq!(folder.read("to.json"), target);
}

#[test]
fn the_files_of_a_running_job_can_be_read_and_not_replaced() {
    let folder = Folder::new();
    folder.write("a.jsonl", RESULTS);
    folder.write("in.txt", "R\n");
    let mut job = folder.start("U\n", "solve in.txt - --engine near -o out.jsonl");
    folder.wait_for_lines("out.jsonl", 2);
    for held in ["out.jsonl", "out.jsonl.run", "in.txt"] {
        for command in ["report a.jsonl", "solve -s R", "merge a.jsonl", "marbles solve 1,0"] {
            folder.run(&format!("{command} -o {held} --force")).exits(2).says("another run");
        }
    }
    folder.run("report out.jsonl -o page.html").exits(0);
    assert!(folder.read("page.html").contains("covers 2 of at least 2 cubes"));
    drop(job.stdin.take());
    assert!(job.wait().unwrap().success());
    folder.run("verify out.jsonl").exits(0).says("verified 2");
}

#[test]
#[cfg(unix)]
fn a_failed_write_leaves_the_earlier_page_and_nothing_else() {
    let folder = Folder::new();
    folder.write("a.jsonl", RESULTS);
    folder.run("report a.jsonl -o page.html").exits(0);
    let earlier = folder.read("page.html");
    folder.shell(r#"ulimit -f 8; "$0" report a.jsonl -o page.html"#).exits(2).says("cannot write");
    assert_eq!(folder.read("page.html"), earlier);
    assert_eq!(folder.shell("ls -A").stdout, "a.jsonl\npage.html\n");
}

#[test]
#[cfg(unix)]
fn a_page_goes_through_a_link_and_keeps_its_permissions() {
    let folder = Folder::new();
    let script = r#""$0" show R -o a.svg && chmod 640 a.svg && ln -s a.svg b.svg && "$0" show U -o b.svg &&
        "$0" show U -o c.svg && test -L b.svg && cmp a.svg c.svg && ls -l a.svg"#;
    assert!(folder.shell(script).exits(0).stdout.starts_with("-rw-r-----"));
}

#[test]
#[cfg(unix)]
fn a_link_to_nothing_is_kept_and_no_input_is_appended_to() {
    let folder = Folder::new();
    folder.shell(r#"ln -s gone.svg a.svg && "$0" show R -o a.svg"#).exits(2).says("--force");
    folder.write("in.json", ring(5));
    for command in ["bench in.json", "census --puzzle in.json", "scramble --puzzle in.json"] {
        folder.shell(&format!(r#""$0" {command} >> in.json"#)).exits(2).says("also an input");
    }
}
