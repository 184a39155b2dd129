//! The start of the search: A*, which never goes on from one position twice.

use std::{cmp::Reverse, collections::BinaryHeap, hash::BuildHasher};

use hashbrown::HashMap;
use tripole_core::notation::Turn;
use tripole_tables::coordinate::{Coordinate, Key};

use super::{
    BoundTables, Cheapest, SolutionSink,
    expand::{Expander, PricedNode},
};
use crate::{Meter, Stop};

/// A node, and how it was reached.
struct Reached<'a> {
    node: PricedNode<'a>,
    /// The index of its parent; for a root, its own.
    parent: u32,
    /// A hash of what its runs did, whichever way each was written.
    route: u64,
    /// Whether a part of some run on the way met the goal. A list has no use for such a route, unless
    /// it is the cheapest of all, so it must not crowd the others out.
    is_padded: bool,
}

/// What the rest of a solution depends on: the cube's key under the goal's mask, the state of the
/// prices, the length so far if that is limited, and whether the route is padded.
type NodeKey = (Key, u8, u32, bool);

pub(super) struct BestFirst<'a> {
    search: &'a Cheapest<'a>,
    /// The roots come first.
    visits: Vec<Reached<'a>>,
    /// By estimate, as its bits; of equals, the dearest so far, which is nearest to the goal.
    open: BinaryHeap<(Reverse<u64>, u64, Reverse<u32>)>,
    /// The cheapest visits to each position: as many as solutions are wanted, by different routes.
    cheapest: HashMap<NodeKey, Vec<u32>>,
}

impl<'a> BestFirst<'a> {
    pub fn new(search: &'a Cheapest<'a>, found: &mut dyn SolutionSink) -> BestFirst<'a> {
        let (visits, open, cheapest) = Default::default();
        let mut start = BestFirst { search, visits, open, cheapest };
        for (&cube, place) in search.roots.iter().zip(0..) {
            let node = PricedNode { cube, run: None, cost: 0.0, estimate: 0.0, length: 0 };
            start.visits.push(Reached { node, parent: place, route: 0, is_padded: false });
            start.open_last(found);
        }
        start
    }

    /// Whether it has as many nodes as it may hold.
    pub fn is_full(&self) -> bool {
        self.visits.len() >= self.search.most_nodes
    }

    /// Expands the most promising node, unless none can lead to a solution that is wanted. Yields
    /// the reads that it took.
    pub fn expand_best(
        &mut self,
        expander: &mut Expander<'a>,
        bounds: BoundTables<'_>,
        found: &mut dyn SolutionSink,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u64>, Stop> {
        let limit = super::highest_wanted(found);
        let Some(parent) = self.pop().filter(|&it| self.node(it).estimate <= limit) else {
            return Ok(None);
        };
        let Reached { node, route, is_padded, .. } = self.visits[parent as usize];
        let (from, goal) = (node.cube, &self.search.target.goal);
        let mut reads = expander.expand(&node, limit, bounds);
        for child in &expander.children {
            let estimate = child.cost + expander.cost_left(&child.cube, bounds);
            let node =
                PricedNode { estimate: estimate.max(child.estimate).max(node.estimate), ..*child };
            let route = self.cheapest.hasher().hash_one((route, child.run.map(|run| &run.cube)));
            reads += 1;
            if node.estimate > limit {
                continue;
            }
            let mut parts = child.run.iter().flat_map(|run| &run.parts);
            let is_padded = is_padded
                || self.search.wanted > 1 && parts.any(|&part| goal.contains(&(from * part)));
            let reached = Reached { node, parent, route, is_padded };
            if self.admit(&reached) {
                self.visits.push(reached);
                self.open_last(found);
            }
        }
        meter.charge(reads).map(|()| Some(reads))
    }

    /// Takes the open nodes out, most promising first. Every solution not yet found passes one.
    pub fn frontier(&mut self) -> Vec<u32> {
        std::iter::from_fn(|| self.pop()).collect()
    }

    pub fn node(&self, visit: u32) -> &PricedNode<'a> {
        &self.visits[visit as usize].node
    }

    /// The root that `visit` came from, and the turns since.
    pub fn path(&self, mut visit: u32) -> (usize, Vec<Turn>) {
        let mut turns = Vec::new();
        while let Some(run) = self.node(visit).run {
            turns.extend(run.turns.iter().rev());
            visit = self.visits[visit as usize].parent;
        }
        turns.reverse();
        (visit as usize, turns)
    }

    fn position(&self, Reached { node, is_padded, .. }: &Reached<'_>) -> NodeKey {
        let length = self.search.runs.max_length.map_or(0, |_| node.length);
        (self.search.target.coord.key_of(&node.cube), node.state() as u8, length, *is_padded)
    }

    /// Whether `node` is among the cheapest ways to its position. If so, it is to be the next
    /// visit.
    fn admit(&mut self, reached @ &Reached { ref node, route, .. }: &Reached<'_>) -> bool {
        let (position, visits) = (self.position(reached), &self.visits);
        let rivals = self.cheapest.entry(position).or_default();
        let cost = |visit: u32| visits[visit as usize].node.cost;
        let twin = rivals.iter().position(|&rival| visits[rival as usize].route == route);
        let is_crowded = rivals.len() >= self.search.wanted;
        if let Some(place) = twin.or(is_crowded.then(|| rivals.len() - 1)) {
            if cost(rivals[place]) <= node.cost {
                return false;
            }
            rivals.remove(place);
        }
        rivals.insert(rivals.partition_point(|&it| cost(it) <= node.cost), visits.len() as u32);
        true
    }

    fn open_last(&mut self, found: &mut dyn SolutionSink) {
        let visit = self.visits.len() as u32 - 1;
        let PricedNode { cube, cost, estimate, .. } = *self.node(visit);
        self.open.push((Reverse(estimate.to_bits()), cost.to_bits(), Reverse(visit)));
        if self.search.target.goal.contains(&cube) {
            let (root, turns) = self.path(visit);
            found.take(root, turns);
        }
    }

    /// The next open node that no cheaper way to its position has replaced.
    fn pop(&mut self) -> Option<u32> {
        loop {
            let (_, _, Reverse(visit)) = self.open.pop()?;
            let reached = &self.visits[visit as usize];
            if reached.node.run.is_none() || self.cheapest[&self.position(reached)].contains(&visit)
            {
                return Some(visit);
            }
        }
    }
}
