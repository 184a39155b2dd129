//! Whether the moves can take a position to a target at all, as far as their group can tell.

use crate::{
    Pattern, Space,
    chain::{Chain, Link},
    transformation::Transformation,
};

/// The shifts that one test may try. Only identical pieces give it more than one at a link.
const MOST_TRIES: usize = 20_000;

/// The group of a space's steps, on the places that matter.
pub(crate) struct Reach {
    places: Vec<usize>,
    /// Its first links watch each place as closely as the first target does.
    chain: Chain,
    targets: Vec<Pattern>,
    /// The parts whose pieces all show their twists, and whose sum of twists no step changes.
    twist_sums: Vec<Vec<usize>>,
}

impl Reach {
    pub fn new(space: &Space, generators: &[Transformation]) -> Reach {
        let (parts, target) = (&space.layout.parts, &space.targets[0]);
        // Pieces that have no double come first, since they leave no choice.
        let mut places: Vec<(usize, usize, usize)> = Vec::new();
        for (number, part) in parts.iter().enumerate() {
            let classes = target.classes(part.places.iter().copied());
            let alike = |at: usize| classes.iter().filter(|&&it| it == target.0[at].class).count();
            places.extend(part.places.iter().map(|&place| (alike(place), number, place)));
        }
        places.sort();
        let places: Vec<usize> = places.into_iter().map(|(.., place)| place).collect();
        let restricted: Vec<_> = generators.iter().map(|it| it.restricted(&places)).collect();
        let targets: Vec<_> = space.targets.iter().map(|it| it.restricted(&places)).collect();
        // One base must do for all the targets.
        let modulus = |at: usize| match targets.len() {
            1 => targets[0].0[at].class.modulus,
            _ => restricted[0].0[at].sides,
        };
        let base: Vec<_> = (0..places.len()).map(|at| (at, modulus(at))).collect();
        let keeps_sum = |part: &&crate::layout::Part| {
            let sum = |it: &Transformation| {
                part.places.iter().map(|&at| usize::from(it.0[at].twist)).sum::<usize>()
            };
            part.classes.iter().all(|class| usize::from(class.modulus) == part.sides())
                && generators.iter().all(|it| sum(it) % part.sides() == 0)
        };
        let twist_sums = parts.iter().filter(keeps_sum).map(|part| part.places.clone()).collect();
        Reach { chain: Chain::new(&restricted, &base), places, targets, twist_sums }
    }

    /// False only if no moves take `pattern`, which has a state in the layout, to a target. Exact
    /// unless identical pieces leave too many ways to try.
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
            let links = &self.chain.0[..self.places.len()];
            space.layout.parts.iter().all(|part| has_same_pieces(&part.places))
                && self.twist_sums.iter().all(|it| twist_sum(pattern, it) == twist_sum(whole, it))
                && settle(links, &pattern.restricted(&self.places), target, &mut { MOST_TRIES })
        })
    }
}

/// Settles the first link's place in each way that `target` allows. Later links cannot disturb it.
/// With no `tries` left, the answer is that it may be possible.
fn settle(links: &[Link], pattern: &Pattern, target: &Pattern, tries: &mut usize) -> bool {
    let [link, later @ ..] = links else { return true };
    let fits =
        |shift: &&Transformation| pattern.brought(shift.0[link.place]) == target.0[link.place];
    link.shifts.iter().map(|(shift, _)| shift).filter(fits).any(|shift| {
        *tries = tries.saturating_sub(1);
        *tries == 0 || settle(later, &pattern.after(shift), target, tries)
    })
}
