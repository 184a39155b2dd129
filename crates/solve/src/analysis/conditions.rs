//! Conditions on the lengths of steps, such as `cross_white=4`, and testing cubes against them.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use indexmap::IndexSet;
use tripole_core::{ColdSort, Colour, Depth};

use super::{AnalysisOptions, Analyzer, DirectDraw, step::AnalysedStep};
use crate::{Cancel, Error, Position, Resources, Solver, puzzle_choice::own_colours};

/// A column of an analysis, and the lengths that it may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    text: String,
    step: String,
    /// Without one, the condition is on the least length over all the colours.
    colour: Option<Colour>,
    /// It ends at [`Depth::MAX`] if there is no upper bound.
    lengths: RangeInclusive<Depth>,
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Condition, String> {
        const FORM: &str = "write a step, with or without a colour, then =, <, <=, > or >=, then a \
                            length, as in cross_white=4 or 'xcross<=5'";
        let is_relation = |c: char| matches!(c, '<' | '=' | '>');
        let (column, rest) = text.split_at(text.find(is_relation).ok_or(FORM)?);
        let number = rest.trim_start_matches(is_relation);
        let length =
            number.trim().parse().ok().filter(|&length: &Depth| length < 100).ok_or(FORM)?;
        let lengths = match &rest[..rest.len() - number.len()] {
            "=" | "==" => length..=length,
            "<=" => 0..=length,
            "<" => 0..=length.checked_sub(1).ok_or("no length is under 0")?,
            ">=" => length..=Depth::MAX,
            ">" => length + 1..=Depth::MAX,
            _ => return Err(FORM.to_owned()),
        };
        let (step, colour) = match column.trim().rsplit_once('_') {
            Some((step, colour)) if !colour.ends_with(".json") => (step, Some(colour.parse()?)),
            _ => (column.trim(), None),
        };
        if step.contains(',') {
            return Err("give one condition at a time; the flag may be repeated".to_owned());
        }
        Ok(Condition { text: text.to_owned(), step: step.to_owned(), colour, lengths })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Some conditions, all of which must hold.
pub struct Conditions {
    analyzer: Analyzer,
    /// Each with its colours and the place of its step in the analyzer, the quickest to test first.
    all: Vec<(Condition, Vec<Colour>, usize)>,
}

impl Conditions {
    /// Checks that each of `all`, which is not empty, names a step. `options` give the puzzle and the metric.
    pub fn new(
        all: &[Condition],
        options: AnalysisOptions,
        resources: Resources,
    ) -> Result<Conditions, Error> {
        let steps = all.iter().map(|condition| condition.step.clone()).collect();
        let analyzer = Analyzer::new(AnalysisOptions { steps, ..options }, resources)?;
        // The solver has a goal for each condition, and the analyzer a step for each distinct one.
        let (goals, entry) = (&analyzer.solver.options().goal, analyzer.solver.puzzle().entry());
        let distinct = IndexSet::<&String>::from_iter(goals);
        let planned = |(condition, goal): (&Condition, &String)| {
            let colours = condition.colour.map(|it| own_colours(entry, &[it])).transpose()?;
            let step = distinct.get_index_of(goal).expect("each goal is a step");
            Ok((condition.clone(), colours.unwrap_or_else(|| analyzer.colours.clone()), step))
        };
        let mut all = all.iter().zip(goals).map(planned).collect::<Result<Vec<_>, Error>>()?;
        all.cold_sort_by_key(|&(.., step)| analyzer.order.iter().rev().position(|&it| it == step));
        Ok(Conditions { analyzer, all })
    }

    /// The solver whose threads and tables it uses.
    pub fn solver(&self) -> &Solver {
        &self.analyzer.solver
    }

    fn each(&self) -> impl Iterator<Item = (&Condition, &[Colour], &AnalysedStep)> {
        self.all.iter().map(|(condition, colours, step)| {
            (condition, &colours[..], &self.analyzer.steps[*step])
        })
    }

    /// Whether `position` meets them all.
    pub fn hold(&self, position: &Position, cancel: &Cancel) -> Result<bool, Error> {
        let cx = self.solver().context(0, cancel);
        cx.tables.begin_cube();
        for (condition, colours, step) in self.each() {
            let least = |limit| step.least(cx, position, colours, limit);
            let holds = match (*condition.lengths.start(), *condition.lengths.end()) {
                (0, Depth::MAX) => true,
                (lowest, Depth::MAX) => least(lowest - 1)?.is_none(),
                (lowest, highest) => least(highest)?.is_some_and(|length| length >= lowest),
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A way to draw among fewer cubes than all, among which is every cube that meets them: that of
    /// the rarest condition that has one. Fails if it shows that no cube meets that condition.
    pub fn direct_draw(&self, cancel: &Cancel) -> Result<Option<DirectDraw>, Error> {
        let (cx, mut rarest) = (self.solver().context(0, cancel), None::<DirectDraw>);
        for (condition, colours, step) in self.each() {
            let Some(step) = step.step.of_cube() else { break };
            let plan = step.plan_for(colours.iter().map(|colour| colour.home()).collect());
            let Some(draw) = DirectDraw::new(&cx, plan, &condition.lengths)? else { continue };
            if draw.weight() == 0.0 {
                return Err(Error::InvalidOptions(format!("no cube has {condition}")));
            } else if rarest.as_ref().is_none_or(|rarest| draw.weight() < rarest.weight()) {
                rarest = Some(draw);
            }
        }
        Ok(rarest)
    }
}
