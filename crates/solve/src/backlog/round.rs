//! One round: the choice of its tables and of its kind, and the work itself.
//!
//! A search alone wants all of the budget for its tables. A sweep wants smaller ones, and the rest
//! for its nodes.

use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use rayon::prelude::*;
use tripole_core::Depth;
use tripole_search::{
    Stop, estimate,
    optimal::{Deepening, Optimal, PassPlan, PassPlans, Room, Sweep, SweepPlan},
};
use tripole_tables::{
    Monitor,
    catalog::{FastTier, OptimalTier},
    platform::{Instant, cores_for},
};

use super::{Backlog, Deferred, Held};
use crate::{
    Caller, Event,
    context::Context,
    tables::chooser::{Estimate, Price, choose},
};

/// The most work, by the clock, that a killed run should lose. A round takes at most half of what
/// is left of it, and the earliest cubes first, so they are written before that runs out.
const MAX_UNSAVED: f64 = 27.0 * 60.0;
/// The seconds by the clock that a round may always take, and that it never passes.
const SHORTEST: f64 = 20.0;
const LONGEST: f64 = 6.0 * 60.0;
/// A sweep that overran by more than this was suspended, which says nothing of the next.
const SLOWEST_PACE: f64 = 8.0;
/// The seconds by the clock of a round without a sweep, after which its cubes can be written.
const ALONE: f64 = 2.0;

/// The seconds by the clock that a round may take, when so many are `unsaved`.
fn longest_round(unsaved: f64) -> f64 {
    ((MAX_UNSAVED - unsaved) / 2.0).clamp(SHORTEST, LONGEST)
}

impl Backlog {
    /// Takes the first of the `waiting` searches further. Call it on no thread of its pool.
    pub fn advance(&self, waiting: &mut [&mut Deferred], held: Held) {
        let mut searches = Vec::from_iter(waiting.iter_mut().map(|it| &mut it.search));
        let depths = Vec::from_iter(searches.iter().map(|search| search.depth()));
        let ended = self.round(&mut searches, held);
        let mut tally = self.tally.lock();
        for (deferred, depth) in waiting.iter_mut().zip(depths) {
            tally.count(self.solver.metric(), depth, &deferred.search);
            deferred.fault = ended.clone().err();
        }
    }

    /// How many of its threads can work at once.
    fn cores(&self) -> usize {
        cores_for(self.pool.current_num_threads())
    }

    fn round(&self, searches: &mut [&mut Deepening], held: Held) -> Result<(), Stop> {
        // Cubes that still have every thread may be waiting for whatever memory this would take.
        self.pool.install(|| ());
        let cx = self.solver.context(self.answered.load(Relaxed), &self.cancel);
        let (metric, _turn) = (cx.settings.metric, cx.tables.round.acquire(&self.cancel)?);
        let (tally, planned) = (self.tally.lock(), cx.tables.planned_tier());
        let mut searches = tally.next_searches(metric, searches);
        let needed = Vec::from_iter(searches.iter().map(|search| tally.needed(metric, search)));
        let (tier, plan) = self.choose(&cx, &searches, &needed, held);
        let (optimal, plans) = (cx.engine_of(tier)?, |depth| PassPlan::new(metric, depth, planned));
        let engine: (&Optimal, PassPlans<'_>) = (&optimal, &plans);
        // A sweep can do nothing for a search whose next task alone would fill its memory.
        match plan.map(|plan| self.sweep(&cx, engine, &plan, &mut searches)).transpose()? {
            Some(1..) => Ok(()),
            _ => self.alone(&cx, engine, &mut searches),
        }
    }

    /// Takes the first of `searches` further, each alone, for about the time of one round.
    fn alone(
        &self,
        cx: &Context<'_>,
        (engine, plans): (&Optimal, PassPlans<'_>),
        searches: &mut [&mut Deepening],
    ) -> Result<(), Stop> {
        let (metric, cores) = (cx.settings.metric, self.cores());
        let mut left = ALONE * cores as f64;
        let has_time = |search: &&&mut Deepening| {
            let next = (search.depth(), search.next_work(metric));
            left -= estimate::seconds(search.reads_alone(metric, next, engine.tier()));
            left > 0.0
        };
        let count = searches.iter().take_while(has_time).count().max(2 * cores);
        cx.announce(searches[0].depth(), engine.tier());
        let advance = |search: &mut &mut Deepening| {
            engine.advance(search, (plans, search.next_work(metric)), self.cancel.flag())
        };
        let searches = searches.par_iter_mut().take(count).with_max_len(1);
        self.pool.install(|| searches.try_for_each(advance))
    }

    /// The tables, and the sweep if any, that get the `needed` work done soonest.
    fn choose(
        &self,
        cx: &Context<'_>,
        searches: &[&mut Deepening],
        needed: &[(Depth, f64)],
        held: Held,
    ) -> (OptimalTier, Option<SweepPlan>) {
        let (tables, metric) = (cx.tables, cx.settings.metric);
        let unsaved = held.time.as_secs_f64() / self.pool.current_num_threads() as f64;
        let seconds = longest_round(unsaved) * self.cores() as f64 / *self.pace.lock();
        // Tables serve the cubes that are still to come too.
        let to_come = tables.still_to_come(self.read.load(Relaxed));
        let repeats = 1.0 + to_come as f64 / self.in_sight().max(1) as f64;
        let work: f64 = needed.iter().map(|it| it.1).sum();
        // A sweep would also do the next slices of a depth that is searched in several.
        let slices = |search: &Deepening, depth| {
            if search.first_work(metric, depth) < estimate::sequences(metric, depth) {
                3.0
            } else {
                1.0
            }
        };
        // A 64th of the budget is for the cubes that any batch reads ahead.
        let limit = tables.budget.limit();
        let room_beside = |tier: OptimalTier| {
            (limit / 64 * 63).saturating_sub(FastTier::Small.bytes() + tier.bytes())
        };
        let on_tier = |(tier, price): (OptimalTier, Price)| {
            let reads = searches.iter().zip(needed).map(|(search, &needed)| {
                slices(search, needed.0) * search.reads_alone(metric, needed, tier)
            });
            let alone = estimate::seconds(reads.sum());
            let bytes = room_beside(tier).saturating_sub(held.bytes);
            let room = Room { bytes, threads: self.pool.current_num_threads(), seconds };
            let plan = SweepPlan::best(metric, needed, [tier, tables.planned_tier()], room);
            let plan = plan.filter(|plan| work / plan.rate < alone);
            let searches = repeats * plan.as_ref().map_or(alone, |plan| work / plan.rate);
            Estimate { candidate: (tier, plan), bytes: tier.bytes(), price, searches }
        };
        let at_hand = on_tier((tables.tier_at_hand(), Price::Load(0.0)));
        let fits = |&(tier, _): &_| held.bytes <= room_beside(tier).max(limit / 64);
        let estimates = tables.optimal_candidates().filter(fits).map(on_tier).collect();
        let choice = choose(cx, (at_hand.searches, f64::INFINITY), estimates);
        choice.map_or(at_hand.candidate, |choice| choice.candidate)
    }

    /// Makes a sweep, and returns how many of `searches` it has taken further.
    fn sweep(
        &self,
        cx: &Context<'_>,
        (engine, passes): (&Optimal, PassPlans<'_>),
        plan: &SweepPlan,
        searches: &mut [&mut Deepening],
    ) -> Result<usize, Stop> {
        let _reservation = cx.tables.claim(plan.bytes, &self.cancel)?;
        let (began, cores) = (Instant::now(), self.cores() as f64);
        let expected = Duration::from_secs_f64(plan.seconds * *self.pace.lock() / cores);
        let cubes = plan.work.len();
        let depth = searches[..cubes].iter().map(|search| search.depth().into()).min().unwrap_or(0);
        cx.caller.tell(Event::SweepStarted { cubes, depth, expected });
        let monitor = &SweepMonitor(cx.caller, self);
        let sweep = Sweep { engine, plan, passes, monitor, cancel: self.cancel.flag() };
        let advanced = self.pool.install(|| sweep.run(searches));
        cx.caller.tell(Event::SweepEnded);
        *self.pace.lock() =
            (began.elapsed().as_secs_f64() * cores / plan.seconds).clamp(0.5, SLOWEST_PACE);
        advanced
    }
}

struct SweepMonitor<'a>(Caller<'a>, &'a Backlog);

impl Monitor for SweepMonitor<'_> {
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled() || self.1.is_abandoned.load(Relaxed)
    }

    fn advanced(&self, done: f64) {
        self.0.tell(Event::SweepAdvanced { done });
    }
}

#[test]
fn a_dozen_rounds_that_save_nothing_take_under_half_an_hour() {
    let unsaved = (0..12).fold(0.0, |unsaved, _| unsaved + longest_round(unsaved));
    assert!((20.0 * 60.0..30.0 * 60.0).contains(&unsaved));
}
