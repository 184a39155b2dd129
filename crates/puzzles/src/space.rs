//! The graph that tables and censuses speak of: patterns, joined by branches, around some targets.

use hashbrown::HashMap;
use tripole_core::{ColdSort, Depth, simd::Bytes};
use xxhash_rust::xxh3::Xxh3;

use crate::{Moves, Pattern, layout::StateLayout, transformation::Transformation};

/// Every pattern from which some branches lead to one of some targets.
pub struct Space {
    /// What each branch does. Its inverse is a branch too, at the same cost.
    pub(crate) effects: Vec<Transformation>,
    pub(crate) costs: Vec<Depth>,
    /// The branches that are not two cheaper ones in a row. They alone give every distance.
    pub(crate) basic: Vec<usize>,
    /// Each branch as basic branches of the same total cost, by their places in `basic`.
    pub(crate) spellings: Vec<Vec<usize>>,
    pub(crate) targets: Vec<Pattern>,
    pub(crate) layout: StateLayout,
    /// The targets' states, one after another.
    pub(crate) goals: Vec<Bytes>,
}

impl Space {
    /// The patterns that `moves` can take to any of `targets`, of which there is at least one.
    pub fn new(moves: &Moves, targets: Vec<Pattern>) -> Space {
        Space::of_branches(moves.branches.iter().map(|it| (it.effect.clone(), it.cost)), targets)
    }

    pub(crate) fn of_branches(
        branches: impl Iterator<Item = (Transformation, Depth)>,
        mut targets: Vec<Pattern>,
    ) -> Space {
        let (effects, costs): (Vec<_>, Vec<_>) = branches.unzip();
        targets.cold_sort();
        targets.dedup();
        let (basic, spellings) = spell(&effects, &costs);
        let layout = StateLayout::new(&effects, &targets);
        let state = |target| layout.state(target).expect("a layout holds its own targets");
        let goals = targets.iter().flat_map(state).collect();
        Space { effects, costs, basic, spellings, targets, layout, goals }
    }

    /// What every basic branch costs, if they all cost the same.
    pub(crate) fn unit(&self) -> Option<Depth> {
        let unit = self.costs[self.basic[0]];
        self.basic.iter().all(|&branch| self.costs[branch] == unit).then_some(unit)
    }

    pub(crate) fn is_goal(&self, state: &[Bytes]) -> bool {
        self.goals.chunks_exact(self.layout.width).any(|goal| goal == state)
    }

    /// A hash of all that its tables depend on, for their names.
    pub(crate) fn fingerprint(&self) -> u64 {
        fingerprint(&self.costs, &self.effects, &self.targets)
    }
}

/// A hash that is the same on every machine.
pub(crate) fn fingerprint<'a>(
    bytes: &[u8],
    effects: impl IntoIterator<Item = &'a Transformation>,
    patterns: impl IntoIterator<Item = &'a Pattern>,
) -> u64 {
    let mut hash = Xxh3::new();
    hash.update(&(bytes.len() as u64).to_le_bytes());
    hash.update(bytes);
    for source in effects.into_iter().flat_map(|effect| &effect.0) {
        hash.update(&source.from.to_le_bytes());
        hash.update(&[source.twist, source.sides]);
    }
    for piece in patterns.into_iter().flat_map(|pattern| &pattern.0) {
        hash.update(&[piece.class.label, piece.class.modulus, piece.twist]);
    }
    hash.digest()
}

/// The basic branches, and every branch's spelling in them.
fn spell(effects: &[Transformation], costs: &[Depth]) -> (Vec<usize>, Vec<Vec<usize>>) {
    let mut cheapest_first: Vec<usize> = (0..effects.len()).collect();
    cheapest_first.cold_sort_by_key(|&branch| costs[branch]);
    let (mut basic, mut spellings) = (Vec::<usize>::new(), vec![Vec::new(); effects.len()]);
    let mut known: HashMap<(Transformation, Depth), usize> = HashMap::new();
    for branch in cheapest_first {
        let ending_in = |(number, &last): (usize, &usize)| {
            let cost = costs[branch].checked_sub(costs[last]).filter(|&cost| cost > 0)?;
            let first = known.get(&(effects[branch].then(&effects[last].inverse()), cost))?;
            Some([&spellings[*first][..], &[number]].concat())
        };
        spellings[branch] = basic.iter().enumerate().find_map(ending_in).unwrap_or_else(|| {
            basic.push(branch);
            vec![basic.len() - 1]
        });
        known.insert((effects[branch].clone(), costs[branch]), branch);
    }
    (basic, spellings)
}
