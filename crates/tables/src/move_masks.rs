//! The phase-1 move masks: for each key near the domino group, the branches that lead there in a
//! given number of moves.
//!
//! Close to the group, one child in ten is on such a path, and a pruning table must be asked about
//! them all. A move mask names the right ones in one read. No keys are stored: a key's mask is a
//! set in a shared line. Now and then it names a branch by chance, whose child's
//! mask is then nearly always empty.
//!
//! Each number of moves has a layer of lines to itself, so the last moves are read from the cache.

use std::{ops::Range, sync::Arc, time::Duration};

use tripole_core::{
    Branch, BranchSet, Branches, Cube, Depth, Move, Symmetry,
    simd::{Kernel, Simd},
};

use crate::{
    Error, Monitor, Recipe, Table,
    bloom_line::{CacheLine, LineHash},
    build::{
        fill::{Bits, Fill, Mark},
        seed::Seed,
    },
    coordinate::{Coordinate, Key, PartialKey, SymCoordinate},
    memory::{Pages, Words},
    pruning::PruningRecipe,
};

/// The branches towards a coordinate's group, from up to [`MoveMasks::top`] moves away.
pub struct MoveMasks {
    coord: Arc<SymCoordinate>,
    branches: Branches,
    words: Words,
    bounds: LayerBounds,
    /// By the symmetry that makes a cube canonical, and by a branch of the canonical cube: the same
    /// branch on the cube itself.
    from_canonical: Box<[[Branch; 64]; 64]>,
}

/// The masks for one number of moves left.
pub struct MaskLayer<'a> {
    move_masks: &'a MoveMasks,
    lines: &'a [CacheLine],
    affordable: BranchSet,
}

/// Where a cube's mask is in a layer. It is best [prefetched](MaskLayer::prefetch) before it is
/// read.
#[derive(Clone, Copy, Default)]
pub struct MaskAddress {
    line: usize,
    line_hash: LineHash,
    symmetry: u32,
}

impl MoveMasks {
    /// Reads `table`, which `recipe` built.
    pub fn new(recipe: MoveMaskRecipe, table: Table) -> MoveMasks {
        let MoveMaskRecipe(PruningRecipe { coord, branches, .. }) = recipe;
        let mut from_canonical = Box::new([[Branch::default(); 64]; 64]);
        for symmetry in Symmetry::all() {
            for turn in Move::all() {
                from_canonical[symmetry.index()][symmetry.turn(turn).index()] = Branch::of(turn);
            }
        }
        let bounds = LayerBounds(
            bytemuck::cast::<_, [[u8; 4]; 16]>(table.parameters).map(u32::from_le_bytes),
        );
        MoveMasks { coord, branches, words: table.words, bounds, from_canonical }
    }

    /// The coordinate that makes its keys.
    pub fn coord(&self) -> &SymCoordinate {
        &self.coord
    }

    /// Its words, for measuring how fast they can be read.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The most moves left that it has answers for.
    pub fn top(&self) -> Depth {
        self.bounds.top()
    }

    /// Its answers for `left` moves, from one to its top.
    #[inline(always)]
    pub fn layer(&self, left: Depth) -> MaskLayer<'_> {
        let lines = &self.words.as_chunks().0[self.bounds.lines(left)];
        MaskLayer { move_masks: self, lines, affordable: self.branches.within(left) }
    }
}

impl MaskLayer<'_> {
    /// The address of the cube that has this partial key.
    #[inline(always)]
    pub fn locate<K: Kernel>(&self, k: K, partial: &PartialKey) -> MaskAddress {
        let (line, line_hash) =
            LineHash::of(self.move_masks.coord.finish_key(k, partial).hash64(), self.lines.len());
        MaskAddress { line, line_hash, symmetry: SymCoordinate::symmetry_of(partial) as u32 }
    }

    /// Starts to read the lines of these cubes, in one [burst](crate::memory::BURST).
    #[inline(always)]
    pub fn prefetch<K: Kernel>(&self, k: K, addresses: &[MaskAddress]) {
        for address in addresses {
            k.prefetch(self.lines, address.line);
        }
    }

    /// Each branch that begins a path to the group of the layer's length, all of it after that
    /// branch a shortest one; and a few branches that do not.
    #[inline(always)]
    pub fn branches(
        &self,
        MaskAddress { line, line_hash, symmetry }: MaskAddress,
    ) -> impl Iterator<Item = Branch> {
        let words = line_hash.words(&self.lines[line]);
        let named = line_hash.unfold(2, 0, line_hash.read(0, words) & line_hash.read(1, words));
        let from_canonical = &self.move_masks.from_canonical[symmetry as usize % 64];
        (BranchSet(named) & self.affordable).map(move |branch| from_canonical[branch.index()])
    }
}

/// For each number of moves, the line after its layer.
#[derive(Clone, Copy)]
struct LayerBounds([u32; 16]);

impl LayerBounds {
    /// With fewer bits for each mark of the top layer, it names too many branches by chance.
    const FEWEST_BITS: f64 = 6.0;
    /// The lower layers are small and read at every move, so they get this many times the bits.
    const SHARPER: f64 = 2.5;
    /// No layer has fewer lines than this.
    const LEAST: u32 = 256;

    /// As many layers as fit in `lines`, given about how many marks each would have.
    fn plan(marks: impl Fn(Depth) -> f64, highest: Depth, lines: usize) -> LayerBounds {
        let weight = |left, top| marks(left) * if left < top { LayerBounds::SHARPER } else { 1.0 };
        let lines_for_a_mark = |top: Depth| {
            let weights: f64 = (1..=top).map(|left| weight(left, top)).sum();
            (lines as f64 - f64::from(LayerBounds::LEAST * u32::from(top))) / weights
        };
        let fits = |&top: &Depth| 512.0 * lines_for_a_mark(top) >= LayerBounds::FEWEST_BITS;
        let top = (1..=highest.min(15)).rev().find(fits).unwrap_or(1);
        let mut ends = [0; 16];
        for left in 1..=top {
            let share = (weight(left, top) * lines_for_a_mark(top)) as u32;
            ends[usize::from(left)] = ends[usize::from(left) - 1] + LayerBounds::LEAST + share;
        }
        LayerBounds(ends)
    }

    fn top(&self) -> Depth {
        self.0.iter().rposition(|&end| end > 0).unwrap_or(0) as Depth
    }

    #[inline(always)]
    fn lines(&self, left: Depth) -> Range<usize> {
        self.0[usize::from(left) - 1] as usize..self.0[usize::from(left)] as usize
    }
}

/// How to build move masks: as many moves out along this recipe's branches as fit in its size.
pub struct MoveMaskRecipe(pub PruningRecipe<SymCoordinate>);

impl MoveMaskRecipe {
    /// About how long one core takes to build masks of `bytes`.
    pub(crate) fn time(bytes: u64) -> Duration {
        Duration::from_nanos(45 * bytes)
    }

    /// About how many branches lead out to `left` moves, aliases included.
    fn marks(&self, seed: &Seed, left: Depth) -> f64 {
        let PruningRecipe { coord, branches, .. } = &self.0;
        let from = branches.within(left).map(|branch| seed.keys_at(left - branches.cost(branch)));
        0.8 * coord.redundancy() * from.sum::<f64>()
    }
}

impl Recipe for MoveMaskRecipe {
    fn name(&self) -> String {
        self.0.name()
    }

    fn bytes(&self) -> u64 {
        self.0.bytes
    }

    fn build_time(&self) -> Duration {
        MoveMaskRecipe::time(self.0.bytes)
    }

    fn build(&self, simd: Simd, monitor: &dyn Monitor) -> Result<Table, Error> {
        let MoveMaskRecipe(recipe) = self;
        let mut pages = Pages::new(recipe.bytes as usize / 8)?;
        let seed = recipe.seed(recipe.highest - 2, simd, monitor)?;
        let lines = recipe.bytes as usize / size_of::<CacheLine>();
        let bounds = LayerBounds::plan(|left| self.marks(&seed, left), recipe.highest, lines);
        let (coord, words) = (&*recipe.coord, pages.as_atomic());
        let goal = coord.key_of(&Cube::SOLVED);
        let marker = || MaskMarker { coord, bounds, goal, bits: Bits::new(words) };
        Fill { recipe, seed: &seed, top: bounds.top() }.run(marker, simd, monitor)?;
        Ok(Table {
            words: Words::Private(pages),
            entries: (1..=bounds.top()).map(|left| self.marks(&seed, left)).sum::<f64>() as u64,
            parameters: bytemuck::cast(bounds.0.map(u32::to_le_bytes)),
        })
    }
}

/// Marks, at the end of each path, the branch back along it.
struct MaskMarker<'a> {
    coord: &'a SymCoordinate,
    bounds: LayerBounds,
    goal: Key,
    bits: Bits<'a>,
}

impl Mark for MaskMarker<'_> {
    /// A symmetry may swap the two faces of an axis, so either may be the one that a search turns
    /// first.
    const EVERY_ORDER: bool = true;

    #[inline(always)]
    fn mark<K: Kernel>(&mut self, k: K, cube: &Cube, last: Option<Branch>, distance: Depth) {
        let Some(last) = last else { return };
        let (layer, partial) = (self.bounds.lines(distance), self.coord.partial_key_of(k, cube));
        for &tie in self.coord.ties(k, &partial) {
            let (key, back) = self.coord.alias_with_turn(k, &partial, tie, last.turn().inverse());
            // A first phase that is in the group already has ended.
            if key != self.goal {
                let (line, line_hash) = LineHash::of(key.hash64(), layer.len());
                let folded = line_hash.fold(2, 0, 1 << back.index());
                self.bits.set_in_line(layer.start + line, line_hash.mark(0, folded));
                self.bits.set_in_line(layer.start + line, line_hash.mark(1, folded));
            }
        }
    }

    #[inline(always)]
    fn finish<K: Kernel>(mut self, _: K) {
        self.bits.flush();
    }
}
