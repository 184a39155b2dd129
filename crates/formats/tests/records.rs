//! Result records, written and read back.

use std::{
    borrow::Cow,
    io::{Cursor, Write},
};

use proptest::{option, prelude::*, test_runner::RngSeed};
use tripole_formats::{
    record::{Error, Reader, Record},
    write::{self, Format, Layout, Rows},
};

const TABLES: [Format; 3] = [Format::Jsonl, Format::Csv, Format::Tsv];

fn line(format: Format, record: &Record<'_>) -> String {
    let mut out = Vec::new();
    Layout { format, lists: record.solutions.is_some() }.write(record, &mut out);
    String::from_utf8(out).unwrap()
}

fn read(text: impl Into<Vec<u8>>) -> Vec<Result<Record<'static>, Error>> {
    Reader::new("results", Cursor::new(text.into())).unwrap().collect()
}

fn solved(solution: &'static str) -> Record<'static> {
    Record {
        index: 1,
        status: "solved".into(),
        solution: Some(solution.into()),
        ..Record::default()
    }
}

fn records(text: &'static str) -> impl Strategy<Value = Record<'static>> {
    let texts = proptest::array::uniform5(option::of(text.prop_map(Cow::Owned)));
    let lists = option::of(proptest::collection::vec("[RU' ]{1,9}", 1..4));
    (texts, lists, any::<(u64, Option<u32>, Option<bool>)>(), 0..100_000u32).prop_map(
        |([source, id, input, goal, error], solutions, (index, length, optimal), micros)| Record {
            index,
            source,
            id,
            input,
            goal,
            error,
            solutions,
            length,
            optimal,
            seconds: Some(f64::from(micros) / 1e6),
            ..solved("")
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_fast_writer_agrees_with_the_plain_one_and_leaks_no_control_character(
        record in records("[a=\"',;\\\\ é\t\r\n\x00\x1b\x7f\u{9b}\u{202e}]{0,6}"),
    ) {
        for format in TABLES {
            let mut plain = Vec::new();
            write::row(format, &record, &mut plain);
            let fast = line(format, &record);
            prop_assert_eq!(fast.as_bytes(), plain);
            let controls: String = fast.matches(|c: char| c.is_control() || c == '\u{202e}').collect();
            let tabs = if format == Format::Tsv { 17 } else { 0 };
            prop_assert_eq!(controls, "\t".repeat(tabs) + "\n");
        }
        prop_assert_eq!(read(line(Format::Jsonl, &record)).remove(0).unwrap(), record);
    }

    #[test]
    fn printable_text_is_read_back_exactly(record in records("[-a=+@\"',;|\\\\ é]{1,6}")) {
        for format in TABLES {
            let mut file = Layout { format, lists: false }.header();
            file.extend(line(format, &record).repeat(2).bytes());
            let back: Vec<_> = read(file).into_iter().map(Result::unwrap).collect();
            prop_assert_eq!(back, [record.clone(), record.clone()]);
        }
    }
}

#[test]
fn formulas_are_written_as_text_and_numbers_as_numbers() {
    #[derive(serde::Serialize)]
    struct Row {
        name: &'static str,
        change: i32,
        all: [u8; 2],
    }
    let mut out = Vec::new();
    let mut rows = Rows::new(Format::Csv, &mut out);
    for name in ["=1+1", " @x", "a;=b", "R'"] {
        rows.write(&Row { name, change: -1, all: [1, 2] }).unwrap();
    }
    let expected = "name,change,all\n'=1+1,-1,1|2\n' @x,-1,1|2\n\"a;=b\",-1,1|2\nR',-1,1|2\n";
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}

#[test]
fn text_is_the_solution_the_list_or_the_cause() {
    assert_eq!(line(Format::Text, &solved("R U")), "R U\n");
    let list = Record { solutions: Some(vec!["R L".into(), "M x".into()]), ..solved("R L") };
    assert_eq!(line(Format::Text, &list), "R L\nM x\n\n");
    let error = Some("no\x1b[2J\nmove".into());
    let invalid = Record { status: "invalid".into(), error, ..Record::default() };
    assert_eq!(line(Format::Text, &invalid), "# invalid: no\\u{1b}[2J\\nmove\n");
}

#[test]
fn unknown_fields_and_a_spreadsheets_habits_are_accepted() {
    let json = r#"{"index":1,"new":{"a":[]},"status":"solved","solution":"R","optimal":true}"#;
    let saved =
        "\u{feff}note;index;status;solution;optimal\r\n\"a\r\nb\";1;solved;R;TRUE\r\n;;;;\r\n";
    for file in [json, saved] {
        let back: Vec<_> = read(file).into_iter().map(Result::unwrap).collect();
        assert_eq!(back, [Record { optimal: Some(true), ..solved("R") }]);
    }
}

#[test]
fn a_file_may_be_in_gzip_or_utf16() {
    let text = format!("\u{feff}{}", line(Format::Jsonl, &solved("R")));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [utf16, gzip.finish().unwrap()] {
        std::fs::write(&file, bytes).unwrap();
        let back: Vec<_> = Reader::open(file.path()).unwrap().map(Result::unwrap).collect();
        assert_eq!(back, [solved("R")]);
    }
}

#[test]
fn a_damaged_record_is_named_by_line_and_the_rest_are_read() {
    let back = read("index,status\n1,none\n\nx,none\n3,none\n4");
    let shown =
        back.iter().map(|r| r.as_ref().map_or_else(Error::to_string, |r| r.index.to_string()));
    let expected = [
        "1",
        "results, line 4: not a whole record: `index` is \"x\"",
        "3",
        "results, line 6: not a whole record: 1 cells under a header of 2",
    ];
    assert_eq!(shown.collect::<Vec<_>>(), expected);
}

#[test]
fn other_files_are_refused_at_once() {
    for file in ["R U R'\n", "a,b\n1,2\n", "{\"scramble\":\"R\"}\n"] {
        assert!(matches!(Reader::new("f", file.as_bytes()), Err(Error::NotResults { .. })));
    }
    assert!(matches!(Reader::new("f", std::io::repeat(0)), Err(Error::NotResults { .. })));
}
