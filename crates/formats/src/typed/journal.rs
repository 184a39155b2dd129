//! Typed rows that can be appended to. `docs/reference/resuming.md` describes the format.

use std::io::{self, BufReader, ErrorKind, Read};

use super::{Columns, TextRows};
use crate::{
    record::{Cell, DataType},
    write::{Format, text_of},
};

/// What a journal starts with. Its version follows, in one byte.
pub const SIGNATURE: &[u8] = b"\x89TRJ";
const VERSION: u8 = 1;

/// A cell of a journal's row.
#[derive(Clone, Copy)]
pub(super) enum Stored<'a> {
    Null,
    Bool(bool),
    Count(u64),
    Number(f64),
    /// UTF-8. A method's steps are their JSON.
    Text(&'a [u8]),
    /// Texts or numbers, each with a zero byte after it.
    List(&'a [u8]),
}

/// What comes before the rows of a table that is to be written in `format`.
pub(crate) fn header(format: Format, columns: &Columns) -> Vec<u8> {
    let texts = columns.iter().flat_map(|(title, data_type)| [&**title, data_type.into()]);
    let mut out = [SIGNATURE, &[VERSION]].concat();
    write_row(&Vec::from_iter([format.into()].into_iter().chain(texts).map(Cell::Text)), &mut out);
    out
}

/// Appends a row.
pub(crate) fn write_row(cells: &[Cell<'_>], out: &mut Vec<u8>) {
    with_length(out, |out| cells.iter().for_each(|cell| write_cell(cell, out)));
}

#[inline]
fn write_cell(cell: &Cell<'_>, out: &mut Vec<u8>) {
    let number = |tag, bytes: [u8; 8], out: &mut Vec<u8>| {
        out.push(tag);
        out.extend_from_slice(&bytes);
    };
    let text = |tag, text: &str, out: &mut Vec<u8>| {
        out.push(tag);
        with_length(out, |out| out.extend_from_slice(text.as_bytes()));
    };
    match *cell {
        Cell::Null => out.push(b'-'),
        Cell::Bool(truth) => out.push(if truth { b't' } else { b'f' }),
        Cell::Count(count) => number(b'c', count.to_le_bytes(), out),
        Cell::Number(value) => number(b'n', value.to_le_bytes(), out),
        Cell::Text(value) => text(b's', value, out),
        Cell::Texts(list) => {
            text(b'l', &String::from_iter(list.iter().flat_map(|it| [it, "\0"])), out)
        }
        Cell::Numbers(list) => {
            text(b'l', &String::from_iter(list.iter().map(|it| format!("{it}\0"))), out)
        }
        Cell::Json(value) => text(b's', &text_of(value), out),
        Cell::Steps(_) | Cell::Pairs(_) => {
            text(b's', &serde_json::to_string(cell).expect("it is JSON"), out)
        }
    }
}

/// Appends what `write` does, after its length.
#[inline]
fn with_length(out: &mut Vec<u8>, write: impl FnOnce(&mut Vec<u8>)) {
    out.extend_from_slice(&[0; 4]);
    let start = out.len();
    write(out);
    let length = (out.len() - start) as u32;
    out[start - 4..start].copy_from_slice(&length.to_le_bytes());
}

/// Takes the first piece off `bytes`, if that is whole: a row, or the text of a cell.
pub fn take<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = bytes.split_first_chunk()?;
    let piece;
    (piece, *bytes) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    Some(piece)
}

/// The cells of `row`, as far as they are whole.
pub(super) fn cells(mut row: &[u8]) -> impl Iterator<Item = Stored<'_>> {
    std::iter::from_fn(move || {
        let tag = *row.split_off_first()?;
        Some(match tag {
            b'-' => Stored::Null,
            b'f' | b't' => Stored::Bool(tag == b't'),
            b'c' => Stored::Count(u64::from_le_bytes(*row.split_off(..8)?.as_array()?)),
            b'n' => Stored::Number(f64::from_le_bytes(*row.split_off(..8)?.as_array()?)),
            b's' => Stored::Text(take(&mut row)?),
            b'l' => Stored::List(take(&mut row)?),
            _ => return None,
        })
    })
}

impl<'a> Stored<'a> {
    /// Its items, if it is a list.
    pub fn items(self) -> impl Iterator<Item = Stored<'a>> {
        let bytes = if let Stored::List(bytes) = self { bytes } else { &[] };
        bytes.split_inclusive(|&byte| byte == 0).map(|it| Stored::Text(&it[..it.len() - 1]))
    }

    /// As in a cell of CSV, with nothing escaped.
    pub fn text(self) -> String {
        match self {
            Stored::Null => String::new(),
            Stored::Bool(truth) => truth.to_string(),
            Stored::Count(count) => count.to_string(),
            Stored::Number(number) => number.to_string(),
            Stored::Text(text) => String::from_utf8_lossy(text).into_owned(),
            Stored::List(_) => Vec::from_iter(self.items().map(Stored::text)).join("|"),
        }
    }
}

/// The format and the columns at the start of a journal, unless it ends before them.
pub fn read_header(input: &mut dyn Read) -> io::Result<Option<(Format, Columns)>> {
    let (mut start, mut row) = (Vec::new(), Vec::new());
    input.take(SIGNATURE.len() as u64 + 1).read_to_end(&mut start)?;
    let damaged = || io::Error::other("it is damaged, or is not a journal of results");
    match start.strip_prefix(SIGNATURE) {
        Some([VERSION]) => {}
        Some([_]) => return Err(io::Error::other("this journal needs a later Tripole")),
        _ if SIGNATURE.starts_with(&start) => return Ok(None),
        _ => return Err(damaged()),
    }
    if !read_row(input, &mut row)? {
        return Ok(None);
    }
    let texts = Vec::from_iter(cells(&row).map(Stored::text));
    let (format, columns) = texts.split_first().ok_or_else(damaged)?;
    let column =
        |[title, name]: &[String; 2]| Some((title.clone(), name.parse::<DataType>().ok()?));
    let columns = columns.as_chunks().0.iter().map(column).collect();
    format.parse().ok().zip(columns).ok_or_else(damaged).map(Some)
}

/// Puts the next row in `row`, and returns whether there is a whole one.
///
/// A kill may have torn the last, and a power cut may have left zeros in its place.
pub fn read_row(input: &mut dyn Read, row: &mut Vec<u8>) -> io::Result<bool> {
    let mut length = [0; 4];
    match input.read_exact(&mut length) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(false),
        read => read?,
    }
    let length = u32::from_le_bytes(length);
    row.clear();
    Ok(length > 0 && input.take(length.into()).read_to_end(row)? == length as usize)
}

pub(super) fn read(input: impl Read + Send + 'static) -> io::Result<TextRows> {
    let (mut input, mut row) = (BufReader::new(input), Vec::new());
    let header = read_header(&mut input)?;
    let (format, columns) = header.ok_or_else(|| io::Error::other("the journal is truncated"))?;
    let next = move |texts: &mut Vec<String>| {
        let is_whole = read_row(&mut input, &mut row)?;
        *texts = cells(&row).map(Stored::text).collect();
        Ok(is_whole)
    };
    Ok(TextRows { format, columns, count: None, next: Box::new(next) })
}
