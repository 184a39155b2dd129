//! The count of what a batch did, and its closing lines.

use std::{
    collections::BTreeMap,
    fmt,
    process::ExitCode,
    time::{Duration, Instant},
};

use indicatif::{HumanCount, HumanDuration};

use tripole_batch::{JobCounts, LengthCounts, Verdict};
use tripole_formats::{record::StepColumns, write::Printable};

use super::steps::StepCounts;
use crate::events::{self, say};

/// How many invalid entries are named on standard error. The records name them all.
const COMPLAINTS: u64 = 20;

/// How many different lengths are listed.
const LENGTHS: usize = 24;

/// What a batch has done so far. It displays as the closing summary.
pub struct Summary {
    noun: &'static str,
    unit: &'static str,
    done: u64,
    nodes: u64,
    lengths: LengthCounts,
    /// By status.
    failures: BTreeMap<&'static str, u64>,
    /// How many are proved to need more moves than the limit, and the least that any of them needs.
    over_limit: (u64, u32),
    /// What to say if there are any such.
    pub limit_advice: Option<&'static str>,
    /// How many the moves cannot solve.
    unreachable: u64,
    /// How many lists of solutions a limit cut short.
    cut_short: u64,
    steps: StepCounts,
    /// For each step of a method, its goal and the sum of its lengths.
    method: Vec<(String, u64)>,
    earlier: u64,
    earlier_failed: u64,
    /// When the clock started, and how long tables had taken by then.
    started: (Instant, Duration),
    stopped: Option<Duration>,
    /// Entries that are other puzzles.
    pub skipped: u64,
    /// The time spent on tables before the first item.
    preparing: Duration,
}

impl Summary {
    /// For a batch of `noun`s, whose lengths are counted in `unit`.
    pub fn new(noun: &'static str, unit: &'static str) -> Summary {
        Summary {
            noun,
            unit,
            done: 0,
            nodes: 0,
            lengths: LengthCounts::default(),
            failures: BTreeMap::new(),
            over_limit: (0, u32::MAX),
            limit_advice: None,
            unreachable: 0,
            cut_short: 0,
            steps: StepCounts::default(),
            method: Vec::new(),
            earlier: 0,
            earlier_failed: 0,
            started: (Instant::now(), Duration::ZERO),
            stopped: None,
            skipped: 0,
            preparing: Duration::ZERO,
        }
    }

    /// The same for an analysis of these steps.
    pub fn of_steps(self, steps: &[StepColumns]) -> Summary {
        Summary { steps: StepCounts::new(steps), ..self }
    }

    /// The same for a method whose steps have these `goals`.
    pub fn of_method(self, goals: Vec<String>) -> Summary {
        Summary { method: goals.into_iter().map(|goal| (goal, 0)).collect(), ..self }
    }

    /// Notes the records that an interrupted run left, which count towards the exit code, and the `time`
    /// that the first tables took.
    pub(super) fn prepared(&mut self, earlier: JobCounts, time: Duration) {
        (self.earlier, self.earlier_failed, self.preparing) =
            (earlier.resumed, earlier.failed, time);
    }

    pub(super) fn start_clock(&mut self) {
        self.started = (Instant::now(), events::table_time());
    }

    pub(super) fn stop_clock(&mut self) {
        self.stopped = Some(self.elapsed());
        self.preparing += self.on_tables();
    }

    /// The time that the batch has taken, without the tables that were built or loaded on the way.
    pub(super) fn elapsed(&self) -> Duration {
        self.stopped.unwrap_or_else(|| self.started.0.elapsed().saturating_sub(self.on_tables()))
    }

    fn on_tables(&self) -> Duration {
        events::table_time().saturating_sub(self.started.1)
    }

    pub(super) fn done(&self) -> u64 {
        self.done
    }

    pub(super) fn earlier(&self) -> u64 {
        self.earlier
    }

    pub(super) fn count(&mut self, verdict: Verdict, nodes: u64) {
        self.done += 1;
        self.nodes += nodes;
        match verdict {
            Verdict::Solved { length, puzzle, is_cut_short, steps } => {
                if !steps.is_empty() {
                    self.method
                        .iter_mut()
                        .zip(steps)
                        .for_each(|(step, length)| step.1 += u64::from(length));
                }
                self.lengths.add(puzzle, length);
                self.cut_short += u64::from(is_cut_short);
            }
            Verdict::Analysed { lengths, scramble_type } => {
                self.steps.count(scramble_type.as_deref(), &lengths);
                self.unreachable += u64::from(lengths.contains(&None));
            }
            Verdict::RuledOut(Some(bound)) => {
                self.over_limit = (self.over_limit.0 + 1, self.over_limit.1.min(bound));
            }
            Verdict::RuledOut(None) => self.unreachable += 1,
            Verdict::TimedOut => *self.failures.entry("timeout").or_default() += 1,
            Verdict::Invalid(complaint) => {
                let invalid = self.failures.entry("invalid").or_default();
                match *invalid {
                    ..COMPLAINTS => say(complaint),
                    COMPLAINTS => say("more entries are invalid; their records give the causes"),
                    _ => {}
                }
                *invalid += 1;
            }
        }
    }

    /// Success if every item was solved.
    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(u8::from(self.solved() < self.done || self.earlier_failed > 0))
    }

    fn solved(&self) -> u64 {
        self.done - self.failures.values().sum::<u64>() - self.over_limit.0 - self.unreachable
    }

    fn write_speed(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (noun, elapsed) = (self.noun, self.elapsed());
        let plural = if self.done == 1 { "" } else { "s" };
        write!(f, "{} {noun}{plural} in {}", self.done, time(elapsed))?;
        let per_second = |count: u64| rate(count as f64 / elapsed.as_secs_f64().max(1e-9));
        if self.done > 0 {
            write!(f, ": {} {noun}s/s", per_second(self.done))?;
        }
        if self.nodes > 0 {
            write!(f, ", {} nodes/s", per_second(self.nodes))?;
        }
        if !self.preparing.is_zero() {
            write!(f, " (and {} for tables)", time(self.preparing))?;
        }
        writeln!(f)
    }

    fn write_lengths(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (puzzle, lengths) in &self.lengths.0 {
            if let Some(puzzle) = puzzle.as_ref().filter(|_| self.lengths.0.len() > 1) {
                write!(f, "{}: ", Printable(puzzle))?;
            }
            let moves: f64 = lengths.iter().map(|(&length, &n)| length as f64 * n as f64).sum();
            let mean = moves / lengths.values().sum::<u64>() as f64;
            write!(f, "lengths ({}): mean {mean:.2}; ", self.unit)?;
            match (lengths.keys().next(), lengths.keys().next_back()) {
                (Some(shortest), Some(longest)) if lengths.len() > LENGTHS => {
                    writeln!(f, "from {shortest} to {longest}")?;
                }
                _ => writeln!(f, "{}", counts(lengths))?,
            }
        }
        Ok(())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let failed: u64 = self.failures.values().sum();
        let solved = self.solved();
        self.write_speed(f)?;
        self.write_lengths(f)?;
        self.steps.write(f, self.unit)?;
        if solved > 0 && !self.method.is_empty() {
            let mean = |(goal, sum): &(String, u64)| {
                format!("{} {:.2}", Printable(goal), *sum as f64 / solved as f64)
            };
            writeln!(
                f,
                "mean of each step: {}",
                Vec::from_iter(self.method.iter().map(mean)).join(", ")
            )?;
        }
        write!(f, "solved {solved}, skipped {}, failed {failed}", self.skipped)?;
        if failed > 0 {
            write!(f, " ({})", counts(&self.failures))?;
        }
        if let (count @ 1.., bound) = self.over_limit {
            let plural = if bound == 1 { "" } else { "s" };
            write!(f, "; {count} proved to need at least {bound} move{plural}")?;
        }
        if self.unreachable > 0 {
            let what =
                if self.method.is_empty() { "these moves cannot" } else { "the method did not" };
            write!(f, "; {} that {what} solve", self.unreachable)?;
        }
        if self.cut_short > 0 {
            let plural = if self.cut_short == 1 { "" } else { "s" };
            write!(f, "; {} incomplete list{plural}, cut short by a limit", self.cut_short)?;
        }
        if let (1.., Some(advice)) = (self.over_limit.0, self.limit_advice) {
            write!(f, "\n{advice}")?;
        }
        if self.earlier > 0 {
            let (done, failed) = (self.earlier, self.earlier_failed);
            write!(f, "\nbefore resuming: solved {}, failed {failed}", done - failed)?;
        }
        Ok(())
    }
}

fn counts(counts: &BTreeMap<impl fmt::Display, u64>) -> String {
    counts.iter().map(|(key, count)| format!("{key}: {count}")).collect::<Vec<_>>().join(", ")
}

/// A rate with at least three significant digits.
pub fn rate(per_second: f64) -> String {
    match per_second {
        100.0.. | 0.0 => HumanCount(per_second.round() as u64).to_string(),
        _ => format!("{per_second:.*}", (2.0 - per_second.log10().floor()) as usize),
    }
}

fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..0.1 => format!("{:.1} ms", seconds * 1e3),
        seconds @ ..1000.0 => format!("{seconds:.2} s"),
        seconds => format!("{seconds:.0} s ({})", HumanDuration(time)),
    }
}
