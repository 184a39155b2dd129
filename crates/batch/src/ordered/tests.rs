use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Barrier, Mutex,
        atomic::{AtomicUsize, Ordering::SeqCst},
        mpsc,
    },
    task::Poll,
    thread,
    time::Duration,
};

use super::{Ordered, SizeOf, WINDOW};

fn pool(threads: usize) -> Arc<rayon::ThreadPool> {
    Arc::new(rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap())
}

fn light<T, U>() -> SizeOf<T, U> {
    SizeOf { item: |_| 0, result: |_| 0 }
}

fn counter() -> (Arc<AtomicUsize>, impl Fn() + Send + Sync) {
    let count = Arc::new(AtomicUsize::new(0));
    (Arc::clone(&count), move || _ = count.fetch_add(1, SeqCst))
}

/// Waits for `count` to reach `expected`, and checks that it goes no further.
fn settles_at(count: &AtomicUsize, expected: usize) {
    while count.load(SeqCst) < expected {
        thread::sleep(Duration::from_millis(1));
    }
    thread::sleep(Duration::from_millis(20));
    assert_eq!(count.load(SeqCst), expected);
}

#[test]
fn results_are_those_of_a_plain_map() {
    for (threads, items) in [(1, 0), (1, 3 * WINDOW), (2, 1), (5, 5 * WINDOW + 7)] {
        let squares = Ordered::new(&pool(threads), 0..items, light(), |n| n * n);
        assert!(squares.eq((0..items).map(|n| n * n)));
    }
}

#[test]
fn a_blocked_reader_holds_back_no_result() {
    let (send, receive) = mpsc::channel();
    let mut results = Ordered::new(&pool(2), receive.into_iter(), light(), |n: u32| n + 1);
    for n in 0..200 {
        assert_eq!(results.next_within(Duration::ZERO), Poll::Pending);
        send.send(n).unwrap();
        assert_eq!(results.next(), Some(n + 1));
    }
    assert_eq!(results.next_within(Duration::from_millis(15)), Poll::Pending);
    drop(send);
    assert_eq!(results.next(), None);
}

#[test]
fn a_slow_item_lets_one_window_pass_and_then_gets_the_idle_threads() {
    let (done, count) = counter();
    let gate = Arc::new(Barrier::new(2));
    let (pool, worker_gate) = (pool(2), Arc::clone(&gate));
    let results = Ordered::new(&pool, 0.., light(), move |n: usize| {
        match n {
            0 => _ = worker_gate.wait(),
            _ => count(),
        }
        n
    });
    settles_at(&done, WINDOW - 1);
    pool.install(|| gate.wait());
    assert!(results.take(2 * WINDOW).eq(0..2 * WINDOW));
}

#[test]
fn slow_items_run_side_by_side() {
    let together = Barrier::new(4);
    let leaders = Ordered::new(&pool(4), 0..12, light(), move |_| together.wait().is_leader());
    assert_eq!(leaders.filter(|&leader| leader).count(), 3);
}

#[test]
fn heavy_items_and_results_do_not_fill_the_window() {
    let ((read, count_read), (done, count_done)) = (counter(), counter());
    let sizes = SizeOf { item: |_| 8 << 20, result: |_| 16 << 20 };
    let items = (0..100).inspect(move |_| count_read());
    let results = Ordered::new(&pool(1), items, sizes, move |n| (count_done(), n).1);
    settles_at(&done, 2);
    settles_at(&read, 2 + 4);
    assert!(results.eq(0..100));
}

#[test]
fn work_that_forks_under_a_lock_is_never_entered_twice_on_a_thread() {
    let locks: Vec<Mutex<()>> = (0..3).map(|_| Mutex::new(())).collect();
    let items = (0..300).inspect(|_| thread::yield_now());
    let results = Ordered::new(&pool(3), items, light(), move |n| {
        let _held = locks[rayon::current_thread_index().unwrap()].try_lock().unwrap();
        rayon::join(rayon::yield_now, thread::yield_now);
        n
    });
    assert!(results.eq(0..300));
}

#[test]
fn dropping_the_results_releases_an_endless_input() {
    let (alive, released) = mpsc::channel::<()>();
    let items = (0u64..).inspect(move |_| _ = &alive);
    assert_eq!(Ordered::new(&pool(2), items, light(), |n| n).nth(10), Some(10));
    assert!(released.recv().is_err());
}

#[test]
fn panics_reach_the_caller_after_the_results_before_them() {
    let in_work = Ordered::new(&pool(2), 0..5, light(), |n| assert_ne!(n, 3));
    let in_input = Ordered::new(&pool(2), (0..5).inspect(|&n| assert_ne!(n, 3)), light(), drop);
    for mut results in [in_work, in_input] {
        assert_eq!(results.by_ref().take(3).count(), 3);
        assert!(catch_unwind(AssertUnwindSafe(|| results.next())).is_err());
    }
}
