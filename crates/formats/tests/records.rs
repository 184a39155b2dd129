//! Result records, written and read back.

use std::io::{Cursor, Write};

use proptest::{option, prelude::*, test_runner::RngSeed};
use tripole_core::Colour;
use tripole_formats::{
    record::{Cell, DataType, Error, FIELDS, Reader, Record, Schema, Status, StepColumns},
    write::{Encoder, Format, Rows},
};

const TABLES: [Format; 3] = [Format::Jsonl, Format::Csv, Format::Tsv];

fn encoder(format: Format, lists: bool) -> Encoder {
    Encoder::new(format, lists, Schema::new(&Vec::from_iter(FIELDS.iter().map(|field| field.name))))
}

fn line(format: Format, record: &Record) -> String {
    let mut out = Vec::new();
    encoder(format, record.solutions.is_some()).write(record, &mut out);
    String::from_utf8(out).unwrap()
}

fn read(text: impl Into<Vec<u8>>) -> Vec<Result<Record, Error>> {
    Reader::new("results", Cursor::new(text.into())).unwrap().collect()
}

fn solved(solution: &'static str) -> Record {
    Record {
        index: 1,
        status: Status::Solved,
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
            // Without a method, `steps` has no column.
            let tabs = if format == Format::Tsv { FIELDS.len() - 2 } else { 0 };
            prop_assert_eq!(controls, "\t".repeat(tabs) + "\n");
        }
        prop_assert_eq!(read(line(Format::Jsonl, &record)).remove(0).unwrap(), record);
    }

    #[test]
    fn any_text_is_read_back_exactly(record in records("([-an=+@\"',;|\\\\ é\n\t\x1b]|\\\\u\\{1b\\}){1,6}")) {
        for format in TABLES {
            let mut file = encoder(format, false).header();
            file.extend(line(format, &record).repeat(2).bytes());
            let mut reader = Reader::new("results", Cursor::new(file)).unwrap();
            reader.set_own_columns(|_| true);
            let back: Vec<_> = reader.map(Result::unwrap).collect();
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
    let invalid = Record { status: Status::Invalid, error, ..Record::default() };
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
        let [Record { unknown, extra, .. }] = &back[..] else { panic!("{back:?}") };
        assert_eq!(unknown.len() + extra.len(), 1);
        let (unknown, extra) = (unknown.clone(), extra.clone());
        assert_eq!(back, [Record { optimal: Some(true), unknown, extra, ..solved("R") }]);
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
    let unknown = vec![("cross".into(), 5.into())];
    let record = Record { extra: extra.clone(), unknown, ..solved("R") };
    let written = |format| {
        let encoder =
            Encoder::new(format, false, Schema::new(&["index", "status", "cross", "extra"]));
        let encoder = encoder.keeping(extra.iter().map(|(name, _)| name.clone()));
        let mut file = encoder.header();
        encoder.write(&record, &mut file);
        assert_eq!(encoder.schema().kept_name("input_input_index"), "input_index");
        String::from_utf8(file).unwrap()
    };
    let header = "index,status,cross,time,input_index,input_input_index,input_cross";
    assert_eq!(written(Format::Csv), format!("{header}\n1,solved,5,9.5,'=1,x,y\n"));
    let back = read(written(Format::Jsonl)).remove(0).unwrap();
    assert_eq!(back, Record { solution: None, ..record.clone() });
}

#[test]
fn a_status_of_a_later_release_is_kept_as_it_is() {
    let later = read("index,status\n1,postponed\n").remove(0).unwrap();
    assert_eq!(later.status, Status::Unknown("postponed".into()));
    assert_eq!(read(line(Format::Jsonl, &later)).remove(0).unwrap(), later);
}

#[test]
fn a_kept_column_that_follows_ours_is_not_taken_for_an_earlier_field() {
    let header = "index,status,moves,auf,cost_model,max_length,complete,scramble_type,color";
    let record = read(format!("{header}\n1,none,R,,,9,,a,b\n")).remove(0).unwrap();
    assert_eq!((record.max_length, record.extra.len()), (Some(9), 2));
}

/// The schema and a record of an analysis of `steps`, whose solutions are ever longer from no moves on.
fn analysis(steps: &[&str], colours: &[Colour]) -> (Schema, Record) {
    let schema = Schema::of_analysis(StepColumns::all(steps, colours, true), &["puzzle"]);
    let mut record = Record { index: 1, puzzle: Some("any".into()), ..Record::default() };
    let found = (0..).map(|length| (Some(length as u32), Some(vec!["R"; length].join(" "))));
    schema.fill_analysis(&mut record, found);
    (schema, record)
}

fn file(format: Format, lists: bool, (schema, record): &(Schema, Record)) -> String {
    let encoder = Encoder::new(format, lists, schema.clone());
    let mut file = encoder.header();
    encoder.write(record, &mut file);
    String::from_utf8(file).unwrap()
}

#[test]
fn an_analysis_of_any_puzzle_is_read_back_with_its_steps() {
    let two_by_two = "XXXXXXXXXXXXDDDDXXXXXXXX";
    let coloured = ["v", "first-layer+v", two_by_two];
    let own = ["last layer", "goal", "a_solution", "a", "=b", "solution"];
    for (steps, colours) in [(&coloured[..], &Colour::ALL[1..5]), (&own, &[])] {
        let written = analysis(steps, colours);
        for format in TABLES {
            let mut back = Reader::new("f", Cursor::new(file(format, false, &written))).unwrap();
            assert_eq!(back.schema().steps(), written.0.steps());
            assert_eq!(back.next().unwrap().unwrap(), written.1);
        }
    }
}

#[test]
fn a_step_without_colours_has_one_length_and_one_solution() {
    let written = analysis(&["ll\n", "goal"], &[]);
    let table = file(Format::Csv, false, &written);
    let end = "error,ll\\n,step_goal,ll\\n_solution,step_goal_solution,puzzle\n";
    assert!(table.ends_with(&format!("{end}1,,,,,,solved,,0,1,,R,any\n")), "{table}");
    assert_eq!(file(Format::Text, false, &written), "ll\\n 0  step_goal 1\n");
    assert_eq!(file(Format::Text, true, &written), "// ll\\n, 0\nR // step_goal, 1\n\n");
}

#[test]
fn every_value_has_the_type_of_its_column() {
    let (schema, mut record) = analysis(&["cross"], &Colour::ALL[..2]);
    record.extra.push(("time".into(), "9.5".into()));
    let (schema, mut seen) = (schema.with_extra(), 0);
    for column in schema.columns() {
        match (column.data_type(), column.cell(&record)) {
            (_, Cell::Null) => {}
            (DataType::Count, Cell::Count(_))
            | (DataType::Text, Cell::Text(_))
            | (DataType::Pairs, Cell::Pairs(_)) => seen += 1,
            other => panic!("{}: {other:?}", column.name),
        }
    }
    assert_eq!(seen, 9);
}
