//! Parquet's columns as the types of a record.

mod leaf;
mod write;

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use tripole_parquet::{Kind, Reader};
pub(super) use write::start;

use super::TextRows;
use crate::{
    read::{Whole, joined_list},
    record::{DataType, Field, MethodStep, STEP_PARTS},
    write::Format,
};

fn kind_of(data_type: DataType) -> Kind {
    let list = |item| Kind::List(Box::new(item));
    match data_type {
        DataType::Bool => Kind::Bool,
        DataType::Count => Kind::Integer,
        DataType::Number => Kind::Number,
        DataType::Texts => list(Kind::Text),
        DataType::Numbers => list(Kind::Number),
        DataType::Steps => list(Kind::Struct(STEP_PARTS.map(|it| (it.0, kind_of(it.1))).into())),
        DataType::Text | DataType::Pairs | DataType::Json => Kind::Text,
    }
}

pub fn read(mut file: Whole) -> io::Result<TextRows> {
    let size = file.seek(SeekFrom::End(0))?;
    let bytes_from = move |start| {
        let mut file = file.clone();
        file.seek(SeekFrom::Start(start)).map(|_| Box::new(BufReader::new(file)) as Box<dyn Read>)
    };
    let mut reader = Reader::open(Box::new(bytes_from), size)?;
    let column = |(title, kind): &(String, Kind)| {
        let mut plain = [DataType::Bool, DataType::Count, DataType::Number].into_iter();
        (title.clone(), plain.find(|&it| kind_of(it) == *kind).unwrap_or(DataType::Text))
    };
    let (columns, count) = (reader.columns.iter().map(column).collect(), reader.count);
    let next = Box::new(move |row: &mut Vec<String>| reader.next_row(row, join));
    let rows = TextRows { format: Format::Parquet, columns, count, next };
    let parts = STEP_PARTS.iter().map(|(part, _)| format!("steps.{part}"));
    Ok(rows.join(parts, ("steps", DataType::Steps), MethodStep::json_of_parts))
}

/// The `items` of a list in the column `title`: as CSV has them if that is one of ours, and else as a cube's text.
fn join(title: &str, items: &[&str]) -> String {
    let field = title.split('.').next().and_then(Field::named);
    if field.is_some_and(|it| it.data_type.is_list()) {
        items.join("|")
    } else {
        joined_list(items)
    }
}
