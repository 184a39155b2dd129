//! Keeping the candidates that meet `--where` and `--distance`, with progress and an end to patience.

use std::{
    sync::Arc,
    task::Poll,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, ensure};
use indicatif::{HumanCount, ProgressBar};
use tripole_batch::{Ordered, SizeOf};
use tripole_core::Depth;
use tripole_solve::{Attempt, Cancel, Error, Position, Solver, Status, analysis::Conditions};

use super::{Args, Attempts, Candidates, Drawn, unique::Seen};
use crate::events;

/// How often the progress is drawn, and the clock read while nothing comes.
const TICK: Duration = Duration::from_millis(200);
/// How often it is told in a line of its own, where standard error is not a terminal.
const REPORT: Duration = Duration::from_secs(10);

/// The test that a cube which was made in so many moves has no shorter solution.
pub struct Proof {
    pub distance: Depth,
    pub solver: Solver,
    /// Whether few cubes or none are expected to pass it.
    pub is_rare: bool,
}

pub struct Filter {
    pub conditions: Option<Arc<Conditions>>,
    pub proof: Option<Proof>,
}

impl Filter {
    fn accepts(&self, position: &Position, cancel: &Cancel) -> Result<bool> {
        if let Some(conditions) = &self.conditions
            && !conditions.hold(position, cancel)?
        {
            return Ok(false);
        }
        let Some(Proof { distance, solver, .. }) = &self.proof else { return Ok(true) };
        let outcome = solver.attempt(position, Some(distance - 1), 0, &Attempt::alone(cancel))?;
        Ok(outcome.status == Status::None && outcome.lower_bound >= Some((*distance).into()))
    }

    /// The first of `attempts` that it accepts and that `seen` admits: as many as `args` ask for, or all
    /// there are, or fewer and then an error.
    pub fn keep(
        self,
        attempts: Attempts,
        mut seen: Seen,
        args: &Args,
        interrupt: &Cancel,
    ) -> Candidates {
        let solver = self.proof.as_ref().map(|proof| &proof.solver);
        let Some(solver) = solver.or(self.conditions.as_deref().map(Conditions::solver)) else {
            let new = attempts
                .flatten()
                .map_while(move |it| Some(seen.admits(&it.position)?.then_some(it)));
            return Box::new(new.flatten().take(args.count).map(Ok));
        };
        let (pool, cancel) = (solver.pool().clone(), Cancel::new());
        let patience = args.patience(self.proof.as_ref().is_some_and(|proof| proof.is_rare));
        let place = self.proof.as_ref().map(|proof| format!(" at distance {}", proof.distance));
        let stop = cancel.clone();
        let test = move |attempt: Option<Drawn>| match attempt {
            Some(candidate) => Ok(self.accepts(&candidate.position, &stop)?.then_some(candidate)),
            None => Ok(None),
        };
        let tested = Ordered::new(&pool, attempts, SizeOf { item: |_| 0, result: |_| 0 }, test);
        let now = Instant::now();
        Box::new(Kept {
            tested,
            cancel,
            interrupt: interrupt.clone(),
            seen,
            patience,
            count: args.count,
            place: place.unwrap_or_default(),
            found: 0,
            tries: 0,
            is_over: false,
            bar: None,
            told: now,
            started: now,
        })
    }
}

struct Kept {
    tested: Ordered<Option<Drawn>, Result<Option<Drawn>>>,
    /// Stops the tests that have run ahead.
    cancel: Cancel,
    interrupt: Cancel,
    seen: Seen,
    patience: Duration,
    /// How many cubes are wanted, and at what distance.
    count: usize,
    place: String,
    found: usize,
    tries: u64,
    is_over: bool,
    bar: Option<ProgressBar>,
    started: Instant,
    /// When the progress was last shown.
    told: Instant,
}

impl Kept {
    fn find(&mut self) -> Result<Option<Drawn>> {
        let (since, built) = (Instant::now(), events::table_time());
        loop {
            if let Poll::Ready(tested) = self.tested.next_within(TICK) {
                let Some(accepted) = tested.transpose()? else { return Ok(None) };
                self.tries += 1;
                match accepted.as_ref().map_or(Some(false), |it| self.seen.admits(&it.position)) {
                    None => return Ok(None),
                    Some(true) => {
                        self.found += 1;
                        self.show_progress();
                        return Ok(accepted);
                    }
                    Some(false) if !self.tries.is_multiple_of(16) => continue,
                    Some(false) => {}
                }
            }
            ensure!(!self.interrupt.is_cancelled(), Error::Cancelled);
            self.show_progress();
            if since.elapsed().saturating_sub(events::table_time().saturating_sub(built))
                > self.patience
            {
                let (progress, patience) = (self.progress(), self.patience);
                return Err(anyhow!(
                    "gave up after {patience:?} without another cube, with {progress}; such cubes are rare \
                     or there are none, and --give-up waits longer"
                ));
            }
        }
    }

    fn progress(&self) -> String {
        let Kept { found, count, place, tries, .. } = self;
        format!("{found} of {count} cubes{place} found in {} tries", HumanCount(*tries))
    }

    fn show_progress(&mut self) {
        let is_drawn = !events::BARS.is_hidden();
        if self.told.elapsed() < if is_drawn { TICK } else { REPORT } {
            return;
        }
        self.told = Instant::now();
        let line = format!("{} and {} s", self.progress(), self.started.elapsed().as_secs());
        match is_drawn {
            true => self
                .bar
                .get_or_insert_with(|| events::BARS.add(ProgressBar::new_spinner()))
                .set_message(line),
            false => events::say(line),
        }
    }
}

impl Iterator for Kept {
    type Item = Result<Drawn>;

    fn next(&mut self) -> Option<Result<Drawn>> {
        let next =
            (!self.is_over && self.found < self.count).then(|| self.find().transpose()).flatten();
        self.is_over = self.found == self.count || !matches!(next, Some(Ok(_)));
        if self.is_over {
            self.cancel.cancel();
            self.bar.take().iter().for_each(ProgressBar::finish_and_clear);
        }
        next
    }
}
