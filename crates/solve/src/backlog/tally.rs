//! How deep a batch's cubes have turned out to be, and so how much work a waiting one is likely to need.
//!
//! A sweep for one depth takes nearly as long as one for that depth and the next. But a list may be of
//! random cubes, which nearly all need the next, or of scrambles of just this length, which don't. So
//! a few *scouts* search a depth alone before a sweep is planned around it.

use std::cmp::Reverse;

use tripole_core::{ColdSort, Depth, Metric};
use tripole_search::{estimate, optimal::Deepening};

/// So many searches tell whether a depth is likely to be passed.
const SCOUTS: usize = 8;

/// By depth: how many searches have ruled it out, and how many have ended there.
#[derive(Default)]
pub(super) struct Tally {
    passed: [f64; 32],
    solved: [f64; 32],
}

impl Tally {
    /// Counts what a round has done for `search`, which was at the depth `from`.
    pub fn count(&mut self, metric: Metric, from: Depth, search: &Deepening) {
        (from..search.depth())
            .step_by(metric.stride().into())
            .for_each(|depth| self.passed[usize::from(depth)] += 1.0);
        if search.solutions().is_some() {
            self.solved[usize::from(search.depth())] += 1.0;
        }
    }

    /// Whether most searches pass `depth`, if enough have tried.
    fn is_passed(&self, depth: Depth) -> Option<bool> {
        let (passed, solved) = (self.passed[usize::from(depth)], self.solved[usize::from(depth)]);
        (passed + solved >= SCOUTS as f64).then_some(passed >= 5.0 * solved)
    }

    /// The first depth, from that of `search` on, that it is not likely to pass.
    fn horizon(&self, metric: Metric, search: &Deepening) -> Depth {
        let mut depth = search.depth();
        let has_next = |depth| {
            depth + metric.stride() <= search.deepest() && estimate::is_barren(metric, depth)
        };
        while has_next(depth) && self.is_passed(depth) == Some(true) {
            depth += metric.stride();
        }
        depth
    }

    /// The horizon of `search`, and the work that it should do up to there.
    pub fn needed(&self, metric: Metric, search: &Deepening) -> (Depth, f64) {
        let horizon = self.horizon(metric, search);
        let later = (search.depth()..=horizon).step_by(metric.stride().into()).skip(1);
        (
            horizon,
            search.next_work(metric)
                + later.map(|depth| search.first_work(metric, depth)).sum::<f64>(),
        )
    }

    /// The searches of the next round: some scouts if many would gain by that, and else all.
    pub fn next_searches<'s>(
        &self,
        metric: Metric,
        searches: &'s mut [&mut Deepening],
    ) -> Vec<&'s mut Deepening> {
        let unknown = searches.iter().filter(|search| self.wants_scout(metric, search)).count();
        let all = searches.iter_mut().map(|search| &mut **search);
        if unknown < 8 * SCOUTS {
            return all.collect();
        }
        // The deepest go first, and among equals they are from all over the list.
        let mut scouts =
            Vec::from_iter(all.filter(|search| self.wants_scout(metric, search)).enumerate());
        scouts.cold_sort_by_key(|(at, search)| (Reverse(search.depth()), at.reverse_bits()));
        scouts.into_iter().map(|(_, search)| search).take(SCOUTS).collect()
    }

    /// Whether `search` could tell more of its horizon.
    fn wants_scout(&self, metric: Metric, search: &Deepening) -> bool {
        let horizon = self.horizon(metric, search);
        horizon < search.deepest()
            && estimate::is_barren(metric, horizon)
            && self.is_passed(horizon).is_none()
    }
}
