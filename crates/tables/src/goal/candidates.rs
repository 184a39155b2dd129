//! The tables that a goal could have: what each takes to build, and how much searching it saves.

use std::{sync::Arc, time::Duration};

use tripole_core::{Depth, Path, simd::Simd};

use super::{AxisTable, DenseTable, GoalSpace, GoalTable, HashedTable, axis, dense};
use crate::{
    Error, Monitor, Recipe, Silent, Store, Table,
    coordinate::{Coordinate, ReducedCoordinate},
    pruning::{LayerRule, PruningRecipe, PruningTable},
};

/// Smaller tables are built again in under a second, which is not worth a file.
const SMALLEST_STORED: u64 = 16_000_000;
/// The sizes for each top layer, in bits for an entry. Under three, wrong "maybe"s eat up
/// what the layer saves; over ten, few are left to remove.
const BITS_FOR_AN_ENTRY: [f64; 7] = [3.0, 3.5, 4.0, 5.0, 6.0, 8.0, 10.0];
const OURS: &str = "the candidate is one of this space's";
const LARGEST: f64 = 300e9;

/// A table that can be built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    kind: TableKind,
    /// Its size.
    pub bytes: u64,
    /// Roughly how long one core takes to build it.
    pub build_time: Duration,
    /// About how many paths one read of it rules out. Infinite for an exact table.
    pub power: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TableKind {
    Hashed,
    Dense,
    Pruning { top: Depth },
    Axis { top: Depth },
}

impl Candidate {
    /// Whether its table has every distance.
    pub fn is_exact(&self) -> bool {
        self.power.is_infinite()
    }

    /// Whether it may have `bytes` of room. A pruning table leaves an eighth, for its build and for
    /// other goals.
    pub fn fits(&self, bytes: u64) -> bool {
        self.bytes <= if self.is_exact() { bytes } else { bytes / 8 * 7 }
    }

    /// Whether its table is kept in the store once it is built.
    pub fn is_worth_storing(&self) -> bool {
        self.bytes >= SMALLEST_STORED && self.kind != TableKind::Hashed
    }
}

impl GoalSpace {
    /// A pruning table that takes no time to choose or to build.
    pub fn first_candidate(&self) -> Candidate {
        let top = self.first_top();
        let (kind, power) = (TableKind::Pruning { top }, self.paths(top));
        Candidate { kind, bytes: 8000, build_time: Duration::ZERO, power }
    }

    /// Its exact table, if it is small enough to have one.
    pub fn exact_candidate(&self) -> Option<Candidate> {
        let (kind, bytes, build_time) = match &self.index {
            Some(index) => {
                (TableKind::Dense, 16 * index.rows() as u64, dense::build_time(self, index))
            }
            None if self.keys <= HashedTable::MAX_KEYS => {
                (TableKind::Hashed, HashedTable::bytes(self), HashedTable::build_time(self))
            }
            None => return None,
        };
        Some(Candidate { kind, bytes, build_time, power: f64::INFINITY })
    }

    /// Its pruning tables, by top layer and then by size. To size them it counts the keys near the
    /// goal, which takes some milliseconds.
    pub fn pruning_candidates(&self, simd: Simd) -> Vec<Candidate> {
        const TOPS: Depth = Path::CAPACITY as Depth;
        let seed = self.pruning_recipe(25_000_000, TOPS).seed(TOPS, simd, &Silent);
        let seed = seed.expect("only a monitor can stop a count");
        let (symmetries, reach) = (self.reduced().symmetries(), seed.reach());
        let entries_of_a_key = match self.by_axis() {
            Some(by_axis) => axis::ENTRIES_OF_A_KEY * by_axis.0.redundancy(),
            None => self.reduced().redundancy(),
        };
        // A layer is of no use once the keys have nearly run out.
        let is_sparse = |&top: &Depth| {
            let keys = seed.keys_within(top);
            keys <= 1.5 * self.keys / symmetries as f64
                && keys >= 2.0 * seed.keys_within(top.saturating_sub(2))
        };
        let mut candidates = Vec::new();
        for top in (self.first_top() + 1..TOPS).take_while(is_sparse) {
            let keys = seed.keys_within(top);
            // Beyond its seed a build follows every path, and in a small group many share a key.
            let paths = keys.max(seed.keys_at(reach) * self.paths(top) / self.paths(reach));
            let each = entries_of_a_key * (40e-9 + 1e-9 * symmetries.min(64) as f64);
            let seconds = 3e-4 + keys.min(50_000.0) * 2e-7 + paths * each;
            for bits in BITS_FOR_AN_ENTRY {
                let bytes = (keys * entries_of_a_key * bits / 8.0).max(8000.0);
                candidates.extend((bytes <= LARGEST).then(|| Candidate {
                    kind: if self.by_axis().is_some() {
                        TableKind::Axis { top }
                    } else {
                        TableKind::Pruning { top }
                    },
                    bytes: to_two_digits(bytes),
                    build_time: Duration::from_secs_f64(seconds.min(1e12)),
                    power: self.power(top, bits),
                }));
            }
        }
        candidates
    }

    /// The paths ruled out by each read of a table that has `bits` for an entry of its `top` layer.
    fn power(&self, top: Depth, bits: f64) -> f64 {
        let (growth, wrong) = (self.paths(top + 1) / self.paths(top), (-0.33 * bits).exp());
        // Each wrong "maybe" costs a read for each child that it lets through.
        match self.by_axis() {
            Some(_) => self.paths(top + 1) / (2.3 + growth * wrong * (1.0 + wrong)),
            None => self.paths(top) / (1.0 + growth * wrong),
        }
    }

    fn first_top(&self) -> Depth {
        let affordable = 4000.0 / self.goals.len() as f64;
        (0..=Path::CAPACITY as Depth).rfind(|&top| self.paths(top) <= affordable).unwrap_or(0)
    }

    /// The name of the table of `candidate` in the store.
    pub fn name_of(&self, candidate: &Candidate) -> String {
        Build { space: self, candidate }.name()
    }

    /// The table of `candidate`: from `store`, or built, and then kept there if it is large.
    pub fn table(
        &self,
        candidate: &Candidate,
        store: &Store,
        monitor: &dyn Monitor,
    ) -> Result<GoalTable, Error> {
        let get = || match candidate.is_worth_storing() {
            true => store.get(&Build { space: self, candidate }, monitor),
            false => store.build_unsaved(&Build { space: self, candidate }, monitor),
        };
        Ok(match candidate.kind {
            TableKind::Hashed => {
                let (name, build) = (self.name("hashed", candidate.bytes), || {
                    HashedTable::build(self, store.simd, monitor)
                });
                GoalTable::Hashed(crate::Wait::during(monitor, &name, candidate.bytes, build)?)
            }
            TableKind::Dense => {
                GoalTable::Dense(DenseTable::new(self.index.clone().expect(OURS), get()?))
            }
            TableKind::Pruning { .. } => {
                GoalTable::Pruning(PruningTable::new(self.reduced().clone(), get()?))
            }
            TableKind::Axis { .. } => {
                GoalTable::Axis(AxisTable::new(self.by_axis().expect(OURS).clone(), get()?))
            }
        })
    }

    fn pruning_recipe(&self, bytes: u64, top: Depth) -> PruningRecipe<ReducedCoordinate> {
        PruningRecipe {
            name: String::new(),
            bytes,
            coord: Arc::clone(self.reduced()),
            goals: self.goals.clone(),
            branches: self.branches.clone(),
            rule: LayerRule::Cumulative,
            highest: top,
        }
    }
}

fn to_two_digits(bytes: f64) -> u64 {
    let unit = 10u64.pow((bytes as u64).ilog10() - 1);
    (bytes as u64 + unit / 2) / unit * unit
}

/// A candidate as the store sees it.
struct Build<'a> {
    space: &'a GoalSpace,
    candidate: &'a Candidate,
}

impl Recipe for Build<'_> {
    fn name(&self) -> String {
        let kind = match self.candidate.kind {
            TableKind::Hashed | TableKind::Dense => "exact".to_owned(),
            TableKind::Pruning { top } => format!("reduced to {top}"),
            TableKind::Axis { top } => format!("by axis to {top}"),
        };
        self.space.name(&kind, self.candidate.bytes)
    }

    fn bytes(&self) -> u64 {
        self.candidate.bytes
    }

    fn build_time(&self) -> Duration {
        self.candidate.build_time
    }

    fn build(&self, simd: Simd, monitor: &dyn Monitor) -> Result<Table, Error> {
        let Build { space, candidate } = self;
        let recipe = |top| space.pruning_recipe(candidate.bytes, top);
        match candidate.kind {
            TableKind::Hashed => unreachable!("a hashed table is not made of words"),
            TableKind::Dense => {
                dense::build(space, space.index.as_ref().expect(OURS), simd, monitor)
            }
            TableKind::Pruning { top } => recipe(top).build(simd, monitor),
            TableKind::Axis { top } => {
                axis::build(&recipe(top), space.by_axis().expect(OURS), simd, monitor)
            }
        }
    }
}
