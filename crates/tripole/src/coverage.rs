//! The crate offers every option of the command, and every field of its records.

use std::{io::Cursor, time::Duration};

use serde_json::{Value, json};
use tripole_batch::InputOptions;
use tripole_formats::record::{DataType, FIELDS, Field, Reader};
use tripole_solve::Options;

use crate::{Cube, Engine, Error, Metric, Record, Solver};

/// The names of the options that are `set` just as they are by `default`.
fn untouched([set, default]: [Value; 2]) -> Vec<String> {
    let options = set.as_object().unwrap().iter();
    options.filter(|&(name, value)| default[name] == *value).map(|it| it.0.clone()).collect()
}

#[test]
fn the_builder_has_a_method_for_every_option() {
    let builder = Solver::builder().puzzle("222").optimal(true).metric(Metric::Qtm).max_length(9);
    let builder = builder.time_limit(Duration::from_secs(1)).engine(Engine::Near).memory(1 << 30);
    let builder = builder.goal("cross").to(Cube::SOLVED).moves("R").any_orientation(true);
    let builder = builder.colors("red").auf(true).all(true).slack(1).max_solutions(2);
    let builder = builder.method("cfop").width(2).algs("sheet.csv").next_moves(true);
    let set = builder.cost("hands").best(2).with_puzzle_read().unwrap().options;
    assert_eq!(untouched([json!(set), json!(Options::default())]), [""; 0]);
}

#[test]
fn a_batch_has_a_method_for_every_option_of_its_input() {
    let batch = Solver::builder().file("cubes.txt").event("333,333oh").session("Main").column("2");
    let set = batch.input_format("csv").face_order("ULFRBD").niss(true).keep("all").reading;
    assert_eq!(untouched([json!(set), json!(InputOptions::default())]), [""; 0]);
}

#[test]
fn a_bad_value_is_refused_before_the_file_is_opened() {
    let batch = || Solver::builder().file("absent.txt");
    for batch in [batch().event("333,444"), batch().input_format("pdf"), batch().face_order("UU")] {
        assert!(matches!(batch.records().err(), Some(Error::InvalidOptions(_))));
    }
}

#[test]
fn every_field_of_a_result_file_reaches_a_record_or_its_outcome() {
    let sample = |field: &Field| match (field.name, field.data_type) {
        ("status", _) => "solved",
        ("metric", _) => "qtm",
        (_, DataType::Bool) => "true",
        _ => "7",
    };
    let title = |field: &Field| if field.name == "steps" { "step1_name" } else { field.name };
    let names = Vec::from_iter(FIELDS.iter().map(title));
    let file = [names.join(","), Vec::from_iter(FIELDS.iter().map(sample)).join(",")].join("\n");
    let mut reader = Reader::new("results", Cursor::new(file)).unwrap();
    reader.set_own_columns(|_| true);
    let shown = format!("{:?}", Record::of(reader.next().unwrap().unwrap()));
    // `error` is the outcome's `Err`.
    for field in FIELDS.iter().filter(|field| field.name != "error") {
        let name = if field.name == "seconds" { "time" } else { field.name };
        let value = shown.split_once(&format!(" {name}: ")).map_or("", |(_, rest)| rest);
        let value = value.split(',').next().unwrap().to_lowercase();
        assert!(value.contains(sample(field)), "`{name}` is not offered in {shown}");
    }
}
