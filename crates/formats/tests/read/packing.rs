//! Gzip, zip and files that are not text.

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1252};
use tripole_formats::read::Options;

use crate::support::*;

#[test]
fn the_wca_export_yields_only_its_scrambles() {
    let export = zip(&[
        ("README.md", b"A scramble looks like this:\n\nR U F\n"),
        ("WCA_export_Results.tsv", b"eventId\troundTypeId\n333\tf\n"),
        ("WCA_export_Scrambles.tsv", &sample("wca-old.tsv")),
    ]);
    assert_eq!(read(&export), read(sample("wca-old.tsv")));
    let first = reader(export, &Options::default()).next().unwrap().unwrap();
    assert_eq!(&*first.source, "in/WCA_export_Scrambles.tsv");
}

#[test]
fn tnoodle_s_archive_is_read_by_its_wcif() {
    let archive = zip(&[
        ("Interchange/txt/2x2x2 Round 1.txt", b"R U F\n"),
        ("Interchange/Sample.json", &sample("wcif.json")),
    ]);
    assert_eq!(read(archive), read(sample("wcif.json")));
}

#[test]
fn every_member_with_cubes_is_read() {
    let others: [(&str, &[u8]); 4] = [
        ("notes.txt", b"Thanks for coming.\n"),
        ("metadata.json", b"{\"version\": 1}"),
        ("photo.png", b"\x89PNG\r\n"),
        ("__MACOSX/._a.txt", b"F F\n"),
    ];
    let all =
        [&[("a.txt", &b"R U\n"[..])], &others[..], &[("b.csv", b"id,scramble\nb,D\n")]].concat();
    assert_eq!(read(zip(&all)), ["1: R U", "2 b: D"]);
    assert_eq!(read(zip(&others)), ["!! in: no file in this zip archive holds cubes"]);
}

#[test]
fn damage_is_an_error_and_no_half_line_is_a_cube() {
    let lines: String = (0..3000).map(|n| format!("{n}. R U F\n")).collect();
    let packed = gzip(lines.as_bytes());
    let mut found = read(&packed[..packed.len() / 2]);
    assert!(found.pop().unwrap().ends_with("the compressed data is truncated"));
    assert!(!found.is_empty() && found.iter().all(|entry| entry.ends_with(": R U F")));

    let archive = zip(&[("a.txt", b"R U\n")]);
    assert!(read(&archive[..archive.len() - 30])[0].contains("damaged or truncated"));
    let mut wrong_sum = archive.clone();
    let directory = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    wrong_sum[directory + 16] ^= 1;
    assert!(read(wrong_sum).pop().unwrap().contains("checksum"));
}

#[test]
fn gzip_files_may_be_joined() {
    assert_eq!(read([gzip(b"R\n"), gzip(b"U\n")].concat()), ["1: R", "2: U"]);
}

#[test]
fn binary_files_are_refused_at_once() {
    let noise: Vec<u8> = (0..5000u32).map(|n| (n.wrapping_mul(2654435761) >> 24) as u8).collect();
    for bytes in [
        noise.clone(),
        gzip(&noise),
        vec![0; 100],
        b"R\0 \0U\0\n\0".into(),
        b"\0\x01\x02\xff".into(),
    ] {
        assert!(matches!(&read(bytes)[..], [it] if it.starts_with("!! in: this is a binary file")));
    }
    assert!(read(zip(&[("[Content_Types].xml", b"")]))[0].contains("save it as CSV"));
    assert_eq!(read("id,scramble\na\x07\x1b[2J,R U\0\n"), ["2 a\x07\x1b[2J: R U"]);
}

#[test]
fn the_code_pages_of_windows_are_told_apart() {
    for (encoding, id) in
        [(WINDOWS_1252, "José Müller"), (GBK, "很好的十字"), (SHIFT_JIS, "表示ソ能")]
    {
        let file = format!("id,scramble\n{id},R U\n");
        assert_eq!(read(encoding.encode(&file).0), [format!("2 {id}: R U")]);
    }
    assert_eq!(read(b"D'\xa0U\xb4L2"), ["1: D'\u{a0}U´L2"]);
}

#[test]
fn a_refused_member_does_not_stop_the_later_ones() {
    let found = read(zip(&[("a.csv", b"id,p,q\n1,R U F,D L B"), ("b.txt", b"R U")]));
    assert!(
        found[0] == "1: R U" && found[1].starts_with("!! in/a.csv, line 1: the columns p and q")
    );
}
