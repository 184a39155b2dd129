//! The cubes as lines, or as the rows of a table.

use anyhow::{Result, ensure};
use tripole_batch::Output;
use tripole_core::Depth;
use tripole_formats::{
    read::Source,
    record::{Cell, DataType},
    typed::{MAX_SHEET_ROWS, too_many_rows},
    write::{Format, TableEncoder},
};
use tripole_solve::PuzzleChoice;

use super::{Args, Drawn};
use crate::{args::Global, events::voice};

pub struct CubeWriter<'a> {
    output: Output,
    /// Unless the cubes are plain lines.
    table: Option<TableEncoder>,
    /// Unless it is the 3x3x3.
    puzzle: Option<&'a str>,
    has_scrambles: bool,
    index: u64,
}

impl<'a> CubeWriter<'a> {
    /// Opens the output for `most` cubes, which may be fewer if they are to be unique.
    pub fn open(args: &'a Args, most: usize, global: &Global) -> Result<CubeWriter<'a>> {
        let destination = args.output.destination(global);
        let format = destination.format()?.unwrap_or_default();
        ensure!(
            format != Format::Xlsx || args.unique || most as u64 <= MAX_SHEET_ROWS,
            too_many_rows()
        );
        let definition = args.puzzle.file().map(Source::from_argument);
        let mut output = Output::open(destination, format, definition.as_slice())?;
        let puzzle = (args.puzzle != *PuzzleChoice::CUBE).then(|| args.puzzle.name());
        let columns = [
            ("index", DataType::Count),
            ("scramble", DataType::Text),
            ("facelets", DataType::Text),
        ];
        let columns = (columns.into_iter())
            .chain(puzzle.map(|_| ("puzzle", DataType::Text)))
            .chain(args.distance.map(|_| ("distance", DataType::Count)));
        let table = TableEncoder::new(format, columns.map(|it| (it.0.to_owned(), it.1)).collect());
        output.write(&table.header())?;
        let table = (format != Format::Text).then_some(table);
        Ok(CubeWriter { output, table, puzzle, has_scrambles: !args.facelets, index: 0 })
    }

    pub fn write(
        &mut self,
        Drawn { position, scramble }: &Drawn,
        distance: Option<Depth>,
    ) -> Result<()> {
        let scramble = scramble.as_ref().filter(|_| self.has_scrambles);
        let Some(table) = &self.table else {
            let line = scramble.cloned().or_else(|| position.facelets()).unwrap_or_default();
            return self.output.write((line + "\n").as_bytes());
        };
        self.index += 1;
        let (facelets, mut row) = (position.facelets(), Vec::with_capacity(256));
        let texts =
            [scramble, facelets.as_ref()].map(|it| it.map_or(Cell::Null, |it| Cell::Text(it)));
        let cells =
            [Cell::Count(self.index)].into_iter().chain(texts).chain(self.puzzle.map(Cell::Text));
        table.write(
            &Vec::from_iter(cells.chain(distance.map(|it| Cell::Count(it.into())))),
            &mut row,
        );
        self.output.write(&row)
    }

    /// Completes the output with the cubes that it has, however their search `ended`.
    pub fn finish(mut self, ended: Result<()>) -> Result<()> {
        self.output.finish(ended, &voice())
    }
}
