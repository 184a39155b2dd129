//! The tables that whole cubes are solved with.

mod tiers;

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

pub use tiers::{FastTier, OptimalTier};
use tripole_core::{Axis, Cube, Depth, Metric, Move, Steps, simd::Simd};

use crate::{
    Error, Monitor, Recipe, Store,
    coordinate::{PoleCoordinate, SymCoordinate},
    move_masks::{MoveMaskRecipe, MoveMasks},
    poles::{PoleLayout, PoleRecipe, PoleTable},
    pruning::{LayerRule, PruningRecipe, PruningTable, fill_time},
};

const MB: u64 = 1_000_000;

/// What a table is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The distance to the domino group.
    Phase1,
    /// The moves that lead to the domino group, from close by.
    Phase1Moves,
    /// The distance to the solved cube within the domino group.
    Phase2,
    /// The optimal engine's main table.
    Poles,
    /// The distance that the main table measures, for the last moves of a solution.
    Optimal,
    /// The distance of the permutation alone, which prunes cubes that half turns nearly solve.
    Permutation,
}

impl Role {
    const ALL: [Role; 6] = [
        Role::Phase1,
        Role::Phase1Moves,
        Role::Phase2,
        Role::Poles,
        Role::Optimal,
        Role::Permutation,
    ];

    /// Its part of a file name. Stored tables are found by these, so they stay as they are.
    fn name(self) -> &'static str {
        ["phase1", "compass", "phase2", "poles", "optimal", "places"][self as usize]
    }

    /// The role's coordinate, which is made once in a process.
    pub fn coord(self, simd: Simd) -> Arc<SymCoordinate> {
        static COORDS: [OnceLock<Arc<SymCoordinate>>; 6] = [const { OnceLock::new() }; _];
        let make = || match self {
            Role::Phase1 | Role::Phase1Moves => SymCoordinate::domino(simd),
            Role::Phase2 => SymCoordinate::permutation(16, simd),
            Role::Poles | Role::Optimal => SymCoordinate::half_turns(simd),
            Role::Permutation => SymCoordinate::permutation(48, simd),
        };
        let owner = match self {
            Role::Phase1Moves => Role::Phase1,
            Role::Poles => Role::Optimal,
            _ => self,
        };
        COORDS[owner as usize].get_or_init(|| Arc::new(make())).clone()
    }

    /// The steps that the role's search takes.
    pub fn steps(self, metric: Metric) -> Steps {
        Steps::subgroup(metric, |turn| self != Role::Phase2 || is_domino(turn))
    }
}

/// Whether `turn` stays in the group of U, D and half turns.
#[inline]
pub fn is_domino(turn: Move) -> bool {
    turn.axis() == Axis::UD || turn.quarters().iter().all(|quarters| quarters % 2 == 0)
}

/// One table of the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spec {
    /// What it is for.
    pub role: Role,
    /// What it counts.
    pub metric: Metric,
    /// Its size, in millions of bytes.
    pub megabytes: u64,
}

impl Spec {
    /// Its name in the store, such as `phase1-htm-4MB`.
    pub fn name(self) -> String {
        format!("{}-{}-{}MB", self.role.name(), self.metric, self.megabytes)
    }

    /// The spec with this name.
    pub fn named(name: &str) -> Option<Spec> {
        let [role, metric, size] = name.split('-').collect::<Vec<_>>().try_into().ok()?;
        Some(Spec {
            role: Role::ALL.into_iter().find(|known| known.name() == role)?,
            metric: metric.parse().ok()?,
            megabytes: size.strip_suffix("MB")?.parse().ok()?,
        })
    }

    /// Its size.
    pub fn bytes(self) -> u64 {
        self.megabytes * MB
    }

    /// Roughly how long one core takes to build it.
    pub fn build_time(self) -> Duration {
        match self.role {
            Role::Phase1Moves => MoveMaskRecipe::time(self.bytes()),
            Role::Poles => PoleRecipe::time(self.layout()),
            _ => fill_time(self.bytes()),
        }
    }

    /// How to build it, or if it is no plain pruning table, the paths that it is built along.
    pub fn pruning_recipe(self, simd: Simd) -> PruningRecipe<SymCoordinate> {
        let rule = match self.role {
            Role::Phase1 => LayerRule::Phase1,
            _ if self.metric.keeps_parity() => LayerRule::SameParity,
            _ => LayerRule::Cumulative,
        };
        PruningRecipe {
            name: self.name(),
            bytes: self.bytes(),
            coord: self.role.coord(simd),
            goals: vec![Cube::SOLVED],
            steps: self.role.steps(self.metric),
            rule,
            highest: self.highest(),
        }
    }

    /// A two-phase table is probed with many keys that are just beyond its top layer, so few false
    /// positives serve it better than one more layer. The other tables take as many layers as fit.
    fn highest(self) -> Depth {
        let large = Depth::from(self.megabytes >= 10);
        match (self.role, self.metric) {
            (Role::Phase1 | Role::Phase1Moves, Metric::Htm) => 8 + large,
            (Role::Phase1 | Role::Phase1Moves, Metric::Qtm) => 9 + large,
            (Role::Phase1 | Role::Phase1Moves, Metric::Axial) => 6 + large,
            (Role::Phase1 | Role::Phase1Moves, Metric::Stm) => 7 + large,
            (Role::Phase2, Metric::Htm) => 9 + 2 * large,
            (Role::Phase2, Metric::Qtm) => 14 + 2 * large,
            (Role::Phase2, Metric::Axial | Metric::Stm) => 7 + 2 * large,
            _ => 20,
        }
    }

    /// How to build it, whatever its kind.
    pub fn recipe(self, simd: Simd) -> Box<dyn Recipe> {
        match self.role {
            Role::Phase1Moves => Box::new(MoveMaskRecipe(self.pruning_recipe(simd))),
            Role::Poles => Box::new(self.pole_recipe(simd)),
            _ => Box::new(self.pruning_recipe(simd)),
        }
    }

    /// The layers of a pole table.
    pub fn layout(self) -> PoleLayout {
        PoleLayout::new(self.metric, self.bytes())
    }

    /// How to build a pole table.
    pub fn pole_recipe(self, simd: Simd) -> PoleRecipe {
        static COORD: OnceLock<Box<PoleCoordinate>> = OnceLock::new();
        let (recipe, layout) = (self.pruning_recipe(simd), self.layout());
        let coord = COORD.get_or_init(|| PoleCoordinate::new(&recipe.coord, simd));
        PoleRecipe { recipe, coord, metric: self.metric, layout }
    }

    /// The pole table, from the store.
    pub fn load_poles(self, store: &Store, monitor: &dyn Monitor) -> Result<PoleTable, Error> {
        let recipe = self.pole_recipe(store.simd);
        Ok(PoleTable::new(&recipe, store.get(&recipe, monitor)?))
    }

    /// The move masks, from the store.
    pub fn load_move_masks(self, store: &Store, monitor: &dyn Monitor) -> Result<MoveMasks, Error> {
        let recipe = MoveMaskRecipe(self.pruning_recipe(store.simd));
        let table = store.get(&recipe, monitor)?;
        Ok(MoveMasks::new(recipe, table))
    }

    /// The pruning table, from the store.
    pub fn load(
        self,
        store: &Store,
        monitor: &dyn Monitor,
    ) -> Result<PruningTable<SymCoordinate>, Error> {
        let recipe = self.pruning_recipe(store.simd);
        let table = store.get(&recipe, monitor)?;
        Ok(PruningTable::new(recipe.coord, table))
    }
}
