//! The steps that are searched: where a search starts, and which of its solutions go on.
//!
//! A partial solution has several *roots* for each link: on either side if NISS allows, with its last
//! quarter turn made either way, and after each first move that merges with its last. So a cancellation
//! is found at the total that it really has.

use std::ops::ControlFlow;

use tripole_algs::{cost::by_hands, subsets::Subset};
use tripole_core::{Alg, Branch, BranchSet, Cube, Depth, Metric, Move, notation::Frame};
use tripole_search::Meter;
use tripole_tables::goal::Indices;

use super::{
    CubeWalk,
    engine::{Found, View},
    partial::{INVERSE, Moves, NORMAL, Partial, Side, Sides},
    stages::{Action, Link, Stage},
};
use crate::{
    driver::Aim,
    method::{
        beam::{Halt, Node, Visit},
        chain::{ChainStep, Niss},
    },
    shallow_depth,
};

/// Up to this length, every split of a step between the two sides is tried.
pub(super) const EVERY_SPLIT_WITHIN: Depth = 9;
/// No step is searched for more moves than these.
const LONGEST: Depth = 60;

/// A whole cube is searched in full up to this length. Beyond it, it gets one solution from the fast engine.
pub(super) fn exact_depth(metric: Metric) -> Depth {
    shallow_depth(metric) + if metric == Metric::Htm { 4 } else { 3 }
}

/// Where one search starts.
#[derive(Clone, Copy)]
pub(in crate::method) struct Root {
    link: u8,
    /// The side that it turns, unless it turns both.
    side: Option<u8>,
    flips: [Option<Move>; 2],
    /// The step's first move, which merges with the last one before it.
    merge: Option<Move>,
    /// The total after that move.
    total: Depth,
    /// Where the factored table has it, if there is one.
    indices: Option<Indices>,
    /// Whether it meets the goal already.
    is_met: bool,
}

/// One link of one partial solution.
#[derive(Clone, Copy)]
struct Attempt<'a, 'n> {
    from: &'n Node<Partial<'a>>,
    options: &'a ChainStep,
    stage: &'a Stage,
    link: &'a Link,
    next: &'a Stage,
    /// The moves of any hidden steps before, which count as this one's.
    hidden: Depth,
}

fn turns(set: BranchSet) -> impl Iterator<Item = Option<Move>> + Clone {
    set.map(|it| Some(it.turn()))
}

fn after(cube: &Cube, moves: &[Move]) -> Cube {
    cube.after(moves.iter().copied())
}

impl Root {
    /// Its cube as `side` sees it, given that of its partial solution as that side does.
    fn cube(&self, side: Side, seen: &Cube) -> Cube {
        let premoved = self.flips[1 - side].map_or(*seen, |half| *half.cube() * *seen);
        self.flips[side].or(self.merge).map_or(premoved, |turn| after(&premoved, &[turn]))
    }
}

fn seen_from(side: Side, cube: &Cube) -> Cube {
    if side == NORMAL { *cube } else { cube.inverse() }
}

impl<'a> CubeWalk<'a> {
    fn attempt<'n>(&self, from: &'n Node<Partial<'a>>, link: u8) -> Attempt<'a, 'n> {
        let (stages, steps) = (&self.chain.stages, &self.chain.steps);
        let stage = &stages[usize::from(from.partial.stage)];
        let (link, follows_hidden) =
            (&stage.links[usize::from(link)], stage.step > 0 && steps[stage.step - 1].is_hidden);
        let hidden = if follows_hidden { from.partial.length } else { 0 };
        Attempt { from, options: &steps[stage.step], stage, link, next: &stages[link.next], hidden }
    }

    fn view_of(&self, it: Attempt<'a, '_>, has_table: bool, meter: &mut Meter<'_>) -> &'a View {
        let (Action::Search(views) | Action::Any(views)) = &it.link.action else {
            unreachable!("the links of a stage are all searched or all looked up")
        };
        self.view((it.stage, it.link), views, it.from.partial.grip, has_table, meter)
    }

    fn flips(&self, partial: &Partial<'_>, side: Side) -> BranchSet {
        partial.flippable[side].map_or(BranchSet(0), |turn| self.chain.reversals[turn.index()])
    }

    /// The least and the greatest length of a search from `root`, without its first move.
    fn lengths(&self, it: Attempt<'_, '_>, root: &Root) -> Option<(Depth, Depth)> {
        let made = it.hidden + root.merge.map_or(0, |turn| self.chain.metric.cost(turn));
        let own = it.options.max.unwrap_or(LONGEST).min(LONGEST).checked_sub(made)?;
        let longest = own.min(it.options.max_total.unwrap_or(Depth::MAX).checked_sub(root.total)?);
        Some((it.options.min.saturating_sub(made), if root.is_met { 0 } else { longest }))
    }

    /// Gives `add` each root of `from`, with the least total that it may lead to.
    pub(super) fn roots(
        &self,
        from: &Node<Partial<'a>>,
        meter: &mut Meter<'_>,
        add: &mut dyn FnMut(Root, Depth),
    ) -> Result<(), Halt> {
        let (partial, last_side) = (&from.partial, Side::from(from.partial.side));
        let stage = &self.chain.stages[usize::from(partial.stage)];
        let niss = self.chain.steps[stage.step].niss;
        let sides = &[last_side, 1 - last_side][..if niss == Niss::None { 1 } else { 2 }];
        let mut seen = [partial.cube; 2];
        if sides.contains(&INVERSE) {
            seen[INVERSE] = partial.cube.inverse();
        }
        for link in 0..stage.links.len() as u8 {
            let it = self.attempt(from, link);
            let (view, is_any) =
                (self.view_of(it, true, meter), matches!(it.link.action, Action::Any(_)));
            let table = if is_any { None } else { self.table(view, meter)? };
            let mut offer = |mut root: Root, side: Side, least: Depth| {
                let cube = root.cube(side, &seen[side]);
                let located = table.as_ref().and_then(|table| table.locate(view, &cube));
                let distance = located
                    .map_or_else(|| Depth::from(!is_any && !it.next.contains(&cube)), |it| it.1);
                (root.indices, root.is_met) = (located.map(|it| it.0), distance == 0 && !is_any);
                let (least, is_wanted) = if root.side.is_some() {
                    (distance.max(least), true)
                } else {
                    (2, !root.is_met)
                };
                if let Some((shortest, longest)) = self.lengths(it, &root).filter(|_| is_wanted) {
                    let length = least.max(shortest);
                    (length <= longest).then(|| add(root, root.total.saturating_add(length)));
                }
                root.is_met
            };
            let plain = Root {
                link,
                side: None,
                flips: [None; 2],
                merge: None,
                total: from.total,
                indices: None,
                is_met: false,
            };
            // A half turn on one side makes no difference to the other's way to such a goal.
            let flips_of = |side, is_needed: bool| {
                [None].into_iter().chain(turns(if is_needed {
                    self.flips(partial, side)
                } else {
                    BranchSet(0)
                }))
            };
            let (absorbs, mut is_met) = (it.next.absorbs_half_turns, false);
            for &side in sides {
                for other in flips_of(1 - side, !absorbs) {
                    let mut root = Root { side: Some(side as u8), ..plain };
                    root.flips[1 - side] = other;
                    // The step is skipped once, on the side where the last one ended.
                    let least = Depth::from(side != last_side);
                    is_met = offer(root, side, least);
                    if is_met && absorbs {
                        break;
                    }
                    for flip in turns(self.flips(partial, side)) {
                        let mut root = root;
                        root.flips[side] = flip;
                        offer(root, side, least.max(is_any.into()));
                    }
                    let merges = partial.tails[side]
                        .last()
                        .filter(|_| !is_met && !is_any)
                        .map(|it| view.merges[it.index()]);
                    for turn in merges.unwrap_or_default() & !self.flips(partial, side) {
                        let total = i32::from(from.total) + { partial.tails[side] }
                            .push(turn.turn(), self.chain.metric);
                        offer(
                            Root { merge: Some(turn.turn()), total: total as Depth, ..root },
                            side,
                            0,
                        );
                    }
                }
            }
            for normal in flips_of(NORMAL, true).filter(|_| niss == Niss::Always && !is_met) {
                for inverse in flips_of(INVERSE, true) {
                    offer(Root { flips: [normal, inverse], ..plain }, NORMAL, 0);
                }
            }
            meter.count(4);
        }
        Ok(())
    }

    /// Shows `visit` the solutions from `root` that have this `total`, and returns the next total.
    pub(super) fn search(
        &self,
        from: &Node<Partial<'a>>,
        root: Root,
        total: Depth,
        meter: &mut Meter<'_>,
        visit: Visit<'_, Partial<'a>>,
    ) -> Result<Option<Depth>, Halt> {
        let (it, length) = (self.attempt(from, root.link), total - root.total);
        let (view, longest) = (
            self.view_of(it, root.indices.is_some(), meter),
            self.lengths(it, &root).map_or(0, |it| it.1),
        );
        let mut next = Some(length + 1);
        if let Some(side) = root.side.map(Side::from) {
            let mut cube = None;
            let mut start = || {
                *cube.get_or_insert_with(|| root.cube(side, &seen_from(side, &from.partial.cube)))
            };
            if root.is_met {
                let _ =
                    self.take(it, view, &root, (side, &start()), (&[], Found::Fixed(&[])), visit);
            } else if matches!(it.link.action, Action::Any(_)) {
                let _ = view.sequences(length, &mut |moves| {
                    self.take(it, view, &root, (side, &start()), (&[], Found::Fixed(moves)), visit)
                });
            } else if let Some((indices, table)) = root.indices.zip(self.table(view, meter)?) {
                let _ = table.list(view, indices, length, meter, &mut |found| {
                    self.take(it, view, &root, (side, &start()), (&[], found), visit)
                });
            } else {
                let (view, cube) = (self.view_of(it, false, meter), start());
                let lengths = match view.is_whole() && length > exact_depth(self.chain.metric) {
                    true => (
                        Aim::First,
                        length..=longest.min(crate::cube::whole_limit(self.chain.metric)),
                    ),
                    false => (Aim::Proof, length..=length),
                };
                next = self.search_step(view, &cube, lengths, meter, &mut |found| {
                    self.take(it, view, &root, (side, &cube), (&[], found), visit)
                })?;
            }
        } else {
            self.splits(it, view, &root, length, meter, visit)?;
        }
        Ok(next.filter(|&next| next <= longest).and_then(|next| root.total.checked_add(next)))
    }

    /// The solutions of `length` that have moves on both sides. Their order makes no difference, so the
    /// side that has fewer is tried in every way, and only the other is searched.
    fn splits(
        &self,
        it: Attempt<'a, '_>,
        view: &'a View,
        root: &Root,
        length: Depth,
        meter: &mut Meter<'_>,
        visit: Visit<'_, Partial<'a>>,
    ) -> Result<(), Halt> {
        let (table, mut halt) = (self.table(view, meter)?, None);
        // A last turn that keeps the goal is useless.
        let is_useful = |turn: &Move| {
            turn.face_turns().all(|(face, n)| !it.next.contains(Move::turn(face, n).cube()))
        };
        let useful: BranchSet = Move::all()
            .filter(is_useful)
            .filter(|&turn| self.is_listed_form(it, turn))
            .map(Branch::of)
            .collect();
        for (fewer, side) in (1..=length / 2).flat_map(|fewer| [(fewer, NORMAL), (fewer, INVERSE)])
        {
            let (rest, start) =
                (length - fewer, root.cube(side, &seen_from(side, &it.from.partial.cube)));
            if rest == fewer && side == INVERSE {
                continue;
            }
            let flow = view.sequences(fewer, &mut |moves| {
                if !moves.last().is_some_and(|&last| useful.contains(Branch::of(last))) {
                    return ControlFlow::Continue(());
                }
                let (cube, mut flow) = (after(&start, moves).inverse(), ControlFlow::Continue(()));
                let take = &mut |found: Found<'_>| {
                    flow = self.take(it, view, root, (1 - side, &cube), (moves, found), visit);
                    flow
                };
                let searched = match table
                    .as_ref()
                    .and_then(|table| Some((table, table.locate(view, &cube)?)))
                {
                    Some((table, (indices, distance))) => {
                        let _ = (distance <= rest)
                            .then(|| table.list(view, indices, rest, meter, take));
                        meter.charge(1).map_err(Halt::from)
                    }
                    None => self
                        .search_step(view, &cube, (Aim::Proof, rest..=rest), meter, take)
                        .map(drop),
                };
                halt = searched.err();
                if halt.is_some() { ControlFlow::Break(()) } else { flow }
            });
            if flow.is_break() {
                break;
            }
        }
        halt.map_or(Ok(()), Err)
    }

    /// Whether `last` is the one way of ending the step that is listed for all that differ by half turns.
    fn is_listed_form(&self, it: Attempt<'_, '_>, last: Move) -> bool {
        let is_less = |half: Branch| last.merged(half.turn()) < Some(last);
        !it.has_forms() || !{ self.chain.reversals[last.index()] }.any(is_less)
    }

    /// Shows `visit` the solution that has the moves `other` on one side, which lead to `cube`, and then
    /// `found` on `side`; unless another root has it too.
    fn take(
        &self,
        it: Attempt<'a, '_>,
        view: &View,
        root: &Root,
        (side, cube): (Side, &Cube),
        (other, found): (&[Move], Found<'_>),
        visit: Visit<'_, Partial<'a>>,
    ) -> ControlFlow<()> {
        let (from, metric) = (&it.from.partial, self.chain.metric);
        let (held, fixed);
        let (path, turns): (&[Move], _) = match found {
            Found::Fixed(moves) => (moves, None),
            Found::Held(turns) if view.respells_a_slice(&turns) => return ControlFlow::Continue(()),
            Found::Held(turns) => {
                let (mut frame, back) = (Frame::START, from.grip.inverse());
                (fixed, held) = (
                    Vec::from_iter(
                        turns.iter().filter_map(|&it| frame.apply(it)).map(|it| back.turn(it)),
                    ),
                    turns,
                );
                (&fixed, Some(held))
            }
        };
        let is_repeat = |side: Side, moves: &[Move]| {
            let Some((last, first)) =
                from.tails[side].last().zip(moves.first()).filter(|(a, b)| a.axis() == b.axis())
            else {
                return false;
            };
            let second = moves
                .get(1)
                .filter(|it| it.axis() == last.axis())
                .map_or([0; 2], |it| it.quarters());
            let on_its_faces = [0, 1].map(|face| {
                (first.quarters()[face] + second[face]) * u8::from(last.quarters()[face] > 0)
            });
            let has_root = self.flips(from, side)
                | root.side.map_or(BranchSet(0), |_| view.merges[last.index()]);
            Move::on_axis(last.axis(), on_its_faces).is_some_and(|turn| {
                root.flips[side].or(root.merge).is_some() || has_root.contains(Branch::of(turn))
            })
        };
        if turns.is_none() && (is_repeat(side, path) || is_repeat(1 - side, other)) {
            return ControlFlow::Continue(());
        }
        let (own, others) =
            (&mut root.merge.into_iter().chain(path.iter().copied()), &mut other.iter().copied());
        let Some(sides) = Sides::new(if side == NORMAL { [own, others] } else { [others, own] })
        else {
            return visit(None);
        };
        let by_side = sides.get();
        if !by_side
            .iter()
            .filter_map(|moves| moves.last())
            .all(|&last| self.is_listed_form(it, last))
        {
            return ControlFlow::Continue(());
        }
        let cube = seen_from(side, &after(cube, path));
        let is_of_subset = || {
            let subset = Subset::of(&it.link.to_picture.cube(&cube));
            it.options.subsets.iter().any(|name| subset.matches(name))
        };
        if it.link.triggers.as_ref().is_some_and(|triggers| !triggers.allow(by_side))
            || !it.options.subsets.is_empty() && !is_of_subset()
            || !other.is_empty() && is_met_early(it.next, &root.cube(NORMAL, &from.cube), by_side)
        {
            return visit(None);
        }

        let (mut tails, mut flippable, mut total, mut length) =
            (from.tails, from.flippable, i32::from(it.from.total), it.hidden);
        for (side, moves) in by_side.into_iter().enumerate() {
            for &turn in root.flips[side].iter().chain(moves) {
                total += tails[side].push(turn, metric);
            }
            length += moves.iter().map(|&turn| metric.cost(turn)).sum::<Depth>();
            if !moves.is_empty() || !it.next.absorbs_half_turns {
                flippable[side] = moves.last().copied().filter(|_| it.has_forms());
            }
        }
        if it.next.is_solved {
            total -= tails[NORMAL].seam(tails[INVERSE], metric);
        }
        let grip = it.next.grip(&cube, from.grip);
        let cost = match &turns {
            _ if !self.chain.is_by_cost => 0.0,
            Some(turns) => by_hands(turns),
            None => {
                // The first rotation is free, so the first step is made in the grip that it ends in.
                let held = if it.stage.step == 0 { grip } else { from.grip };
                let spelled = |moves: &&[Move]| {
                    self.spell(&moves.iter().map(|&it| held.turn(it)).collect::<Alg>())
                };
                by_side.iter().map(|moves| by_hands(&spelled(moves))).sum()
            }
        };
        let moves = turns.map_or(Moves::Fixed(sides), |turns| Moves::Held {
            grip: from.grip,
            turns: turns.into(),
            case: None,
        });
        let side = if root.side.is_some() { side } else { INVERSE } as u8;
        let (frame, stage, link, flips) = (from.frame, it.link.next as u16, root.link, root.flips);
        let partial = Partial {
            cube,
            frame,
            grip,
            stage,
            link,
            side,
            tails,
            flippable,
            flips,
            moves,
            length,
        };
        visit(Depth::try_from(total).ok().map(|total| Node {
            parent: 0,
            total,
            cost: it.from.cost + cost,
            partial,
        }))
    }
}

impl Attempt<'_, '_> {
    /// Whether its solutions come in forms that differ only in the direction of their last turns.
    fn has_forms(&self) -> bool {
        self.next.absorbs_half_turns && matches!(self.link.action, Action::Search(_))
    }
}

/// Whether `cube` meets the goal of `stage` with only some first moves of each side, but not all of both.
fn is_met_early(stage: &Stage, cube: &Cube, [normal, inverse]: [&[Move]; 2]) -> bool {
    let early = |cube: &Cube, moves: &[Move], is_met: &mut dyn FnMut(&Cube, bool) -> bool| {
        let mut cube = *cube;
        for &turn in moves {
            let mut halves = turn.face_turns().filter(|_| !turn.quarters().contains(&0));
            if is_met(&cube, false)
                || halves.any(|(face, n)| is_met(&after(&cube, &[Move::turn(face, n)]), false))
            {
                return true;
            }
            cube = after(&cube, &[turn]);
        }
        is_met(&cube, true)
    };
    early(cube, normal, &mut |cube, has_all| {
        early(&cube.inverse(), inverse, &mut |cube, has_both| {
            !(has_all && has_both) && stage.contains(cube)
        })
    })
}
