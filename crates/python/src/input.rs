//! What Python gives as a cube, and reading it as the command reads `--scramble`.

use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyBytes, PyList, PyString, PyTuple},
};
use tripole_batch::position_of;
use tripole_core::notation;
use tripole_formats::read::{Entry, Options, Reader, Source, joined_list};
use tripole_solve::{Error, Position, PuzzleChoice};

/// What was given, in a form that can leave Python's threads.
#[derive(Clone)]
pub enum Input {
    Text(String),
    Cube(tripole_core::Position),
    /// Something else, such as a frame's missing value, and the complaint about it.
    Other(String),
}

/// An input, taken apart.
pub struct ParsedInput {
    /// The number or the name that stood before the cube.
    pub id: Option<String>,
    pub text: Option<String>,
    pub position: Result<Position, Error>,
}

impl Input {
    pub fn of(object: &Bound<'_, PyAny>) -> PyResult<Input> {
        Ok(if let Ok(text) = object.cast::<PyString>() {
            Input::Text(text.to_string_lossy().into_owned())
        } else if let Ok(cube) = object.cast::<crate::cube::Cube>() {
            Input::Cube(cube.get().inner())
        } else if let Ok(bytes) = object.cast::<PyBytes>() {
            Input::Text(String::from_utf8_lossy(bytes.as_bytes()).into_owned())
        } else if let Some(stickers) = state(object) {
            Input::Text(stickers)
        } else {
            let name = object.get_type().name()?;
            Input::Other(format!("a cube is a str, a Cube or a list of its stickers, not {name}"))
        })
    }

    /// Like [`Input::of`], but another type is the caller's mistake rather than bad data.
    pub fn strictly(object: &Bound<'_, PyAny>) -> PyResult<Input> {
        match Input::of(object)? {
            Input::Other(complaint) => Err(PyTypeError::new_err(complaint)),
            input => Ok(input),
        }
    }

    /// Roughly how many bytes it holds.
    pub fn size(&self) -> usize {
        match self {
            Input::Text(text) | Input::Other(text) => text.len(),
            Input::Cube(_) => 0,
        }
    }

    pub fn read(self, puzzle: &PuzzleChoice, options: &Options) -> ParsedInput {
        let invalid = |cause: &str| (None, Err(Error::InvalidCube(cause.to_owned())));
        let (text, position) = match self {
            Input::Text(text) => match read_bare(&text, puzzle, options) {
                Some(position) => (Some(text), Ok(position)),
                // It may have a number, a name or a time around its position.
                None => {
                    let entry = entry_of(text, options);
                    let position = position_of(&entry, puzzle);
                    return ParsedInput { id: entry.id, text: Some(entry.input), position };
                }
            },
            Input::Cube(cube) if puzzle.has_cubes() => {
                (Some(cube.stickers().to_string()), Ok((&cube).into()))
            }
            Input::Cube(_) => invalid("a Cube is a 3x3x3; give this puzzle as text"),
            Input::Other(complaint) => invalid(&complaint),
        };
        ParsedInput { id: None, text, position }
    }

    /// The 3x3x3 that it is, under the default options.
    pub fn cube(self) -> Result<tripole_core::Position, Error> {
        match self.read(PuzzleChoice::CUBE, &Options::default()).position? {
            Position::Cube(cube, _) => Ok(cube),
            Position::Other(..) => Err(Error::InvalidCube("this is not a 3x3x3".to_owned())),
        }
    }
}

/// The text of a state: a number or a letter for each sticker, in a list or an array of any shape.
fn state(object: &Bound<'_, PyAny>) -> Option<String> {
    /// The 2x2x2's stickers, and the Megaminx's.
    const COUNTS: std::ops::RangeInclusive<usize> = 24..=132;
    fn add(object: &Bound<'_, PyAny>, depth: usize, stickers: &mut Vec<String>) -> Option<()> {
        if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
            let depth = depth.checked_sub(1)?;
            return object.try_iter().ok()?.try_for_each(|it| add(&it.ok()?, depth, stickers));
        }
        stickers.push(match object.cast::<PyString>() {
            Ok(letter) => letter.to_string(),
            Err(_) => Some(object.extract::<f64>().ok()?).map(|it| match it as u8 {
                whole if f64::from(whole) == it => whole.to_string(),
                _ => it.to_string(),
            })?,
        });
        (stickers.len() <= *COUNTS.end()).then_some(())
    }
    let listed = object.getattr_opt("tolist").ok()?.map(|it| it.call0()).transpose().ok()?;
    let mut stickers = Vec::new();
    add(listed.as_ref().unwrap_or(object), 3, &mut stickers)?;
    let is_sticker = |it: &String| it.chars().count() == 1 || it.parse::<f64>().is_ok();
    (COUNTS.contains(&stickers.len()) && stickers.iter().all(is_sticker))
        .then(|| joined_list(&Vec::from_iter(stickers.iter().map(String::as_str))))
}

/// The position in a text that has nothing else, as nearly all have. It spares them a reader each.
fn read_bare(text: &str, puzzle: &PuzzleChoice, options: &Options) -> Option<Position> {
    // One long word may be another puzzle's stickers, which the reader tells from moves.
    let own = puzzle.entry().or(puzzle.has_cubes().then_some(tripole_registry::CUBE3));
    let is_own = own.is_some_and(|it| text.len() == it.faces.len() * it.stickers_per_face);
    let is_long_word = text.len() >= 24 && !text.contains(' ') && !is_own;
    if !is_bare(text) || is_long_word {
        return None;
    }
    if !puzzle.has_cubes() {
        return puzzle.position(text).ok();
    }
    let options = options.notation();
    Some(Position::Cube(notation::parse(text, &options).ok()?, notation::sides(text, &options)))
}

fn is_bare(text: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'\'');
    text.bytes().all(is_plain) && text.trim().len() == text.len()
}

fn entry_of(text: String, options: &Options) -> Entry {
    let entry = Reader::open(Source::Text(text), options).ok().and_then(|mut it| it.next()?.ok());
    entry.expect("a text is always one entry")
}
