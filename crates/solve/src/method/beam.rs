//! The beam search over a chain's steps, for any puzzle.
//!
//! Each step keeps a *layer* of at most `width` partial solutions. All searches from the layer before it
//! are deepened together, by the total length that they would give. So a partial solution that is a move
//! longer still wins if the next step is two moves shorter from there, and that is the look-ahead.

use std::{cmp::Reverse, collections::BinaryHeap, ops::ControlFlow};

use hashbrown::HashSet;
use tripole_core::{Colour, Depth};
use tripole_search::{Meter, Stop};

use super::SolvedStep;
use crate::{Error, MAX_SOLUTIONS, step::Listing};

/// A step that is ranked by cost compares at least this many of its shortest solutions.
const LEAST_COMPARED: usize = 24;
/// A step gives up once its options have turned down this many solutions for each that is wanted.
const MAX_REJECTED: usize = 2000;

/// Why a search was not finished.
pub(super) enum Halt {
    Stop(Stop),
    Fault(Error),
}

impl<T: Into<Stop>> From<T> for Halt {
    fn from(stop: T) -> Halt {
        Halt::Stop(stop.into())
    }
}

/// A solution of the first few steps.
pub(super) struct Node<P> {
    /// Its place in the layer before.
    pub parent: u32,
    /// Its length after cancellations.
    pub total: Depth,
    /// What its steps cost two hands, if the chain is ranked by that.
    pub cost: f32,
    pub partial: P,
}

/// When a search is due.
#[derive(Clone, Copy)]
pub(super) enum Due {
    /// It has no solution with a total under this.
    AtTotal(Depth),
    /// It is a known algorithm, after which the solution costs this much.
    AtCost(f32),
}

/// Takes a solution, or `None` for one that the step's options turn down.
pub(super) type Visit<'v, P> = &'v mut dyn FnMut(Option<Node<P>>) -> ControlFlow<()>;

/// A chain of one puzzle, at work on one position.
pub(super) trait Walk {
    /// The position after some steps, and the last one's moves.
    type Partial;
    /// One way to go on from a partial solution.
    type Search: Copy;

    /// Where the first step may start.
    fn starts(&self) -> Vec<Self::Partial>;

    /// Gives `add` each way to make `step` after `from`.
    fn searches(
        &self,
        step: usize,
        from: &Node<Self::Partial>,
        meter: &mut Meter<'_>,
        add: &mut dyn FnMut(Self::Search, Due),
    ) -> Result<(), Halt>;

    /// Shows `visit` the solutions of `search` that have this `total`, before any cancellation that it
    /// could not foresee. Returns the next total that may have some.
    fn run(
        &self,
        step: usize,
        from: &Node<Self::Partial>,
        search: (Self::Search, Depth),
        meter: &mut Meter<'_>,
        visit: Visit<'_, Self::Partial>,
    ) -> Result<Option<Depth>, Halt>;

    /// Whether some search has passed over solutions that no width would bring in.
    fn has_left_out(&self) -> bool {
        false
    }

    /// Lets go of the tables of the step that has ended.
    fn end_step(&self) {}

    /// A hash that is the same for two partial solutions that go on in the same ways.
    fn key(partial: &Self::Partial) -> u64;

    /// Replays the solution that has these partial ones, one for each step, and puts it into print.
    fn write(&self, path: &[&Self::Partial], is_listed: bool) -> Result<Written, Error>;
}

/// A solution in print.
pub(super) struct Written {
    pub steps: Vec<SolvedStep>,
    pub solution: String,
    pub length: u32,
    /// If it is listed: the names of its steps, for one who has not rotated the puzzle.
    pub variant: String,
    pub goal: Option<String>,
    pub orientation: Option<String>,
    pub colour: Option<Colour>,
}

/// What one beam search is asked.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    pub steps: usize,
    pub width: usize,
    /// The greatest total.
    pub limit: Depth,
    /// Whether cost ranks the solutions, rather than length.
    pub is_by_cost: bool,
    pub listing: Option<Listing>,
}

/// What one found.
pub(super) struct Layers<P> {
    /// The starts, then a layer for each step.
    layers: Vec<Vec<Node<P>>>,
    /// Whether a greater width, or a greater count for a list, might find more.
    pub is_cut: bool,
    /// The least total at which the first step had a solution.
    pub first_total: Option<Depth>,
}

impl<P> Layers<P> {
    /// The solutions of the whole chain, the best first.
    pub fn solutions(&self) -> &[Node<P>] {
        self.layers.last().map_or(&[], Vec::as_slice)
    }

    /// The number of the first step that had no solution, if any had none.
    pub fn dead_end(&self) -> Option<usize> {
        self.layers.iter().skip(1).position(Vec::is_empty)
    }

    /// The partial solutions on the way to `last`, one for each step.
    pub fn path<'a>(&'a self, mut last: &'a Node<P>) -> Vec<&'a P> {
        let mut path = Vec::new();
        for layer in self.layers.iter().rev().skip(1) {
            path.push(&last.partial);
            last = &layer[last.parent as usize];
        }
        path.reverse();
        path
    }
}

/// A search that waits for its next total.
struct Pending<S> {
    /// The total of its first solutions, or the greatest if it has had none, and its place among all. New
    /// searches come first, for variety. This order does not depend on how well a table foretold that total.
    rank: (Reverse<Depth>, u32),
    parent: u32,
    search: S,
}

/// A layer while it is filled.
struct Layer<P> {
    nodes: Vec<Node<P>>,
    /// The keys of its nodes. A list wants every way to a position, so it has none.
    keys: Option<HashSet<u64>>,
    /// How many more solutions it takes, and how many more may be turned down.
    room: usize,
    patience: usize,
    shortest: Option<Depth>,
}

impl Beam {
    pub fn search<W: Walk>(
        &self,
        walk: &W,
        meter: &mut Meter<'_>,
    ) -> Result<Layers<W::Partial>, Halt> {
        let start = |partial| Node { parent: 0, total: 0, cost: 0.0, partial };
        let starts = walk.starts().into_iter().map(start).collect();
        let mut found = Layers { layers: vec![starts], is_cut: false, first_total: None };
        for step in 0..self.steps {
            let (Layer { mut nodes, .. }, is_cut) =
                self.fill(walk, step, &found.layers[step], meter)?;
            walk.end_step();
            let is_last = step + 1 == self.steps;
            found.first_total =
                found.first_total.or(nodes.first().map(|it| it.total).filter(|_| step == 0));
            if self.is_by_cost || is_last {
                let by_cost =
                    |node: &Node<_>| if self.is_by_cost { node.cost.to_bits() } else { 0 };
                nodes.sort_by_cached_key(|node| (by_cost(node), node.total));
            }
            let kept = if is_last { nodes.len() } else { self.width };
            found.is_cut |= is_cut || nodes.len() > kept;
            nodes.truncate(kept);
            found.layers.push(nodes);
        }
        Ok(found)
    }

    /// The solutions of `step` after any of `parents`, and whether some were left out.
    fn fill<W: Walk>(
        &self,
        walk: &W,
        step: usize,
        parents: &[Node<W::Partial>],
        meter: &mut Meter<'_>,
    ) -> Result<(Layer<W::Partial>, bool), Halt> {
        let (mut by_total, mut by_cost) = (Vec::<Vec<_>>::new(), Vec::new());
        let mut ranks = (0..).map(|place| (Reverse(Depth::MAX), place));
        let add = |by_total: &mut Vec<Vec<_>>, search, total: Depth| {
            by_total.resize_with(by_total.len().max(usize::from(total) + 1), Vec::new);
            by_total[usize::from(total)].push(search);
        };
        for (parent, from) in (0_u32..).zip(parents) {
            walk.searches(step, from, meter, &mut |search, due| match due {
                Due::AtTotal(total) => {
                    let rank = ranks.next().expect("they have no end");
                    add(&mut by_total, Pending { rank, parent, search }, total);
                }
                Due::AtCost(cost) => by_cost.push((cost.to_bits(), parent, search)),
            })?;
            meter.charge(1)?;
        }

        let listing = self.listing.filter(|_| step + 1 == self.steps);
        let room = match listing {
            // Known algorithms do not come in the order of their lengths, so a list takes them all.
            Some(listing) => listing.most.min(MAX_SOLUTIONS + 1) + by_cost.len(),
            None if self.is_by_cost && by_cost.is_empty() => (2 * self.width).max(LEAST_COMPARED),
            // One more shows whether the width leaves any out.
            None => self.width + 1,
        };
        let (keys, patience) =
            (self.listing.is_none().then(HashSet::new), MAX_REJECTED * room.max(500));
        let mut layer = Layer { nodes: Vec::new(), keys, room, patience, shortest: None };
        let mut run = |layer: &mut Layer<_>, parent: u32, search, is_known: bool| {
            let next = walk.run(step, &parents[parent as usize], search, meter, &mut |node| {
                let node = node.filter(|it| it.total <= self.limit).map(|it| Node { parent, ..it });
                layer.take(node.map(|it| (W::key(&it.partial), it)), is_known)
            })?;
            meter.charge(1).map_err(Halt::from).map(|()| next)
        };

        // Few of them are needed, so they are not sorted.
        let mut cheapest = BinaryHeap::from_iter(
            by_cost.iter().zip(0_u32..).map(|(it, place)| Reverse((it.0, place))),
        );
        while let Some(Reverse((_, place))) = cheapest.pop() {
            let (_, parent, search) = by_cost[place as usize];
            if layer.is_full() {
                return Ok((layer, true));
            }
            run(&mut layer, parent, (search, 0), true)?;
        }
        // The last step goes no deeper than its best solution calls for.
        let slack = match listing {
            Some(listing) => listing.slack,
            None if step + 1 == self.steps && !self.is_by_cost => 0,
            None => Depth::MAX,
        };
        for total in 0..=self.limit {
            let is_wanted = layer.shortest.is_none_or(|it| total <= it.saturating_add(slack));
            let Some(due) = by_total.get_mut(usize::from(total)).filter(|_| is_wanted) else {
                break;
            };
            due.sort_by_key(|it| it.rank);
            for mut it in std::mem::take(due) {
                let before = (layer.room, layer.patience);
                let next = run(&mut layer, it.parent, (it.search, total), false)?;
                if (layer.room, layer.patience) != before {
                    it.rank.0 = it.rank.0.max(Reverse(total));
                }
                if layer.is_full() {
                    // Any solution of the last step at this total is as good as the next.
                    let is_cut = listing.is_some() || slack > 0 || layer.patience == 0;
                    return Ok((layer, is_cut));
                }
                if let Some(next) = next {
                    add(&mut by_total, it, next);
                }
            }
        }
        Ok((layer, false))
    }
}

impl<P> Layer<P> {
    fn is_full(&self) -> bool {
        self.room == 0 || self.patience == 0
    }

    /// A search may come to the same few positions for ever, so its repeats take room. Those of an
    /// algorithm that `is_known` do not.
    fn take(&mut self, node: Option<(u64, Node<P>)>, is_known: bool) -> ControlFlow<()> {
        match node {
            None => self.patience -= 1,
            Some((key, node)) => {
                let is_new = self.keys.as_mut().is_none_or(|keys| keys.insert(key));
                self.room -= usize::from(is_new || !is_known);
                self.shortest = Some(node.total.min(self.shortest.unwrap_or(node.total)));
                self.nodes.extend(is_new.then_some(node));
            }
        }
        if self.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
