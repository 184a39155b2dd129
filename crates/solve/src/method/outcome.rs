//! What a method's searches have found and proved, as an [`Outcome`].

use tripole_core::Depth;
use tripole_search::Effort;

use super::{Method, Steps, beam::Beam, chain::Niss, widths::Round};
use crate::{Outcome, Status, context::Context, step::joined};

impl Method {
    /// No solution of its goal is shorter than this. Only the first step's search proves anything.
    fn lower_bound(&self, first_total: Depth) -> Depth {
        let (steps, first) = (self.steps(), &self.steps()[0]);
        let is_proved = match &self.steps {
            // Moves on the inverse may reach a later goal sooner than the first step could reach its own.
            Steps::Cube(chain) => {
                chain.proves(first_total)
                    && (chain.is_whole() || steps[1..].iter().all(|it| it.niss == Niss::None))
            }
            // A definition's last pattern need not meet its first.
            Steps::Puzzle(chain) => chain.puzzle().entry().is_some() || steps.len() == 1,
        };
        if is_proved && first.is_unrestricted() { first_total } else { 0 }
    }

    pub(super) fn print(
        &self,
        cx: Context<'_>,
        best: Option<Round>,
        beam: Beam,
        effort: &Effort<'_>,
    ) -> Outcome {
        let unsolved = |status| Outcome::unsolved(status, effort.nodes(), effort.time());
        let is_timed = cx.settings.time_limit.is_some();
        let Some(round) = best.filter(|it| !(is_timed && it.is_cut && it.solutions.is_empty()))
        else {
            return Outcome {
                lower_bound: Some(0),
                complete: beam.listing.map(|_| false),
                ..unsolved(Status::Timeout)
            };
        };
        let (all, complete) = (
            || round.solutions.iter().map(|it| &it.0),
            beam.listing.map(|_| !round.is_cut && !round.has_left_out),
        );
        let Some(first) = all().next() else {
            let step = &self.steps()[round.dead_end.unwrap_or(0)].goal;
            let reason = match round.is_cut {
                true => format!(
                    "the step {step} has no solution within the limits at width {}; a greater --width may find one",
                    beam.width
                ),
                false if round.has_left_out => format!(
                    "the step {step} has no solution within the limits among those that are searched"
                ),
                false => {
                    format!("the step {step} has no solution with its moves and within the limits")
                }
            };
            return Outcome { reason: Some(reason), complete, ..unsolved(Status::None) };
        };
        let shortest = all().map(|it| it.length).min().unwrap_or(0);
        let lower_bound =
            u32::from(round.first_total.map_or(0, |it| self.lower_bound(it))).min(shortest);
        let costs = round.solutions.iter().filter(|_| cx.settings.costing.is_some());
        let costs = Vec::from_iter(costs.map(|it| (f64::from(it.1) * 100.0).round() / 100.0));
        let is_listed = beam.listing.is_some();
        Outcome {
            solution: Some(first.solution.clone()),
            length: Some(first.length),
            goal: first.goal.clone(),
            orientation: first
                .orientation
                .as_ref()
                .map(|_| joined(all().filter_map(|it| it.orientation.clone()))),
            solutions: is_listed.then(|| all().map(|it| it.solution.clone()).collect()),
            optimal: first.length == lower_bound,
            lower_bound: Some(lower_bound),
            colours: all()
                .filter_map(|it| it.colour)
                .filter(|_| !cx.settings.colours.is_empty())
                .collect(),
            cost: costs.first().copied(),
            costs: (is_listed && !costs.is_empty()).then_some(costs),
            complete,
            variants: is_listed.then(|| all().map(|it| it.variant.clone()).collect()),
            steps: Some(first.steps.clone()),
            ..unsolved(Status::Solved)
        }
    }
}
