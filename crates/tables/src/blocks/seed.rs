//! Every coset within a few moves of the goal, by the class of its corners.

use std::array::from_fn;

use hashbrown::HashSet;
use rayon::prelude::*;
use tripole_core::{
    Branches, Cube, Depth, Path,
    simd::{Kernel, Routine, Simd},
};

use super::{
    Buckets, CornerClasses, EdgeLabels,
    corners::Placed,
    runs::{BucketRun, EdgeKeys, KeysSink, Walk, shuffle_runs},
};
use crate::{Error, Monitor, coordinate::Edges};

/// A bucket for each class, with the nearest cosets first.
pub(super) struct CosetSeed {
    pub buckets: Buckets,
    /// For each class: how many of its cosets are within each distance.
    within: Vec<[u32; CosetSeed::FARTHEST as usize + 1]>,
}

impl CosetSeed {
    pub const FARTHEST: Depth = 15;

    /// The cosets within `reach`, by a breadth-first search in which each class gathers its own.
    pub fn new(
        (branches, reach): (&Branches, Depth),
        simd: Simd,
        monitor: &dyn Monitor,
    ) -> Result<CosetSeed, Error> {
        let is_solved = |class| class == CornerClasses::SOLVED;
        let classes = 0..CornerClasses::COUNT;
        let mut seed = CosetSeed {
            within: classes.clone().map(|class| [is_solved(class).into(); _]).collect(),
            buckets: Buckets::new(classes.map(|it| is_solved(it).into()), |class, _, bucket| {
                is_solved(class).then(|| bucket.push(EdgeLabels::of(&Cube::SOLVED)));
                Ok(())
            })?,
        };
        let walk = |forward: Cube, cost| Walk {
            forward,
            back: forward.inverse(),
            path: Path::default(),
            cost,
            entry: 0,
        };
        // The empty walk comes first, so that each bucket lists its nearer cosets first.
        let moves =
            branches.all().map(|branch| walk(*branches.cube(branch), branches.cost(branch)));
        let walks = Vec::from_iter([walk(Cube::SOLVED, 1)].into_iter().chain(moves));
        let corners = CornerClasses::get(simd);
        for distance in 1..=reach {
            let gather = |spare: &mut Spare, class| match monitor.is_cancelled() {
                true => Err(Error::Cancelled),
                false => Ok(simd.run(Gather {
                    seed: &seed,
                    corners,
                    walks: &walks,
                    class,
                    distance,
                    spare,
                })),
            };
            let found = (0..CornerClasses::COUNT).into_par_iter().map_init(Spare::default, gather);
            let found: Vec<Vec<Edges>> = found.collect::<Result<_, _>>()?;
            for (within, found) in seed.within.iter_mut().zip(&found) {
                within[distance.into()..].fill(found.len() as u32);
            }
            seed.buckets = Buckets::new(found.iter().map(Vec::len), |class, _, bucket| {
                found[class].iter().for_each(|&edges| bucket.push(labels(edges)));
                Ok(())
            })?;
        }
        Ok(seed)
    }

    /// How many cosets of `class` are within `distance`.
    #[inline(always)]
    pub fn within(&self, class: usize, distance: Option<Depth>) -> u32 {
        distance.map_or(0, |distance| self.within[class][usize::from(distance % 16)])
    }

    /// Starts to fetch what it knows of `class`.
    #[inline(always)]
    pub fn prefetch<K: Kernel>(&self, k: K, class: usize) {
        k.prefetch(&self.within, class);
        k.prefetch(&self.buckets.spans, class);
    }

    /// The run of the `count` nearest cosets at the end of a walk, which is `placed`.
    #[inline(always)]
    pub fn run(&self, (index, walk): (usize, &Walk), placed: Placed, count: u32) -> BucketRun {
        let (group, symmetry) = (self.buckets.spans[placed.class()].group, placed.symmetry() as u8);
        BucketRun { group, count, walk: index as u32, symmetry, entry: walk.entry }
    }
}

fn labels(Edges { outer, middle }: Edges) -> EdgeLabels {
    let (outer, middle) = (outer.to_le_bytes(), middle.to_le_bytes());
    EdgeLabels(from_fn(|at| [outer[at % 4] % 6, outer[at % 4] / 6, middle[at % 4] / 36][at / 4]))
}

#[derive(Default)]
struct Spare {
    placed: Vec<Placed>,
    runs: Vec<BucketRun>,
    seen: HashSet<u32>,
    found: Vec<Edges>,
}

/// Finds the cosets of one class within `distance`: those that a branch takes nearer.
struct Gather<'a> {
    seed: &'a CosetSeed,
    corners: &'a CornerClasses,
    walks: &'a [Walk],
    class: usize,
    distance: Depth,
    spare: &'a mut Spare,
}

impl Routine for Gather<'_> {
    type Output = Vec<Edges>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Vec<Edges> {
        let Gather { seed, corners, walks, class, distance, spare } = self;
        let ends = (corners.representative(class), walks.iter().map(|walk| &walk.forward));
        corners.place_all(k, ends, &mut spare.placed);
        let mut runs = std::mem::take(&mut spare.runs);
        for (walk, &placed) in walks.iter().enumerate().zip(&spare.placed) {
            let count = seed.within(placed.class(), distance.checked_sub(walk.1.cost));
            runs.extend((count > 0).then(|| seed.run(walk, placed, count)));
        }
        // Emptying a table takes as long as it is large, and a few classes are far larger than
        // most.
        spare.seen.clear();
        spare.seen.shrink_to(2 * runs.iter().map(|run| run.count as usize).sum::<usize>());
        spare.found.clear();
        shuffle_runs(k, (corners, walks, &seed.buckets), &runs, spare);
        runs.clear();
        spare.runs = runs;
        spare.found.clone()
    }
}

impl KeysSink for Spare {
    #[inline(always)]
    fn take<K: Kernel>(&mut self, _: K, keys: &EdgeKeys) {
        let edges = (0..keys.count).map(|at| keys.edges(at));
        self.found.extend(edges.filter(|edges| self.seen.insert(edges.number())));
    }
}
