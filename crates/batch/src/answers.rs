//! The answers to a stream of cubes, in order, whose deep searches may wait for each other.
//!
//! Each item is first tried as it comes, through an [`Ordered`] map. If that puts a search aside, the
//! item is *held*, and so is every later one. When no more can be had or held, a round of the
//! [`Backlog`] takes the searches further, and the items whose searches are ready are tried again.

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{
        Arc,
        mpsc::{Receiver, channel},
    },
    task::Poll,
    thread,
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use rayon::{ThreadPool, prelude::*};
use tripole_solve::{Attempt, Backlog, Cancel, Deferred, Held, Solver};

use crate::{Ordered, SizeOf};

/// A round starts without more items once none has had to wait for this long,
const LULL: Duration = Duration::from_secs(2);
/// or once they have been gathered for this long.
const GATHERING: Duration = Duration::from_secs(120);

/// An item that has been tried.
enum Tried<T, U> {
    /// Its result, and the time of the search that it waited for.
    Done(U, Duration),
    Waiting(T, Box<Deferred>),
}

type Queue<T, U> = VecDeque<Tried<T, U>>;
type Round<T, U> = Receiver<thread::Result<Queue<T, U>>>;

/// The results of a function on each item of a stream, in order. Dropping it starts no more items.
pub struct Answers<T, U> {
    first_tries: Ordered<T, Tried<T, U>>,
    rounds: Option<Arc<Rounds<T, U>>>,
    /// The items from the first that waits on, unless a round has them.
    held: Queue<T, U>,
    /// Gives them back. The lock only lets the stream be shared.
    round: Option<Mutex<Round<T, U>>>,
    /// How many they are, and their memory.
    count: usize,
    bytes: u64,
    /// When the items for the next round began to be gathered, and when the last had to wait.
    gathering: Option<[Instant; 2]>,
}

type Work<T, U> = dyn Fn(T, &Attempt<'_>) -> U + Send + Sync;

struct Rounds<T, U> {
    backlog: Backlog,
    pool: Arc<ThreadPool>,
    work: Arc<Work<T, U>>,
    sizes: SizeOf<T, U>,
}

impl<T: Clone + Send + 'static, U: Send + 'static> Answers<T, U> {
    /// Starts to read `items` and to run `work` on them in `pool`, as [`Ordered::new`] does.
    ///
    /// If `work` hands its attempt to `solver`, it may be run on an item again, and only its last
    /// result counts.
    pub fn new(
        (pool, solver): (&Arc<ThreadPool>, Option<&Solver>),
        cancel: &Cancel,
        items: impl Iterator<Item = T> + Send + 'static,
        sizes: SizeOf<T, U>,
        work: impl Fn(T, &Attempt<'_>) -> U + Send + Sync + 'static,
    ) -> Self {
        let work: Arc<Work<T, U>> = Arc::new(work);
        let backlog = solver.and_then(|solver| Backlog::new(solver, pool, cancel));
        let rounds = backlog.map(|backlog| {
            Arc::new(Rounds { backlog, pool: pool.clone(), work: work.clone(), sizes })
        });
        let (reading, trying, cancel) = (rounds.clone(), rounds.clone(), cancel.clone());
        let items = items.inspect(move |_| reading.iter().for_each(|it| it.backlog.note_read()));
        let first_try = move |item| match &trying {
            Some(rounds) => rounds.attempt(item, None),
            None => Tried::Done(work(item, &Attempt::alone(&cancel)), Duration::ZERO),
        };
        let most = solver.and_then(Solver::most_read_ahead);
        let sizes = (sizes.item, move |tried: &_| size_of_tried(tried, sizes));
        let first_tries = Ordered::within(most, pool, items, sizes, first_try);
        Answers {
            first_tries,
            rounds,
            held: VecDeque::new(),
            round: None,
            count: 0,
            bytes: 0,
            gathering: None,
        }
    }

    /// The next result, `None` after the last, or `Pending` if it is not ready within `patience`.
    pub fn next_within(&mut self, patience: Duration) -> Poll<Option<U>> {
        if self.count == 0 {
            match std::task::ready!(self.first_tries.next_within(patience)) {
                Some(Tried::Done(result, _)) => return Poll::Ready(Some(result)),
                Some(waiting) => self.hold(waiting),
                None => return Poll::Ready(None),
            }
        }
        let (start, rounds) =
            (Instant::now(), self.rounds.clone().expect("only a backlog makes items wait"));
        loop {
            let left = patience.saturating_sub(start.elapsed());
            if let Some(round) = &mut self.round {
                let Ok(held) = round.get_mut().recv_timeout(left) else { return Poll::Pending };
                self.held = held.unwrap_or_else(|panic| resume_unwind(panic));
                self.bytes = self.held.iter().map(|it| rounds.bytes(it)).sum();
                self.round = None;
                self.first_tries.set_paused(false);
            }
            if let Some(done) = self.held.pop_front_if(|it| matches!(it, Tried::Done(..))) {
                (self.count, self.bytes) = (self.count - 1, self.bytes - rounds.bytes(&done));
                let Tried::Done(result, _) = done else { unreachable!("it has been matched") };
                return Poll::Ready(Some(result));
            }
            std::task::ready!(self.gather(&rounds, left));
            self.start_round(rounds.clone());
        }
    }

    /// How many items are held, beyond those that any stream reads ahead.
    pub fn held(&self) -> usize {
        self.count
    }

    fn hold(&mut self, tried: Tried<T, U>) {
        self.bytes += self.rounds.as_ref().map_or(0, |rounds| rounds.bytes(&tried));
        if let (Tried::Waiting(..), Some([_, last])) = (&tried, &mut self.gathering) {
            *last = Instant::now();
        }
        self.held.push_back(tried);
        self.count += 1;
    }

    /// Holds the items that are at hand, as far as there is room, unless `patience` runs out first.
    fn gather(&mut self, rounds: &Rounds<T, U>, patience: Duration) -> Poll<()> {
        let (start, most) = (Instant::now(), rounds.backlog.most_held());
        while let [began, last] = *self.gathering.get_or_insert([start; 2])
            && began.elapsed() < GATHERING
            && last.elapsed() < LULL
            && self.bytes < most
            && !self.first_tries.is_drained()
        {
            let left = patience.saturating_sub(start.elapsed());
            match self.first_tries.next_within(left.min(LULL)) {
                Poll::Ready(tried) => tried.into_iter().for_each(|it| self.hold(it)),
                Poll::Pending if left.is_zero() => return Poll::Pending,
                Poll::Pending => {}
            }
        }
        self.gathering = None;
        Poll::Ready(())
    }

    /// Hands the held items to a thread of its own, which may have to wait for tables.
    fn start_round(&mut self, rounds: Arc<Rounds<T, U>>) {
        let (sender, receiver) = channel();
        let (held, bytes) = (std::mem::take(&mut self.held), self.bytes);
        self.first_tries.set_paused(true);
        self.round = Some(Mutex::new(receiver));
        thread::spawn(move || {
            sender.send(catch_unwind(AssertUnwindSafe(|| rounds.make(held, bytes)))).ok()
        });
    }
}

impl<T: Clone + Send + 'static, U: Send + 'static> Iterator for Answers<T, U> {
    type Item = U;

    fn next(&mut self) -> Option<U> {
        loop {
            if let Poll::Ready(next) = self.next_within(Duration::from_secs(60)) {
                return next;
            }
        }
    }
}

impl<T, U> Drop for Answers<T, U> {
    fn drop(&mut self) {
        self.rounds.iter().for_each(|rounds| rounds.backlog.abandon());
    }
}

fn size_of_tried<T, U>(tried: &Tried<T, U>, sizes: SizeOf<T, U>) -> usize {
    match tried {
        Tried::Done(result, _) => (sizes.result)(result),
        Tried::Waiting(item, _) => (sizes.item)(item),
    }
}

impl<T: Clone + Send, U: Send> Rounds<T, U> {
    fn attempt(&self, item: T, deferred: Option<Box<Deferred>>) -> Tried<T, U> {
        let time = deferred.as_ref().map_or(Duration::ZERO, |it| it.time());
        let attempt = Attempt::in_batch(&self.backlog, deferred);
        let result = (self.work)(item.clone(), &attempt);
        if let Some(deferred) = attempt.into_deferred() {
            return Tried::Waiting(item, deferred);
        }
        self.backlog.note_answered();
        Tried::Done(result, time)
    }

    /// The memory that a held item takes. It has a place in two queues during a round.
    fn bytes(&self, tried: &Tried<T, U>) -> u64 {
        (3 * size_of_val(tried) + 2 * size_of::<Deferred>() + size_of_tried(tried, self.sizes))
            as u64
    }

    /// Makes a round for the `held` items, and tries again those that it helps.
    fn make(&self, mut held: Queue<T, U>, bytes: u64) -> Queue<T, U> {
        let (mut waiting, mut time) = (Vec::new(), Duration::ZERO);
        for tried in &mut held {
            match tried {
                Tried::Done(_, spent) => time += *spent,
                Tried::Waiting(_, deferred) => {
                    time += deferred.time();
                    waiting.push(&mut **deferred);
                }
            }
        }
        self.backlog.advance(&mut waiting, Held { bytes, time });
        let retry = |tried| match tried {
            Tried::Waiting(item, deferred) if deferred.is_ready() => {
                self.attempt(item, Some(deferred))
            }
            other => other,
        };
        let retried: Vec<_> = self
            .pool
            .install(|| Vec::from(held).into_par_iter().with_max_len(16).map(retry).collect());
        retried.into()
    }
}
