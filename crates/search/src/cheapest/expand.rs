//! A node's children that may still lead to a solution within a cost, and the bounds that say so.
//!
//! Two bounds on the cost that is left are used, and both are admissible. The goal's table counts
//! in costs that are rounded down. For a whole cube, the optimal engine's tables say how many moves
//! are still needed, and those cost at least as much as the cheapest sequence of that length.

use tripole_core::{
    Axis, Branch, Cube, Depth,
    simd::{Kernel, Routine},
};
use tripole_tables::{coordinate::Coordinate, goal::GoalTable, pruning::Probes};

use super::{BoundTables, Cheapest, runs::PricedRun};

/// A cube that the search has reached.
#[derive(Clone, Copy)]
pub(super) struct PricedNode<'a> {
    pub cube: Cube,
    /// The run that led here, unless this is a root.
    pub run: Option<&'a PricedRun>,
    pub cost: f64,
    /// No solution through it costs less.
    pub estimate: f64,
    pub length: u32,
}

impl PricedNode<'_> {
    pub fn state(&self) -> usize {
        self.run.map_or(0, |run| run.state)
    }
}

/// Room for expanding nodes, and what is learnt on the way.
pub(super) struct Expander<'a> {
    search: &'a Cheapest<'a>,
    pub children: Vec<PricedNode<'a>>,
    /// The least estimate of a child that was left out for its cost.
    pub least_cut: f64,
    probes: Box<Probes>,
    admitted: Box<[u32; Probes::CAPACITY]>,
}

impl<'a> Expander<'a> {
    pub fn new(search: &'a Cheapest<'a>) -> Expander<'a> {
        let (probes, admitted) = (Probes::new(), Box::new([0; _]));
        Expander { search, children: Vec::new(), least_cut: f64::INFINITY, probes, admitted }
    }

    /// Makes `children` those of `node` whose estimates are at most `threshold`. Returns the work
    /// done, in table reads. A node that meets the goal has none, being cheaper than any of them.
    pub fn expand(
        &mut self,
        node: &PricedNode<'a>,
        threshold: f64,
        bounds: BoundTables<'_>,
    ) -> u64 {
        if self.search.target.goal.contains(&node.cube) {
            self.children.clear();
            return 0;
        }
        self.search.simd.run(ExpandPriced { expander: self, node, threshold, bounds })
    }

    /// The least that the way from `cube` to the goal can cost, by the goal's table.
    pub fn cost_left(&self, cube: &Cube, bounds: BoundTables<'_>) -> f64 {
        match self.search.engine.lower_bound(bounds.goal, cube) {
            Depth::MAX => f64::INFINITY,
            units => f64::from(units) * self.search.runs.unit,
        }
    }
}

struct ExpandPriced<'e, 'a> {
    expander: &'e mut Expander<'a>,
    node: &'e PricedNode<'a>,
    threshold: f64,
    bounds: BoundTables<'e>,
}

impl Routine for ExpandPriced<'_, '_> {
    type Output = u64;

    #[inline(always)]
    fn run<K: Kernel>(mut self, k: K) -> u64 {
        self.expander.children.clear();
        let (mut reads, floors) = match self.bounds.goal {
            GoalTable::Axis(table) => (3, table.bounds(&self.node.cube, self.expander.search.simd)),
            _ => (1, [0; 3]),
        };
        for axis in Axis::ALL {
            reads += self.add_children(k, axis, floors[axis as usize]);
        }
        reads + self.ask_goal_table(k)
    }
}

impl ExpandPriced<'_, '_> {
    /// Adds the children on `axis` that the whole cube's tables, if there are any, do not rule out.
    /// None of them is under `floor` units from the goal.
    #[inline(always)]
    fn add_children<K: Kernel>(&mut self, k: K, axis: Axis, floor: Depth) -> u64 {
        let ExpandPriced {
            expander: &mut Expander { search, ref mut children, ref mut least_cut, .. },
            node,
            threshold,
            bounds,
        } = *self;
        let runs = &search.runs.after(node.state())[axis as usize];
        let floor = f64::from(floor) * search.runs.unit;
        let poles = bounds.whole.filter(|_| !runs.is_empty()).map(|optimal| {
            (optimal, optimal.poles().layers(k, &search.about_centres(&node.cube), axis))
        });
        for run in runs {
            let (cost, length) = (node.cost + run.cost, node.length + run.length);
            if cost + floor > threshold {
                *least_cut = least_cut.min(cost + floor);
                break;
            } else if search.runs.max_length.is_some_and(|most| length > most)
                || (node.run.is_none() && search.free_first_turns.contains(&run.turns[0]))
            {
                continue;
            }
            let moves_left =
                poles.zip(run.effect).map_or(0, |((optimal, [upper, lower]), effect)| {
                    let top = optimal.poles().top();
                    match Branch::of(effect) {
                        branch if lower.contains(branch) => {
                            optimal.lower_bound(&search.about_centres(&(node.cube * run.cube)))
                        }
                        branch if upper.contains(branch) => top,
                        _ => top + 1,
                    }
                });
            let estimate = cost + floor.max(search.runs.least_cost(run.state, moves_left));
            if estimate > threshold {
                *least_cut = least_cut.min(estimate);
            } else {
                let cube = node.cube.compose(&run.cube, k);
                children.push(PricedNode { cube, run: Some(run), cost, estimate, length });
            }
        }
        u64::from(poles.is_some())
    }

    /// Drops the children that the goal's table rules out.
    #[inline(always)]
    fn ask_goal_table<K: Kernel>(&mut self, k: K) -> u64 {
        let ExpandPriced { ref mut expander, threshold, bounds, .. } = *self;
        let (unit, mut reads) = (expander.search.runs.unit, 0);
        let GoalTable::Pruning(pruning) = bounds.goal else {
            if matches!(bounds.goal, GoalTable::Axis(_)) {
                return 0;
            }
            for place in 0..expander.children.len() {
                let PricedNode { cube, cost, estimate, .. } = expander.children[place];
                expander.children[place].estimate =
                    estimate.max(cost + expander.cost_left(&cube, bounds));
                reads += 1;
            }
            expander.cut_above(threshold);
            return reads;
        };
        let Expander { children, probes, admitted, .. } = &mut **expander;
        let units_left =
            |child: &PricedNode<'_>| ((threshold - child.cost) / unit).min(63.0) as Depth;
        if children.iter().all(|child| units_left(child) > pruning.top()) {
            return 0;
        }
        let (mut round, solved) =
            (probes.round(k, pruning), pruning.coord().labels(k, &Cube::SOLVED));
        for (child, place) in children.iter().zip(0..) {
            round.ask(solved, &child.cube, units_left(child), place);
        }
        let mut admitted = round.finish(admitted, &mut reads).iter().peekable();
        for (child, place) in children.iter_mut().zip(0..) {
            if admitted.next_if_eq(&&place).is_none() {
                let estimate = child.cost + f64::from(units_left(child) + 1) * unit;
                child.estimate = estimate.max(threshold.next_up());
            }
        }
        expander.cut_above(threshold);
        reads
    }
}

impl Expander<'_> {
    #[inline(always)]
    fn cut_above(&mut self, threshold: f64) {
        self.children.retain(|child| {
            if child.estimate > threshold {
                self.least_cut = self.least_cut.min(child.estimate);
            }
            child.estimate <= threshold
        });
    }
}
