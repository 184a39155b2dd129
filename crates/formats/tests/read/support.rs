//! Readers over bytes, and short forms of what they yield.

use std::{
    fs,
    io::{Cursor, Write},
    path::PathBuf,
};

use flate2::{
    Compression, Crc,
    write::{DeflateEncoder, GzEncoder},
};
use tripole_formats::read::{Entry, Error, Options, Reader, Source};

pub fn sample_path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "inputs", name].iter().collect()
}

pub fn sample(name: &str) -> Vec<u8> {
    fs::read(sample_path(name)).unwrap()
}

/// Each sample's name, once.
pub fn sample_names() -> Vec<String> {
    let expected = String::from_utf8(sample("expected.tsv")).unwrap();
    let mut names: Vec<_> =
        expected.lines().skip(1).map(|row| row.split('\t').next().unwrap().to_owned()).collect();
    names.dedup();
    names
}

pub fn open_sample(name: &str, options: &Options) -> Reader {
    Reader::open(Source::Path(sample_path(name)), options).unwrap()
}

pub fn reader(bytes: impl AsRef<[u8]>, options: &Options) -> Reader {
    Reader::from_bytes("in", bytes.as_ref().to_vec(), options)
}

pub fn piped(bytes: impl AsRef<[u8]>, options: &Options) -> Reader {
    Reader::from_stream("in", Cursor::new(bytes.as_ref().to_vec()), options)
}

/// `line id: input` for a cube, with `! cause` for an invalid one, and `!! message` for an error.
pub fn describe(item: Result<Entry, Error>) -> String {
    let entry = match item {
        Ok(entry) => entry,
        Err(error) => return format!("!! {error}"),
    };
    let id = entry.id.as_ref().map_or(String::new(), |id| format!(" {id}"));
    match entry.position() {
        Ok(_) => format!("{}{id}: {}", entry.line, entry.input),
        Err(cause) => format!("{}{id}! {cause}", entry.line),
    }
}

pub fn read_with(bytes: impl AsRef<[u8]>, options: &Options) -> Vec<String> {
    reader(bytes, options).map(describe).collect()
}

pub fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    read_with(bytes, &Options::default())
}

/// What the user is told of a file, besides its entries.
pub fn notes(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let mut reader = Reader::from_bytes("in", bytes.as_ref().to_vec(), &Options::default());
    reader.by_ref().for_each(drop);
    reader.notes().map(|note| note.to_string()).collect()
}

pub fn with_column(column: &str) -> Options {
    Options { column: Some(column.into()), ..Options::default() }
}

/// Each entry's id and its stickers, or `invalid`.
pub fn cubes(reader: impl Iterator<Item = Result<Entry, Error>>) -> Vec<(Option<String>, String)> {
    let stickers =
        |entry: &Entry| entry.position().map_or("invalid".into(), |p| p.stickers().to_string());
    reader.map(Result::unwrap).map(|entry| (entry.id.clone(), stickers(&entry))).collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// An archive of deflated members.
pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut archive, mut directory) = (Vec::new(), Vec::new());
    let word = |n: usize| (n as u32).to_le_bytes();
    for (name, bytes) in members {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder.write_all(bytes).unwrap();
        let packed = encoder.finish().unwrap();
        let mut crc = Crc::new();
        crc.update(bytes);
        let sizes = [crc.sum() as usize, packed.len(), bytes.len(), name.len()].map(word).concat();
        let about = [&[20, 0, 0, 0, 8, 0, 0, 0, 33, 0], &sizes[..]].concat();
        let (name, offset) = (name.as_bytes(), word(archive.len()));
        directory.extend([b"PK\x01\x02\x14\0", &about[..], &[0; 10], &offset, name].concat());
        archive.extend([b"PK\x03\x04", &about[..], name, &packed].concat());
    }
    let counts = members.len() * 0x10001;
    let end = [0, counts, directory.len(), archive.len()].map(word).concat();
    [&archive[..], &directory, b"PK\x05\x06", &end, &[0; 2]].concat()
}

pub const CUBE3: &str = "U D2 F B2 D' L' B' L' B' R2 B U2 L U2 D2 B R' B R' L F'";
pub const CUBE2: &str = "F' R2 F R' F2 U R' F2 U2 F'";
pub const PYRAMINX: &str = "U L' B R' L U' R B' L R' U l' b";
pub const SKEWB: &str = "R U' L B' R' U L' B U R' L";
pub const SQUARE1: &str = "(1,0) / (-3,0) / (2,-1) / (0,3) / (-2,-5)";

/// `template` with `<3>`, `<2>`, `<4>`, `<P>`, `<S>` and `<Q>` replaced by those puzzles' scrambles.
pub fn filled(template: &str) -> String {
    let cube4 = format!("{CUBE3} {}", "Rw2 U Fw' R Uw D2 ".repeat(4));
    let scrambles = [
        ("<3>", CUBE3),
        ("<2>", CUBE2),
        ("<4>", cube4.trim()),
        ("<P>", PYRAMINX),
        ("<S>", SKEWB),
        ("<Q>", SQUARE1),
    ];
    scrambles
        .iter()
        .fold(template.to_owned(), |text, (mark, scramble)| text.replace(mark, scramble))
}

/// Checks the entries of each file, given as `id: text` and parted by ` | `.
#[track_caller]
pub fn assert_reads(cases: &[(&str, &str)]) {
    let without_line = |entry: &String| {
        entry
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .trim_start_matches([':', ' '])
            .to_owned()
    };
    let found = |file| read(filled(file)).iter().map(without_line).collect::<Vec<_>>().join(" | ");
    let wrong = cases.iter().map(|&(file, expected)| (file, found(file), filled(expected)));
    let wrong: Vec<_> = wrong.filter(|(_, found, expected)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
