//! The tables that whole cubes are solved with.

mod tiers;

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

pub use tiers::{FastTier, OptimalTier};
use tripole_core::{Axis, Branches, Cube, Depth, Face, Metric, Move, Symmetry, simd::Simd};

use crate::{
    Error, Monitor, Recipe, Store,
    coordinate::SymCoordinate,
    move_masks::{MoveMaskRecipe, MoveMasks},
    poles::{PoleLayout, PoleRecipe, PoleTable},
    pruning::{LayerRule, PruningRecipe, PruningTable, fill_time},
};

const MB: u64 = 1_000_000;
/// The size of a table of "0MB", which is the least that a pole table can have.
const LEAST_BYTES: u64 = 128_000;
const FIVE_FACES: &str = "-5faces";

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

    /// The coordinate of its tables, which is made once in a process.
    pub fn coord(self, faces: Faces, simd: Simd) -> Arc<SymCoordinate> {
        static COORDS: [[OnceLock<Arc<SymCoordinate>>; 2]; 6] =
            [const { [const { OnceLock::new() }; _] }; _];
        let make = || match self {
            Role::Phase1 | Role::Phase1Moves => SymCoordinate::domino(&faces.symmetries(), simd),
            Role::Phase2 => SymCoordinate::permutation(&faces.symmetries(), simd),
            Role::Poles | Role::Optimal => SymCoordinate::half_turns(simd),
            Role::Permutation => SymCoordinate::permutation(&Vec::from_iter(Symmetry::all()), simd),
        };
        let owner = match self {
            Role::Phase1Moves => Role::Phase1,
            Role::Poles => Role::Optimal,
            role => role,
        };
        COORDS[owner as usize][faces as usize].get_or_init(|| Arc::new(make())).clone()
    }

    /// Its part of a file name. Stored tables are found by these, so they stay as they are.
    fn name(self) -> &'static str {
        ["phase1", "compass", "phase2", "poles", "optimal", "places"][self as usize]
    }
}

/// The faces that may turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Faces {
    /// All of them.
    Six,
    /// All but B. A search that spares another face turns the cube over first.
    Five,
}

impl Faces {
    /// The faces that are left when one is `spared`, or none is.
    pub fn without(spared: Option<Face>) -> Faces {
        spared.map_or(Faces::Six, |_| Faces::Five)
    }

    /// Whether `turn` is of these faces.
    pub fn allow(self, turn: Move) -> bool {
        self == Faces::Six || turn.face_turns().all(|(face, _)| face != Face::B)
    }

    /// The symmetries that keep these faces and the U/D axis: 16 of them, or 4.
    pub fn symmetries(self) -> Vec<Symmetry> {
        let keeps_faces = |it: &Symmetry| self == Faces::Six || it.face(Face::B) == Face::B;
        Symmetry::all().take(16).filter(keeps_faces).collect()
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
    /// The faces whose turns it counts. Only the two phases have tables for five.
    pub faces: Faces,
    /// Its size, in millions of bytes.
    pub megabytes: u64,
}

impl Spec {
    /// Its name in the store, such as `phase1-htm-4MB` or `phase2-axial-qtm-5faces-80MB`.
    pub fn name(self) -> String {
        let faces = if self.faces == Faces::Five { FIVE_FACES } else { "" };
        format!("{}-{}{faces}-{}MB", self.role.name(), self.metric, self.megabytes)
    }

    /// The spec with this name.
    pub fn named(name: &str) -> Option<Spec> {
        let (role, rest) = name.split_once('-')?;
        let (moves, size) = rest.rsplit_once('-')?;
        let metric = moves.strip_suffix(FIVE_FACES);
        Some(Spec {
            role: Role::ALL.into_iter().find(|known| known.name() == role)?,
            metric: metric.unwrap_or(moves).parse().ok()?,
            faces: metric.map_or(Faces::Six, |_| Faces::Five),
            megabytes: size.strip_suffix("MB")?.parse().ok()?,
        })
    }

    /// The branches that its search takes.
    pub fn branches(self) -> Branches {
        let fits_role = |turn| self.role != Role::Phase2 || is_domino(turn);
        Branches::subgroup(self.metric, |turn| self.faces.allow(turn) && fits_role(turn))
    }

    /// Its size.
    pub fn bytes(self) -> u64 {
        (self.megabytes * MB).max(LEAST_BYTES)
    }

    /// Roughly how long one core takes to build it.
    pub fn build_time(self) -> Duration {
        match self.role {
            Role::Phase1Moves => MoveMaskRecipe::time(self.bytes()),
            Role::Poles => self.pole_recipe().build_time(),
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
            coord: self.role.coord(self.faces, simd),
            goals: vec![Cube::SOLVED],
            branches: self.branches(),
            rule,
            highest: self.highest(),
        }
    }

    /// A two-phase table is probed with many keys that are just beyond its top layer, so few false
    /// positives serve it better than one more layer. The other tables take as many layers as fit.
    fn highest(self) -> Depth {
        let large = Depth::from(self.megabytes >= 10);
        let five = Depth::from(self.faces == Faces::Five);
        match (self.role, self.metric) {
            (Role::Phase1 | Role::Phase1Moves, Metric::Htm) => 8 + large,
            (Role::Phase1 | Role::Phase1Moves, Metric::Qtm) => 9 + large,
            (Role::Phase1 | Role::Phase1Moves, Metric::Axial) => 6 + large,
            (Role::Phase1 | Role::Phase1Moves, Metric::Stm) => 7 + large,
            (Role::Phase1 | Role::Phase1Moves, Metric::AxialQtm) => 7 + large + five,
            (Role::Phase2, Metric::AxialQtm) => 13 + 3 * large + five,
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
            Role::Poles => Box::new(self.pole_recipe()),
            _ => Box::new(self.pruning_recipe(simd)),
        }
    }

    /// The layers of a pole table.
    pub fn layout(self) -> PoleLayout {
        PoleLayout::new(self.metric, self.bytes())
    }

    /// How to build a pole table.
    pub fn pole_recipe(self) -> PoleRecipe {
        let (name, bytes) = (self.name(), self.bytes());
        PoleRecipe { name, bytes, metric: self.metric, layout: self.layout() }
    }

    /// The pole table, from the store.
    pub fn load_poles(self, store: &Store, monitor: &dyn Monitor) -> Result<PoleTable, Error> {
        let recipe = self.pole_recipe();
        Ok(PoleTable::new(&recipe, store.get(&recipe, monitor)?, store.simd))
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
