//! A program that writes a line and waits for its answer.

use std::{
    io::{self, Read},
    sync::mpsc::{Receiver, channel},
};

use tripole_formats::read::{Options, Reader};

use crate::support::*;

/// A pipe that fails where a real one would wait.
struct Pipe(Receiver<&'static str>, &'static [u8]);

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.is_empty() {
            self.1 =
                self.0.try_recv().map_err(|_| io::Error::other("the reader waited"))?.as_bytes();
        }
        self.1.read(buffer)
    }
}

/// Writes each step's pieces, and expects an answer that starts as given without writing more.
#[track_caller]
fn converse(steps: &[(&[&'static str], &str)]) {
    let (writer, pipe) = channel();
    let mut reader = Reader::from_stream("in", Pipe(pipe, b""), &Options::default());
    for (pieces, expected) in steps {
        pieces.iter().for_each(|piece| writer.send(piece).unwrap());
        let answer = describe(reader.next().unwrap());
        assert!(answer.starts_with(expected), "{pieces:?}: {answer}");
    }
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    converse(&[
        (&["R\n"], "1: R"),
        (&["U Q\n"], "2!"),
        (&["F", "2\r"], "3: F2"),
        (&["\nD\r\n"], "4: D"),
    ]);
    converse(&[(&["[R, U]\n"], "1: [R, U]")]);
    converse(&[(&["\n", "# note\n", "R, U\n"], "3: R, U")]);
}

#[test]
fn a_bad_first_line_is_answered_too() {
    for bad in ["R U Q\n", "R U F D, Q2\r\n", "[R, U\n"] {
        converse(&[(&[bad], "1!"), (&["R U\n"], "2: R U")]);
    }
}

#[test]
fn rows_and_records_are_answered_one_by_one() {
    converse(&[(&["id,scramble\n", "a,R\n"], "2 a: R"), (&["b,oops\n"], "3 b!")]);
    converse(&[(&["Nr;alg\n", "7;R U\n"], "2 7: R U")]);
    converse(&[(&["[7, \"R U\"]\n"], "1 7: R U"), (&["[8, \"F D\"]\n"], "2 8: F D")]);
    converse(&[(&["Scramble\n", "R U\n"], "2: R U")]);
    converse(&[
        (&["{\"scramble\": \"R\"}\n"], "1: R"),
        (&["{\"id\": 1\n"], "2!"),
        (&["{\"scramble\": \"U\"}\n"], "3: U"),
    ]);
}

#[test]
fn a_comment_that_is_left_open_costs_only_its_line() {
    converse(&[(&["R U\n"], "1: R U"), (&["/* oops\n"], "2!"), (&["F D\n"], "3: F D")]);
    converse(&[(&["/* oops\n", "F D\n"], "1!"), (&[], "2: F D"), (&["R U\n"], "3: R U")]);
    assert!(piped("/*\nR U\n*/\nF D", &Options::default()).map(describe).eq(["4: F D"]));
    assert_eq!(read("/* oops\nF D")[1], "2: F D");
}

#[test]
fn any_other_pipe_is_read_after_its_hundredth_row() {
    converse(&[(&[&["Nr;Mischung\n"][..], &["7;R U\n"; 99]].concat(), "2 7: R U")]);
    converse(&[(&[&["hello\n"][..], &["R U\n"; 99]].concat(), "1!")]);
}
