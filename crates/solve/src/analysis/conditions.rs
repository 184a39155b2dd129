//! Conditions on the lengths of steps, such as `cross_white=4`, and testing cubes against them.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use tripole_core::{Colour, Cube, Depth, Face, Metric};

use super::{AnalysisOptions, Analyzer, DirectDraw, step::Step};
use crate::{Cancel, Error, Resources, Solver, cube::Down};

/// A column of an analysis, and the lengths that it may have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    text: String,
    step: String,
    /// Without one, the condition is on the least length over all six.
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
            Some((step, colour)) => (step, Some(colour.parse()?)),
            None => (column.trim(), None),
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

impl Condition {
    fn down(&self) -> Down {
        match self.colour {
            Some(colour) => Down::only(colour.home()),
            None => Face::ALL.into_iter().collect(),
        }
    }
}

/// Some conditions, all of which must hold.
pub struct Conditions {
    analyzer: Analyzer,
    /// Each with the place of its step in the analyzer, the quickest to test first.
    all: Vec<(Condition, usize)>,
}

impl Conditions {
    /// Checks that each of `all`, which is not empty, names a step. Lengths are in `metric`.
    pub fn new(
        all: &[Condition],
        metric: Metric,
        resources: Resources,
    ) -> Result<Conditions, Error> {
        let steps = all.iter().map(|condition| condition.step.clone()).collect();
        let options = AnalysisOptions { steps, metric: Some(metric), ..AnalysisOptions::default() };
        let analyzer = Analyzer::new(options, resources)?;
        // The solver has a goal for each condition, and the analyzer a step for each distinct one.
        let names = &analyzer.options.steps;
        let step = |name| names.iter().position(|it| it == name).expect("each goal is a step");
        let steps = analyzer.solver.options().goal.iter().map(step);
        let mut all: Vec<_> = all.iter().cloned().zip(steps).collect();
        all.sort_by_key(|&(_, step)| analyzer.order.iter().rev().position(|&it| it == step));
        Ok(Conditions { analyzer, all })
    }

    /// The solver whose threads and tables it uses.
    pub fn solver(&self) -> &Solver {
        &self.analyzer.solver
    }

    fn each(&self) -> impl Iterator<Item = (&Condition, &Step)> {
        self.all.iter().map(|(condition, step)| (condition, &self.analyzer.steps[*step]))
    }

    /// Whether `cube`, with its colours at home, meets them all.
    pub fn hold(&self, cube: &Cube, cancel: &Cancel) -> Result<bool, Error> {
        let cx = self.solver().context(0, cancel);
        cx.tables.begin_cube();
        for (condition, step) in self.each() {
            let least = |limit| step.least(cx, cube, condition.down(), limit);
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
        for (condition, step) in self.each() {
            let plan = step.solver.plan_for(condition.down());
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
