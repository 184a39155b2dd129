//! Writing the answers to a list, in order, and telling whoever counts them.

use std::{collections::BTreeMap, sync::Arc, task::Poll, time::Duration};

use anyhow::Result;
use tripole_formats::{
    record::{Record, Status, Word},
    write::{Encoder, Format, Printable},
};
use tripole_solve::{Attempt, Cancel, Error, Solver};

use crate::{Answers, Output, SizeOf, task::describe};

/// How often a batch with nothing to write looks at the clock and for an interrupt.
const TICK: Duration = Duration::from_millis(50);

/// What became of one item.
pub struct Answer {
    /// Its record, as it is to be written.
    pub record: Vec<u8>,
    /// How it ended.
    pub verdict: Verdict,
    /// How many nodes its search took.
    pub nodes: u64,
}

impl Answer {
    pub(crate) fn of(record: Record, encoder: &Encoder) -> Answer {
        let mut bytes = Vec::with_capacity(if encoder.format() == Format::Text { 80 } else { 640 });
        encoder.write(&record, &mut bytes);
        let verdict = match (&record.status, record.length) {
            (Status::Invalid, _) => {
                let (entry, cause) = (describe(&record), Printable(record.cause()));
                Verdict::Invalid(format!("{entry} is invalid: {cause}"))
            }
            (_, Some(length)) => {
                let is_cut_short = record.complete == Some(false);
                let steps = record.steps.iter().flatten().map(|step| step.length).collect();
                Verdict::Solved {
                    length: length.into(),
                    puzzle: record.puzzle,
                    is_cut_short,
                    steps,
                }
            }
            _ if !record.analysis.is_empty() => Verdict::Analysed {
                lengths: record.analysis.iter().map(|it| it.length?.try_into().ok()).collect(),
                scramble_type: record.scramble_type,
            },
            (Status::None, _) => Verdict::RuledOut(record.lower_bound),
            _ => Verdict::TimedOut,
        };
        Answer { record: bytes, verdict, nodes: record.nodes.unwrap_or(0) }
    }
}

/// How often each length has come, for each puzzle.
#[derive(Default)]
pub struct LengthCounts(pub BTreeMap<Option<Word>, BTreeMap<u64, u64>>);

impl LengthCounts {
    /// Counts one solution. This is done for every item, so it is here and not in the unoptimised command.
    pub fn add(&mut self, puzzle: Option<Word>, length: u64) {
        *self.0.entry(puzzle).or_default().entry(length).or_default() += 1;
    }
}

/// What a summary needs of an item. The record itself stays on its worker, since to free it on the one
/// thread that writes would hold up a batch of cheap items.
pub enum Verdict {
    /// With a solution.
    Solved {
        /// Its length.
        length: u64,
        /// The `puzzle` of its record.
        puzzle: Option<Word>,
        /// Whether it heads a list that a limit cut short.
        is_cut_short: bool,
        /// The length of each step, if it is a method's.
        steps: Vec<u32>,
    },
    /// With an analysis.
    Analysed {
        /// For each step, its length on each colour and then the least, if the moves reach it.
        lengths: Vec<Option<u8>>,
        /// The event or the drill that its scramble is for, if the input says.
        scramble_type: Option<Word>,
    },
    /// With a proof that it needs at least this many moves, which is over the limit; or, without a
    /// number, that its moves cannot solve it.
    RuledOut(Option<u32>),
    /// With neither a solution nor a proof, when its time was up.
    TimedOut,
    /// It is not a puzzle, as this printable line tells the user.
    Invalid(String),
}

/// Whoever keeps count of a batch. It is called on the thread that runs the batch.
pub trait Observer {
    /// An item's record has been written.
    fn count(&mut self, verdict: Verdict, nodes: u64);

    /// Some time has passed. `expected` is the best guess so far at how many items there are in all.
    fn tick(&mut self, _expected: &dyn Fn() -> Option<u64>) {}
}

/// Has the threads answer a list, and writes what they give.
pub struct AnswerWriter<'a> {
    /// The threads that answer.
    pub pool: &'a Arc<rayon::ThreadPool>,
    /// The solver that gets their attempts, if any does.
    pub solver: Option<&'a Solver>,
    /// What stops them.
    pub cancel: &'a Cancel,
    /// Where the records go.
    pub output: &'a mut Output,
    /// Who counts them.
    pub observer: &'a mut dyn Observer,
    /// The best guess so far at how many items there are in all.
    pub expected: &'a dyn Fn() -> Option<u64>,
}

impl AnswerWriter<'_> {
    /// Writes the answer to each item, in order. `size` tells roughly how many bytes an item holds.
    ///
    /// An error from `answer` ends the batch, as does an interrupt; the answers before it are kept.
    pub fn run<T: Clone + Send + 'static>(
        mut self,
        items: impl Iterator<Item = T> + Send + 'static,
        size: fn(&T) -> usize,
        answer: impl Fn(T, &Attempt<'_>) -> Result<Answer> + Send + Sync + 'static,
    ) -> Result<()> {
        let work = move |item, attempt: &Attempt<'_>| match attempt.cancel.is_cancelled() {
            true => Err(Error::Cancelled.into()),
            false => answer(item, attempt),
        };
        let result = |answer: &Result<Answer>| answer.as_ref().map_or(0, |it| it.record.len());
        let sizes = SizeOf { item: size, result };
        let ended =
            self.drain(Answers::new((self.pool, self.solver), self.cancel, items, sizes, work));
        self.output.flush().and(ended)
    }

    fn drain<T: Clone + Send + 'static>(
        &mut self,
        mut answers: Answers<T, Result<Answer>>,
    ) -> Result<()> {
        let (mut patience, mut done) = (Duration::ZERO, 0u64);
        loop {
            match answers.next_within(std::mem::take(&mut patience)) {
                Poll::Ready(Some(answer)) => {
                    let answer = answer?;
                    self.output.write(&answer.record)?;
                    self.observer.count(answer.verdict, answer.nodes);
                    done += 1;
                    // Reading the clock would be much of the cost of a cheap item.
                    if !done.is_multiple_of(256) {
                        continue;
                    }
                }
                _ if self.cancel.is_cancelled() => return Err(Error::Cancelled.into()),
                Poll::Ready(None) => return Ok(()),
                Poll::Pending => {
                    self.output.flush()?;
                    patience = TICK;
                }
            }
            self.observer.tick(self.expected);
        }
    }
}
