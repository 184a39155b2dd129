//! The exact distance of every way that up to six pieces can lie, such as those of an xcross.
//!
//! An entry has five bits, and twelve fill a word. It is found by arithmetic, so no key is stored.

mod build;
mod index;

use std::{array::from_fn, ops::RangeInclusive};

pub(super) use build::{build, build_time};
pub(super) use index::PieceIndex;
use index::{ByteLanes, LANES, LOCATIONS, MAX_PIECES, locate_all};
use tripole_core::{
    BranchSet, Branches, Cube, Depth, Symmetry,
    piece::Piece,
    simd::{Kernel, Routine, Simd},
};

use crate::{Table, memory::Words};

/// A table with an entry for each way that its pieces can lie.
pub struct DenseTable {
    index: PieceIndex,
    words: Words,
}

/// Up to 32 ways to turn a cube over, as they act on the pieces of one [`DenseTable`].
pub struct DenseViews(Vec<[PieceSource; MAX_PIECES]>);

impl DenseViews {
    /// The most that it holds.
    pub const MOST: usize = LANES;
}

/// Where a piece of the turned cube comes from.
#[derive(Clone, Copy, Default)]
struct PieceSource {
    /// The byte of the piece that turns into it.
    piece: u8,
    /// By that piece's location, its own.
    locations: [u8; 32],
}

/// The word of its row that has the entry for this location of the last piece, and the shift.
#[inline(always)]
fn entry(location: u8) -> (usize, u8) {
    let is_second = location >= 12;
    (is_second.into(), 5 * (location - 12 * u8::from(is_second)))
}

impl DenseTable {
    /// Stands for this many moves or more, and for a cube that cannot reach the goal.
    pub const FAR: Depth = 31;

    pub(super) fn new(index: PieceIndex, table: Table) -> DenseTable {
        DenseTable { index, words: table.words }
    }

    /// How far `cube` is from the goal.
    pub fn distance(&self, cube: &Cube) -> Depth {
        let locations = self.index.locate(cube);
        read(&self.words, self.index.row_of(&locations), locations[self.index.last().0])
    }

    /// Those of `candidates` after which `cube` is still within the rest of `left` moves.
    #[inline(always)]
    pub fn onward<K: Kernel>(
        &self,
        k: K,
        branches: &Branches,
        cube: &Cube,
        candidates: BranchSet,
        left: Depth,
    ) -> BranchSet {
        let (locations, words) = (self.index.locate(cube), &*self.words);
        let mut onward = BranchSet(0);
        for block in 0..self.index.after.len() {
            let moved = self.index.moved(block, &locations);
            let (rows, last) = (self.index.rows_of(k, &moved), &moved[self.index.last().0]);
            for branch in candidates & BranchSet(u64::from(u32::MAX) << (LANES * block)) {
                let lane = branch.index() % LANES;
                let length = branches.cost(branch) + read(words, rows[lane] as usize, last[lane]);
                onward.0 |= u64::from(length <= left) << branch.index();
            }
        }
        onward
    }

    /// Prepares to ask about the images of a cube under each of at most 32 `symmetries`.
    pub fn views(&self, symmetries: &[Symmetry]) -> DenseViews {
        assert!(symmetries.len() <= DenseViews::MOST);
        let source = |symmetry: Symmetry, image: Piece| {
            let (piece, sides) = (symmetry.inverse().place(image).0, image.kind.sides());
            let locations = from_fn(|location| {
                let (location, mut cube) = ((location % LOCATIONS) as u8, Cube::SOLVED);
                let place = Piece { number: location / sides, ..piece };
                cube.put(piece, place, 0);
                cube.put(place, piece, location % sides);
                locate_all(&symmetry.cube(&cube))[image.byte()]
            });
            PieceSource { piece: piece.byte() as u8, locations }
        };
        let view = |&symmetry: &Symmetry| {
            let mut sources = self.index.pieces().map(|image| source(symmetry, image));
            from_fn(|_| sources.next().unwrap_or_default())
        };
        DenseViews(symmetries.iter().map(view).collect())
    }

    /// How far each image of `cube` is from the goal, in the order of `views`. Their reads overlap.
    pub fn distances(&self, views: &DenseViews, cube: &Cube, simd: Simd) -> [Depth; LANES] {
        simd.run(ReadViews { table: self, views, cube })
    }

    /// One cube, solvable or not, for each entry whose distance is in `range`, unless they are over
    /// `most`.
    pub(super) fn cosets(&self, range: &RangeInclusive<Depth>, most: usize) -> Option<Vec<Cube>> {
        let range = *range.start()..=(*range.end()).min(DenseTable::FAR - 1);
        let entries = || {
            let all = (0..self.index.rows()).flat_map(|row| (0..24).map(move |last| (row, last)));
            all.filter(|&(row, last)| range.contains(&read(&self.words, row, last)))
        };
        let assemble = |(row, last): (usize, u8)| {
            let mut locations = self.index.locations_of(row as u32);
            locations[self.index.last().0] = last;
            self.index.assemble(&locations)
        };
        let entries: Vec<_> = entries().take(most + 1).collect();
        (entries.len() <= most).then(|| entries.into_iter().map(assemble).collect())
    }
}

#[inline(always)]
fn read(words: &[u64], row: usize, last: u8) -> Depth {
    let (word, shift) = entry(last);
    (words[2 * row + word] >> shift) as Depth & DenseTable::FAR
}

struct ReadViews<'a> {
    table: &'a DenseTable,
    views: &'a DenseViews,
    cube: &'a Cube,
}

impl Routine for ReadViews<'_> {
    type Output = [Depth; LANES];

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> [Depth; LANES] {
        let ReadViews { table: DenseTable { index, words }, views: DenseViews(views), cube } = self;
        let (all, words) = (locate_all(cube), &**words);
        let mut locations: [ByteLanes; MAX_PIECES] = Default::default();
        for (lane, sources) in views.iter().take(LANES).enumerate() {
            for (locations, source) in locations.iter_mut().zip(sources) {
                locations[lane] =
                    source.locations[usize::from(all[usize::from(source.piece % 32)] % 32)];
            }
        }
        let (rows, last) = (index.rows_of(k, &locations), &locations[index.last().0]);
        let rows = &rows[..views.len()];
        rows.iter().for_each(|&row| k.prefetch(words, 2 * row as usize));
        let mut distances = [DenseTable::FAR; LANES];
        for ((distance, &row), &last) in distances.iter_mut().zip(rows).zip(last) {
            *distance = read(words, row as usize, last);
        }
        distances
    }
}
