//! Exact distances for a goal whose corners and whose edges each lie in few ways, as those of a reduction do.
//!
//! Each kind of piece gets a coordinate and a move table, and the distances are indexed by the two. A
//! search then never touches a cube, which suits a method's many short searches.

use std::collections::BTreeSet;

use hashbrown::HashMap;
use tripole_core::{
    Branch, BranchSet, Cube, Depth,
    simd::{Kernel, Routine, Simd},
};

use super::GoalSpace;
use crate::coordinate::{Coordinate, MaskedCoordinate};

/// The most values of one coordinate: a cross has 190,080.
const MAX_VALUES: usize = 200_000;
/// The most distances: a Roux block has 5.3 million.
const MAX_ENTRIES: usize = 6_000_000;
/// The distance of a pair of values that the branches never bring to the goal.
const NEVER: Depth = Depth::MAX;

/// A cube's coordinate of corners, and that of edges.
pub type Indices = [u32; 2];

/// The distance of every cube that the branches reach from the solved one.
pub struct FactoredTable {
    coord: MaskedCoordinate,
    factors: [Factor; 2],
    /// By the corners, then the edges.
    distances: Vec<Depth>,
    /// By the index of a branch, which is under their number.
    costs: Vec<Depth>,
}

/// The coordinate of one kind of piece.
struct Factor {
    values: HashMap<(u64, u32), u32>,
    /// How many different values there are.
    size: usize,
    /// By value, then by branch.
    moves: Vec<u32>,
}

impl FactoredTable {
    /// The table of `space`, unless that is too large.
    pub fn build(space: &GoalSpace, simd: Simd) -> Option<FactoredTable> {
        let GoalSpace { coord, branches, goals, .. } = space;
        let count = branches.all().last()?.index() + 1;
        let factor = |kind, most| simd.run(ListValues { space, kind, count, most });
        let corners = factor(0, MAX_VALUES).filter(|_| space.mask.exact)?;
        let edges = factor(1, MAX_VALUES.min(MAX_ENTRIES / corners.size))?;
        let halves = goals.iter().map(|goal| coord.key_of(goal).halves());
        let mut goals = BTreeSet::from_iter(
            halves.filter_map(|[a, b]| Some([*corners.values.get(&a)?, *edges.values.get(&b)?])),
        );
        let mut factors = [corners, edges];
        let parts =
            [0, 1].map(|kind| Vec::from_iter(BTreeSet::from_iter(goals.iter().map(|it| it[kind]))));
        if goals.len() > 1 && goals.len() == parts[0].len() * parts[1].len() {
            let [corners, edges] = [0, 1].map(|kind| factors[kind].merge(&parts[kind], count));
            goals = corners
                .iter()
                .flat_map(|&corner| edges.iter().map(move |&edge| [corner, edge]))
                .collect();
        }
        let mut table = FactoredTable {
            coord: coord.clone(),
            distances: vec![NEVER; factors[0].size * factors[1].size],
            factors,
            costs: (0..count).map(|index| branches.cost(Branch::from_index(index))).collect(),
        };
        for goal in goals {
            let entry = table.entry(goal);
            table.distances[entry] = 0;
        }
        table.fill();
        Some(table)
    }

    /// Breadth first. Every branch's inverse is a branch of the same cost, so it may search from the goal.
    fn fill(&mut self) {
        let FactoredTable { factors: [corners, edges], distances, costs, .. } = self;
        let (count, row, mut farthest) = (costs.len(), edges.size, 0);
        let mut level = Vec::new();
        for distance in 0..NEVER - 8 {
            if distance > farthest {
                break;
            }
            for (corner, moved) in corners.moves.chunks_exact(count).enumerate() {
                level.clear();
                level.extend(memchr::memchr_iter(distance, &distances[corner * row..][..row]));
                for (branch, &cost) in costs.iter().enumerate().filter(|_| !level.is_empty()) {
                    let next = &mut distances[moved[branch] as usize * row..][..row];
                    for &edge in &level {
                        let known = &mut next[edges.moves[edge * count + branch] as usize];
                        *known = (distance + cost).min(*known);
                    }
                    farthest = farthest.max(distance + cost);
                }
            }
        }
    }

    /// Its size.
    pub fn bytes(&self) -> u64 {
        let of = |it: &Factor| 4 * it.moves.len() + 25 * it.values.capacity();
        (self.distances.len() + self.factors.iter().map(of).sum::<usize>()) as u64
    }

    #[inline(always)]
    fn indices<K: Kernel>(&self, k: K, cube: &Cube) -> Option<Indices> {
        let halves = self.coord.key(k, self.coord.labels(k, cube), &Cube::SOLVED).halves();
        Some([*self.factors[0].values.get(&halves[0])?, *self.factors[1].values.get(&halves[1])?])
    }

    #[inline(always)]
    fn entry(&self, [corners, edges]: Indices) -> usize {
        corners as usize * self.factors[1].size + edges as usize
    }

    /// The coordinates of `cube` and its distance, unless it has no solution or the table does not tell.
    #[inline(always)]
    pub fn locate<K: Kernel>(&self, k: K, cube: &Cube) -> Option<(Indices, Depth)> {
        let indices = self.indices(k, cube)?;
        Some((indices, self.distance(indices))).filter(|it| it.1 != NEVER)
    }

    /// How far a cube at `indices` is from the goal.
    #[inline(always)]
    pub fn distance(&self, indices: Indices) -> Depth {
        self.distances[self.entry(indices)]
    }

    /// Where `branch` leads.
    #[inline(always)]
    pub fn after(&self, [corners, edges]: Indices, branch: Branch) -> Indices {
        let at = |value: u32| value as usize * self.costs.len() + branch.index();
        [self.factors[0].moves[at(corners)], self.factors[1].moves[at(edges)]]
    }

    /// The branches after which a cube is within the rest of `left` moves, and at the goal only if none
    /// is left.
    #[inline(always)]
    pub fn onward(&self, indices: Indices, left: Depth) -> BranchSet {
        let [corners, edges] = [0, 1].map(|kind| {
            &self.factors[kind].moves[indices[kind] as usize * self.costs.len()..]
                [..self.costs.len()]
        });
        let mut onward = 0;
        for (branch, ((&corner, &edge), &cost)) in
            corners.iter().zip(edges).zip(&self.costs).enumerate()
        {
            let distance = u32::from(self.distance([corner, edge]));
            let (cost, left) = (u32::from(cost), u32::from(left));
            onward |=
                u64::from((cost + distance <= left) & ((distance > 0) | (cost == left))) << branch;
        }
        BranchSet(onward)
    }
}

impl Factor {
    /// Makes one value of those of the `goal`, and one of each set that the `count` branches take them to, if
    /// no two of those sets overlap. The 96 orders of corners that half turns solve then shrink 40,320 values
    /// to 420. Returns the values of the goal.
    fn merge(&mut self, goal: &[u32], count: usize) -> Vec<u32> {
        let (mut numbers, mut sets, mut moves) =
            (vec![None; self.size], vec![goal.to_vec()], Vec::new());
        goal.iter().for_each(|&value| numbers[value as usize] = Some(0));
        while let Some(set) = sets.get(moves.len() / count) {
            let image = Vec::from_iter(
                set.iter().map(|&it| self.moves[it as usize * count + moves.len() % count]),
            );
            let known = numbers[image[0] as usize];
            if image.iter().any(|&it| numbers[it as usize] != known) {
                return goal.to_vec();
            }
            moves.push(known.unwrap_or(sets.len() as u32));
            image.iter().for_each(|&it| numbers[it as usize] = moves.last().copied());
            sets.extend(known.is_none().then_some(image));
        }
        self.values
            .values_mut()
            .for_each(|it| *it = numbers[*it as usize].expect("every value is reached"));
        (self.size, self.moves) = (sets.len(), moves);
        vec![0]
    }
}

/// Numbers the ways in which one `kind` of piece can come to lie, unless there are over `most`.
struct ListValues<'a> {
    space: &'a GoalSpace,
    kind: usize,
    count: usize,
    most: usize,
}

impl Routine for ListValues<'_> {
    type Output = Option<Factor>;

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) -> Option<Factor> {
        let ListValues { space: GoalSpace { coord, branches, .. }, kind, count, most } = self;
        let mut values = HashMap::from([(coord.key_of(&Cube::SOLVED).halves()[kind], 0)]);
        let (mut cubes, mut moves) = (vec![Cube::SOLVED], Vec::new());
        while let Some(&cube) = cubes.get(moves.len() / count) {
            let labels = coord.labels(k, &cube);
            for effect in (0..count).map(|index| branches.cube(Branch::from_index(index))) {
                let new = cubes.len() as u32;
                let value =
                    *values.entry(coord.key(k, labels, effect).halves()[kind]).or_insert(new);
                if value == new {
                    cubes.push(cube.compose(effect, k));
                }
                moves.push(value);
            }
            if cubes.len() > most {
                return None;
            }
        }
        Some(Factor { size: values.len(), values, moves })
    }
}
