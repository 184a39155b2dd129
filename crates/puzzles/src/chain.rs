//! The stabiliser chain of the group that some transformations generate.

use tripole_core::chain::{Permutation, Strategy};

use crate::transformation::Transformation;

pub(crate) type Chain = tripole_core::chain::Chain<Transformation>;
pub(crate) type Link = tripole_core::chain::Link<Transformation>;

/// The work that is done on a chain before anyone asks whether it is worth it: some 50 ms, and
/// enough for a Megaminx or a 4x4x4.
pub(crate) const BRIEF_WORK: u64 = 30_000_000;

impl Permutation for Transformation {
    const STRATEGY: Strategy = Strategy::Residue;

    fn places(&self) -> usize {
        self.0.len()
    }

    fn source(&self, place: usize) -> (usize, u8) {
        (self.0[place].from.into(), self.0[place].twist)
    }

    fn then(&self, next: &Transformation) -> Transformation {
        Transformation::then(self, next)
    }

    fn inverse(&self) -> Transformation {
        Transformation::inverse(self)
    }
}

/// The start of the chain of `generators`. Its first links watch `base`: places, each with a
/// modulus for its twist. The others watch all that those leave out.
pub(crate) fn start(generators: &[Transformation], base: &[(usize, u8)]) -> Chain {
    let identity = generators[0].identity();
    let all = identity.0.iter().enumerate().map(|(place, source)| (place, source.sides));
    let rest = Vec::from_iter(all.filter(|watched| !base.contains(watched)));
    Chain::start(&identity, generators, &[base, &rest].concat())
}

/// The whole chain, if that takes only brief work.
pub(crate) fn if_brief(generators: &[Transformation], base: &[(usize, u8)]) -> Option<Chain> {
    let mut chain = start(generators, base);
    chain.advance(BRIEF_WORK).then_some(chain)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transformation::Source;

    #[test]
    fn a_chain_that_is_built_in_shares_is_the_one_built_at_once() {
        let effect = |from: [u16; 9]| {
            Transformation(from.map(|from| Source { from, twist: 0, sides: 1 }).into())
        };
        let generators = [effect([1, 2, 3, 4, 5, 6, 7, 8, 0]), effect([3, 2, 1, 0, 4, 5, 6, 7, 8])];
        let (whole, mut parted) = (if_brief(&generators, &[]).unwrap(), start(&generators, &[]));
        let shares = (0..).take_while(|_| !parted.advance(1)).count();
        assert!(
            shares > 20
                && whole
                    .links
                    .iter()
                    .zip(&parted.links)
                    .all(|(a, b)| a.transversal == b.transversal)
        );
        // Both are even permutations, and make all of those.
        assert_eq!(whole.count(9), 181_440.0);
        // Stored tables are numbered by the representatives, so those must never change.
        let last = whole.links.iter().map(|link| &link.transversal[link.transversal.len() - 1].0);
        let product = last.fold(generators[0].identity(), |product, next| product.then(next));
        assert_eq!(product, effect([8, 2, 4, 6, 0, 1, 3, 7, 5]));
    }
}
