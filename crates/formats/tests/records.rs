//! Result records, written and read back.

use std::io::{Cursor, Write};

use proptest::{option, prelude::*, test_runner::RngSeed};
use tripole_formats::{
    record::{Error, FIELDS, Reader, Record},
    write::{Format, Layout, Rows},
};

const TABLES: [Format; 3] = [Format::Jsonl, Format::Csv, Format::Tsv];

fn layout(format: Format, lists: bool) -> Layout {
    Layout::new(format, lists, &Vec::from_iter(FIELDS.iter().map(|field| field.name)))
}

fn line(format: Format, record: &Record) -> String {
    let mut out = Vec::new();
    layout(format, record.solutions.is_some()).write(record, &mut out);
    String::from_utf8(out).unwrap()
}

fn read(text: impl Into<Vec<u8>>) -> Vec<Result<Record, Error>> {
    Reader::new("results", Cursor::new(text.into())).unwrap().collect()
}

fn solved(solution: &'static str) -> Record {
    Record {
        index: 1,
        status: "solved".into(),
        solution: Some(solution.into()),
        ..Record::default()
    }
}

fn records(text: &'static str) -> impl Strategy<Value = Record> {
    let texts = proptest::array::uniform5(option::of(text));
    let lists = option::of(proptest::collection::vec("[RU' ]{1,9}", 1..4));
    (texts, lists, any::<(u64, Option<u32>, Option<bool>)>(), 0..100_000u32).prop_map(
        |([source, id, input, goal, error], solutions, (index, length, optimal), micros)| Record {
            index,
            source: source.as_deref().map(Into::into),
            id,
            // What has a source has an input.
            input: input.or(source),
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
    fn no_format_leaks_a_control_character_and_json_keeps_every_one(
        record in records("[a=\"',;\\\\ é\t\r\n\x00\x1b\x7f\u{9b}\u{202e}]{0,6}"),
    ) {
        for format in TABLES {
            let written = line(format, &record);
            let controls: String = written.matches(|c: char| c.is_control() || c == '\u{202e}').collect();
            let tabs = if format == Format::Tsv { FIELDS.len() - 1 } else { 0 };
            prop_assert_eq!(controls, "\t".repeat(tabs) + "\n");
        }
        prop_assert_eq!(read(line(Format::Jsonl, &record)).remove(0).unwrap(), record);
    }

    #[test]
    fn any_text_is_read_back_exactly(record in records("([-an=+@\"',;|\\\\ é\n\t\x1b]|\\\\u\\{1b\\}){1,6}")) {
        for format in TABLES {
            let mut file = layout(format, false).header();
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
    let of_mac = "note,index,status,solution,optimal\ra,1.0,solved,R,True\r";
    for file in [json, saved, of_mac] {
        let back: Vec<_> = read(file).into_iter().map(Result::unwrap).collect();
        let [Record { further, extra, .. }] = &back[..] else { panic!("{back:?}") };
        assert_eq!(further.len() + extra.len(), 1);
        let (further, extra) = (further.clone(), extra.clone());
        assert_eq!(back, [Record { optimal: Some(true), further, extra, ..solved("R") }]);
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

#[test]
fn kept_columns_follow_ours_and_never_take_their_names() {
    let extra = [("time", "9.5"), ("index", "=1"), ("input_index", "x"), ("cross", "y")];
    let extra = Vec::from_iter(extra.map(|(name, text)| (name.to_owned(), text.to_owned())));
    let further = vec![("cross".into(), 5.into())];
    let record = Record { extra: extra.clone(), further, ..solved("R") };
    let written = |format| {
        let layout = Layout::new(format, false, &["index", "status", "cross", "extra"]);
        let layout = layout.keeping(extra.iter().map(|(name, _)| name.clone()));
        let mut file = layout.header();
        layout.write(&record, &mut file);
        assert_eq!(layout.input_name("input_input_index"), "input_index");
        String::from_utf8(file).unwrap()
    };
    let header = "index,status,cross,time,input_index,input_input_index,input_cross";
    assert_eq!(written(Format::Csv), format!("{header}\n1,solved,5,9.5,'=1,x,y\n"));
    let back = read(written(Format::Jsonl)).remove(0).unwrap();
    assert_eq!(back, Record { solution: None, ..record.clone() });
}
