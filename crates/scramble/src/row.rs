//! A cube as a row of a table.

use tripole_core::Depth;
use tripole_formats::{
    record::{Cell, DataType},
    write::{Format, TableEncoder},
};
use tripole_solve::PuzzleChoice;

use crate::{Drawn, ScrambleOptions};

/// What is written of a cube.
#[allow(missing_docs)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
pub struct Row {
    pub index: u64,
    pub scramble: Option<String>,
    pub facelets: Option<String>,
    pub distance: Option<Depth>,
}

impl ScrambleOptions {
    /// The table of their cubes.
    pub fn table(&self, format: Format) -> TableEncoder {
        let columns = [
            ("index", DataType::Count),
            ("scramble", DataType::Text),
            ("facelets", DataType::Text),
        ];
        let columns = (columns.into_iter())
            .chain(self.other_puzzle().map(|_| ("puzzle", DataType::Text)))
            .chain(self.distance.map(|_| ("distance", DataType::Count)));
        TableEncoder::new(format, columns.map(|it| (it.0.to_owned(), it.1)).collect())
    }

    /// The name of their puzzle, unless that is the 3x3x3.
    fn other_puzzle(&self) -> Option<&str> {
        (self.puzzle != *PuzzleChoice::CUBE).then(|| self.puzzle.name())
    }
}

impl Row {
    /// That of the cube with this `index`.
    pub fn new(index: u64, cube: Drawn, distance: Option<Depth>, options: &ScrambleOptions) -> Row {
        let scramble = cube.scramble.filter(|_| !options.facelets);
        Row { index, scramble, facelets: cube.position.facelets(), distance }
    }

    /// Appends it to the [table](ScrambleOptions::table) of `options`.
    pub fn write(&self, options: &ScrambleOptions, table: &TableEncoder, out: &mut Vec<u8>) {
        let texts = [&self.scramble, &self.facelets].map(|it| it.as_deref());
        let cells = [Cell::Count(self.index)]
            .into_iter()
            .chain(texts.map(|it| it.map_or(Cell::Null, Cell::Text)))
            .chain(options.other_puzzle().map(Cell::Text))
            .chain(self.distance.map(|it| Cell::Count(it.into())));
        table.write(&Vec::from_iter(cells), out);
    }
}
