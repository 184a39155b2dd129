//! The tests of `--where` and `--distance`.

use std::{sync::Arc, time::Duration};

use anyhow::{Result, anyhow};
use tripole_core::Depth;
use tripole_solve::{Attempt, Cancel, Position, Solver, Status, analysis::Conditions};

/// Tells the candidates that are wanted.
#[derive(Clone)]
pub struct Filter {
    pub(crate) conditions: Option<Arc<Conditions>>,
    /// The moves that a candidate was made in, and the solver that proves it to have no shorter solution.
    pub(crate) proof: Option<(Depth, Solver)>,
    /// How long to wait for a cube, table builds aside.
    pub patience: Duration,
}

impl Filter {
    /// The solver whose threads make its tests, unless it has none to make.
    pub fn solver(&self) -> Option<&Solver> {
        let of_proof = self.proof.as_ref().map(|(_, solver)| solver);
        of_proof.or(self.conditions.as_deref().map(Conditions::solver))
    }

    /// Whether `position` is wanted.
    pub fn accepts(&self, position: &Position, cancel: &Cancel) -> Result<bool> {
        if let Some(conditions) = &self.conditions
            && !conditions.hold(position, cancel)?
        {
            return Ok(false);
        }
        let Some((distance, solver)) = &self.proof else { return Ok(true) };
        let outcome = solver.attempt(position, Some(distance - 1), 0, &Attempt::alone(cancel))?;
        Ok(outcome.status == Status::None && outcome.lower_bound >= Some((*distance).into()))
    }

    /// The error at the end of its patience, after some `progress`.
    pub fn gave_up(&self, progress: &str) -> anyhow::Error {
        anyhow!(
            "gave up after {:?} without another cube, with {progress}; such cubes are rare or there are \
             none, and --give-up waits longer",
            self.patience
        )
    }
}
