//! Keeping the candidates that meet `--where` and `--distance`, with progress and an end to patience.

use std::{
    task::Poll,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, ensure};
use indicatif::{HumanCount, ProgressBar};
use tripole_batch::{Ordered, SizeOf};
use tripole_core::Metric;
use tripole_registry::Reach;
use tripole_solve::{
    Attempt, Cancel, Options, Position, PuzzleChoice, Resources, Solver, Status,
    analysis::{AnalysisOptions, Conditions, DirectDraw},
    units::TimeSpan,
};

use super::{Args, Drawn};
use crate::{args::Global, events};

/// How often the progress is drawn, and the clock read while nothing comes.
const TICK: Duration = Duration::from_millis(200);
/// How often it is told in a line of its own, where standard error is not a terminal.
const REPORT: Duration = Duration::from_secs(10);

pub struct Filter {
    conditions: Option<Conditions>,
    /// The distance, and a solver that looks for anything shorter.
    distance: Option<(u32, Solver)>,
    give_up: TimeSpan,
}

impl Filter {
    /// The filter that `args` ask for, if they do.
    pub fn new(args: &Args, global: &Global) -> Result<Option<Filter>> {
        let (puzzle, metric) = (Some(args.puzzle.clone()), Some(args.metric));
        let options = AnalysisOptions { puzzle, metric, ..AnalysisOptions::default() };
        let conditions = (!args.conditions.is_empty())
            .then(|| Conditions::new(&args.conditions, options, global.resources()));
        let distance = args
            .distance
            .filter(|&moves| moves > 0)
            .map(|moves| shorter(moves.into(), args, global));
        let (conditions, distance) = (conditions.transpose()?, distance.transpose()?);
        let is_needed = conditions.is_some() || distance.is_some();
        Ok(is_needed.then_some(Filter { conditions, distance, give_up: args.give_up }))
    }

    pub fn direct_draw(&self) -> Result<Option<DirectDraw>> {
        let draw =
            self.conditions.as_ref().map(|conditions| conditions.direct_draw(&Cancel::new()));
        Ok(draw.transpose()?.flatten())
    }

    fn accepts(&self, position: &Position, cancel: &Cancel) -> Result<bool> {
        if let Some(conditions) = &self.conditions
            && !conditions.hold(position, cancel)?
        {
            return Ok(false);
        }
        // The cube was made in that many moves, so it is enough to prove that fewer do not solve it.
        let Some((moves, solver)) = &self.distance else { return Ok(true) };
        let outcome = solver.attempt(position, None, 0, &Attempt::alone(cancel))?;
        Ok(outcome.status == Status::None && outcome.lower_bound >= Some(*moves))
    }

    /// The first `count` of `attempts` that it accepts; or fewer, and then an error.
    pub fn keep(
        self,
        attempts: impl Iterator<Item = Option<Drawn>> + Send + 'static,
        count: usize,
    ) -> impl Iterator<Item = Result<Drawn>> + Send {
        let solver = self.distance.as_ref().map(|(_, solver)| solver);
        let solver = solver.or(self.conditions.as_ref().map(Conditions::solver));
        let pool = solver.expect("a filter tests something").pool().clone();
        let (cancel, give_up) = (Cancel::new(), self.give_up);
        let stop = cancel.clone();
        let test = move |attempt: Option<Drawn>| match attempt {
            Some(candidate) => Ok(self.accepts(&candidate.position, &stop)?.then_some(candidate)),
            None => Ok(None),
        };
        let tested = Ordered::new(&pool, attempts, SizeOf { item: |_| 0, result: |_| 0 }, test);
        let now = Instant::now();
        Kept {
            tested,
            cancel,
            give_up,
            count,
            found: 0,
            tries: 0,
            is_over: false,
            bar: None,
            told: now,
            started: now,
        }
    }
}

/// The solver that finds any solution of fewer than `moves`.
fn shorter(moves: u32, args: &Args, global: &Global) -> Result<(u32, Solver)> {
    // The 3x3x3's diameters are by Rokicki, Kociemba, Davidson and Dethridge.
    let diameters = match args.puzzle.entry().and_then(|it| Some(it.data.as_ref()?.reach)) {
        Some(Reach::Whole { diameter, .. }) => Some(diameter),
        _ => (args.puzzle == *PuzzleChoice::CUBE).then_some([20, 26]),
    };
    if let Some(most) = diameters.map(|it| it[usize::from(args.metric == Metric::Qtm)]) {
        let is_possible = args.moves.is_some() || moves <= most.into();
        ensure!(is_possible, "no cube needs more than {most} moves in {}", args.metric);
    }
    let options = Options {
        puzzle: Some(args.puzzle.clone()),
        optimal: true,
        max_length: Some(moves - 1),
        metric: Some(args.metric),
        moves: args.moves.clone(),
        ..Options::default()
    };
    let resources =
        Resources { expected_cubes: Some(args.count.max(1) as u64), ..global.resources() };
    Ok((moves, Solver::new(options, resources)?))
}

struct Kept {
    tested: Ordered<Option<Drawn>, Result<Option<Drawn>>>,
    /// Stops the tests that have run ahead.
    cancel: Cancel,
    give_up: TimeSpan,
    count: usize,
    found: usize,
    tries: u64,
    is_over: bool,
    bar: Option<ProgressBar>,
    started: Instant,
    /// When the progress was last shown.
    told: Instant,
}

impl Kept {
    fn find(&mut self) -> Result<Drawn> {
        let (since, built) = (Instant::now(), events::table_time());
        loop {
            if let Poll::Ready(tested) = self.tested.next_within(TICK) {
                self.tries += 1;
                if let Some(candidate) = tested.expect("the attempts never end")? {
                    self.found += 1;
                    self.show_progress();
                    return Ok(candidate);
                } else if !self.tries.is_multiple_of(16) {
                    continue;
                }
            }
            self.show_progress();
            if since.elapsed().saturating_sub(events::table_time().saturating_sub(built))
                > self.give_up.0
            {
                let (progress, patience) = (self.progress(), self.give_up.0);
                return Err(anyhow!(
                    "gave up after {patience:?} without another cube, with {progress}; such cubes are rare \
                     or there are none, and --give-up waits longer"
                ));
            }
        }
    }

    fn progress(&self) -> String {
        format!("{} of {} cubes found in {} tries", self.found, self.count, HumanCount(self.tries))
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
        let next = (!self.is_over && self.found < self.count).then(|| self.find());
        self.is_over = self.found == self.count || !matches!(next, Some(Ok(_)));
        if self.is_over {
            self.cancel.cancel();
            self.bar.take().iter().for_each(ProgressBar::finish_and_clear);
        }
        next
    }
}
