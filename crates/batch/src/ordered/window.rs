//! The ring of items that have been read and not yet handed on.
//!
//! ```text
//!        taken                  claimed           read
//!   ... ---|-- at work, or done ---|--- waiting ---|--- free ---
//! ```
//!
//! A worker claims one item with one atomic step. That is cheap enough for items of a microsecond,
//! and unlike a chunk it can leave nothing stranded behind an item that takes hours.

use std::{
    sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst},
    thread,
};

use crossbeam_utils::CachePadded;
use parking_lot::Mutex;

/// Items and results under this size are bounded well enough by their number.
const LIGHT: usize = 4 << 10;

/// The most that heavy items, or heavy results, may hold before no more are made.
const BUDGET: usize = 32 << 20;

/// Tells roughly how many bytes an item and a result hold, so that large ones don't pile up.
pub struct SizeOf<T, U> {
    /// The size of an item.
    pub item: fn(&T) -> usize,
    /// The size of a result.
    pub result: fn(&U) -> usize,
}

impl<T, U> Clone for SizeOf<T, U> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, U> Copy for SizeOf<T, U> {}

/// The size of an item, and that of a result.
pub(super) type Sizes<T, U> = (fn(&T) -> usize, Box<dyn Fn(&U) -> usize + Send + Sync>);

/// A counter with a cache line to itself, since each is written by different threads.
type Cursor = CachePadded<AtomicU64>;

/// The bytes held by heavy values.
#[derive(Default)]
struct Load(AtomicUsize);

impl Load {
    fn add(&self, bytes: usize) {
        if bytes > LIGHT {
            self.0.fetch_add(bytes, SeqCst);
        }
    }

    /// Returns whether that brought the load back within the budget.
    fn remove(&self, bytes: usize) -> bool {
        bytes > LIGHT && (BUDGET..BUDGET + bytes).contains(&self.0.fetch_sub(bytes, SeqCst))
    }

    fn has_room(&self) -> bool {
        self.0.load(SeqCst) < BUDGET
    }
}

type Slot<T, U> = Mutex<Option<SlotState<T, U>>>;

enum SlotState<T, U> {
    Waiting(T),
    Done(thread::Result<U>),
}

/// A value that left the window.
pub struct Removed<V> {
    /// Its place in the stream, from 0.
    pub number: u64,
    pub value: V,
    /// Whether a thread that was held back for lack of room should now go on.
    pub made_room: bool,
}

/// One thread may push and one may take; any number may claim and finish.
pub struct Window<T, U> {
    slots: Box<[Slot<T, U>]>,
    read: Cursor,
    claimed: Cursor,
    taken: Cursor,
    sizes: Sizes<T, U>,
    items: Load,
    results: Load,
}

impl<T, U> Window<T, U> {
    /// A window of at least `size` slots.
    pub fn new(size: usize, sizes: Sizes<T, U>) -> Self {
        Window {
            slots: (0..size.next_power_of_two()).map(|_| Mutex::new(None)).collect(),
            read: Cursor::default(),
            claimed: Cursor::default(),
            taken: Cursor::default(),
            sizes,
            items: Load::default(),
            results: Load::default(),
        }
    }

    fn slot(&self, number: u64) -> &Slot<T, U> {
        &self.slots[number as usize & (self.slots.len() - 1)]
    }

    /// How many items the reader and the consumer deal with for one wake-up, when items are cheap.
    pub fn stride(&self) -> u64 {
        self.slots.len() as u64 / 4
    }

    pub fn read(&self) -> u64 {
        self.read.load(SeqCst)
    }

    pub fn taken(&self) -> u64 {
        self.taken.load(SeqCst)
    }

    pub fn has_room(&self) -> bool {
        self.read() - self.taken() < self.slots.len() as u64 && self.items.has_room()
    }

    pub fn has_work(&self) -> bool {
        self.claimed.load(SeqCst) < self.read() && self.results.has_room()
    }

    pub fn is_done(&self, number: u64) -> bool {
        matches!(*self.slot(number).lock(), Some(SlotState::Done(_)))
    }

    /// Adds an item, for which there must be room.
    pub fn push(&self, item: T) {
        self.items.add((self.sizes.0)(&item));
        *self.slot(self.read()).lock() = Some(SlotState::Waiting(item));
        self.read.fetch_add(1, SeqCst);
    }

    /// The earliest waiting item.
    pub fn claim(&self) -> Option<Removed<T>> {
        let advance = |next| (next < self.read() && self.results.has_room()).then_some(next + 1);
        let number = self.claimed.fetch_update(SeqCst, SeqCst, advance).ok()?;
        let Some(SlotState::Waiting(value)) = self.slot(number).lock().take() else {
            unreachable!("an item is in its slot before it is counted, and is claimed once")
        };
        Some(Removed { number, made_room: self.items.remove((self.sizes.0)(&value)), value })
    }

    pub fn finish(&self, number: u64, result: thread::Result<U>) {
        self.results.add(result.as_ref().map_or(0, &self.sizes.1));
        *self.slot(number).lock() = Some(SlotState::Done(result));
    }

    /// The next result in order, if it is done.
    pub fn take(&self) -> Option<Removed<thread::Result<U>>> {
        let number = self.taken();
        let done = self.slot(number).lock().take_if(|slot| matches!(slot, SlotState::Done(_)));
        let Some(SlotState::Done(value)) = done else { return None };
        self.taken.fetch_add(1, SeqCst);
        let lightened = self.results.remove(value.as_ref().map_or(0, &self.sizes.1));
        let made_room = lightened || (number + 1) & (self.stride() - 1) == 0;
        Some(Removed { number, value, made_room })
    }
}
