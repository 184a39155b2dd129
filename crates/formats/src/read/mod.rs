//! Users' files as a stream of cubes. `docs/reference/inputs.md` has the rules.
//!
//! ```text
//! open ──────── guess ─┬─ list ──┬─ sink ─┬─ entries
//! gzip, zip,           ├─ table ─┤        └─ account
//! sheets, lines        └─ json ──┘
//! ```
//!
//! `cube` says what one text is like, `puzzle` which puzzle it is of, and `exporters` knows the
//! timers' own formats. None of them knows the stages above.

mod cube;
mod entry;
mod error;
mod exporters;
mod guess;
mod json;
mod limits;
mod lines;
mod list;
mod open;
mod options;
mod progress;
mod puzzle;
mod reader;
mod sink;
mod table;
mod words;

pub use entry::{Entry, Invalid};
pub use error::Error;
pub use limits::MAX_LINE;
pub use lines::Lines;
pub use open::Source;
pub(crate) use open::{Container, Opened, Unpacked, Whole, decoded};
pub use options::{InputFormat, Keep, Options};
pub use progress::Progress;
pub use puzzle::{Event, Puzzle, Puzzles};
pub use reader::Reader;
pub use sink::Note;
pub use table::joined_list;
pub use tripole_core::notation::FaceOrder;
