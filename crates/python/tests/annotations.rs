//! The package's annotations have every option, and every field of a record with its type.

use serde_json::{Value, json};
use tripole_batch::InputOptions;
use tripole_formats::record::{DataType, FIELDS};
use tripole_solve::{Options, analysis::AnalysisOptions};

/// The annotation of `name` in a module's `source`.
fn annotation<'s>(source: &'s str, name: &str) -> &'s str {
    let annotation = source.lines().find_map(|line| line.strip_prefix(&format!("    {name}: ")));
    annotation.unwrap_or_else(|| panic!("`{name}` is not annotated"))
}

#[test]
fn every_option_is_a_keyword() {
    let check = |source: &str, options: Value| {
        for flag in options.as_object().unwrap().keys() {
            annotation(source, &flag.replace('-', "_"));
        }
    };
    let solving = include_str!("../python/tripole/_options.py");
    let analysing = include_str!("../python/tripole/_analyze.py");
    check(solving, json!(Options::default()));
    check(solving, json!(InputOptions::default()));
    check(analysing, json!(AnalysisOptions::default()));
    check(analysing, json!(InputOptions::default()));
}

#[test]
fn every_field_is_an_attribute_of_its_type() {
    for field in FIELDS {
        let expected = match field.data_type {
            _ if field.name == "status" => "Literal[",
            DataType::Bool => "bool",
            DataType::Count => "int",
            DataType::Number => "float",
            DataType::Text => "str",
            DataType::Texts => "list[str]",
            DataType::Numbers => "list[float]",
            DataType::Steps => "list[Step]",
            DataType::Pairs | DataType::Json => "dict[",
        };
        let annotation = annotation(include_str!("../python/tripole/_result.py"), field.name);
        assert!(annotation.starts_with(expected), "`{}` is {annotation}", field.name);
    }
}
