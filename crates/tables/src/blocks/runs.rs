//! The inner loop of every fill and join: from buckets of edges to their keys in one block.

use std::{array::from_fn, ops::Range};

use tripole_core::{
    Axis, Branch, Branches, Conjugator, Cube, Depth, Path, Symmetry,
    piece::{Piece, PieceKind},
    simd::{Bytes, Kernel},
};

use super::{
    CornerClasses,
    buckets::{Buckets, EdgeLabels, LabelGroup},
};
use crate::coordinate::{Edges, PoleCoordinate, PoleEntry};

/// Some turn of U and D, and then some moves that begin on another axis.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    /// A solved cube after all of it, and the inverse of that.
    pub forward: Cube,
    pub back: Cube,
    /// The moves after the turn, and their cost.
    pub path: Path,
    pub cost: Depth,
    pub entry: PoleEntry,
}

impl Walk {
    /// The eight entries that walks begin with. Each of the others is the [twin](Edges::twin) of
    /// one, and gives the same keys.
    pub const ENTRIES: Range<PoleEntry> = 0..8;

    /// The walks that take one branch after another, for as long as the cost so far `goes_on`.
    /// They are in the order of their entries.
    pub fn all(branches: &Branches, goes_on: impl Fn(Depth) -> bool) -> Vec<Walk> {
        let (mut paths, mut at) = (vec![(Path::default(), Cube::SOLVED)], 0);
        while let Some(&(path, cube)) = paths.get(at) {
            let leaves_ud = |branch: &Branch| at > 0 || branch.axis() != Axis::UD;
            if goes_on(branches.length(&path)) {
                let next = branches.next(&path).filter(leaves_ud);
                paths.extend(next.map(|branch| (path.then(branch), cube * *branches.cube(branch))));
            }
            at += 1;
        }
        let after = |entry| {
            paths.iter().map(move |&(path, cube)| {
                let forward = PoleCoordinate::turned(&Cube::SOLVED, entry) * cube;
                Walk { forward, back: forward.inverse(), path, cost: branches.length(&path), entry }
            })
        };
        Walk::ENTRIES.flat_map(after).collect()
    }
}

/// What a symmetry does to the labels of edges.
pub(super) struct Relabelling {
    places: Cube,
    /// Each label's image, and then the same flipped; and 6 and 36 times those. Both lanes are
    /// alike.
    labels: [[Bytes; 2]; 3],
}

impl Relabelling {
    pub fn new(symmetry: Symmetry) -> Relabelling {
        let Conjugator { pieces, places, .. } = Conjugator::new(symmetry);
        let mut images = [0; 16];
        let (before, after) = (EdgeLabels::of(&Cube::SOLVED).0, EdgeLabels::of(&pieces).0);
        for (label, image) in before.into_iter().zip(after) {
            (images[usize::from(label)], images[usize::from(label + 1)]) = (image, image ^ 1);
        }
        let table = |weight, flip| Bytes(from_fn(|at| weight * (images[at % 16] ^ flip)));
        Relabelling {
            places,
            labels: [1, 6, 36].map(|weight| [0, 1].map(|flip| table(weight, flip))),
        }
    }
}

/// The first cubes of a bucket, on their way back along a walk.
#[derive(Clone, Copy)]
pub(crate) struct BucketRun {
    /// The bucket's first group, and how many cubes are taken.
    pub(super) group: u32,
    pub count: u32,
    /// The index of the walk, and the symmetry that takes its end to the bucket's corners.
    pub(super) walk: u32,
    pub(super) symmetry: u8,
    pub entry: PoleEntry,
}

/// The edges of some cubes in a block, as [`Edges`] has them.
///
/// Each stage of the work on them is a short loop of its own, which keeps its constants in
/// registers and has many reads under way.
pub(crate) struct EdgeKeys {
    outer: [u32; EdgeKeys::CAPACITY],
    middle: [u32; EdgeKeys::CAPACITY],
    /// How many there are. The rest mean nothing.
    pub count: usize,
}

impl EdgeKeys {
    pub const CAPACITY: usize = 512;
    /// So many fill a vector.
    pub const LANES: usize = 8;

    #[inline(always)]
    pub fn edges(&self, at: usize) -> Edges {
        Edges { outer: self.outer[at], middle: self.middle[at] }
    }

    /// How many vectors they fill.
    #[inline(always)]
    pub fn vectors(&self) -> usize {
        self.count.div_ceil(EdgeKeys::LANES).min(EdgeKeys::CAPACITY / EdgeKeys::LANES)
    }
}

/// A receiver of keys. Unlike a closure, it can be forced inline into a kernel's code.
pub(crate) trait KeysSink {
    /// Takes the next keys, in the order of the runs.
    fn take<K: Kernel>(&mut self, k: K, keys: &EdgeKeys);
}

/// Groups are asked for this many before they are read.
const AHEAD: usize = 24;

/// Gives `sink` the keys of all `runs`.
#[inline(always)]
pub(super) fn shuffle_runs<K: Kernel>(
    k: K,
    (corners, walks, buckets): (&CornerClasses, &[Walk], &Buckets),
    runs: &[BucketRun],
    sink: &mut impl KeysSink,
) {
    let groups = buckets.groups();
    let span = |run: &BucketRun| run.group..run.group + run.count.div_ceil(LabelGroup::SIZE as u32);
    let (mut later_runs, mut later) = (runs.iter(), 0..0);
    let lines: &[[u8; 64]] = bytemuck::cast_slice(groups);
    let mut fetch_next = || {
        if later.is_empty() {
            later = later_runs.next().map_or(0..1, span);
        }
        (0..3).for_each(|line| k.prefetch(lines, 3 * later.start as usize + line));
        later.start += 1;
    };
    (0..AHEAD).for_each(|_| fetch_next());

    let (mut keys, mut count) = (EdgeKeys { outer: [0; _], middle: [0; _], count: 0 }, 0);
    for run in runs {
        let Relabelling { places, labels } = &corners.undoing[usize::from(run.symmetry)];
        let (moved, mut left) =
            (places.compose(&walks[run.walk as usize].back, k), run.count as usize);
        for group in span(run) {
            if count > EdgeKeys::CAPACITY - LabelGroup::SIZE {
                keys.count = std::mem::take(&mut count);
                sink.take(k, &keys);
            }
            fetch_next();
            let [outer, middle] = shuffle(k, &groups[group as usize], &moved, labels);
            keys.outer[count..][..LabelGroup::SIZE].copy_from_slice(&outer);
            keys.middle[count..][..LabelGroup::SIZE].copy_from_slice(&middle);
            (count, left) =
                (count + left.min(LabelGroup::SIZE), left.wrapping_sub(LabelGroup::SIZE));
        }
    }
    keys.count = count;
    sink.take(k, &keys);
}

/// The outer and the middle edges of each cube of `group`, relabelled and then `moved`.
#[inline(always)]
fn shuffle<K: Kernel>(
    k: K,
    group: &LabelGroup,
    moved: &Cube,
    labels: &[[Bytes; 2]; 3],
) -> [[u32; LabelGroup::SIZE]; 2] {
    let mut planes = [k.load(&group.0[0]); 12];
    for (place, plane) in group.0.iter().enumerate() {
        planes[place] = k.and(k.load(plane), k.load(&const { Bytes::lanes(15, 15) }));
        planes[place + 6] = k.high_nibbles(k.load(plane));
    }
    let mut at = planes;
    for (number, at) in (0..).zip(&mut at) {
        let (source, flip) = moved.at(Piece { kind: PieceKind::Edge, number });
        let table = &labels[usize::from(number / 4)][usize::from(flip % 2)];
        *at = k.shuffle(k.load(table), planes[usize::from(source.number).min(11)]);
    }
    let outer =
        [k.add(at[0], at[4]), k.add(at[1], at[5]), k.add(at[2], at[6]), k.add(at[3], at[7])];
    [numbers(k, outer), numbers(k, [at[8], at[9], at[10], at[11]])]
}

/// For each cube, the number that has its bytes of four planes.
#[inline(always)]
fn numbers<K: Kernel>(k: K, [a, b, c, d]: [K::Vector; 4]) -> [u32; LabelGroup::SIZE] {
    let (even, odd) = (k.interleave(a, c), k.interleave(b, d));
    let ([a, b], [c, d]) = (k.interleave(even[0], odd[0]), k.interleave(even[1], odd[1]));
    bytemuck::cast([k.store(a), k.store(b), k.store(c), k.store(d)])
}
