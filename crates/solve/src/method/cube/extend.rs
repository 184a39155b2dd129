//! From what a search has found to the next partial solution, if the step lets it go on.

use std::ops::ControlFlow;

use tripole_algs::{cost::by_hands, subsets::Subset};
use tripole_core::{
    Branch, BranchSet, Cube, Depth, Move,
    notation::{Turn, fixed_moves},
};

use super::{
    engine::{Found, View},
    partial::{INVERSE, Moves, NORMAL, Partial, Side, Sides, after, seen_from},
    roots::{Attempt, Root},
    stages::Link,
};
use crate::method::beam::{Node, Visit};

/// A solution of one step.
pub(super) struct Candidate<'c> {
    pub root: &'c Root,
    /// Its moves on the side that was not searched.
    pub other: &'c [Move],
    /// The side that was, and the cube that it started from.
    pub side: Side,
    pub cube: &'c Cube,
    pub found: Found<'c>,
}

impl<'a> Attempt<'a, '_> {
    /// Shows `visit` the candidate, unless it only repeats or respells another.
    pub fn take(
        &self,
        view: &View,
        Candidate { root, other, side, cube, found }: Candidate<'_>,
        visit: Visit<'_, Partial<'a>>,
    ) -> ControlFlow<()> {
        let fixed: Vec<Move>;
        let (path, turns) = match found {
            Found::Fixed(moves)
                if !self.has_other_root(view, root, side, moves)
                    && !self.has_other_root(view, root, 1 - side, other) =>
            {
                (moves, None)
            }
            Found::Held(turns) if !view.respells_a_slice(&turns) => {
                let back = self.from.partial.grip.inverse();
                fixed = fixed_moves(turns.iter().copied()).map(|it| back.turn(it)).collect();
                (&fixed[..], Some(turns))
            }
            _ => return ControlFlow::Continue(()),
        };
        let own = &mut root.merge.into_iter().chain(path.iter().copied());
        let others = &mut other.iter().copied();
        let Some(sides) = Sides::new(if side == NORMAL { [own, others] } else { [others, own] })
        else {
            return visit(None);
        };
        if !sides
            .get()
            .iter()
            .filter_map(|moves| moves.last())
            .all(|&last| self.is_listed_form(last))
        {
            return ControlFlow::Continue(());
        }
        let end = seen_from(side, &after(cube, path));
        let is_allowed =
            self.allows(&sides, &end) && (other.is_empty() || !self.is_met_early(root, &sides));
        visit(is_allowed.then(|| self.node(root, sides, turns, end)).flatten())
    }

    /// Whether `moves` begin by merging with the last move of `side`, as those of another root do.
    fn has_other_root(&self, view: &View, root: &Root, side: Side, moves: &[Move]) -> bool {
        let Some(last) = self.from.partial.tails[side].last() else { return false };
        let parallel = moves.iter().take_while(|it| it.axis() == last.axis());
        let quarters = |face: usize| match last.quarters()[face] {
            0 => 0,
            _ => parallel.clone().map(|it| it.quarters()[face]).sum(),
        };
        Move::on_axis(last.axis(), [0, 1].map(quarters)).is_some_and(|turn| {
            let merges = root.side.map_or(BranchSet(0), |_| view.merges[last.index()]);
            root.flips[side].or(root.merge).is_some()
                || (self.flips(side) | merges).contains(Branch::of(turn))
        })
    }

    /// Whether its solutions come in forms that differ only in the direction of their last turns.
    fn has_forms(&self) -> bool {
        self.next.absorbs_half_turns && !self.is_free()
    }

    /// Whether `last` is the one ending that is listed for all of those forms.
    pub fn is_listed_form(&self, last: Move) -> bool {
        let is_less = |half: Branch| last.merged(half.turn()) < Some(last);
        !self.has_forms() || !{ self.walk.chain.reversals[last.index()] }.any(is_less)
    }

    /// Whether the step's triggers and subsets allow these moves, which lead to `end`. An `rzp` must suit
    /// the triggers after it.
    fn allows(&self, sides: &Sides, end: &Cube) -> bool {
        let (subsets, link) = (&self.options.subsets, self.link);
        let is_wanted = |subset: Subset| subsets.iter().any(|name| subset.matches(name));
        let may_follow = |next: &Link| {
            next.triggers.as_ref().is_none_or(|it| it.may_follow(&next.to_picture.cube(end)))
        };
        link.triggers.as_ref().is_none_or(|triggers| triggers.allow(sides.get()))
            && (!self.is_free() || self.next.links.iter().any(may_follow))
            && (subsets.is_empty() || is_wanted(Subset::of(&link.to_picture.cube(end))))
    }

    /// Whether the goal is met with only some first moves of each side, and not all of both.
    fn is_met_early(&self, root: &Root, sides: &Sides) -> bool {
        let [normal, inverse] = sides.get();
        any_on_the_way(&root.cube(NORMAL, &self.from.partial.cube), normal, &|cube, has_all| {
            any_on_the_way(&cube.inverse(), inverse, &|cube, has_all_too| {
                !(has_all && has_all_too) && self.next.contains(cube)
            })
        })
    }

    /// `turns` are the moves as they are written, if they shift the centres.
    fn node(
        &self,
        root: &Root,
        sides: Sides,
        turns: Option<Vec<Turn>>,
        cube: Cube,
    ) -> Option<Node<Partial<'a>>> {
        let (from, chain) = (&self.from.partial, self.walk.chain);
        let mut partial = Partial {
            cube,
            grip: self.next.grip(&cube, from.grip),
            stage: self.link.next as u16,
            link: root.link,
            side: root.side.unwrap_or(INVERSE as u8),
            flips: root.flips,
            moves: Moves::Fixed(sides),
            length: self.hidden,
            ..*from
        };
        let mut total = i32::from(self.from.total);
        for (side, moves) in sides.get().into_iter().enumerate() {
            for &turn in root.flips[side].iter().chain(moves) {
                total += partial.tails[side].push(turn, chain.metric);
            }
            partial.length += moves.iter().map(|&turn| chain.metric.cost(turn)).sum::<Depth>();
            if !moves.is_empty() || !self.next.absorbs_half_turns {
                partial.flippable[side] = moves.last().copied().filter(|_| self.has_forms());
            }
        }
        if self.next.is_solved {
            total -= partial.tails[NORMAL].seam(partial.tails[INVERSE], chain.metric);
        }
        // The first rotation is free, so the first step is made in the grip that it ends in.
        let held = if self.stage.step == 0 { partial.grip } else { from.grip };
        let by_side = |moves: &[Move]| {
            by_hands(&self.walk.spell(&moves.iter().map(|&it| held.turn(it)).collect()))
        };
        let cost = match &turns {
            _ if !chain.is_by_cost => 0.0,
            Some(turns) => by_hands(turns),
            None => sides.get().map(by_side).iter().sum(),
        };
        if let Some(turns) = turns {
            partial.moves = Moves::Held { grip: from.grip, turns: turns.into(), case: None };
        }
        Some(Node {
            parent: 0,
            total: total.try_into().ok()?,
            cost: self.from.cost + cost,
            partial,
        })
    }
}

/// Whether `is_met` holds of `cube` after some first of `moves`, with parallel turns in either order. It is
/// told whether those are all of them.
fn any_on_the_way(cube: &Cube, moves: &[Move], is_met: &dyn Fn(&Cube, bool) -> bool) -> bool {
    let mut cube = *cube;
    for &turn in moves {
        let mut halves = turn.face_turns().filter(|_| !turn.quarters().contains(&0));
        let after_half = |(face, quarters)| after(&cube, &[Move::turn(face, quarters)]);
        if is_met(&cube, false) || halves.any(|half| is_met(&after_half(half), false)) {
            return true;
        }
        cube = after(&cube, &[turn]);
    }
    is_met(&cube, true)
}
