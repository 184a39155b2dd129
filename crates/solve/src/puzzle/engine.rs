//! A puzzle's searches as the driver's engine.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::ControlFlow,
    time::Duration,
};

use tripole_core::Depth;
use tripole_puzzles::{Descent, Path, Pattern, Problem, Start};
use tripole_search::{Meter, Stop};
use tripole_tables::platform::Instant;

use crate::{
    Event, MAX_SOLUTIONS,
    context::Context,
    driver::{Engine, Searched},
    tables::{Handle, PuzzleTable, PuzzleTables},
};

/// A search that takes fewer seconds than this is not worth announcing.
const WORTH_TELLING: f64 = 0.05;
/// The time that goes to an unfinished group, as a share of each search's.
const GROUP_SHARE: f64 = 0.5;

/// A path, and the problem that knows its steps' names.
pub(super) struct Solution<'a> {
    problem: &'a Problem,
    pub path: Path,
}

impl PartialEq for Solution<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl Eq for Solution<'_> {}

impl Hash for Solution<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.path.hash(state);
    }
}

impl fmt::Display for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problem.text(&self.path))
    }
}

pub(super) struct PuzzleSearch<'a> {
    cx: Context<'a>,
    tables: &'a PuzzleTables,
    start: Start,
    /// The exact table once there is one, and the way down it, unless that shows there is none.
    exact: Option<(Handle<PuzzleTable>, Option<Descent>)>,
    /// How many more solutions are wanted.
    wanted: usize,
    /// Whether the whole group of the moves has been asked if it can solve the position.
    has_asked_group: bool,
}

impl<'a> PuzzleSearch<'a> {
    /// The search from `position`, unless the moves cannot take it to a target.
    pub fn new(
        cx: Context<'a>,
        tables: &'a PuzzleTables,
        table: Handle<PuzzleTable>,
        position: Pattern,
        meter: &mut Meter<'_>,
    ) -> Option<PuzzleSearch<'a>> {
        let wanted = cx.settings.listing.map_or(1, |listing| listing.most.min(MAX_SOLUTIONS + 1));
        let start = tables.problem.start(position)?;
        let mut search =
            PuzzleSearch { cx, tables, start, exact: None, wanted, has_asked_group: true };
        let may_solve = match search.adopt(table, meter) {
            Some(_pruning) => {
                search.has_asked_group = tables.problem.knows_group();
                tables.problem.may_solve(&search.start)
            }
            None => !search.is_hopeless(),
        };
        may_solve.then_some(search)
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

    fn is_hopeless(&self) -> bool {
        matches!(self.exact, Some((_, None)))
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

impl<'a> Engine<Solution<'a>> for PuzzleSearch<'a> {
    fn next_length(&self, length: Depth) -> Depth {
        let least = match &self.exact {
            Some((_, Some(descent))) if length <= descent.length() => return descent.length(),
            _ => length,
        };
        self.tables.problem.next_length(&self.start, least)
    }

    fn search(
        &mut self,
        length: Depth,
        meter: &mut Meter<'_>,
        visit: &mut dyn FnMut(Solution<'a>) -> ControlFlow<()>,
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
                let expected = Duration::from_secs_f64(seconds.min(1e12));
                let expected = expected.min(cx.settings.time_limit.unwrap_or(Duration::MAX));
                cx.caller.tell(Event::Searching { depth: length.into(), expected });
            }
            if self.is_ruled_out_by_group(seconds, meter)? {
                return Ok(Searched::Hopeless);
            }
        }
        let (asked, wanted) = ((length, self.wanted), &mut self.wanted);
        let take = &mut |path| {
            *wanted = wanted.saturating_sub(1).max(1);
            visit(Solution { problem, path })
        };
        let exact = self.exact.as_mut().map(|(table, descent)| (&**table, descent));
        match (pruning.as_deref(), exact) {
            (Some(PuzzleTable::Pruning(table)), _) => {
                table.search((problem, &self.start), asked, meter, take).map(Searched::from)
            }
            (_, Some((PuzzleTable::Exact(table), Some(descent)))) => table
                .search((problem, &self.start, descent), asked, meter, take)
                .map(Searched::from),
            _ => Ok(Searched::Hopeless),
        }
    }
}
