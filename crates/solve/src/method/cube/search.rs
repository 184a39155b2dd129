//! One search of a step, from one root and for one length.

use std::ops::ControlFlow;

use tripole_core::{Branch, BranchSet, Cube, Depth, Metric, Move};
use tripole_search::Meter;

use super::{
    engine::{Found, View},
    extend::Candidate,
    partial::{INVERSE, NORMAL, Partial, Side, after, seen_from},
    roots::{Attempt, Root},
};
use crate::{
    cube::whole_limit,
    driver::Aim,
    method::beam::{Halt, Visit},
    shallow_depth,
};

/// Up to this length, every split of a step between the two sides is tried.
pub(super) const EVERY_SPLIT_WITHIN: Depth = 9;

/// A whole cube is searched in full up to this length. Beyond it, it gets one solution from the fast engine.
/// One with only its last layer left is seldom farther, and so is worth a deeper search.
pub(super) fn exact_depth(metric: Metric, has_f2l: bool) -> Depth {
    shallow_depth(metric) + if has_f2l { 5 } else { 2 }
}

impl<'a> Attempt<'a, '_> {
    /// Shows `visit` the solutions from `root` that have this `total`, and returns the next total.
    pub fn search(
        &self,
        root: &Root,
        total: Depth,
        meter: &mut Meter<'_>,
        visit: Visit<'_, Partial<'a>>,
    ) -> Result<Option<Depth>, Halt> {
        let (length, longest) = (total - root.total, self.lengths(root).map_or(0, |it| it.1));
        let next = match root.side.map(Side::from) {
            Some(side) => self.on_one_side(root, side, (length, longest), meter, visit)?,
            None => self.on_both_sides(root, length, meter, visit).map(|()| Some(length + 1))?,
        };
        Ok(next.filter(|&next| next <= longest).and_then(|next| root.total.checked_add(next)))
    }

    fn start(&self, root: &Root, side: Side) -> Cube {
        root.cube(side, &seen_from(side, &self.from.partial.cube))
    }

    fn on_one_side(
        &self,
        root: &Root,
        side: Side,
        (length, longest): (Depth, Depth),
        meter: &mut Meter<'_>,
        visit: Visit<'_, Partial<'a>>,
    ) -> Result<Option<Depth>, Halt> {
        let (view, metric) = (self.view(root.indices.is_some(), meter), self.walk.chain.metric);
        // Most searches find nothing, and need no cube.
        let mut start = None;
        let take = &mut |found: Found<'_>| {
            let cube = start.get_or_insert_with(|| self.start(root, side));
            self.take(view, Candidate { root, other: &[], side, cube, found }, visit)
        };
        let _ = if root.is_met {
            take(Found::Fixed(&[]))
        } else if self.is_free() {
            self.walk.sequences(view, length, &mut |moves| take(Found::Fixed(moves)))
        } else if let Some((indices, table)) = root.indices.zip(self.walk.table(view, meter)?) {
            table.list(view, indices, length, meter, take)
        } else {
            let has_f2l = self.stage.has_f2l;
            let lengths = match view.is_whole() && length > exact_depth(metric, has_f2l) {
                true => {
                    self.walk.has_left_out.set(true);
                    (Aim::First, length..=longest.min(whole_limit(metric)))
                }
                false => (Aim::Proof, length..=length),
            };
            return self.walk.search_step(
                self.view(false, meter),
                &self.start(root, side),
                lengths,
                meter,
                take,
            );
        };
        Ok(Some(length + 1))
    }

    /// The order of the two sides makes no difference. So the one that has fewer moves is tried in every
    /// way, and only the other is searched.
    fn on_both_sides(
        &self,
        root: &Root,
        length: Depth,
        meter: &mut Meter<'_>,
        visit: Visit<'_, Partial<'a>>,
    ) -> Result<(), Halt> {
        let view = self.view(false, meter);
        // A last turn that keeps the goal is useless.
        let keeps = |(face, quarters)| self.next.contains(Move::turn(face, quarters).cube());
        let is_ending = |&turn: &Move| !turn.face_turns().any(keeps) && self.is_listed_form(turn);
        let endings: BranchSet = Move::all().filter(is_ending).map(Branch::of).collect();
        let splits = (1..=length / 2).flat_map(|fewer| [(fewer, NORMAL), (fewer, INVERSE)]);
        let mut halt = None;
        let _ =
            splits.filter(|&it| it != (length - it.0, INVERSE)).try_for_each(|(fewer, tried)| {
                let start = self.start(root, tried);
                self.walk.sequences(view, fewer, &mut |other| {
                    if !other.last().is_some_and(|&last| endings.contains(Branch::of(last))) {
                        return ControlFlow::Continue(());
                    }
                    let (side, cube) = (1 - tried, &after(&start, other).inverse());
                    let take = &mut |found: Found<'_>| {
                        self.take(view, Candidate { root, other, side, cube, found }, visit)
                    };
                    let flow = self.list(view, cube, length - fewer, meter, take);
                    flow.map_err(|it| halt = Some(it)).unwrap_or(ControlFlow::Break(()))
                })
            });
        halt.map_or(Ok(()), Err)
    }

    /// Shows `take` the solutions of `cube` that have `length`.
    fn list(
        &self,
        view: &View,
        cube: &Cube,
        length: Depth,
        meter: &mut Meter<'_>,
        take: &mut dyn FnMut(Found<'_>) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Halt> {
        let mut flow = ControlFlow::Continue(());
        let table = self.walk.table(view, meter)?;
        match table.as_ref().and_then(|table| Some((table, table.locate(view, cube)?))) {
            Some((_, (_, distance))) if distance > length => {}
            Some((table, (indices, _))) => flow = table.list(view, indices, length, meter, take),
            None => {
                self.walk.search_step(
                    view,
                    cube,
                    (Aim::Proof, length..=length),
                    meter,
                    &mut |found| {
                        flow = take(found);
                        flow
                    },
                )?;
            }
        }
        meter.charge(1)?;
        Ok(flow)
    }
}
