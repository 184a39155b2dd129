//! Signals, closed pipes and full disks.

use std::{
    io::{BufRead, BufReader, Read},
    process::Child,
};

use crate::support::{Folder, Ran, easy_scrambles, records};

/// The near engine would take years over this cube.
const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

/// Sends a signal and waits for the end, with the child's pipes still open and unread.
fn stop(folder: &Folder, mut child: Child, signal: &str) -> Ran {
    let _open = child.stdin.take();
    folder.shell(&format!("kill -{signal} {}", child.id())).exits(0);
    child.wait().unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_signal_stops_a_search_or_a_wait_for_input_and_keeps_what_is_done() {
    let folder = Folder::new();
    for (signal, last) in [("INT", SUPERFLIP), ("TERM", SUPERFLIP), ("INT", "")] {
        let name = format!("{signal}{}.jsonl", last.len());
        let command = format!("solve --engine near --max-length 16 -o {name}");
        let child = folder.start(&format!("R\nU\n{last}\n"), &command);
        folder.wait_for_lines(&name, 2);
        stop(&folder, child, signal).exits(130).says("2 cubes in").says("--resume continues");
        assert_eq!(records(&folder.read(&name)).len(), 2);
    }
}

#[test]
fn a_pipeline_that_is_interrupted_as_a_whole_can_be_resumed() {
    let folder = Folder::new();
    let command = "solve --engine near -o out.txt --resume";
    let child = folder.start("R\nU\nF", command);
    folder.wait_for_lines("out.txt", 2);
    folder.shell(&format!("kill -INT {}", child.id())).exits(0);
    Ran::from(child.wait_with_output().unwrap()).exits(130);
    folder.pipe("R\nU\nF2\nD\n", command).exits(0);
    assert_eq!(folder.read("out.txt"), "R'\nU'\nF2\nD'\n");
}

#[test]
fn a_signal_stops_a_run_that_is_stuck_on_a_full_pipe_between_records() {
    let folder = Folder::new();
    folder.write("in.txt", easy_scrambles(3000));
    let mut child = folder.start("", "solve in.txt --engine near --format jsonl");
    let mut first = [0];
    child.stdout.as_mut().unwrap().read_exact(&mut first).unwrap();
    let ran = stop(&folder, child, "TERM").exits(130);
    assert!(ran.stdout.ends_with('\n'));
    assert!(records(&format!("{}{}", char::from(first[0]), ran.stdout)).len() < 3000);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    folder.write("in.txt", easy_scrambles(3000));
    folder.run("solve -s R --engine near").exits(0);
    let mut child = folder.start("", "solve in.txt --engine near --format jsonl");
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let said = Ran::from(child.wait_with_output().unwrap()).exits(0).stderr;
    // The reader runs ahead of the writer, so it may have reached the end of the file.
    assert!(["", "in.txt: list, 3000 cubes\n"].contains(&said.as_str()), "{said}");
}

#[test]
fn a_full_disk_leaves_whole_records_and_the_run_can_be_resumed() {
    let folder = Folder::new();
    folder.write("in.txt", easy_scrambles(2000));
    folder.run("solve -s R --engine near").exits(0);
    let command = "solve in.txt --engine near -o out.jsonl";
    let ran = folder.shell(&format!(r#"ulimit -f 400; "$0" {command}"#));
    ran.exits(2).says("cannot write out.jsonl").says("--resume continues");
    let left = folder.read("out.jsonl");
    assert!(left.ends_with('\n') && records(&left).len() < 2000);
    folder.run(&format!("{command} --resume")).exits(0);
    assert!(records(&folder.read("out.jsonl")).iter().map(|record| record.index).eq(1..=2000));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_device_is_a_fatal_error() {
    let folder = Folder::new();
    for output in ["-o", ">"] {
        let script = format!(r#""$0" solve -s R --engine near {output} /dev/full"#);
        folder.shell(&script).exits(2).says("No space left");
    }
}
