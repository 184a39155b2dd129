//! One question for many positions: which sequences of these moves lead to these targets?

use std::{
    ops::{ControlFlow, Range},
    sync::{Arc, OnceLock},
};

use tripole_core::{ColdSort, Depth, simd::Simd};

use crate::{
    Moves, Pattern, Space, Turn, levels::Growth, moves::Branch, pruning::SymmetricHash,
    reach::Reachability, transformation::is_odd,
};

/// Branches of a [`Problem`], by their numbers. Searches find the paths of one length in this type's
/// order, whatever the table and however many the threads.
pub type Path = Vec<u16>;

/// Takes solutions one by one, until it has had enough.
pub type Visit<'a> = &'a mut dyn FnMut(Path) -> ControlFlow<()>;

/// Some moves and some targets, with all that is worked out once for any position.
pub struct Problem {
    /// The moves that are searched.
    pub(crate) moves: Moves,
    pub(crate) space: Space,
    pub(crate) simd: Simd,
    /// Those moves' branches, and then the lone moves'.
    pub(crate) branches: Vec<Branch>,
    lone: Vec<Lone>,
    /// Places whose pieces are distinct, and an odd number of swaps from a target's exactly when
    /// a path to it has an odd length.
    parity: Option<Vec<usize>>,
    reach: OnceLock<Reachability>,
    symmetric: OnceLock<Option<Arc<SymmetricHash>>>,
    growth: OnceLock<(Growth, Vec<f64>)>,
}

/// A move that shares no place with another, as a Pyraminx's tip. Just one of its powers can put its
/// pieces right, so it needs no search.
struct Lone {
    places: Vec<usize>,
    branches: Range<u16>,
}

/// A position as a search takes it.
pub struct Start {
    /// With the moves that need no search made.
    pub(crate) pattern: Pattern,
    /// Those moves, which end every solution.
    pub(crate) ending: Path,
    /// What they cost.
    pub(crate) spent: Depth,
    /// The families that may not come first.
    pub(crate) barred: u64,
}

impl Problem {
    /// The problem of reaching any of `targets` with `moves`.
    pub fn new(moves: &Moves, targets: Vec<Pattern>, simd: Simd) -> Problem {
        let families = moves.families.iter().map(|it| moves.branches[it.branches.clone()].to_vec());
        let is_lone = |powers: &Vec<Branch>| {
            let [target] = &targets[..] else { return false };
            let is_apart = |other: &Branch| {
                other.family == powers[0].family
                    || (0..target.0.len())
                        .all(|at| !powers[0].effect.touches(at) || !other.effect.touches(at))
            };
            moves.branches.iter().all(is_apart)
                && powers.iter().all(|branch| target.after(&branch.effect) != *target)
        };
        let (mut lone, mut searched): (Vec<_>, Vec<_>) = families.partition(is_lone);
        if searched.is_empty() {
            searched.push(lone.remove(0));
        }
        let moves = moves.with_families(searched);
        let space = Space::new(&moves, targets);
        let mut branches = moves.branches.clone();
        let numbered = |powers: Vec<Branch>| {
            let (first, effect) = (branches.len() as u16, &powers[0].effect);
            let places = (0..effect.0.len()).filter(|&at| effect.touches(at)).collect();
            branches.extend(powers);
            Lone { places, branches: first..branches.len() as u16 }
        };
        let lone = lone.into_iter().map(numbered).collect();
        let parity = parity_places(&space);
        Problem {
            moves,
            space,
            simd,
            branches,
            lone,
            parity,
            reach: OnceLock::new(),
            symmetric: OnceLock::new(),
            growth: OnceLock::new(),
        }
    }

    /// Where to search from for `position`, unless no moves can solve it for a reason that shows
    /// at a glance.
    pub fn start(&self, position: Pattern) -> Option<Start> {
        let target = &self.space.targets[0];
        let mut start = Start { pattern: position, ending: Vec::new(), spent: 0, barred: 0 };
        for Lone { places, branches } in &self.lone {
            if places.iter().any(|&at| start.pattern.0[at] != target.0[at]) {
                let solves = |&branch: &u16| {
                    let effect = &self.branch(branch).effect;
                    places.iter().all(|&at| start.pattern.brought(effect.0[at]) == target.0[at])
                };
                let branch = branches.clone().find(solves)?;
                places.iter().for_each(|&at| start.pattern.0[at] = target.0[at]);
                start.ending.push(branch);
                start.spent = start.spent.saturating_add(self.branch(branch).cost);
            }
        }
        Some(start)
    }

    /// Whether `start` needs no more than the moves that need no search.
    pub fn is_finished(&self, start: &Start) -> bool {
        self.space.targets.contains(&start.pattern)
    }

    /// False only if no moves solve `start`. Once the group [is known](Problem::knows_group), it is
    /// exact where the pieces are distinct, and where identical ones can be exchanged in few enough ways.
    pub fn may_solve(&self, start: &Start) -> bool {
        self.space.layout.state(&start.pattern).is_some()
            && self.reach().may_reach(&self.space, &start.pattern)
    }

    /// Whether the group of the moves has been worked out. The first call gives that some 50 ms, which
    /// is enough for most puzzles.
    pub fn knows_group(&self) -> bool {
        self.reach().is_complete()
    }

    /// Works on the group for about a millisecond. Returns false if there was nothing to do.
    pub fn work_on_group(&self) -> bool {
        self.reach().advance(500_000)
    }

    /// About the most bytes that the group can take.
    pub fn group_bytes(&self) -> u64 {
        self.reach().most_bytes(&self.space)
    }

    fn reach(&self) -> &Reachability {
        self.reach.get_or_init(|| {
            let first =
                |it: &crate::moves::Family| self.moves.branches[it.branches.start].effect.clone();
            Reachability::new(
                &self.space,
                &self.moves.families.iter().map(first).collect::<Vec<_>>(),
            )
        })
    }

    /// The least length from `length` up that parity does not rule out for `start`.
    pub fn next_length(&self, start: &Start, length: Depth) -> Depth {
        let length = length.max(start.spent);
        let wrong = self.parity.as_ref().is_some_and(|places| {
            let is_apart =
                is_odd_at(&start.pattern, places) != is_odd_at(&self.space.targets[0], places);
            is_apart != ((length - start.spent) % 2 == 1)
        });
        length.saturating_add(wrong.into())
    }

    #[inline]
    pub(crate) fn branch(&self, number: u16) -> &Branch {
        &self.branches[usize::from(number)]
    }

    /// The turns of `path`.
    pub fn turns(&self, path: &[u16]) -> Vec<Turn> {
        path.iter().map(|&number| self.branch(number).turn).collect()
    }

    /// Lets the searches from `start` leave out the solutions whose first turn would merge with `previous`.
    pub fn bar(&self, start: &mut Start, previous: Turn) {
        let branch =
            self.moves.branches.iter().find(|branch| branch.turn.number == previous.number);
        start.barred = branch.map_or(0, |branch| 1 << branch.family);
    }

    pub(crate) fn symmetric_hash(&self) -> Option<&Arc<SymmetricHash>> {
        self.symmetric
            .get_or_init(|| SymmetricHash::new(&self.space, &self.moves).map(Arc::new))
            .as_ref()
    }

    /// The states at each distance, and the canonical sequences of each length.
    pub(crate) fn growth(&self) -> &(Growth, Vec<f64>) {
        self.growth.get_or_init(|| {
            (Growth::survey(&self.space, self.simd), self.moves.sequences(Depth::MAX.into()))
        })
    }
}

impl Start {
    /// What the moves that need no search cost.
    pub fn spent(&self) -> Depth {
        self.spent
    }

    /// The solution that has `path` and then the moves that needed no search.
    pub(crate) fn ended(&self, mut path: Path) -> Path {
        path.extend(&self.ending);
        path
    }
}

fn is_odd_at(pattern: &Pattern, places: &[usize]) -> bool {
    let mut order: Vec<usize> = (0..places.len()).collect();
    order.cold_sort_by_key(|&at| pattern.0[places[at]].class);
    is_odd(order)
}

fn parity_places(space: &Space) -> Option<Vec<usize>> {
    let target = &space.targets[0];
    let tells = |places: &&Vec<usize>| {
        let odd = is_odd_at(target, places);
        let mut branches = space.effects.iter().zip(&space.costs);
        target.classes(places.iter().copied()).is_sorted_by(|a, b| a < b)
            && space.targets.iter().all(|other| is_odd_at(other, places) == odd)
            && branches
                .all(|(it, cost)| (is_odd_at(&target.after(it), places) != odd) == (cost % 2 == 1))
    };
    space.layout.parts.iter().map(|part| &part.places).find(tells).cloned()
}
