//! Costs on the puzzles other than the 3x3x3.
//!
//! The cheapest solution of all is found by the ordinary search, with each weight rounded down to some whole
//! units for the move's length. No solution costs less than its length in those, so the search can stop at
//! the length that the cheapest in hand would have.

use tripole_algs::cost::{Cost, CostFile};
use tripole_core::{Depth, Metric, notation};
use tripole_puzzles::{Rules, Turn};
use tripole_search::{Meter, Stop};

use super::{PuzzleStep, Solution, engine, plan::Searches};
use crate::{
    Error,
    cost::{CostedStep, Costing, Ranking},
    driver::Collector,
    settings::NO_LIMIT,
    step::{Listing, Query},
};

pub(super) enum PuzzleCost {
    /// The 3x3x3's model of two hands, and each turn under both its names.
    Hands(Box<Cost>, Vec<(Turn, notation::Turn)>),
    /// A file's weights, the searches in its rounded weights, and their unit.
    File(CostFile<Turn>, Box<Searches>, f64),
}

impl PuzzleCost {
    pub fn new(
        costing: &Costing,
        rules: &Rules,
        metric: Metric,
        searches: &Searches,
    ) -> Result<PuzzleCost, Error> {
        let Rules { puzzle, moves, .. } = rules;
        let is_counted = |turn: &Turn| {
            !puzzle.is_rotation_turn(*turn) || moves.turns().any(|it| it.once() == turn.once())
        };
        let turns_in =
            |key: &str| puzzle.turns(key).ok().filter(|turns| turns.iter().all(is_counted));
        let wanted = ["one move of this puzzle", "two moves of this puzzle"];
        if let Some(file) =
            costing.weights(|json| CostFile::parse(json, &turns_in, wanted, Turn::once))?
        {
            let (rounded, unit) = moves.rounded(|turn| file.of(turn));
            return Ok(PuzzleCost::File(file, searches.weighted(rounded).into(), unit));
        } else if !puzzle.data().is_some_and(|data| data.turns_as_a_cube) {
            let cause = "the model of hands is of the 3x3x3 and the 2x2x2; give a cost file";
            return Err(Error::InvalidOptions(cause.to_owned()));
        }
        let words = puzzle
            .move_names()
            .iter()
            .flat_map(|name| ["", "2", "'"].map(|it| format!("{name}{it}")));
        let both = |word: String| {
            Some((puzzle.turns(&word).ok()?[0], notation::parse_turns(&word).ok()?[0]))
        };
        let names = Vec::from_iter(words.filter_map(both));
        let listed = Vec::from_iter(
            names.iter().filter(|(own, _)| moves.turns().any(|it| it == *own)).map(|it| it.1),
        );
        Ok(PuzzleCost::Hands(Cost::hands(Some(&listed), metric).into(), names))
    }
}

impl CostedStep for PuzzleStep {
    fn cheapest_spelling(&self, turns: &[Turn], limit: f64) -> Option<(Vec<Turn>, f64)> {
        match self.cost.as_ref()? {
            PuzzleCost::File(file, ..) => Some((turns.to_vec(), file.cost(turns))),
            PuzzleCost::Hands(model, names) => {
                let of_cube =
                    turns.iter().map(|turn| Some(names.iter().find(|it| it.0 == *turn)?.1));
                let priced = model.cheapest(&of_cube.collect::<Option<Vec<_>>>()?, limit)?;
                let own =
                    priced.turns.iter().map(|turn| Some(names.iter().find(|it| it.1 == *turn)?.0));
                Some((own.collect::<Option<_>>()?, priced.cost))
            }
        }
    }

    fn length(&self, turns: &[Turn]) -> u32 {
        self.rules.moves.length(turns)
    }

    fn motions(&self, turns: &[Turn]) -> Vec<Turn> {
        self.rules.moves.in_standard_order(turns)
    }

    fn prove_cheapest(
        query: Query<'_, PuzzleStep>,
        ranking: &mut Ranking<'_, PuzzleStep>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Stop> {
        let Some(PuzzleCost::File(_, searches, unit)) = &query.step.cost else { return Ok(false) };
        let longest = query.limit.unwrap_or(query.step.limit);
        let most_units = f64::from(longest) * f64::from(searches.moves.dearest());
        let mut offers = Offers { step: query.step, ranking, unit: *unit, longest, most_units };
        let query = Query { listing: Some(Listing { slack: NO_LIMIT, most: usize::MAX }), ..query };
        let proof = engine::run(query, searches, NO_LIMIT, &mut offers, meter)?;
        // From a position that is at its goal, the search runs out of lengths before it has enough.
        let has_run_out = proof.lower_bound == Some(Depth::MAX)
            && offers.ranking.limit_for(1) < f64::from(NO_LIMIT) * unit;
        let has_passed_all = has_run_out
            || proof.lower_bound.is_none_or(|reached| offers.longest_wanted() < Some(reached));
        proof.stop.map_or(Ok(has_passed_all), Err)
    }
}

/// A ranking, as the driver sees it when lengths are in a cost file's units.
struct Offers<'a, 'r> {
    step: &'a PuzzleStep,
    ranking: &'a mut Ranking<'r, PuzzleStep>,
    unit: f64,
    /// The limit on the length in moves, and the most units that so many can have.
    longest: Depth,
    most_units: f64,
}

impl Collector<Solution> for Offers<'_, '_> {
    fn take(&mut self, solution: Solution, _: Depth) {
        if self.step.length(&solution.turns) <= self.longest.into() {
            self.ranking.offer(solution);
        }
    }

    fn shortest(&self) -> Option<Depth> {
        None
    }

    /// Costs that agree to eleven digits are equal, since the order of a sum changes its last ones.
    fn longest_wanted(&self) -> Option<Depth> {
        let limit = self.ranking.limit_for(self.ranking.to_prove());
        (limit > 0.0).then(|| (limit * (1.0 - 1e-11) / self.unit).min(self.most_units) as Depth)
    }
}
