//! The exhaustive search: every sequence of one length, pruned by both the cube and its inverse.

mod both_ends;
mod expand;
mod openings;
mod tasks;

use std::sync::OnceLock;

use expand::{Expand, Families};
use openings::Share;
use tasks::Plan;
use tripole_core::{Alg, Cube, Depth, Metric, Path, Steps, piece::Kind, simd::Simd};
use tripole_tables::{
    Error, Monitor, Store,
    catalog::OptimalTier,
    lens::{Lens, Symmetric},
    sieve::Sieve,
};

use crate::{
    Meter, Stop, cost,
    scratch::{self, Scratch},
    split,
};

/// Nodes expanded together. With five or six reads each, they fill half of a first-level cache.
const CHUNK: usize = 56;

/// A cube that the search has reached, its inverse, and the way there.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    cube: Cube,
    inverse: Cube,
    path: Path,
}

/// The optimal engine for one metric and one size of tables.
pub struct Optimal {
    tier: OptimalTier,
    metric: Metric,
    main: Sieve<Symmetric>,
    places: Sieve<Symmetric>,
    steps: Steps,
    families: Families,
    /// [`Steps::prefixes`] of each depth that a search has been split at.
    prefixes: [OnceLock<Vec<Path>>; 6],
    /// The shares of the openings, for each such depth.
    shares: [OnceLock<Vec<Share>>; 4],
    simd: Simd,
}

impl Optimal {
    /// The engine with these tables, from the store.
    pub fn load(
        tier: OptimalTier,
        metric: Metric,
        store: &Store,
        monitor: &dyn Monitor,
    ) -> Result<Optimal, Error> {
        let [main, places] = tier.specs(metric);
        let (main, places) = (main.load(store, monitor)?, places.load(store, monitor)?);
        let steps = Steps::of(metric);
        let families = Families::new(&steps, main.lens());
        let (prefixes, shares) = Default::default();
        Ok(Optimal {
            tier,
            metric,
            main,
            places,
            steps,
            families,
            prefixes,
            shares,
            simd: store.simd,
        })
    }

    /// The size of its tables.
    pub fn tier(&self) -> OptimalTier {
        self.tier
    }

    /// Its main table.
    pub fn sieve(&self) -> &Sieve<Symmetric> {
        &self.main
    }

    /// The least length that the main table does not rule out for `cube`.
    pub fn lower_bound(&self, cube: &Cube) -> Depth {
        let keys = [*cube, cube.inverse()].map(|cube| self.main.lens().key_of(&cube));
        let stride = if self.metric.keeps_parity() { 2 } else { 1 };
        let mut depth = Depth::from(self.metric.keeps_parity() && cube.is_odd(Kind::Corner));
        while !keys.iter().all(|&key| self.main.admits_key(key, depth)) {
            depth += stride;
        }
        depth
    }

    /// A solution of `depth` moves, if there is one, given that none is shorter.
    ///
    /// It is the first in an order that no table decides, so it is the same with any tables and threads.
    pub fn search(
        &self,
        cube: &Cube,
        depth: Depth,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Alg>, Stop> {
        let (prefixes, per_task) = match self.plan(cube, depth) {
            Plan::OneEnd { prefixes, per_task } => (prefixes, per_task),
            Plan::BothEnds { cut, longest } => {
                return self.search_both_ends(cube, depth, (cut, longest), meter);
            }
        };
        let reads = cost::exhaustive(self.metric, depth, self.tier.bytes());
        split::first(prefixes.len().div_ceil(per_task), reads, meter, |task, meter| {
            let task = prefixes.chunks(per_task).nth(task).unwrap_or_default();
            let mut first: Option<Path> = None;
            self.walk(cube, task, depth, meter, |path| {
                first = Some(first.map_or(path, |first| first.min(path)));
            })?;
            Ok(first.map(|path| path.alg()))
        })
    }

    /// Calls `found` with every solution of exactly `depth` moves that starts with one of `prefixes`.
    pub fn walk(
        &self,
        cube: &Cube,
        prefixes: &[Path],
        depth: Depth,
        meter: &mut Meter<'_>,
        mut found: impl FnMut(Path),
    ) -> Result<(), Stop> {
        scratch::with(|scratch| {
            for &path in prefixes {
                if let Some(left) = depth.checked_sub(self.steps.length(&path)) {
                    let cube = *cube * self.steps.cube_of(&path);
                    scratch.two_sided.level(left).push(Node {
                        cube,
                        inverse: cube.inverse(),
                        path,
                    });
                }
            }
            self.drain(scratch, meter, &mut found)
        })
    }

    /// Searches on from the nodes in `scratch` until none is left.
    fn drain(
        &self,
        scratch: &mut Scratch,
        meter: &mut Meter<'_>,
        found: &mut impl FnMut(Path),
    ) -> Result<(), Stop> {
        let stop = scratch.two_sided.drain(CHUNK, |chunk| {
            if chunk.left == 0 {
                let solved = chunk.nodes.iter().filter(|node| node.cube.is_solved());
                solved.for_each(|node| found(node.path));
                return None;
            }
            let reads = self.simd.run(Expand { engine: self, chunk, rounds: &mut scratch.rounds });
            meter.charge(reads).err()
        });
        stop.map_or(Ok(()), Err)
    }
}
