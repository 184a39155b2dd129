//! What holds for any input.

use std::io::{self, Cursor, Read};

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use tripole_formats::read::{Options, Reader};

use crate::support::*;

/// Gives a few bytes at a time.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = buffer.len().min(self.1);
        self.0.read(&mut buffer[..count])
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(400)
    })]

    #[test]
    fn a_damaged_sample_never_panics_and_nothing_follows_an_error(
        name in select(sample_names()),
        edits in prop::collection::vec((any::<usize>(), select(&b"\"\\,;\t\r\n[]{}():.#1R \0\x92\xe2"[..])), 1..8),
        cut: usize,
    ) {
        let mut bytes = sample(&name);
        let length = bytes.len();
        edits.into_iter().for_each(|(at, byte)| bytes[at % length] = byte);
        bytes.truncate(cut % (2 * length));
        let found = read(bytes);
        prop_assert!(found.iter().rev().skip(1).all(|item| !item.starts_with("!!")));
    }

    #[test]
    fn any_cells_survive_a_strict_csv_writer(
        rows in prop::collection::vec(("[a-z][a-z\",;\t\né]{0,6}[a-z]", "[a-z\",;\t\n#]{0,8}", "([URF][2']? ){1,5}D"), 1..5),
        delimiter in select(&b",;\t"[..]),
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        writer.write_record(["id", "note", "scramble"]).unwrap();
        rows.iter().for_each(|(id, note, scramble)| writer.write_record([id, note, scramble]).unwrap());
        let entries = reader(writer.into_inner().unwrap(), &Options::default()).map(Result::unwrap);
        let found: Vec<_> = entries.map(|entry| (entry.id.unwrap_or_default(), entry.input)).collect();
        let written: Vec<_> = rows.into_iter().map(|(id, _, scramble)| (id, scramble)).collect();
        prop_assert_eq!(found, written);
    }

    #[test]
    fn no_line_of_a_list_is_lost(lines in prop::collection::vec("[URQ1(\\[\"é][URQ2' ,.:)\\]é]{0,12}[URQ]", 0..6)) {
        let text = format!("R U\n{}", lines.join("\n"));
        let numbers: Vec<_> = reader(text, &Options::default()).map(|entry| entry.unwrap().line).collect();
        prop_assert_eq!(numbers, (1..=1 + lines.len() as u64).collect::<Vec<_>>());
    }
}

#[test]
fn the_size_of_the_pieces_that_arrive_changes_nothing() {
    for name in sample_names() {
        for size in [1, 2, 3, 7] {
            let trickle = Trickle(Cursor::new(sample(&name)), size);
            let reader = Reader::from_stream("in", trickle, &Options::default());
            assert_eq!(
                reader.map(describe).collect::<Vec<_>>(),
                read(sample(&name)),
                "{name} by {size}"
            );
        }
    }
}
