//! What the commands that solve lists share: answers in order to an output, a bar and a summary.

mod destination;
mod output;
mod progress;
mod summary;

use std::{sync::Arc, task::Poll, time::Duration};

use anyhow::Result;
use tripole::{Cancel, Error, Ordered, Scales};

pub use destination::{Existing, refuse_to_overwrite};
pub use output::{Output, OwnedFile};
pub use summary::{Summary, Verdict};

use self::progress::Progress;
use crate::interrupt;

/// How often a batch with nothing to write looks at the clock and for an interrupt.
const TICK: Duration = Duration::from_millis(50);

/// What became of one item.
pub struct Answer {
    /// Its record, as it is to be written.
    pub record: Vec<u8>,
    pub verdict: Verdict,
    /// How many nodes its search took.
    pub nodes: u64,
}

/// A list being solved.
pub struct Batch<'a> {
    pub pool: &'a Arc<rayon::ThreadPool>,
    pub cancel: &'a Cancel,
    pub output: &'a mut Output,
    pub summary: &'a mut Summary,
    /// The best guess so far at how many items there are in all, for the bar.
    pub expected: &'a dyn Fn() -> Option<u64>,
}

impl Batch<'_> {
    /// Writes the answer to each item, in order. `size` tells roughly how many bytes an item holds.
    ///
    /// An error from `answer` ends the batch, as does an interrupt; the answers before it are kept.
    pub fn run<T: Send + 'static>(
        mut self,
        items: impl Iterator<Item = T> + Send + 'static,
        size: fn(&T) -> usize,
        answer: impl Fn(T) -> Result<Answer> + Send + Sync + 'static,
    ) -> Result<()> {
        let cancel = self.cancel.clone();
        let work = move |item| match cancel.is_cancelled() {
            true => Err(Error::Cancelled.into()),
            false => answer(item),
        };
        let result = |answer: &Result<Answer>| answer.as_ref().map_or(0, |it| it.record.len());
        self.summary.start_clock();
        let ended = self.drain(Ordered::new(self.pool, items, Scales { item: size, result }, work));
        let flushed = self.output.flush();
        self.summary.stop_clock();
        flushed.and(ended)
    }

    fn drain<T: Send + 'static>(&mut self, mut answers: Ordered<T, Result<Answer>>) -> Result<()> {
        let mut progress = Progress::default();
        let mut patience = Duration::ZERO;
        loop {
            match answers.next_within(std::mem::take(&mut patience)) {
                Poll::Ready(None) if !interrupt::is_signalled() => return Ok(()),
                Poll::Ready(Some(answer)) => {
                    let answer = answer?;
                    self.output.write(&answer.record)?;
                    self.summary.count(answer.verdict, answer.nodes);
                    // Reading the clock would be much of the cost of a cheap item.
                    if !self.summary.done().is_multiple_of(256) {
                        continue;
                    }
                }
                Poll::Pending if !self.cancel.is_cancelled() => {
                    self.output.flush()?;
                    patience = TICK;
                }
                Poll::Ready(None) | Poll::Pending => return Err(Error::Cancelled.into()),
            }
            progress.show(self.summary, self.expected);
        }
    }
}
