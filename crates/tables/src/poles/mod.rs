//! The pole table, which answers "which moves of this axis might bring the cube within `r` moves of
//! the goal?" A *pole* is an axis with its fifteen moves.
//!
//! A cube and its fifteen children on one axis share a [key](PoleCoordinate), and so a cache line.
//! Each has one of the key's sixteen *entries*. The line is a Bloom filter in
//! which an entry's number shifts its bits, so a few rotations of words test all sixteen at once.
//! Two reads thus judge every child of a node, where a [pruning table](crate::pruning) takes
//! thirteen.
//!
//! A cube's entry under an axis is set if some path to the goal begins on another axis. There are
//! three [layers](PoleLayout): for paths of at most [`PoleTable::top`] moves, of one fewer, and of
//! two fewer.
//!
//! The keys that have the same corners are a [block](crate::blocks) of consecutive lines. The table
//! begins with the number of each block's first line, as 32 bits.

mod build;
mod layout;
mod probes;

use std::ops::Range;

pub use build::PoleRecipe;
pub use layout::PoleLayout;
pub use probes::{Hit, PoleProbes};
use tripole_core::{
    Axis, Branch, BranchSet, Cube, Depth,
    simd::{Kernel, Plain, Simd},
};

use crate::{
    Table,
    bloom_line::{CacheLine, LineHash},
    coordinate::{Canonical, Edges, HALF_TURNS, PoleCoordinate, PoleEntry, Twin, scale32},
    memory::Words,
};

/// A set of entries, one bit each.
pub(crate) type EntrySet = u16;
/// Two [`EntrySet`]s: the top layer's in the low half, and the middle layer's in the high half.
type Layered = u32;
/// The line of a key, and how it uses that line.
type KeyPlace = (u32, LineHash);

/// No move of an axis costs more in any metric.
pub(crate) const MAX_COST: usize = 4;
/// The lines that say where the blocks are: room for 2,048 numbers.
const BOUND_LINES: usize = 128;

/// The place of a key in the block that has these `lines`. Table files depend on it.
#[inline(always)]
fn place(edges: Edges, lines: Range<u32>) -> KeyPlace {
    let [first, second] = edges.hashes();
    (lines.start + scale32(first, lines.end - lines.start), LineHash(second >> 5))
}

/// The transform that gives the key of a cube, given one that gives it these `edges`.
#[inline(always)]
fn keyed(transform: u8, edges: Edges) -> u8 {
    transform ^ (HALF_TURNS * u8::from(edges.twin_number() == Twin::Other as u32))
}

/// The entries that are in either layer.
#[inline(always)]
fn merged(entries: Layered) -> EntrySet {
    (entries | entries >> EntrySet::BITS) as EntrySet
}

/// By transform: the entries to look at, for some number of moves left.
#[derive(Clone, Copy)]
struct WantedEntries {
    /// A move's entry is in the top layer if the move leaves `top` moves, in the middle one if it
    /// leaves fewer, and else in neither.
    layered: [Layered; 256],
    /// Those of the moves that leave `top - 2` or fewer.
    bottom: [EntrySet; 256],
}

impl WantedEntries {
    const NONE: WantedEntries = WantedEntries { layered: [0; _], bottom: [0; _] };
}

/// A pole table and the coordinate that makes its keys.
pub struct PoleTable {
    coord: &'static PoleCoordinate,
    words: Words,
    layout: PoleLayout,
    blocks: Box<[[u32; 2]; 16 * BOUND_LINES]>,
    /// By `left - (top - 2)`.
    wanted: Box<[WantedEntries; MAX_COST + 3]>,
    /// By axis and transform: the branch that leads to each entry. The cube's own has
    /// [`Branch::NONE`], and says that a path to the goal might begin on another axis.
    branches: Box<[[[Branch; 16]; 256]; 3]>,
}

impl PoleTable {
    /// Reads `table`, which `recipe` built.
    pub fn new(recipe: &PoleRecipe, table: Table, simd: Simd) -> PoleTable {
        let (PoleRecipe { metric, layout, .. }, coord) = (recipe, PoleCoordinate::get(simd));
        let mut wanted = Box::new([WantedEntries::NONE; _]);
        let mut branches = Box::new([[[Branch::default(); 16]; 256]; 3]);
        for (axis, number) in Axis::ALL.into_iter().flat_map(|a| (0..16).map(move |n| (a, n))) {
            let turn = PoleCoordinate::turn(axis, number);
            let cost = usize::from(turn.map_or(0, |turn| metric.cost(turn)));
            for transform in 0..=u8::MAX {
                let entry = usize::from(coord.entries(transform)[usize::from(number)]);
                branches[axis as usize][usize::from(transform)][entry] =
                    turn.map_or(Branch::NONE, Branch::of);
                for (height, WantedEntries { layered, bottom }) in
                    wanted[..=cost + 2].iter_mut().enumerate()
                {
                    layered[usize::from(transform)] |=
                        1 << entry << (EntrySet::BITS * u32::from(height <= cost + 1));
                    bottom[usize::from(transform)] |= EntrySet::from(height <= cost) << entry;
                }
            }
        }
        // The bounds come from the file, so they are clamped to the table.
        let (bounds, lines): (&[u32], _) =
            (bytemuck::cast_slice(&table.words), table.words.len() / 8);
        let blocks = Box::new(std::array::from_fn(|block| {
            let start = bounds[block].min(lines as u32 - 1);
            [start, bounds[block + 1].clamp(start, lines as u32)]
        }));
        PoleTable { coord, words: table.words, layout: *layout, blocks, wanted, branches }
    }

    /// The length of its top layer's paths.
    #[inline(always)]
    pub fn top(&self) -> Depth {
        self.layout.top
    }

    /// Its layers.
    pub fn layout(&self) -> PoleLayout {
        self.layout
    }

    /// Its words, for measuring how fast they can be read.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The moves of `axis` that leave at most [`PoleTable::top`] of `left` moves, and after which
    /// `cube` might reach the goal in the rest. The plain twin of [`PoleTable::probe`].
    pub fn turns(&self, cube: &Cube, axis: Axis, left: Depth) -> BranchSet {
        let (entries, place, transform) = self.entries(Plain, cube, axis);
        let (WantedEntries { layered, bottom }, at) = (self.wanted(left), usize::from(transform));
        let entries = self.confirmed(merged(entries & layered[at]), bottom[at], place);
        self.branches_to(entries, axis as usize, transform) & BranchSet::on(axis)
    }

    /// The moves of `axis` after which `cube` might reach the goal in [`PoleTable::top`] moves that
    /// begin on another axis, and those after which it might in fewer.
    #[inline(always)]
    pub fn layers<K: Kernel>(&self, k: K, cube: &Cube, axis: Axis) -> [BranchSet; 2] {
        let (entries, _, transform) = self.entries(k, cube, axis);
        [
            self.branches_to(entries as EntrySet, axis as usize, transform),
            self.branches_to((entries >> EntrySet::BITS) as EntrySet, axis as usize, transform),
        ]
    }

    /// The entries that are set for the key of `cube` on `axis`, its place, and the transform that
    /// gave the key.
    #[inline(always)]
    fn entries<K: Kernel>(&self, k: K, cube: &Cube, axis: Axis) -> (Layered, KeyPlace, u8) {
        let (labels, number) = self.coord.axis_to_ud(k, self.coord.labels(k, cube), axis as usize);
        let Canonical { block, transform } = self.coord.canonical(number);
        let edges = Edges::new(self.coord.edges(k, &labels, transform));
        let [start, end] = self.block(block);
        let place @ (line, hash) = place(edges, start..end);
        let words = hash.words(&self.lines()[line as usize]);
        (self.layout.read(hash, words), place, keyed(transform, edges))
    }

    /// The first line of a block, and that of the next.
    #[inline(always)]
    fn block(&self, block: u16) -> [u32; 2] {
        self.blocks[usize::from(block) % self.blocks.len()]
    }

    /// The `entries`, less those that should be in the `bottom` one and are not.
    #[inline(always)]
    fn confirmed(&self, entries: EntrySet, bottom: EntrySet, (line, hash): KeyPlace) -> EntrySet {
        match entries & bottom {
            0 => entries,
            _ => entries & (!bottom | PoleLayout::read_bottom(&self.lines()[line as usize], hash)),
        }
    }

    #[inline(always)]
    fn lines(&self) -> &[CacheLine] {
        self.words.as_chunks().0
    }

    #[inline(always)]
    fn wanted(&self, left: Depth) -> &WantedEntries {
        self.wanted
            .get(usize::from(left.saturating_sub(self.top() - 2)))
            .unwrap_or(&WantedEntries::NONE)
    }

    #[inline(always)]
    fn branches_to(&self, mut entries: EntrySet, axis: usize, transform: u8) -> BranchSet {
        let (branches, mut found) = (&self.branches[axis][usize::from(transform)], 0);
        while entries != 0 {
            found |= 1 << branches[usize::from(entries.trailing_zeros() as PoleEntry % 16)].index();
            entries &= entries - 1;
        }
        BranchSet(found)
    }
}
