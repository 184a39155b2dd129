//! Whether the moves can take a position to a target at all, as far as their group can tell.

use std::sync::{Mutex, OnceLock};

use crate::{
    Pattern, Space,
    chain::{self, BRIEF_WORK, Chain, Link},
    layout::StatePart,
    transformation::{Source, Transformation},
};

/// The representatives that one test may try. Only identical pieces give it more than one at a
/// link.
const MAX_TRIES: usize = 20_000;

/// The group of a space's branches, on the places that matter.
pub(crate) struct Reachability {
    places: Vec<usize>,
    /// Its first links watch each place as closely as the first target does.
    chain: OnceLock<Chain>,
    /// The chain until it is complete.
    unfinished: Mutex<Option<Chain>>,
    targets: Vec<Pattern>,
    /// The parts whose pieces all show their twists, and whose sum of twists no branch changes.
    twist_sums: Vec<Vec<usize>>,
}

impl Reachability {
    pub fn new(space: &Space, generators: &[Transformation]) -> Reachability {
        let (parts, target) = (&space.layout.parts, &space.targets[0]);
        // Unique pieces come first, since the search has only one way to place each.
        let mut places: Vec<(usize, usize, usize)> = Vec::new();
        for (number, part) in parts.iter().enumerate() {
            let classes = target.classes(part.places.iter().copied());
            let alike = |at: usize| classes.iter().filter(|&&it| it == target.0[at].class).count();
            places.extend(part.places.iter().map(|&place| (alike(place), number, place)));
        }
        places.sort_unstable();
        let places: Vec<usize> = places.into_iter().map(|(.., place)| place).collect();
        let restricted: Vec<_> = generators.iter().map(|it| it.restricted(&places)).collect();
        let targets: Vec<_> = space.targets.iter().map(|it| it.restricted(&places)).collect();
        // One base must do for all the targets.
        let modulus = |at: usize| match targets.len() {
            1 => targets[0].0[at].class.modulus,
            _ => restricted[0].0[at].sides,
        };
        let base: Vec<_> = (0..places.len()).map(|at| (at, modulus(at))).collect();
        let keeps_sum = |part: &&StatePart| {
            let sum = |it: &Transformation| {
                part.places.iter().map(|&at| usize::from(it.0[at].twist)).sum::<usize>()
            };
            part.classes.iter().all(|class| usize::from(class.modulus) == part.sides())
                && generators.iter().all(|it| sum(it) % part.sides() == 0)
        };
        let twist_sums = parts.iter().filter(keeps_sum).map(|part| part.places.clone()).collect();
        let unfinished = Mutex::new(Some(chain::start(&restricted, &base)));
        let reach =
            Reachability { chain: OnceLock::new(), unfinished, places, targets, twist_sums };
        reach.advance(BRIEF_WORK);
        reach
    }

    pub fn is_complete(&self) -> bool {
        self.chain.get().is_some()
    }

    /// Does this much more `work` on the chain. Returns false, at once, if it is complete or
    /// another thread is at it.
    pub fn advance(&self, work: u64) -> bool {
        let Ok(mut unfinished) = self.unfinished.try_lock() else { return false };
        if let Some(chain) = unfinished.take_if(|chain| chain.advance(work)) {
            self.chain.get_or_init(|| chain);
        }
        unfinished.is_some()
    }

    /// About the most bytes that the chain can take: a representative and its inverse for each
    /// piece and twist that can come to a place once the earlier ones are settled.
    pub fn most_bytes(&self, space: &Space) -> u64 {
        let members =
            |part: &StatePart| part.places.len() * (part.places.len() + 1) / 2 * part.sides();
        let members: usize = space.layout.parts.iter().map(members).sum();
        (2 * members * (size_of::<Source>() * self.places.len() + 48)) as u64
    }

    /// False only if no moves take `pattern`, which has a state in the layout, to a target. Exact
    /// once the chain is complete, unless identical pieces leave too many ways to try.
    pub fn may_reach(&self, space: &Space, pattern: &Pattern) -> bool {
        let twist_sum = |pattern: &Pattern, places: &[usize]| {
            let sum: usize = places.iter().map(|&at| usize::from(pattern.0[at].twist)).sum();
            sum % usize::from(pattern.0[places[0]].class.modulus)
        };
        let mut targets = space.targets.iter().zip(&self.targets);
        targets.any(|(whole, target)| {
            let has_same_pieces = |places: &[usize]| {
                pattern.classes(places.iter().copied()) == whole.classes(places.iter().copied())
            };
            let settles = |chain: &Chain| {
                let links = &chain.links[..self.places.len()];
                settle(links, &pattern.restricted(&self.places), target, &mut { MAX_TRIES })
            };
            space.layout.parts.iter().all(|part| has_same_pieces(&part.places))
                && self.twist_sums.iter().all(|it| twist_sum(pattern, it) == twist_sum(whole, it))
                && self.chain.get().is_none_or(settles)
        })
    }
}

/// Settles the first link's place in each way that `target` allows. Later links cannot disturb it.
/// With no `tries` left, the answer is that it may be possible.
fn settle(links: &[Link], pattern: &Pattern, target: &Pattern, tries: &mut usize) -> bool {
    let [link, later @ ..] = links else { return true };
    let fits =
        |member: &&Transformation| pattern.brought(member.0[link.place]) == target.0[link.place];
    link.transversal.iter().map(|(member, _)| member).filter(fits).any(|member| {
        *tries = tries.saturating_sub(1);
        *tries == 0 || settle(later, &pattern.after(member), target, tries)
    })
}
