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
    compass::{Chart, Compass},
    lens::{Polar, Symmetric},
    poles::{Layout, Plot, Poles},
    sieve::{Blueprint, Sieve, Slack, fill_time},
};

const MB: u64 = 1_000_000;

/// What a table is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The distance to the domino group.
    Phase1,
    /// The way to the domino group, from close by.
    Compass,
    /// The distance to the solved cube within the domino group.
    Phase2,
    /// The optimal engine's main table.
    Poles,
    /// The distance that the main table measures, for the last moves of a solution.
    Optimal,
    /// What those two cannot see, for cubes that look nearly solved to them.
    Places,
}

impl Role {
    const ALL: [Role; 6] =
        [Role::Phase1, Role::Compass, Role::Phase2, Role::Poles, Role::Optimal, Role::Places];

    fn name(self) -> &'static str {
        ["phase1", "compass", "phase2", "poles", "optimal", "places"][self as usize]
    }

    /// The role's lens, which is made once in a process.
    pub fn lens(self, simd: Simd) -> Arc<Symmetric> {
        static LENSES: [OnceLock<Arc<Symmetric>>; 6] = [const { OnceLock::new() }; _];
        let make = || match self {
            Role::Phase1 | Role::Compass => Symmetric::domino(simd),
            Role::Phase2 => Symmetric::places(16, simd),
            Role::Poles | Role::Optimal => Symmetric::half_turns(simd),
            Role::Places => Symmetric::places(48, simd),
        };
        let owner = match self {
            Role::Compass => Role::Phase1,
            Role::Poles => Role::Optimal,
            _ => self,
        };
        LENSES[owner as usize].get_or_init(|| Arc::new(make())).clone()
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
            Role::Compass => Chart::time(self.bytes()),
            Role::Poles => Plot::time(self.layout()),
            _ => fill_time(self.bytes()),
        }
    }

    /// How to build it, or if it is no sieve, the survey that it is drawn from.
    pub fn blueprint(self, simd: Simd) -> Blueprint<Symmetric> {
        let slack = match self.role {
            Role::Phase1 => Slack::Detour,
            _ if self.metric.keeps_parity() => Slack::Even,
            _ => Slack::Any,
        };
        Blueprint {
            name: self.name(),
            bytes: self.bytes(),
            lens: self.role.lens(simd),
            goals: vec![Cube::SOLVED],
            steps: self.role.steps(self.metric),
            slack,
            highest: self.highest(),
        }
    }

    /// A two-phase sieve is probed with many keys that are just out of reach, so it is better sharp
    /// than tall. The other tables take as many layers as fit.
    fn highest(self) -> Depth {
        let large = Depth::from(self.megabytes >= 10);
        match (self.role, self.metric) {
            (Role::Phase1 | Role::Compass, Metric::Htm) => 8 + large,
            (Role::Phase1 | Role::Compass, Metric::Qtm) => 9 + large,
            (Role::Phase1 | Role::Compass, Metric::Axial) => 6 + large,
            (Role::Phase1 | Role::Compass, Metric::Stm) => 7 + large,
            (Role::Phase2, Metric::Htm) => 9 + 2 * large,
            (Role::Phase2, Metric::Qtm) => 14 + 2 * large,
            (Role::Phase2, Metric::Axial | Metric::Stm) => 7 + 2 * large,
            _ => 20,
        }
    }

    /// How to build it, whatever its kind.
    pub fn recipe(self, simd: Simd) -> Box<dyn Recipe> {
        match self.role {
            Role::Compass => Box::new(Chart(self.blueprint(simd))),
            Role::Poles => Box::new(self.plot(simd)),
            _ => Box::new(self.blueprint(simd)),
        }
    }

    /// The shape of a pole table.
    pub fn layout(self) -> Layout {
        Layout::new(self.metric, self.bytes())
    }

    /// How to build a pole table.
    pub fn plot(self, simd: Simd) -> Plot {
        static LENS: OnceLock<Box<Polar>> = OnceLock::new();
        let (blueprint, layout) = (self.blueprint(simd), self.layout());
        let lens = LENS.get_or_init(|| Polar::new(&blueprint.lens, simd));
        Plot { blueprint, lens, metric: self.metric, layout }
    }

    /// The pole table, from the store.
    pub fn load_poles(self, store: &Store, monitor: &dyn Monitor) -> Result<Poles, Error> {
        let plot = self.plot(store.simd);
        Ok(Poles::new(&plot, store.get(&plot, monitor)?))
    }

    /// The compass, from the store.
    pub fn load_compass(self, store: &Store, monitor: &dyn Monitor) -> Result<Compass, Error> {
        let chart = Chart(self.blueprint(store.simd));
        let table = store.get(&chart, monitor)?;
        Ok(Compass::new(chart, table))
    }

    /// The sieve, from the store.
    pub fn load(self, store: &Store, monitor: &dyn Monitor) -> Result<Sieve<Symmetric>, Error> {
        let blueprint = self.blueprint(store.simd);
        let table = store.get(&blueprint, monitor)?;
        Ok(Sieve::new(blueprint.lens, table))
    }
}
