//! The sizes that each engine's tables come in.

use tripole_core::Metric;

use super::{Faces, MB, Role, Spec};
use crate::poles::PoleLayout;

/// A size of the fast engine's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FastTier {
    /// For a few cubes in a browser, which has one slow thread to build on.
    Tiny,
    /// Ready in under a second.
    Small,
    /// For robots. On five faces and in axial-qtm, the small second phase's table is too shallow to
    /// be sure of a first solution within milliseconds.
    Medium,
    /// For long batches.
    Large,
}

impl FastTier {
    /// Whether `metric` has this tier on `faces`.
    pub fn serves(self, metric: Metric, faces: Faces) -> bool {
        self != FastTier::Medium || metric == Metric::AxialQtm || faces == Faces::Five
    }

    /// The strongest such tier that fits in `bytes`.
    pub fn within(bytes: u64, metric: Metric, faces: Faces) -> Option<FastTier> {
        let mut tiers = [FastTier::Large, FastTier::Medium, FastTier::Small].into_iter();
        tiers.find(|tier| tier.serves(metric, faces) && tier.bytes() <= bytes)
    }

    /// Its first phase's pruning table and move masks, and its second phase's pruning table.
    pub fn specs(self, metric: Metric, faces: Faces) -> [Spec; 3] {
        let (first, move_masks, second) = match self {
            FastTier::Tiny => (1, 0, 0),
            FastTier::Small => (7, 2, 3),
            FastTier::Medium => (7, 16, 80),
            FastTier::Large => (7, 273, 80),
        };
        [(Role::Phase1, first), (Role::Phase1Moves, move_masks), (Role::Phase2, second)]
            .map(|(role, megabytes)| Spec { role, metric, faces, megabytes })
    }

    /// The optimal tables that go with it, to rule out the shortest solutions first.
    pub fn optimal(self) -> OptimalTier {
        match self {
            FastTier::Tiny => OptimalTier::TINY,
            FastTier::Small | FastTier::Medium => OptimalTier::LEAST,
            FastTier::Large => OptimalTier { megabytes: 20 },
        }
    }

    /// The size of its tables, those included.
    pub fn bytes(self) -> u64 {
        self.specs(Metric::Htm, Faces::Six).map(Spec::bytes).iter().sum::<u64>()
            + self.optimal().bytes()
    }
}

/// A size of the optimal engine's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OptimalTier {
    megabytes: u64,
}

impl OptimalTier {
    /// Enough to give shallow cubes shortest solutions at once.
    pub const LEAST: OptimalTier = OptimalTier { megabytes: 4 };

    /// That of the tiny fast tier: each table has a layer fewer. No budget chooses it.
    const TINY: OptimalTier = OptimalTier { megabytes: 0 };

    /// Every other tier, smallest first. Their sizes are such that, with the small fast tier added, each
    /// total has two significant digits: 25 MB, 26 MB, ..., 100 MB, 110 MB and so on.
    pub fn all() -> impl DoubleEndedIterator<Item = OptimalTier> + Clone {
        let beside = FastTier::Small.bytes() / MB;
        let budgets = (0..4).flat_map(|power| (25..250).map(move |round| round * 10u64.pow(power)));
        let budgets = budgets.filter(|&it| it % 10u64.pow(it.ilog10() - 1) == 0);
        let tiers = budgets.map(move |budget| OptimalTier { megabytes: budget - beside });
        std::iter::once(OptimalTier::LEAST).chain(tiers)
    }

    /// The strongest tier that fits in `budget` bytes together with the small fast tier.
    pub fn within(budget: u64) -> Option<OptimalTier> {
        OptimalTier::all().rev().find(|tier| tier.budget() <= budget)
    }

    /// One tier for each top layer that fits in `budget` bytes. Build time depends on the layer and
    /// not on the size, so each is the largest size at which more bits still save reads.
    pub fn best_of_each_layer(budget: u64, metric: Metric) -> Vec<OptimalTier> {
        const AMPLE_BITS: f64 = 14.0;
        let is_useful = |tier: &OptimalTier| tier.layout(metric).bits <= AMPLE_BITS;
        let fitting = OptimalTier::all().take_while(|tier| tier.budget() <= budget);
        let tiers: Vec<_> = fitting.filter(is_useful).collect();
        let layers = tiers.chunk_by(|a, b| a.layout(metric).top == b.layout(metric).top);
        layers.filter_map(|layer| layer.last().copied()).collect()
    }

    /// The tier to store instead of this one when the rest of its budget goes to the nodes of
    /// sweeps, if the budget is large enough for sweeps.
    ///
    /// The nodes get half of the budget or more. If the half that is left holds the same top layer
    /// with few bits for each entry, the layer below is chosen: it is far quicker to build, and
    /// serves a sweep nearly as well.
    pub fn beside_nodes(self, metric: Metric) -> Option<OptimalTier> {
        const LEAST_BUDGET: u64 = 200 * MB;
        const ENOUGH_BITS: f64 = 5.0;
        let half =
            OptimalTier::within(self.budget() / 2).filter(|_| self.budget() >= LEAST_BUDGET)?;
        let PoleLayout { top, bits, .. } = half.layout(metric);
        if top < self.layout(metric).top || bits >= ENOUGH_BITS {
            return Some(half);
        }
        OptimalTier::best_of_each_layer(half.budget(), metric).into_iter().nth_back(1)
    }

    /// The least budget that chooses this tier.
    pub fn budget(self) -> u64 {
        FastTier::Small.bytes() + if self == OptimalTier::LEAST { 0 } else { self.bytes() }
    }

    /// Its pole table, and for the last moves, pruning tables of the same coordinate and of the
    /// permutation.
    pub fn specs(self, metric: Metric) -> [Spec; 3] {
        let pruning = (self.megabytes / 128).max(1).min(self.megabytes);
        let places = pruning.min(64);
        [
            (Role::Poles, self.megabytes - pruning - places),
            (Role::Optimal, pruning),
            (Role::Permutation, places),
        ]
        .map(|(role, megabytes)| Spec { role, metric, faces: Faces::Six, megabytes })
    }

    /// The layers of its pole table.
    pub fn layout(self, metric: Metric) -> PoleLayout {
        self.specs(metric)[0].layout()
    }

    /// The size of all three.
    pub fn bytes(self) -> u64 {
        self.megabytes * MB
    }
}
