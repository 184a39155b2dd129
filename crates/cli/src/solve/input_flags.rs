//! The flags of `solve` that say where the cubes are and how to read them.

use std::{collections::BTreeSet, path::PathBuf};

use clap::Args;
use tripole_formats::read::{Event, FaceOrder, InputFormat, Options, Source};

#[derive(Args)]
pub struct InputFlags {
    /// Files of cubes. Standard input is read for `-`, or when no cube is given
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A cube, as moves, 54 stickers or Reid's pieces; may be repeated
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    scramble: Vec<String>,
    /// Take only this 3x3x3 event (333, 333oh, 333bf, 333fm...) from files that label theirs
    #[arg(long, value_name = "ID", value_delimiter = ',', help_heading = "Input")]
    event: Vec<Event>,
    /// The column or field that holds the cubes, by name or by number from 1
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    column: Option<String>,
    /// The kind of input, where detection guesses wrong: moves, lines, csv, tsv, jsonl or json
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    input_format: Option<InputFormat>,
    /// The order of the faces in strings of stickers, such as ULFRBD [default: URFDLB]
    #[arg(long, value_name = "ORDER", help_heading = "Input")]
    face_order: Option<FaceOrder>,
    /// Moves in round brackets were made on the inverse scramble, as in fewest-moves solving
    #[arg(long, help_heading = "Input")]
    niss: bool,
}

impl InputFlags {
    /// The files, then the cubes on the command line.
    pub fn sources(&self) -> Vec<Source> {
        let files = self.files.iter().map(Source::from_argument);
        let sources: Vec<_> =
            files.chain(self.scramble.iter().cloned().map(Source::Text)).collect();
        if sources.is_empty() { vec![Source::Stdin] } else { sources }
    }

    pub fn options(&self) -> Options {
        Options {
            events: self.event.clone(),
            column: self.column.clone(),
            format: self.input_format.unwrap_or_default(),
            face_order: self.face_order.unwrap_or_default(),
            niss: self.niss,
            ..Options::default()
        }
    }

    /// Each flag's name and, unless it is the default, its value.
    pub fn fingerprint(&self) -> Vec<(&'static str, Option<String>)> {
        fn unusual<T: Default + PartialEq + ToString>(value: T) -> Option<String> {
            (value != T::default()).then(|| value.to_string())
        }
        let Options { events, column, format, face_order, niss, .. } = self.options();
        let events: BTreeSet<String> = events.iter().map(Event::to_string).collect();
        vec![
            ("event", unusual(Vec::from_iter(events).join(","))),
            ("column", column),
            ("input-format", unusual(format)),
            ("face-order", unusual(face_order)),
            ("niss", unusual(niss)),
        ]
    }
}
