//! The corners of a cube as a coset of the half turns' group, and its class under the symmetries.

use std::{array::from_fn, sync::OnceLock};

use tripole_core::{
    Axis, Conjugator, Cube, Metric, Move, Symmetry,
    piece::PieceKind,
    simd::{Kernel, Plain, Routine, Simd},
};

use super::runs::Relabelling;
use crate::coordinate::{PoleCoordinate, tetrad};

/// Half turns permute the corners in 96 of the 8! ways.
const COSETS: usize = 420;
const TWISTS: usize = 3usize.pow(7);
const UNKNOWN: u32 = u32::MAX;

/// A class of corners, and a symmetry that takes some cube's corners to those that stand for it.
#[derive(Clone, Copy, Default)]
pub struct Placed(u32);

impl Placed {
    /// The bit of a class whose corners are symmetric.
    const SYMMETRIC: u32 = 64;

    /// The class.
    #[inline(always)]
    pub fn class(self) -> usize {
        self.0 as usize / 128
    }

    #[inline(always)]
    pub(super) fn symmetry(self) -> usize {
        self.0 as usize % 64
    }
}

/// The classes of corners. Two cubes are of one class if half turns before one of them give it the
/// corners of an image of the other.
///
/// This tells six times as many corners apart as the stored pole table does, which sees only each
/// corner's tetrad and twist.
pub struct CornerClasses {
    /// By the pieces at four places, three bits each: their rank among all such, and their order.
    ranks: Box<[u16; 4096]>,
    orders: Box<[u8; 4096]>,
    /// By 24 times the rank of the first four pieces, plus the order of the last four.
    cosets: Vec<u16>,
    /// By number.
    placed: Vec<u32>,
    /// For each class: a cube that stands for it, and the symmetries that keep its corners' coset.
    classes: Vec<(Cube, Vec<Symmetry>)>,
    conjugators: [Conjugator; Symmetry::COUNT],
    /// By symmetry: what its inverse does to edges.
    pub(super) undoing: [Relabelling; Symmetry::COUNT],
}

impl CornerClasses {
    /// How many classes there are.
    pub const COUNT: usize = 19_926;

    /// The classes, which are found once in a process.
    pub fn get(simd: Simd) -> &'static CornerClasses {
        static CLASSES: OnceLock<CornerClasses> = OnceLock::new();
        CLASSES.get_or_init(|| simd.run(Classify))
    }

    /// Under 420 × 3^7, and the same for two cubes whose corners are in one coset.
    #[inline(always)]
    fn number<K: Kernel>(&self, k: K, cube: &Cube) -> u32 {
        let [corners, ..] = k.words(k.load(cube.bytes()));
        let twists = corners >> 4 & 0x0003_0303_0303_0303;
        let pairs = (twists + 3 * (twists >> 8)) & 0x00ff_00ff_00ff_00ff;
        let twist = pairs.wrapping_mul(1 << 48 | 9 << 32 | 81 << 16 | 729) >> 48;
        u32::from(self.cosets[self.permutation(corners)]) * TWISTS as u32 + twist as u32
    }

    /// The rank of the corners' permutation, given their bytes.
    #[inline(always)]
    fn permutation(&self, corners: u64) -> usize {
        let pieces = corners & 0x0707_0707_0707_0707;
        let pairs = (pieces | pieces >> 5) & 0x003f_003f_003f_003f;
        let halves = pairs | pairs >> 10;
        let [first, last] = [halves, halves >> 32].map(|half| half as usize % 4096);
        24 * usize::from(self.ranks[first]) + usize::from(self.orders[last])
    }

    /// Replaces `placed` with the class of each of `cubes` after `first`.
    #[inline(always)]
    pub fn place_all<'c, K: Kernel>(
        &self,
        k: K,
        (first, cubes): (&Cube, impl Iterator<Item = &'c Cube>),
        placed: &mut Vec<Placed>,
    ) {
        placed.clear();
        for cube in cubes {
            placed.push(Placed(self.number(k, &first.compose(cube, k))));
        }
        // A loop of its own has the most reads under way.
        placed.iter_mut().for_each(|it| it.0 = self.placed[it.0 as usize]);
    }

    /// Each symmetry whose image of a cube that is so `placed` belongs in its class's bucket.
    ///
    /// There are several where the corners are symmetric, and a bucket must have every one.
    #[inline(always)]
    pub fn symmetries(&self, placed: Placed) -> impl Iterator<Item = Symmetry> {
        let first = Symmetry::from_index(placed.symmetry());
        let others = if placed.0 & Placed::SYMMETRIC == 0 {
            &[]
        } else {
            &self.classes[placed.class()].1[1..]
        };
        std::iter::once(first).chain(others.iter().map(move |&it| first.then(it)))
    }

    /// As [`Symmetry::cube`].
    #[inline(always)]
    pub fn image<K: Kernel>(&self, k: K, cube: &Cube, symmetry: Symmetry) -> Cube {
        self.conjugators[symmetry.index()].apply(k, cube)
    }

    /// A cube of `class` whose edges its bucket's labels can replace.
    pub(super) fn representative(&self, class: usize) -> &Cube {
        &self.classes[class].0
    }

    /// The class that has the goal.
    pub(super) const SOLVED: usize = 0;

    /// The six cosets that have the tetrads and twists of `corners`.
    pub(crate) fn refinements(corners: &Cube) -> [Cube; 6] {
        // Half turns that fix one tetrad can only swap the other's four corners in two pairs. So
        // the six orders of three of those corners lie in six different cosets.
        let three: Vec<_> =
            PieceKind::Corner.pieces().filter(|&it| tetrad(it) == 0).take(3).collect();
        from_fn(|order| {
            let mut renaming = Cube::SOLVED;
            for (at, &piece) in three.iter().enumerate() {
                renaming.put(piece, three[(order / 2 + at * (1 + order % 2)) % 3], 0);
            }
            renaming * *corners
        })
    }

    /// One coset of each orbit under the symmetries that keep U/D and the turns of U and D.
    pub(super) fn blocks(&self, coord: &PoleCoordinate) -> Vec<BlockCorners> {
        // Cubes have the same name if a symmetry that keeps U/D takes one's corners to the other's.
        let name = |cube: &Cube| {
            let placed = Placed(self.placed[self.number(Plain, cube) as usize]);
            self.symmetries(placed).map(|it| (placed.class(), it.axis(Axis::UD) as u8)).min()
        };
        let block = |cube: Cube| {
            let names: [_; 8] = from_fn(|entry| name(&PoleCoordinate::turned(&cube, entry as u8)));
            let is_distinct = from_fn(|entry| !names[..entry].contains(&names[entry]));
            (names.into_iter().min(), BlockCorners { cube, is_distinct })
        };
        let distinct = |corners| {
            let mut cosets = CornerClasses::refinements(corners).map(block).to_vec();
            cosets.sort_by_key(|&(orbit, _)| orbit);
            cosets.dedup_by_key(|&mut (orbit, _)| orbit);
            cosets.into_iter().map(|(_, block)| block)
        };
        coord.blocks().iter().flat_map(distinct).collect()
    }
}

/// The corners of one block of a join.
#[derive(Clone, Copy)]
pub(super) struct BlockCorners {
    pub cube: Cube,
    /// By the entry that a walk begins with: whether its corners differ, up to symmetry, from those
    /// of every earlier entry. Walks from the other entries would repeat the same reads.
    pub is_distinct: [bool; 8],
}

/// Visits every class that moves can reach. The first cube that it meets of each stands for it.
struct Classify;

impl Routine for Classify {
    type Output = CornerClasses;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> CornerClasses {
        let symmetries: [Symmetry; Symmetry::COUNT] = from_fn(Symmetry::from_index);
        let inverses = symmetries.map(Symmetry::inverse);
        let mut corners = CornerClasses {
            ranks: Box::new([0; _]),
            orders: Box::new([0; _]),
            cosets: vec![u16::MAX; 40_320],
            placed: vec![UNKNOWN; COSETS * TWISTS],
            classes: Vec::new(),
            conjugators: symmetries.map(Conjugator::new),
            undoing: inverses.map(Relabelling::new),
        };
        corners.rank_halves();
        corners.find_cosets(k);
        let mut waiting = vec![Cube::SOLVED];
        while let Some(cube) = waiting.pop() {
            let (number, class) = (corners.number(k, &cube), corners.classes.len());
            if corners.placed[number as usize] != UNKNOWN {
                continue;
            }
            let mut images = [0; Symmetry::COUNT];
            for (image, symmetry) in images.iter_mut().zip(symmetries) {
                *image = corners.number(k, &corners.image(k, &cube, symmetry));
            }
            let keeping =
                Vec::from_iter(symmetries.into_iter().filter(|it| images[it.index()] == number));
            let class = 128 * class as u32 + Placed::SYMMETRIC * u32::from(keeping.len() > 1);
            for (image, inverse) in images.into_iter().zip(inverses) {
                corners.placed[image as usize] = class + inverse.index() as u32;
            }
            corners.classes.push((cube, keeping));
            for turn in Move::all().take(18) {
                let next = cube.compose(turn.cube(), k);
                if corners.placed[corners.number(k, &next) as usize] == UNKNOWN {
                    waiting.push(next);
                }
            }
        }
        assert_eq!(corners.classes.len(), CornerClasses::COUNT);
        corners
    }
}

impl CornerClasses {
    fn rank_halves(&mut self) {
        let mut rank = 0;
        for half in 0..4096 {
            let pieces: [usize; 4] = from_fn(|at| half >> (3 * at) & 7);
            let less_after = |at: usize| pieces[at..].iter().filter(|&&it| it < pieces[at]).count();
            if (1..4).all(|at| !pieces[..at].contains(&pieces[at])) {
                self.ranks[half] = rank;
                self.orders[half] = (6 * less_after(0) + 2 * less_after(1) + less_after(2)) as u8;
                rank += 1;
            }
        }
    }

    /// Numbers the permutations by their coset: the half turns' own group first, and then the rest
    /// as moves reach them.
    #[inline(always)]
    fn find_cosets<K: Kernel>(&mut self, k: K) {
        let turns = Vec::from_iter(Metric::Htm.branches());
        let (mut group, mut waiting) = (Vec::new(), vec![Cube::SOLVED]);
        while let Some(cube) = waiting.pop() {
            if self.name_coset(k, &cube, 0) {
                group.push(cube);
                let halves = turns.iter().filter(|turn| turn.quarters().contains(&2));
                waiting.extend(halves.map(|turn| cube * *turn.cube()));
            }
        }
        let mut cosets = vec![Cube::SOLVED];
        for at in 0..COSETS {
            for turn in &turns {
                let (cube, coset) = (cosets[at].compose(turn.cube(), k), cosets.len() as u16);
                if self.name_coset(k, &cube, coset) {
                    cosets.push(cube);
                    for halves in &group {
                        self.name_coset(k, &halves.compose(&cube, k), coset);
                    }
                }
            }
        }
    }

    /// Records that the permutation of `cube` is in `coset`. Returns whether it had no coset
    /// before.
    #[inline(always)]
    fn name_coset<K: Kernel>(&mut self, k: K, cube: &Cube, coset: u16) -> bool {
        let rank = self.permutation(k.words(k.load(cube.bytes()))[0]);
        let is_new = self.cosets[rank] == u16::MAX;
        self.cosets[rank] = self.cosets[rank].min(coset);
        is_new
    }
}
