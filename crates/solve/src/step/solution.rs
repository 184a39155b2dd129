//! A solution as typed turns, until its record is written.

use std::hash::{Hash, Hasher};

use super::Step;

/// Some counted turns between two free ones. Two solutions with the same counted turns are equal.
pub(crate) struct Solution<S: Step> {
    /// The free turn before.
    pub before: Option<S::Turn>,
    /// The counted turns. Under a cost, rotations may come first.
    pub turns: Vec<S::Turn>,
    /// The rotations that bring the free layer back on top, if a free turn follows.
    pub regrip: Vec<S::Turn>,
    /// The free turn after.
    pub after: Option<S::Turn>,
    pub way: S::Way,
}

impl<S: Step> Solution<S> {
    /// `turns` after a free turn. The replay works out the rest.
    pub fn new(before: Option<S::Turn>, turns: Vec<S::Turn>) -> Solution<S> {
        Solution { before, turns, regrip: Vec::new(), after: None, way: S::Way::default() }
    }

    /// Its turns with spaces between them, and the free ones in parentheses.
    pub fn text(&self, step: &S) -> String {
        let mut text = String::with_capacity(4 * self.turns.len());
        let write_free = |turn, text: &mut String| {
            text.push('(');
            step.write(turn, text);
            text.push_str(") ");
        };
        self.before.iter().for_each(|&turn| write_free(turn, &mut text));
        for &turn in self.turns.iter().chain(&self.regrip) {
            step.write(turn, &mut text);
            text.push(' ');
        }
        self.after.iter().for_each(|&turn| write_free(turn, &mut text));
        text.pop();
        text
    }
}

impl<S: Step> PartialEq for Solution<S> {
    fn eq(&self, other: &Solution<S>) -> bool {
        self.turns == other.turns
    }
}

impl<S: Step> Eq for Solution<S> {}

impl<S: Step> Hash for Solution<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.turns.hash(state);
    }
}
