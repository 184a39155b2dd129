//! What Python gives as a cube, and reading it as the command reads `--scramble`.

use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{PyBytes, PyString},
};
use tripole_core::{Position, notation};
use tripole_formats::read::{Entry, Options, Reader, Source};
use tripole_solve::Error;

/// What was given, in a form that can leave Python's threads.
#[derive(Clone)]
pub enum Input {
    Text(String),
    Cube(Position),
    /// Something else, such as a frame's missing value, and the complaint about it.
    Other(String),
}

/// An input, taken apart.
pub struct ParsedInput {
    /// The number or the name that stood before the cube.
    pub id: Option<String>,
    pub text: Option<String>,
    pub cube: Result<Position, Error>,
}

impl Input {
    pub fn of(object: &Bound<'_, PyAny>) -> PyResult<Input> {
        Ok(if let Ok(text) = object.cast::<PyString>() {
            Input::Text(text.to_string_lossy().into_owned())
        } else if let Ok(cube) = object.cast::<crate::cube::Cube>() {
            Input::Cube(cube.get().inner())
        } else if let Ok(bytes) = object.cast::<PyBytes>() {
            Input::Text(String::from_utf8_lossy(bytes.as_bytes()).into_owned())
        } else {
            Input::Other(format!("a cube is a str or a Cube, not {}", object.get_type().name()?))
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

    pub fn read(self, options: &Options) -> ParsedInput {
        let (text, cube) = match self {
            Input::Text(text) => match read_bare(&text, options) {
                Some(cube) => (Some(text), Ok(cube)),
                None => return read_decorated(text, options),
            },
            Input::Cube(cube) => (Some(cube.stickers().to_string()), Ok(cube)),
            Input::Other(complaint) => (None, Err(Error::InvalidCube(complaint))),
        };
        ParsedInput { id: None, text, cube }
    }

    /// The id and the text of a position of another puzzle, and whether that text may be parsed.
    pub fn read_text(
        self,
        options: &Options,
    ) -> (Option<String>, Option<String>, Result<(), Error>) {
        let invalid = |cause: &str| Err(Error::InvalidCube(cause.to_owned()));
        match self {
            Input::Text(text) if is_bare(&text) => (None, Some(text), Ok(())),
            Input::Text(text) => {
                let entry = entry_of(text, options);
                let soundness = entry.damage().map_or(Ok(()), invalid);
                (entry.id, Some(entry.input), soundness)
            }
            Input::Cube(_) => (None, None, invalid("a Cube is a 3x3x3; give this puzzle as text")),
            Input::Other(complaint) => (None, None, invalid(&complaint)),
        }
    }
}

/// The cube in a text that has nothing else, as nearly all have. It spares them a reader each.
fn read_bare(text: &str, options: &Options) -> Option<Position> {
    is_bare(text).then(|| notation::parse(text, &options.notation()).ok())?
}

fn is_bare(text: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'\'');
    text.bytes().all(is_plain) && text.trim().len() == text.len()
}

fn entry_of(text: String, options: &Options) -> Entry {
    let entry = Reader::open(Source::Text(text), options).ok().and_then(|mut it| it.next()?.ok());
    entry.expect("a text is always one entry")
}

/// Reads a text that may have a number, a name or a time around its cube.
fn read_decorated(text: String, options: &Options) -> ParsedInput {
    let entry = entry_of(text, options);
    let cube = entry.position().map_err(|cause| Error::InvalidCube(cause.to_string()));
    ParsedInput { id: entry.id, text: Some(entry.input), cube }
}
