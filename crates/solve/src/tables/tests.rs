use std::{
    sync::{Barrier, atomic::AtomicUsize},
    thread,
};

use tripole_core::Metric;
use tripole_puzzles::{Moves, Puzzle};
use tripole_registry::SKEWB;

use super::{
    chooser::{Choice, Estimate, Price, choose},
    slot::Slot,
    *,
};
use crate::{Options, Resources, Solver, units::ByteSize};

const MB: u64 = 1_000_000;

fn solver(memory: Option<u64>) -> Solver {
    let options = Options { memory: memory.map(ByteSize), ..Options::default() };
    Solver::new(options, Resources { threads: Some(1), ..Resources::default() }).unwrap()
}

/// Changes `slot` to a table that is just its own size, and returns the one that it then has.
fn grow(solver: &Solver, slot: &Slot<u64>, bytes: u64, patience: Duration) -> Option<u64> {
    let choice = Choice { candidate: bytes, bytes, patience: Some(patience) };
    let table = slot.replace(&solver.context(0, &Cancel::new()), |_| Some(choice), Ok);
    table.unwrap().map(|table| *table)
}

#[test]
fn whole_cubes_and_goals_share_the_default_budget() {
    let (solver, all) = (solver(None), default_budget());
    let budget = &solver.tables().budget;
    let (goal, whole) = (budget.reserve(all / 2).unwrap(), budget.overdraw(all / 2));
    assert!(budget.fits() && budget.reserve(2).is_none());
    let stored = budget.overdraw(all);
    assert!(!budget.fits());
    drop(goal);
    assert!(budget.fits() && budget.free() == 0);
    drop((whole, stored));
    assert_eq!(budget.free(), all);
}

#[test]
fn threads_that_want_one_table_load_it_once_even_if_it_is_cleared_while_held() {
    let (slot, loads, all_hold) = (Slot::default(), AtomicUsize::new(0), Barrier::new(4));
    let get = || slot.get_or_load(&Cancel::new(), || Ok((loads.fetch_add(1, Relaxed), None)));
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let _held = get();
                slot.clear();
                let _again = get();
                all_hold.wait();
            });
        }
    });
    slot.clear();
    assert_eq!(*get().unwrap(), 1);
}

#[test]
fn a_larger_table_waits_for_the_memory_of_the_one_that_it_replaces() {
    let (solver, slot) = (solver(Some(20 * MB)), Slot::default());
    assert_eq!(grow(&solver, &slot, 8 * MB, Duration::ZERO), Some(8 * MB));
    let held = slot.get();
    assert_eq!(grow(&solver, &slot, 16 * MB, Duration::ZERO), Some(8 * MB));
    thread::scope(|scope| {
        let growing = scope.spawn(|| grow(&solver, &slot, 16 * MB, Duration::MAX));
        while slot.get().is_some() {
            thread::yield_now();
        }
        drop(held);
        assert_eq!(growing.join().unwrap(), Some(16 * MB));
    });
    // Nobody is going to release this memory, so there is no wait.
    assert_eq!(grow(&solver, &Slot::default(), 8 * MB, Duration::MAX), None);
    assert_eq!(solver.tables().peak_bytes(), 16 * MB);
}

#[test]
fn a_wait_for_memory_can_be_cancelled() {
    let (solver, cancel) = (solver(Some(20 * MB)), Cancel::new());
    let tables = solver.tables();
    let _held = tables.budget.reserve(10 * MB);
    thread::scope(|scope| {
        let waiting = scope.spawn(|| tables.claim(16 * MB, &cancel).err());
        while tables.budget.fits() {
            thread::yield_now();
        }
        cancel.cancel();
        assert_eq!(waiting.join().unwrap(), Some(Error::Cancelled));
    });
    assert_eq!(tables.budget.free(), 10 * MB);
}

#[test]
fn the_soonest_table_is_chosen_but_no_near_copy_of_a_stored_one() {
    let (solver, cancel) = (solver(Some(100 * MB)), Cancel::new());
    let pick = |limits, tables: &[(u64, Price, f64)]| {
        let estimate = |&(size, price, searches): &(u64, _, _)| Estimate {
            candidate: size,
            bytes: size * MB,
            price,
            searches,
        };
        let estimates = tables.iter().map(estimate).collect();
        choose(&solver.context(0, &cancel), limits, estimates).map(|it| it.candidate)
    };
    let (small, large) = ((1, Price::Build(1.0), 50.0), (60, Price::BuildAndStore(9.0), 30.0));
    assert_eq!(pick((99.0, 99.0), &[small, large]), Some(60));
    assert_eq!(pick((99.0, 5.0), &[small, large]), Some(1));
    assert_eq!(pick((35.0, 99.0), &[small, large]), None);
    let stored = |size, searches| (size, Price::Load(20.0), searches);
    assert_eq!(pick((99.0, 99.0), &[large, stored(50, 35.0)]), Some(50));
    assert_eq!(pick((99.0, 99.0), &[large, stored(80, 25.0)]), Some(80));
    assert_eq!(pick((99.0, 99.0), &[large, stored(20, 45.0)]), Some(60));
    assert_eq!(pick((99.0, 99.0), &[large, stored(900, 25.0)]), Some(60));
}

#[test]
fn a_puzzle_forecasts_the_searches_of_all_the_roots_of_a_position() {
    const LENGTH: u8 = 10;
    let seconds_on_the_table_for = |roots| {
        let (solver, cancel) = (solver(Some(20 * MB)), Cancel::new());
        let cx = solver.context(0, &cancel);
        let skewb = Puzzle::built_in(SKEWB).unwrap();
        let moves = Moves::new(skewb, Some("U,L,R,B"), Metric::Htm).unwrap();
        let problem = moves.problem(&[skewb.solved().clone()], cx.tables.simd());
        let tables = PuzzleTables::new(problem, false, true);
        cx.tables.begin_cube();
        (0..roots).for_each(|_| drop(tables.for_search(&cx, 0)));
        match &*tables.for_search(&cx, LENGTH).unwrap() {
            PuzzleTable::Pruning(table) => table.seconds(&tables.problem, LENGTH),
            PuzzleTable::Exact(_) => 0.0,
        }
    };
    assert!(seconds_on_the_table_for(60) < seconds_on_the_table_for(1) / 2.0);
}
