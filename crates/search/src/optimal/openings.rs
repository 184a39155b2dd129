//! The ways that a solution can begin, grouped so that the lens cannot tell a group's apart.
//!
//! The lens is blind to half turns at the start of a cube's inverse. So the openings `p R U2`,
//! `p R' U2`, `p R F2` and so on all leave the same key, and one search from the far end of the
//! solution serves about nine of them. With two half turns it serves forty.
//!
//! ```text
//! front     head        run
//! F U2 D    R or R'     any half turns that cost this much
//! ```
//!
//! A front grows until such a run comes. Every sequence either has a first run, or has none for as
//! long as openings get, and is then in a *leftover* group: a front and a head alone.

use tripole_core::{
    Cube, Depth, Metric, Move, Path, Step, StepMask, Steps,
    simd::{Job, Kernel},
};

use crate::{frontier::Frontier, walk::Node};

/// What the lens makes of each of the 45 moves at the end of an opening.
pub(super) struct Openings {
    /// The cost of one half turn.
    pub half: Depth,
    /// The moves that the lens cannot see.
    pub half_turns: StepMask,
    /// For each move, those that differ from it only by half turns.
    families: [StepMask; 64],
    /// One of the cheapest moves of each family that the lens can see.
    heads: StepMask,
    /// For each move, how much of its cost goes to half turns.
    runs: [Depth; 64],
    /// By the cost of a run: the moves that the lens can see, and that do not end with that run.
    short_of: [StepMask; 16],
}

/// Which groups to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sort {
    /// The cost of the half turns that end an opening.
    pub run: Depth,
    /// Whether to make the leftover groups instead of those that end with the run.
    pub leftover: bool,
}

/// The start of some openings.
#[derive(Clone, Copy)]
pub(super) struct Front {
    pub path: Path,
    pub length: Depth,
    /// The cost of the half turns that would complete a run here.
    owed: Depth,
}

impl Openings {
    pub fn new(metric: Metric) -> Openings {
        let odd = |turn: Move| turn.quarters().map(|quarters| quarters % 2 == 1);
        let likeness = |turn: Move| odd(turn).contains(&true).then_some((turn.axis(), odd(turn)));
        let family = |turn: Move| Move::all().filter(move |&it| likeness(it) == likeness(turn));
        let head = |turn: Move| family(turn).min_by_key(|&it| metric.cost(it)).unwrap_or(turn);
        let seen = || Move::all().filter(|&turn| likeness(turn).is_some());
        let (mut families, mut runs) = ([StepMask::default(); 64], [0; 64]);
        for turn in Move::all() {
            families[turn.index()] = family(turn).map(Step::of).collect();
            runs[turn.index()] =
                metric.cost(turn) - likeness(turn).map_or(0, |_| metric.cost(head(turn)));
        }
        let half_turns: StepMask =
            Move::all().filter(|&it| likeness(it).is_none()).map(Step::of).collect();
        let short_of =
            |run| seen().filter(|it| usize::from(runs[it.index()]) < run).map(Step::of).collect();
        Openings {
            half: half_turns.map(|step| runs[step.index()]).min().unwrap_or(1),
            half_turns,
            families,
            heads: seen().map(head).map(Step::of).collect(),
            runs,
            short_of: std::array::from_fn(short_of),
        }
    }

    /// The moves that differ from `step` only by half turns.
    #[inline(always)]
    pub fn family(&self, step: Step) -> StepMask {
        self.families[step.index()]
    }

    /// Whether `next` is a half turn that, with what `last` ends in, makes a run of two.
    pub fn makes_double_run(&self, last: Move, next: Move) -> bool {
        self.half_turns.contains(Step::of(next))
            && self.runs[last.index()] + self.runs[next.index()] >= 2 * self.half
    }

    /// The empty front. One half turn alone is too small a group to stop for.
    pub fn start(&self, sort: Sort) -> Front {
        Front { path: Path::default(), length: 0, owed: sort.run.max(2 * self.half) }
    }

    /// The heads of the groups of `sort` that have this front, within `longest` moves.
    #[inline(always)]
    pub fn heads(&self, turns: &Steps, front: &Front, sort: Sort, longest: Depth) -> StepMask {
        let with_run = turns.within(longest.saturating_sub(front.length + sort.run));
        let heads = turns.next(&front.path) & self.heads;
        match (sort.leftover, front.length) {
            (true, _) => heads & !with_run,
            (false, 0) => heads & with_run | self.half_turns.take(1).collect(),
            (false, _) => heads & with_run,
        }
    }

    /// The fronts one move longer that have groups of `sort` within `longest` moves.
    #[inline(always)]
    pub fn grow(
        &self,
        turns: &Steps,
        front: Front,
        sort: Sort,
        longest: Depth,
    ) -> impl Iterator<Item = (Step, Front)> {
        let Front { path, length, owed } = front;
        let room = longest.saturating_sub(length + sort.run + Depth::from(!sort.leftover));
        let open =
            self.short_of[usize::from(sort.run % 16)] | self.half_turns & turns.within(owed - 1);
        (turns.next(&path) & open & turns.within(room)).map(move |step| {
            let owed = if self.half_turns.contains(step) { owed } else { sort.run };
            let (length, owed) = (length + turns.cost(step), owed - self.runs[step.index()]);
            (step, Front { path: path.then(step), length, owed })
        })
    }
}

/// Adds to `roots` a node for each group of the `fronts`, until there are enough or no fronts.
///
/// A node's path is its front and head, [parted](Path::part) from the search from the far end.
pub(super) struct Open<'a> {
    pub openings: &'a Openings,
    pub turns: &'a Steps,
    pub sort: Sort,
    pub longest: Depth,
    /// Whether longer fronts are wanted too.
    pub grows: bool,
    /// Each with the inverse of the cube after it, times `back`.
    pub fronts: &'a mut Vec<(Front, Cube)>,
    /// The first moves of the search from the far end.
    pub back: &'a Path,
    /// The moves of a solution, less `back`.
    pub left: Depth,
    pub roots: &'a mut Frontier<Node>,
}

/// Enough roots that their last few descendants, whose reads do not overlap, take little of the time.
const ENOUGH: usize = 1024;

impl Job for Open<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(self, k: K) {
        let Open { openings, turns, sort, longest, grows, fronts, back, left, roots } = self;
        let mut count = 0;
        while count < ENOUGH
            && let Some((front, rest)) = fronts.pop()
        {
            for head in openings.heads(turns, &front, sort, longest) {
                let spent = match openings.half_turns.contains(head) {
                    true => front.owed,
                    false if sort.leftover => turns.cost(head),
                    false => turns.cost(head) + sort.run,
                };
                let root = Node { cube: turns.inverse(head).compose(&rest, k), path: front.path };
                let path = &mut roots.level(left - front.length - spent).push_mut(root).path;
                path.push(head);
                path.part();
                back.steps().iter().for_each(|&step| path.push(step));
                count += 1;
            }
            if grows {
                for (step, longer) in openings.grow(turns, front, sort, longest) {
                    fronts.push((longer, turns.inverse(step).compose(&rest, k)));
                }
            }
        }
    }
}
