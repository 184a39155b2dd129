//! Choosing the coordinates of a space, and listing the small ones.

use tripole_core::{ColdSort, simd::Simd};

use super::{
    Index, IndexCoordinate, MAX_NUMBERS, MoveTable, Values, blocks,
    projection::{Aspect, Projection},
    ranked::Ranker,
};
use crate::{
    Pattern, Space,
    layout::{Child, StateLayout, hash},
    levels::StateSet,
    transformation::Transformation,
};

/// The most values that a coordinate lists.
const MAX_LISTED: usize = 1 << 18;
/// Small coordinates are joined up to this many values, whose table stays in the cache.
const MAX_JOINED: usize = 1 << 15;

/// A coordinate whose values are yet to be numbered.
struct CoordinatePlan {
    projection: Projection,
    layout: StateLayout,
    targets: Vec<Pattern>,
}

impl CoordinatePlan {
    fn new(projection: Projection, effects: &[Transformation], space: &Space) -> CoordinatePlan {
        let targets: Vec<Pattern> =
            space.targets.iter().map(|target| projection.of(target)).collect();
        let mut layout = StateLayout::new(effects, &targets);
        layout.trust_blanks(|place| projection.0[place] == Aspect::Nothing);
        CoordinatePlan { layout, projection, targets }
    }

    /// Every value that so many `branches` can reach, unless they are more than `most`.
    fn list(&self, branches: usize, most: usize, simd: Simd) -> Option<MoveTable> {
        let (mut states, mut after, mut made) = (StateSet::default(), Vec::new(), Vec::new());
        for state in self.targets.iter().filter_map(|target| self.layout.state(target)) {
            states.insert(&state, hash(&state));
        }
        let children: Vec<_> =
            (0..branches as u16).map(|branch| Child { parent: 0, branch }).collect();
        let width = self.layout.width;
        while after.len() < states.len() * branches {
            if states.len() > most {
                return None;
            }
            let parent = &states.states[after.len() / branches * width..];
            self.layout.expand(simd, parent, &children, &mut made);
            after.extend(made.chunks_exact(width).map(|state| states.insert(state, hash(state))));
        }
        Some(MoveTable { values: (0..states.len() as u32).collect(), states, after })
    }

    fn finish(self, values: Values) -> IndexCoordinate {
        let radix = match &values {
            Values::Listed(list) => list.values.len() as u64,
            Values::Ranked(ranking) => ranking.count() as u64,
        };
        IndexCoordinate {
            projection: self.projection,
            layout: self.layout,
            values,
            radix,
            leader: None,
        }
    }
}

/// The coordinates of a space, chosen but not yet listed, which is quick for a space of any size.
pub(crate) struct IndexPlan {
    effects: Vec<Transformation>,
    drafts: Vec<(CoordinatePlan, Option<Ranker>)>,
    /// All that no branch changes: a coordinate of one value, by which patterns are checked.
    still: Projection,
}

impl IndexPlan {
    /// A coordinate for each part, or two if its twists can be followed apart from its labels.
    pub fn new(space: &Space) -> IndexPlan {
        let effects: Vec<_> = space.basic.iter().map(|&it| space.effects[it].clone()).collect();
        let (mut drafts, mut still) =
            (Vec::new(), Projection(vec![Aspect::Both; effects[0].0.len()]));
        for part in &space.layout.parts {
            part.places.iter().for_each(|&place| still.0[place] = Aspect::Nothing);
            let splits = part.classes.iter().all(|it| it.modulus == part.classes[0].modulus);
            for &aspect in
                if splits { &[Aspect::Label, Aspect::Twist][..] } else { &[Aspect::Both] }
            {
                let mut projection = Projection(vec![Aspect::Nothing; space.targets[0].0.len()]);
                part.places.iter().for_each(|&place| projection.0[place] = aspect);
                let draft = CoordinatePlan::new(projection, &effects, space);
                if draft.layout.parts.is_empty() {
                    still = still.joined(&draft.projection);
                } else {
                    let ranking = Ranker::new(&draft.layout, effects.len(), &draft.targets);
                    drafts.push((draft, ranking));
                }
            }
        }
        IndexPlan { effects, drafts, still }
    }

    /// About how many numbers the index will have. Listing can only lower a coordinate's count.
    pub fn numbers(&self, space: &Space) -> f64 {
        let unknown = space.targets.len() as f64;
        self.drafts.iter().map(|(_, it)| it.as_ref().map_or(unknown, Ranker::count)).product()
    }

    /// The index, unless it has too many numbers, or a large coordinate that cannot be ranked.
    pub fn build(self, space: &Space, simd: Simd) -> Option<Index> {
        let (effects, branches) = (&self.effects, self.effects.len());
        let (mut ranked, mut listed, mut least) = (Vec::new(), Vec::new(), 1.0);
        for (draft, ranking) in self.drafts {
            let is_large = |it: &Ranker| it.reached() > MAX_LISTED as f64;
            let may_list = !ranking.as_ref().is_some_and(is_large);
            match may_list.then(|| draft.list(branches, MAX_LISTED, simd)).flatten() {
                Some(list) => listed.push(draft.finish(Values::Listed(list))),
                None => {
                    least *= ranking.as_ref()?.count();
                    ranked.push(draft.finish(Values::Ranked(ranking?)));
                }
            }
            if least > MAX_NUMBERS {
                return None;
            }
        }
        let listing = |projection: Projection| {
            let draft = CoordinatePlan::new(projection, effects, space);
            let list = draft.list(branches, usize::MAX, simd).expect("there is no limit");
            draft.finish(Values::Listed(list))
        };
        let mut joined = vec![listing(self.still)];
        for next in listed {
            let fits = |known: &&mut IndexCoordinate| known.radix * next.radix <= MAX_JOINED as u64;
            match joined.iter_mut().find(fits) {
                Some(known) => *known = listing(known.projection.joined(&next.projection)),
                None => joined.push(next),
            }
        }
        joined.cold_sort_by_key(|coordinate| coordinate.radix);
        ranked.append(&mut joined);
        blocks::narrow(&mut ranked, space, branches);
        let numbers: f64 = ranked.iter().map(|coordinate| coordinate.radix as f64).product();
        (numbers <= MAX_NUMBERS).then_some(Index { coordinates: ranked, branches })
    }
}
