//! Where the searches of a step start.
//!
//! A partial solution has several *roots* for each link: on either side if NISS allows, with its last
//! quarter turn made either way, and after each first move that merges with its last. So a cancellation
//! is found at the total that it really has.

use tripole_core::{Branch, BranchSet, Cube, Depth, Move};
use tripole_search::Meter;
use tripole_tables::goal::Indices;

use super::{
    CubeWalk,
    engine::{Table, View},
    partial::{INVERSE, NORMAL, Partial, Side, after},
    stages::{Action, Link, Stage},
};
use crate::method::{
    beam::{Halt, Node},
    chain::{ChainStep, Niss},
};

/// No step is searched for more moves than these.
const LONGEST: Depth = 60;

/// Where one search starts.
#[derive(Clone, Copy)]
pub(in crate::method) struct Root {
    pub link: u8,
    /// The side that it turns, unless it turns both.
    pub side: Option<u8>,
    /// By side, the half turns that reverse its last quarter turns.
    pub flips: [Option<Move>; 2],
    /// The step's first move, which merges with the last one before it.
    pub merge: Option<Move>,
    /// The total after that move.
    pub total: Depth,
    /// Where the factored table has it, if there is one.
    pub indices: Option<Indices>,
    /// Whether it meets the goal already.
    pub is_met: bool,
}

impl Root {
    /// Its cube as `side` sees it, given that of its partial solution as that side does.
    pub(super) fn cube(&self, side: Side, seen: &Cube) -> Cube {
        let premoved = self.flips[1 - side].map_or(*seen, |half| *half.cube() * *seen);
        self.flips[side].or(self.merge).map_or(premoved, |turn| after(&premoved, &[turn]))
    }
}

/// One partial solution on one link that is searched.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a, 'n> {
    pub walk: &'n CubeWalk<'a>,
    pub from: &'n Node<Partial<'a>>,
    pub options: &'a ChainStep,
    pub stage: &'a Stage,
    pub link: &'a Link,
    pub next: &'a Stage,
    /// The moves of any hidden steps before, which count as this one's.
    pub hidden: Depth,
}

/// Gives `add` each root of `from`, with the least total that it may lead to.
pub(super) fn roots<'a>(
    walk: &CubeWalk<'a>,
    from: &Node<Partial<'a>>,
    meter: &mut Meter<'_>,
    add: &mut dyn FnMut(Root, Depth),
) -> Result<(), Halt> {
    let (cube, stage) = (from.partial.cube, &walk.chain.stages[usize::from(from.partial.stage)]);
    let seen = [cube, if walk.chain.has_niss { cube.inverse() } else { cube }];
    for link in 0..stage.links.len() as u8 {
        let attempt = Attempt::new(walk, from, link);
        let view = attempt.view(true, meter);
        let table = if attempt.is_free() { None } else { walk.table(view, meter)? };
        let plain = Root {
            link,
            side: None,
            flips: [None; 2],
            merge: None,
            total: from.total,
            indices: None,
            is_met: false,
        };
        let mut roots = Roots { attempt, view, table, seen: &seen, add, count: 0 };
        roots.offer_all(plain);
        meter.count(roots.count);
    }
    Ok(())
}

impl<'a, 'n> Attempt<'a, 'n> {
    pub fn new(walk: &'n CubeWalk<'a>, from: &'n Node<Partial<'a>>, link: u8) -> Self {
        let (stages, steps) = (&walk.chain.stages, &walk.chain.steps);
        let stage = &stages[usize::from(from.partial.stage)];
        let link = &stage.links[usize::from(link)];
        let follows_hidden = stage.step > 0 && steps[stage.step - 1].is_hidden;
        let hidden = if follows_hidden { from.partial.length } else { 0 };
        Attempt {
            walk,
            from,
            options: &steps[stage.step],
            stage,
            link,
            next: &stages[link.next],
            hidden,
        }
    }

    pub fn view(&self, has_table: bool, meter: &mut Meter<'_>) -> &'a View {
        let (Action::Search(views) | Action::Any(views)) = &self.link.action else {
            unreachable!("the links of a stage are all searched or all looked up")
        };
        self.walk.view((self.stage, self.link), views, self.from.partial.grip, has_table, meter)
    }

    /// Whether any moves will do, as in `rzp`.
    pub fn is_free(&self) -> bool {
        matches!(self.link.action, Action::Any(_))
    }

    /// The half turns that may still be added to the last move of `side`.
    pub fn flips(&self, side: Side) -> BranchSet {
        let last = self.from.partial.flippable[side];
        last.map_or(BranchSet(0), |turn| self.walk.chain.reversals[turn.index()])
    }

    /// The least and the greatest length of a search from `root`, without its first move.
    pub fn lengths(&self, root: &Root) -> Option<(Depth, Depth)> {
        let ChainStep { min, max, max_total, .. } = self.options;
        let made = self.hidden + root.merge.map_or(0, |turn| self.walk.chain.metric.cost(turn));
        let own = max.unwrap_or(LONGEST).min(LONGEST).checked_sub(made)?;
        let longest = own.min(max_total.unwrap_or(Depth::MAX).checked_sub(root.total)?);
        // From the goal itself, every turn is useless.
        Some((min.saturating_sub(made), if root.is_met { 0 } else { longest }))
    }
}

/// The roots of one attempt, as they are listed.
struct Roots<'a, 'n> {
    attempt: Attempt<'a, 'n>,
    view: &'a View,
    table: Option<Table>,
    /// The partial solution's cube from each side.
    seen: &'n [Cube; 2],
    add: &'n mut dyn FnMut(Root, Depth),
    count: u64,
}

/// Nothing, and then each move of `set`.
fn none_or(set: BranchSet) -> impl Iterator<Item = Option<Move>> {
    [None].into_iter().chain(set.map(|it| Some(it.turn())))
}

impl Roots<'_, '_> {
    fn offer_all(&mut self, plain: Root) {
        let attempt @ Attempt { options, next, from, .. } = self.attempt;
        let (last_side, mut is_met) = (Side::from(from.partial.side), false);
        for side in [last_side, 1 - last_side].into_iter().take(if options.niss == Niss::None {
            1
        } else {
            2
        }) {
            // A half turn on one side makes no difference to the other's way to a goal that absorbs it.
            let others =
                if next.absorbs_half_turns { BranchSet(0) } else { attempt.flips(1 - side) };
            for other in none_or(others) {
                let mut root = Root { side: Some(side as u8), ..plain };
                root.flips[1 - side] = other;
                // The step is skipped only once, on the side where the last one ended.
                is_met = self.offer_side(root, side, Depth::from(side != last_side));
            }
        }
        if options.niss == Niss::Always && !is_met {
            for normal in none_or(attempt.flips(NORMAL)) {
                for inverse in none_or(attempt.flips(INVERSE)) {
                    self.offer(Root { flips: [normal, inverse], ..plain }, NORMAL, 2);
                }
            }
        }
    }

    /// Offers `root`, and the same with each flip and each merge on its `side`. Returns whether it is met.
    fn offer_side(&mut self, root: Root, side: Side, least: Depth) -> bool {
        let (attempt, is_met) = (self.attempt, self.offer(root, side, least));
        if is_met && attempt.next.absorbs_half_turns {
            return true;
        }
        for flip in attempt.flips(side) {
            let mut root = root;
            root.flips[side] = Some(flip.turn());
            self.offer(root, side, least.max(attempt.is_free().into()));
        }
        let tail = attempt.from.partial.tails[side];
        let last = tail.last().filter(|_| !is_met && !attempt.is_free());
        let merges = last.map_or(BranchSet(0), |it| self.view.merges[it.index()]);
        for turn in (merges & !attempt.flips(side)).map(Branch::turn) {
            let total = i32::from(root.total) + tail.clone().push(turn, attempt.walk.chain.metric);
            self.offer(Root { merge: Some(turn), total: total as Depth, ..root }, side, 0);
        }
        is_met
    }

    /// Adds `root` for searches of at `least` so many moves, if the options allow any. Returns whether it is met.
    fn offer(&mut self, mut root: Root, side: Side, least: Depth) -> bool {
        let (attempt, cube) = (&self.attempt, root.cube(side, &self.seen[side]));
        let located = self.table.as_ref().and_then(|table| table.locate(self.view, &cube));
        let distance =
            located.map_or_else(|| Depth::from(!attempt.next.contains(&cube)), |it| it.1);
        (root.indices, root.is_met) = (located.map(|it| it.0), distance == 0 && !attempt.is_free());
        // The distance on one side says nothing of a step that turns both.
        let least = root.side.map_or(least, |_| least.max(distance));
        if let Some((shortest, longest)) = attempt.lengths(&root)
            && least.max(shortest) <= longest
        {
            (self.add)(root, root.total.saturating_add(least.max(shortest)));
        }
        self.count += 1;
        root.is_met
    }
}
