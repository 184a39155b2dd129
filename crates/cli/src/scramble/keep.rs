//! Keeping the candidates that meet `--where` and `--distance`, with progress and an end to patience.

use std::{
    task::Poll,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use indicatif::{HumanCount, ProgressBar};
use tripole_batch::{Ordered, SizeOf};
use tripole_core::Depth;
use tripole_scramble::{Drawn, Filter, Seen, Series, tally};
use tripole_solve::{Cancel, Error};

use super::Cubes;
use crate::events;

/// How often the progress is drawn, and the clock read while nothing comes.
const TICK: Duration = Duration::from_millis(200);
/// How often it is told in a line of its own, where standard error is not a terminal.
const REPORT: Duration = Duration::from_secs(10);

/// The first `count` cubes of `series`, or all there are, or fewer and then an error.
pub fn wanted(series: Series, count: usize, interrupt: &Cancel) -> Cubes {
    let Series { distance, attempts, filter, mut seen } = series;
    let Some(solver) = filter.solver() else {
        let new =
            attempts.flatten().map_while(move |it| Some(seen.admits(&it.position)?.then_some(it)));
        return Box::new(new.flatten().take(count).map(Ok));
    };
    let (cancel, now) = (Cancel::new(), Instant::now());
    let (tester, stop) = (filter.clone(), cancel.clone());
    let test = move |attempt: Option<Drawn>| match attempt {
        Some(candidate) => Ok(tester.accepts(&candidate.position, &stop)?.then_some(candidate)),
        None => Ok(None),
    };
    Box::new(Kept {
        tested: Ordered::new(solver.pool(), attempts, SizeOf { item: |_| 0, result: |_| 0 }, test),
        cancel,
        interrupt: interrupt.clone(),
        seen,
        filter,
        count,
        distance,
        found: 0,
        tries: 0,
        is_over: false,
        bar: None,
        told: now,
        started: now,
    })
}

struct Kept {
    tested: Ordered<Option<Drawn>, Result<Option<Drawn>>>,
    /// Stops the tests that have run ahead.
    cancel: Cancel,
    interrupt: Cancel,
    seen: Seen,
    filter: Filter,
    /// How many cubes are wanted, and at what distance.
    count: usize,
    distance: Option<Depth>,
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
                > self.filter.patience
            {
                return Err(self.filter.gave_up(&self.progress()));
            }
        }
    }

    fn progress(&self) -> String {
        let tally = tally(self.found, self.count, self.distance);
        format!("{tally} found in {} tries", HumanCount(self.tries))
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
