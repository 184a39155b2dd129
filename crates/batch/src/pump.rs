//! Moving the answers to a list, in order, from the threads to an output.

use std::{sync::Arc, task::Poll, time::Duration};

use anyhow::Result;
use tripole_formats::record::Word;
use tripole_solve::{Attempt, Cancel, Error, Solver};

use crate::{Answers, Output, Scales};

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

/// How one item ended.
pub enum Verdict {
    /// With a solution.
    Solved {
        /// Its length.
        length: u64,
        /// The `puzzle` of its record.
        puzzle: Option<Word>,
        /// Whether it heads a list that a limit cut short.
        is_cut_short: bool,
    },
    /// With the lengths in an analysis's further columns.
    Analysed {
        /// They are in the order of the columns.
        lengths: Vec<Option<u8>>,
        /// Whether the moves reach every step.
        is_complete: bool,
        /// The event or the drill that its scramble is for, if the input says.
        scramble_type: Option<String>,
    },
    /// With a proof that it needs at least this many moves, which is over the limit; or, without a
    /// number, that its moves cannot solve it.
    RuledOut(Option<u32>),
    /// With this status, no solution and no proof.
    Unsolved(Word),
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

/// A list being answered.
pub struct Pump<'a> {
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

impl Pump<'_> {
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
        let scales = Scales { item: size, result };
        let ended =
            self.drain(Answers::new((self.pool, self.solver), self.cancel, items, scales, work));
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
