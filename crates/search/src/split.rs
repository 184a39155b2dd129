//! Sharing the first layers of one search among threads, with an answer that does not depend on
//! them.

use std::sync::{
    Mutex, RwLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::{Effort, Meter, Stop};

/// A search of fewer table reads than this is over before another thread would wake.
const WORTH_SHARING: f64 = 50_000.0;

/// Runs tasks `0..count` and yields the result of the first, by index, that finds something.
///
/// Tasks are handed out in order to this thread and to any thread of the current rayon pool that is
/// idle, if all of them together are expected to take enough `reads`. If time runs out, what a
/// later task has found is better than nothing, and is yielded.
pub fn first<T: Send>(
    count: usize,
    reads: f64,
    meter: &mut Meter<'_>,
    task: impl Fn(usize, &mut Meter<'_>) -> Result<Option<T>, Stop> + Sync,
) -> Result<Option<T>, Stop> {
    if count < 2 || reads < WORTH_SHARING || rayon::current_num_threads() == 1 {
        return (0..count).find_map(|index| task(index, meter).transpose()).transpose();
    }
    let race = Race {
        count,
        next: AtomicUsize::new(0),
        first: AtomicUsize::new(usize::MAX),
        found: Mutex::new(Vec::new()),
        stop: Mutex::new(None),
    };
    let running = RwLock::new(());
    meter.paused(|effort| {
        rayon::in_place_scope(|scope| {
            for _ in 1..rayon::current_num_threads().min(count) {
                scope.spawn(|_| {
                    let _running = running.read();
                    race.run(effort, &task);
                });
            }
            race.run(effort, &task);
            // Wait for the helpers here. Left to the scope, this thread would fill the wait with
            // some other cube of the batch, and this cube's answer would have to wait for that.
            drop(running.write());
        });
    });
    race.result()
}

struct Race<T> {
    count: usize,
    next: AtomicUsize,
    first: AtomicUsize,
    found: Mutex<Vec<(usize, T)>>,
    stop: Mutex<Option<Stop>>,
}

pub(crate) const UNPOISONED: &str = "nothing panics under this lock";

impl<T> Race<T> {
    fn run(
        &self,
        effort: &Effort<'_>,
        task: &impl Fn(usize, &mut Meter<'_>) -> Result<Option<T>, Stop>,
    ) {
        let mut meter = effort.meter();
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            if index >= self.count.min(self.first.load(Relaxed)) {
                return;
            }
            meter.task = Some((index, &self.first));
            match task(index, &mut meter) {
                Ok(None) | Err(Stop::Superseded) => {}
                Ok(Some(found)) => {
                    self.first.fetch_min(index, Relaxed);
                    self.found.lock().expect(UNPOISONED).push((index, found));
                }
                Err(stop) => return *self.stop.lock().expect(UNPOISONED) = Some(stop),
            }
        }
    }

    fn result(self) -> Result<Option<T>, Stop> {
        let found = self.found.into_inner().expect(UNPOISONED);
        let first = found.into_iter().min_by_key(|&(index, _)| index).map(|(_, found)| found);
        match self.stop.into_inner().expect(UNPOISONED) {
            Some(Stop::OutOfTime) if first.is_some() => Ok(first),
            Some(stop) => Err(stop),
            None => Ok(first),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Barrier, atomic::AtomicBool};

    use super::*;

    type Outcome = Result<Option<usize>, Stop>;

    fn on_threads(threads: usize, count: usize, task: impl Fn(usize) -> Outcome + Sync) -> Outcome {
        let (never, pool) = (AtomicBool::new(false), rayon::ThreadPoolBuilder::new());
        let effort = Effort::new(&never, None);
        let checked = |index, meter: &mut Meter<'_>| meter.check().and_then(|()| task(index));
        let pool = pool.num_threads(threads).build().unwrap();
        pool.install(|| first(count, f64::MAX, &mut effort.meter(), checked))
    }

    #[test]
    fn the_first_task_by_index_wins_and_every_task_before_it_runs() {
        for (threads, winner) in [1, 3].into_iter().flat_map(|it| [0, 17, 39, 40].map(|n| (it, n)))
        {
            let runs = [const { AtomicUsize::new(0) }; 40];
            let found = on_threads(threads, runs.len(), |index| {
                runs[index].fetch_add(1, Relaxed);
                Ok((index >= winner).then_some(index))
            });
            assert_eq!(found, Ok((winner < runs.len()).then_some(winner)));
            assert!(runs[..winner].iter().all(|runs| runs.load(Relaxed) == 1));
        }
    }

    /// The outcome of two tasks that are both under way before either ends.
    fn of_both(outcomes: [Outcome; 2]) -> Outcome {
        let started = Barrier::new(2);
        on_threads(2, 2, |index| {
            started.wait();
            outcomes[index].clone()
        })
    }

    #[test]
    fn a_stopped_task_is_never_taken_for_one_that_found_nothing() {
        assert_eq!(of_both([Err(Stop::OutOfTime), Ok(None)]), Err(Stop::OutOfTime));
        assert_eq!(of_both([Err(Stop::OutOfTime), Ok(Some(1))]), Ok(Some(1)));
        assert_eq!(of_both([Err(Stop::Cancelled), Ok(Some(1))]), Err(Stop::Cancelled));
        assert_eq!(of_both([Ok(Some(0)), Ok(Some(1))]), Ok(Some(0)));
    }
}
