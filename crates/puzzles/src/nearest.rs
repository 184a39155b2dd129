//! Every position within some distance, each with a shortest scramble.
//!
//! A seed must give the same positions in every release. So this search has one thread and one order, and
//! the rule for how far it goes looks at nothing but the space.

use std::ops::Range;

use tripole_core::{
    ColdSort, Depth,
    simd::{Bytes, Simd},
};

use crate::{
    Space,
    census::group_positions,
    index::IndexPlan,
    layout::{Child, hash},
    levels::{Growth, StateSet},
};

/// The most vectors of 32 bytes that the listed states may take.
const MAX_VECTORS: f64 = 7e6;

/// About how many states a space has, near its targets and in all.
pub struct Extent {
    growth: Growth,
    total: f64,
    width: f64,
}

impl Extent {
    /// That of `space`.
    pub fn of(space: &Space, simd: Simd) -> Extent {
        let total = group_positions(space).unwrap_or_else(|| IndexPlan::new(space).numbers(space));
        Extent { growth: Growth::survey(space, simd), total, width: space.layout.width as f64 }
    }

    /// The states within `distance`, if they went on growing as they do at first.
    fn unbounded(&self, distance: Depth) -> f64 {
        self.growth.within(distance.into())
    }

    /// About how many states are within `distance`.
    pub fn within(&self, distance: Depth) -> f64 {
        self.unbounded(distance).min(self.total)
    }

    /// About how many solutions within `distance` a random state has.
    pub fn solutions(&self, distance: Depth) -> f64 {
        self.unbounded(distance) / self.total
    }

    /// Whether the positions within `distance` are few enough to be listed.
    pub fn can_list(&self, distance: Depth) -> bool {
        self.within(distance) * self.width <= MAX_VECTORS
    }
}

/// The positions of a space, numbered from the nearest on.
pub struct Nearest {
    /// For each, the position before it in its scramble, and the branch from there.
    parents: Vec<u32>,
    branches: Vec<u16>,
    /// Where each distance starts, and last where the greatest ends.
    starts: Vec<usize>,
}

impl Nearest {
    /// Lists those within `distance`. The targets must be one position, in each way that it can be held.
    pub fn new(space: &Space, distance: Depth, simd: Simd) -> Nearest {
        // A position is the states that its scramble makes of all the targets, in order.
        let (width, size) = (space.layout.width, space.goals.len());
        let in_order = |position: &mut [Bytes]| {
            if size > width {
                let mut states = Vec::from_iter(position.chunks(width).map(<[Bytes]>::to_vec));
                states.cold_sort();
                position.copy_from_slice(&states.concat());
            }
        };
        let (mut set, mut made) = (StateSet::default(), space.goals.clone());
        in_order(&mut made);
        set.insert(&made, hash(&made));
        let mut nearest = Nearest { parents: vec![0], branches: vec![0], starts: vec![0, 1] };
        for distance in 1..=distance {
            // The dearest come first, so that a scramble has `U2` and never `U U`.
            for cost in (1..=distance).rev() {
                let branches = (0..space.costs.len() as u16)
                    .filter(|&it| space.costs[usize::from(it)] == cost);
                let branches = Vec::from_iter(branches);
                let of_each = |&branch| {
                    (0..(size / width) as u16).map(move |parent| Child { parent, branch })
                };
                let children = Vec::from_iter(branches.iter().flat_map(of_each));
                for parent in nearest.at(distance - cost).take_while(|_| !branches.is_empty()) {
                    space.layout.expand(
                        simd,
                        &set.states[parent * size..][..size],
                        &children,
                        &mut made,
                    );
                    for (child, &branch) in made.chunks_mut(size).zip(&branches) {
                        in_order(child);
                        if set.insert(child, hash(child)) as usize == nearest.parents.len() {
                            nearest.parents.push(parent as u32);
                            nearest.branches.push(branch);
                        }
                    }
                }
            }
            nearest.starts.push(nearest.parents.len());
        }
        nearest
    }

    /// The numbers of the positions at `distance`, which is one that was listed.
    pub fn at(&self, distance: Depth) -> Range<usize> {
        self.starts[usize::from(distance)]..self.starts[usize::from(distance) + 1]
    }

    /// A shortest scramble of the position with this `number`, as places among the space's branches.
    pub fn scramble(&self, mut number: usize) -> Vec<usize> {
        let mut branches = Vec::new();
        while number > 0 {
            branches.push(self.branches[number].into());
            number = self.parents[number] as usize;
        }
        branches.reverse();
        branches
    }
}
