//! The pole table, which answers "which moves of this axis might bring the cube within `r` moves of
//! the goal?" A *pole* is an axis with its fifteen moves.
//!
//! A cube and its fifteen children on one axis share a [key](PoleCoordinate), and so a cache line.
//! Each has one of the key's sixteen *entries*. The line is a [Bloom filter](crate::bloom_line) in
//! which an entry's number shifts its bits, so a few rotations of words test all sixteen at once.
//! Two reads thus judge every child of a node, where a [pruning table](crate::pruning) takes
//! thirteen.
//!
//! A cube's entry under an axis is set if some path to the goal begins on another axis. There are
//! two layers: the upper for paths of at most [`PoleTable::top`] moves, the lower for shorter ones.

mod build;
mod layout;
mod probes;

pub use build::PoleRecipe;
pub use layout::PoleLayout;
pub use probes::{Hit, PoleProbes};
use tripole_core::{
    Axis, Cube, Depth, Step, StepMask,
    simd::{Kernel, Plain},
};

use crate::{
    Table,
    bloom_line::{Line, LineHash},
    coordinate::{PoleCoordinate, PoleEntry, PoleKey},
    memory::Words,
};

/// A set of entries, one bit each.
type EntrySet = u16;
/// Two [`EntrySet`]s: the upper layer's in the low half, and the lower layer's in the high half.
type Layered = u32;

/// No move of an axis costs more in any metric.
const MAX_COST: usize = 4;

/// A pole table and the coordinate that makes its keys.
pub struct PoleTable {
    coord: &'static PoleCoordinate,
    words: Words,
    layout: PoleLayout,
    /// By `left - (top - 1)`, and by transform: the entries to look at. A move's entry is in the
    /// upper layer if the move leaves `top` moves, in the lower if it leaves fewer, and else in
    /// neither.
    entry_masks: Box<[[Layered; 256]; MAX_COST + 2]>,
    /// By axis and transform: the step that leads to each entry.
    steps: Box<[[[Step; 16]; 256]; 3]>,
}

impl PoleTable {
    /// Stands for the cube's own entry, which says that a path to the goal might begin on another
    /// axis.
    const NO_TURN: Step = Step::from_index(63);

    /// Reads `table`, which `recipe` built.
    pub fn new(recipe: &PoleRecipe, table: Table) -> PoleTable {
        let PoleRecipe { coord, metric, layout, .. } = *recipe;
        let mut entry_masks = Box::new([[0; 256]; MAX_COST + 2]);
        let mut steps = Box::new([[[Step::default(); 16]; 256]; 3]);
        for (axis, number) in Axis::ALL.into_iter().flat_map(|a| (0..16).map(move |n| (a, n))) {
            let turn = PoleCoordinate::turn(axis, number);
            let cost = usize::from(turn.map_or(0, |turn| metric.cost(turn)));
            for transform in 0..=u8::MAX {
                let entry = usize::from(coord.entries(transform)[usize::from(number)]);
                steps[axis as usize][usize::from(transform)][entry] =
                    turn.map_or(PoleTable::NO_TURN, Step::of);
                for (height, entry_masks) in entry_masks[..=cost + 1].iter_mut().enumerate() {
                    entry_masks[usize::from(transform)] |=
                        1 << entry << (EntrySet::BITS * u32::from(height <= cost));
                }
            }
        }
        PoleTable { coord, words: table.words, layout, entry_masks, steps }
    }

    /// The length of its upper layer's paths.
    #[inline(always)]
    pub fn top(&self) -> Depth {
        self.layout.top
    }

    /// Its words, for measuring how fast they can be read.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The moves of `axis` that leave at most [`PoleTable::top`] of `left` moves, and after which
    /// `cube` might reach the goal in the rest. The plain twin of [`PoleTable::probe`].
    pub fn turns(&self, cube: &Cube, axis: Axis, left: Depth) -> StepMask {
        let (entries, transform) = self.entries(Plain, cube, axis);
        let wanted = self.entry_masks(left)[usize::from(transform)];
        self.steps_to(entries & wanted, axis as usize, transform) & StepMask::on(axis)
    }

    /// The moves of `axis` after which `cube` might reach the goal in [`PoleTable::top`] moves that
    /// begin on another axis, and those after which it might in fewer.
    #[inline(always)]
    pub fn layers<K: Kernel>(&self, k: K, cube: &Cube, axis: Axis) -> [StepMask; 2] {
        let (entries, transform) = self.entries(k, cube, axis);
        let (upper, lower) = (entries & Layered::from(EntrySet::MAX), entries >> EntrySet::BITS);
        [
            self.steps_to(upper, axis as usize, transform),
            self.steps_to(lower, axis as usize, transform),
        ]
    }

    /// The entries that are set for the key of `cube` on `axis`, and the transform that gave the key.
    #[inline(always)]
    fn entries<K: Kernel>(&self, k: K, cube: &Cube, axis: Axis) -> (Layered, u8) {
        let (labels, number) = self.coord.axis_to_ud(k, self.coord.labels(k, cube), axis as usize);
        let PoleKey { hash, transform, .. } =
            self.coord.finish_key(k, &labels, self.coord.transform(number));
        let (line, line_hash) = LineHash::of(hash, self.lines().len());
        (self.layout.read(line_hash, line_hash.words(&self.lines()[line])), transform)
    }

    #[inline(always)]
    fn lines(&self) -> &[Line] {
        self.words.as_chunks().0
    }

    #[inline(always)]
    fn entry_masks(&self, left: Depth) -> &[Layered; 256] {
        self.entry_masks.get(usize::from(left.saturating_sub(self.top() - 1))).unwrap_or(&[0; 256])
    }

    #[inline(always)]
    fn steps_to(&self, entries: Layered, axis: usize, transform: u8) -> StepMask {
        let mut entries = (entries | entries >> EntrySet::BITS) as EntrySet;
        let (steps, mut found) = (&self.steps[axis][usize::from(transform)], 0);
        while entries != 0 {
            found |= 1 << steps[usize::from(entries.trailing_zeros() as PoleEntry % 16)].index();
            entries &= entries - 1;
        }
        StepMask(found)
    }
}
