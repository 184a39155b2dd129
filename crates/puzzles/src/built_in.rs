//! The registry's puzzles, each read from its definition when it is first needed.

use std::sync::{Arc, OnceLock};

use tripole_registry::{ALL, BuiltIn, PuzzleData};

use crate::{Puzzle, definition, packed::Packing, rotation, stickers::Stickers};

/// What a built-in puzzle has beyond a definition.
pub(crate) struct Extras {
    pub entry: &'static BuiltIn,
    pub data: &'static PuzzleData,
    pub stickers: Stickers,
    pub packing: Option<Packing>,
}

impl Puzzle {
    /// The puzzle of `entry`, unless that is the 3x3x3, which has engines of its own.
    pub fn built_in(entry: &'static BuiltIn) -> Option<&'static Arc<Puzzle>> {
        static LOADED: [OnceLock<Arc<Puzzle>>; ALL.len()] = [const { OnceLock::new() }; _];
        let (data, number) = (entry.data.as_ref()?, ALL.iter().position(|&it| it == entry)?);
        Some(LOADED[number].get_or_init(|| {
            let mut puzzle =
                definition::puzzle(data.definition).expect("our definitions are sound");
            puzzle.rotations = Some(rotation::of_built_in(&puzzle, data.definition)).into();
            let (stickers, packing) = (Stickers::new(&puzzle, entry, data), Packing::new(&puzzle));
            puzzle.extras = Some(Extras { entry, data, stickers, packing });
            Arc::new(puzzle)
        }))
    }

    /// Its entry in the registry, unless it is a user's definition.
    pub fn entry(&self) -> Option<&'static BuiltIn> {
        Some(self.extras.as_ref()?.entry)
    }

    /// The rest of that entry.
    pub fn data(&self) -> Option<&'static PuzzleData> {
        Some(self.extras.as_ref()?.data)
    }

    pub(crate) fn stickers(&self) -> Option<&Stickers> {
        Some(&self.extras.as_ref()?.stickers)
    }
}
