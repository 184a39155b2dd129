//! A puzzle's searches as the driver's engine.

use std::{ops::ControlFlow, sync::Arc, time::Duration};

use tripole_core::Depth;
use tripole_puzzles::{Descent, Start, Turn, Visit};
use tripole_search::{Meter, Stop};
use tripole_tables::{Error, platform::Instant};

use super::{PuzzleStep, Solution, plan::Searches};
use crate::{
    Event, MAX_SOLUTIONS,
    context::Context,
    driver::{Collector, Driver, Engine, Proof, Searched},
    step::Query,
    tables::{Handle, PuzzleTable, PuzzleTables},
};

/// A search that takes fewer seconds than this is not worth announcing.
const WORTH_TELLING: f64 = 0.05;
/// The time that goes to an unfinished group, as a share of each search's.
const GROUP_SHARE: f64 = 0.5;
/// The most solutions of one length that a search holds, padded ones included.
const MAX_HELD: usize = 4 * MAX_SOLUTIONS;

/// Runs the driver up to `limit`, with an engine for each root that the moves may take to its targets.
pub(super) fn run(
    Query { cx, step, start, listing, .. }: Query<'_, PuzzleStep>,
    searches: &Searches,
    limit: Depth,
    solutions: &mut dyn Collector<Solution>,
    meter: &mut Meter<'_>,
) -> Result<Proof, Error> {
    let (free, roots) = (step.rules.free_move(), start.roots.len());
    // Where solutions may repeat or be redundant, an engine cannot know how many are still wanted.
    let all_count = roots == 1 && free.is_none();
    let wanted =
        listing.map_or(1, |it| if all_count { it.most } else { usize::MAX }).min(MAX_SOLUTIONS + 1);
    let meets_all =
        listing.is_some() && start.plan.ways.are_all_met(step.puzzle(), &start.position);
    let mut engines: Vec<Box<dyn Engine<Solution>>> = Vec::new();
    for root in &start.roots {
        let tables = searches.tables(&start.plan, root);
        let Some(mut start) = tables.problem.start(root.pattern.clone()) else { continue };
        // A solution that begins by turning the free layer is a shorter one of another root. Under a cost
        // file it may still be cheaper.
        free.filter(|_| !searches.is_weighted).inspect(|&it| tables.problem.bar(&mut start, it));
        let (before, has_asked_group) = (root.free_turn, true);
        let is_finished = meets_all || listing.is_some() && tables.problem.is_finished(&start);
        let mut search = PuzzleSearch {
            cx,
            tables,
            before,
            start,
            is_finished,
            roots,
            exact: None,
            wanted,
            has_asked_group,
        };
        let table = meter.paused(|_| tables.current(&cx))?;
        if search.may_solve(table, meter) {
            engines.push(Box::new(search));
        }
    }
    Ok(Driver::exhaustive(engines, limit).run(solutions, meter))
}

struct PuzzleSearch<'a> {
    cx: Context<'a>,
    tables: &'a Arc<PuzzleTables>,
    /// The free turn before its solutions.
    before: Option<Turn>,
    start: Start,
    /// Whether it is at its goal already, so that any move to be searched for would only pad a solution.
    is_finished: bool,
    /// How many searches the position has.
    roots: usize,
    /// The exact table once there is one, and the way down it, unless that shows there is none.
    exact: Option<(Handle<PuzzleTable>, Option<Descent>)>,
    /// How many more solutions are wanted, at least.
    wanted: usize,
    /// Whether the whole group of the moves has been asked if it can solve the position.
    has_asked_group: bool,
}

impl PuzzleSearch<'_> {
    /// False if `table` or the group of the moves shows that there is no solution.
    fn may_solve(&mut self, table: Handle<PuzzleTable>, meter: &mut Meter<'_>) -> bool {
        if self.adopt(table, meter).is_none() {
            return !matches!(self.exact, Some((_, None)));
        }
        self.has_asked_group = self.tables.problem.knows_group();
        self.tables.problem.may_solve(&self.start)
    }

    /// Keeps `table` if it is the exact one. A pruning table is handed back, since it may have to
    /// make way for a larger one before the next length.
    fn adopt(
        &mut self,
        table: Handle<PuzzleTable>,
        meter: &mut Meter<'_>,
    ) -> Option<Handle<PuzzleTable>> {
        let PuzzleTable::Exact(exact) = &*table else { return Some(table) };
        let descent = exact.descend(&self.tables.problem, &self.start, meter);
        self.exact = Some((table, descent));
        None
    }

    /// Whether a large puzzle's group, with a share of the `seconds` that the next search will take, shows
    /// that no moves solve the position. A solvable one then loses little, and any other is found out in
    /// the end, since each search is longer than the last.
    fn is_ruled_out_by_group(&mut self, seconds: f64, meter: &mut Meter<'_>) -> Result<bool, Stop> {
        let (problem, started) = (&self.tables.problem, Instant::now());
        if self.has_asked_group || !self.tables.has_room_for_group() {
            return Ok(false);
        }
        let has_time =
            || seconds > WORTH_TELLING && started.elapsed().as_secs_f64() < GROUP_SHARE * seconds;
        while has_time() && problem.work_on_group() {
            meter.check()?;
        }
        self.has_asked_group = problem.knows_group();
        Ok(self.has_asked_group && !problem.may_solve(&self.start))
    }
}

impl Engine<Solution> for PuzzleSearch<'_> {
    fn next_length(&self, length: Depth) -> Depth {
        let next = match &self.exact {
            Some((_, Some(descent))) if length <= descent.length() => descent.length(),
            _ => self.tables.problem.next_length(&self.start, length),
        };
        if self.is_finished && next > self.start.spent() { Depth::MAX } else { next }
    }

    fn search(
        &mut self,
        length: Depth,
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(Solution) -> ControlFlow<()>,
    ) -> Result<Searched, Stop> {
        let (cx, tables, problem) = (self.cx, self.tables, &self.tables.problem);
        let mut pruning = None;
        if self.exact.is_none() {
            meter.check()?;
            let table = meter.paused(|_| tables.for_search(&cx, length - self.start.spent()))?;
            pruning = self.adopt(table, meter);
        }
        if let Some(PuzzleTable::Pruning(table)) = pruning.as_deref() {
            let seconds = table.seconds(problem, length - self.start.spent());
            if seconds > WORTH_TELLING {
                let expected = Duration::from_secs_f64((seconds * self.roots as f64).min(1e12));
                let expected = expected.min(cx.settings.time_limit.unwrap_or(Duration::MAX));
                cx.caller.tell(Event::Searching { depth: length.into(), expected });
            }
            if self.is_ruled_out_by_group(seconds, meter)? {
                return Ok(Searched::Hopeless);
            }
        }
        let (asked, before, wanted) = ((length, self.wanted), self.before, &mut self.wanted);
        let mut shown = 0;
        let take = &mut |path: Vec<u16>| {
            shown += 1;
            visit(Solution::new(before, problem.turns(&path)))
        };
        let exact = self.exact.as_mut().map(|(table, descent)| (&**table, descent));
        let flow = match (pruning.as_deref(), exact) {
            (Some(PuzzleTable::Pruning(table)), _) => in_rounds(asked.1, take, |most, visit| {
                table.search((problem, &self.start), (length, most), meter, visit)
            })?,
            (_, Some((PuzzleTable::Exact(table), Some(descent)))) => {
                table.search((problem, &self.start, descent), asked, meter, take)?
            }
            _ => return Ok(Searched::Hopeless),
        };
        if *wanted <= MAX_SOLUTIONS {
            *wanted = wanted.saturating_sub(shown).max(1);
        }
        Ok(flow.into())
    }
}

/// Shows `visit` the solutions of a `search` that holds them in memory, and so stops at the `most` that it is
/// asked for. If `visit` wants more, since some were of no use to it, the search starts again with more room.
fn in_rounds(
    mut most: usize,
    visit: Visit<'_>,
    mut search: impl FnMut(usize, Visit<'_>) -> Result<ControlFlow<()>, Stop>,
) -> Result<ControlFlow<()>, Stop> {
    let mut shown = 0;
    loop {
        let mut found = 0;
        let flow = search(most, &mut |path| {
            found += 1;
            if found > shown { visit(path) } else { ControlFlow::Continue(()) }
        })?;
        if flow.is_break() || found < most {
            return Ok(flow);
        } else if most == MAX_HELD {
            return Ok(ControlFlow::Break(()));
        }
        (shown, most) = (found, MAX_HELD.min(4 * most));
    }
}
