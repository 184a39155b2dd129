//! The ways that a solution can begin, grouped so that the main lens cannot tell a group's apart.
//!
//! The lens is blind to half turns at the start of a cube's inverse. So the openings `p R U2`,
//! `p R' U2`, `p R F2` and so on all leave the same key, and one search from the far end of the
//! solution serves about nine of them. The sooner a solution has a half turn after a quarter turn,
//! the more of its tree is shared; so openings grow by quarter turns until one comes.
//!
//! ```text
//! H H                    two half turns
//! (H) Q Q ... Q H        the first half turn that follows a quarter turn
//! (H) Q Q ... Q          none yet, and the opening is as long as they get
//! ```
//!
//! Every canonical sequence begins with exactly one of these, so no solution is lost. Each step is
//! taken to count as one move.

use tripole_core::{Cube, Depth, Path, Step, StepMask};

use super::Optimal;

/// The openings that are `front`, then a step of one family, then perhaps a half turn.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub front: Path,
    /// A step of the family.
    pub head: Step,
    pub then_half_turn: bool,
    /// The first steps of the search from the far end.
    pub back: Path,
    /// The inverse of the cube after `front`, times `back`.
    pub rest: Cube,
    /// The moves in an opening and `back` together.
    pub spent: Depth,
}

/// A share of the groups, of about the size of any other.
#[derive(Clone, Copy)]
pub(super) struct Share {
    front: Path,
    back: Path,
    /// Whether it has the groups of every longer front too.
    whole: bool,
    /// Which groups it has: those with a half turn, or those without.
    then_half_turn: bool,
}

impl Optimal {
    /// The shares, with `cut` moves fixed in each. The groups with a half turn come first: they hold
    /// most of the solutions for a read.
    pub(super) fn shares(&self, cut: Depth) -> &[Share] {
        self.shares[usize::from(cut)].get_or_init(|| {
            let mut shares = Vec::new();
            let mut fronts = vec![Path::default()];
            while let Some(front) = fronts.pop() {
                let short_by = cut.saturating_sub(self.steps.length(&front));
                let share =
                    |&back| Share { front, back, whole: short_by == 0, then_half_turn: true };
                shares.extend(self.prefixes(short_by).iter().map(share));
                if short_by > 0 {
                    fronts.extend(self.onward(&front).map(|step| front.then(step)));
                }
            }
            let whole = shares.iter().filter(|share| share.whole);
            let without: Vec<_> = whole.map(|&it| Share { then_half_turn: false, ..it }).collect();
            [shares, without].concat()
        })
    }

    /// Calls `each` with the share's groups in a fixed order, until it yields something.
    /// Openings without a half turn are `longest` moves long, which is more than the shares' cut.
    pub(super) fn groups<T>(
        &self,
        share: &Share,
        inverse: &Cube,
        longest: Depth,
        each: &mut impl FnMut(Group) -> Option<T>,
    ) -> Option<T> {
        let Share { front, back, whole, then_half_turn } = *share;
        let rest = self.steps.cube_of(&front).inverse() * *inverse * self.steps.cube_of(&back);
        let mut waiting = vec![(front, rest, self.steps.length(&front))];
        while let Some((front, rest, length)) = waiting.pop() {
            let is_last = length + 1 >= longest;
            if is_last != then_half_turn {
                let spent = length + 1 + Depth::from(then_half_turn) + self.steps.length(&back);
                for head in self.families.heads(self.onward(&front)) {
                    if let Some(ended) =
                        each(Group { front, head, then_half_turn, back, rest, spent })
                    {
                        return Some(ended);
                    }
                }
            }
            if whole && !is_last {
                for step in self.onward(&front) {
                    let length = length + 1;
                    if length + 1 < longest || !then_half_turn {
                        waiting.push((front.then(step), *self.steps.inverse(step) * rest, length));
                    }
                }
            }
        }
        None
    }

    /// The steps that an opening grows by: any at first, and then quarter turns.
    fn onward(&self, front: &Path) -> StepMask {
        let barred = if front.steps().is_empty() { 0 } else { self.families.half_turns.0 };
        self.steps.next(front) & StepMask(!barred)
    }

    /// The last one or two steps of each of a group's openings.
    #[inline(always)]
    pub(super) fn members(&self, group: &Group) -> impl Iterator<Item = (Step, Option<Step>)> {
        let Group { front, head, then_half_turn, .. } = *group;
        (self.steps.next(&front) & self.families.of(head)).flat_map(move |step| {
            let half_turns = self.steps.next(&front.then(step)) & self.families.half_turns;
            let half_turns = if then_half_turn { half_turns } else { StepMask::default() };
            half_turns.map(Some).chain((!then_half_turn).then_some(None)).map(move |it| (step, it))
        })
    }
}
