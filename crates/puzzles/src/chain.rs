//! The group that some transformations generate, as a Schreier-Sims chain of stabilisers.
//!
//! It is Knuth's incremental form, as in core's group of cubes, for any number of places and with
//! links that may ignore orientation. A chain on some hundred places takes minutes, so it is built a
//! share of the work at a time.

use crate::transformation::Transformation;

/// The work that is done on a chain before anyone asks whether it is worth it: some 50 ms, and enough
/// for a Megaminx or a 4x4x4. Work is counted in the places of the transformations that are multiplied.
pub(crate) const BRIEF_WORK: u64 = 30_000_000;

/// A group. Once it is complete, each of its members is a product of one shift from each link, in order.
pub(crate) struct Chain {
    pub links: Vec<Link>,
    /// The generators that are still to be added, the next one last.
    waiting: Vec<Transformation>,
    /// No link from this one on has untried products.
    settled_from: usize,
}

/// The members that change nothing that an earlier link watches.
pub(crate) struct Link {
    /// The place that this link watches.
    pub place: usize,
    /// It watches the twist there modulo this.
    pub modulus: u8,
    generators: Vec<Transformation>,
    /// For each thing that can come to the place, a member that brings it, and its inverse.
    pub shifts: Vec<(Transformation, Transformation)>,
    /// By source and twist, the number of the shift plus one.
    numbers: Vec<u16>,
    /// The generators and shifts, by number, whose products are still to be sifted.
    untried: Vec<(u16, u16)>,
}

impl Link {
    /// The number of the shift that brings the piece from `from`, with `twist`.
    pub fn shift_from(&self, from: usize, twist: u8) -> Option<usize> {
        usize::from(self.numbers[self.key(from, twist)]).checked_sub(1)
    }

    fn key(&self, from: usize, twist: u8) -> usize {
        from * usize::from(self.modulus) + usize::from(twist % self.modulus)
    }

    fn shift_like(&self, member: &Transformation) -> Option<usize> {
        self.shift_from(member.0[self.place].from.into(), member.0[self.place].twist)
    }

    fn add_shift(&mut self, member: Transformation) {
        let key = self.key(member.0[self.place].from.into(), member.0[self.place].twist);
        self.shifts.push((member.clone(), member.inverse()));
        self.numbers[key] = self.shifts.len() as u16;
    }
}

impl Chain {
    /// The start of the group of `generators`, whose first links watch `base`: places, each with a modulus.
    pub fn start(generators: &[Transformation], base: &[(usize, u8)]) -> Chain {
        let identity = generators[0].identity();
        let all = identity.0.iter().enumerate().map(|(place, source)| (place, source.sides));
        let link = |(place, modulus): (usize, u8)| {
            let numbers = vec![0; identity.0.len() * usize::from(modulus)];
            let (generators, shifts, untried) = Default::default();
            let mut link = Link { place, modulus, generators, shifts, numbers, untried };
            link.add_shift(identity.clone());
            link
        };
        let rest = all.filter(|watched| !base.contains(watched));
        let links = base.iter().copied().chain(rest).map(link).collect();
        Chain { links, waiting: generators.iter().rev().cloned().collect(), settled_from: 0 }
    }

    /// The whole group, if that takes only brief work.
    pub fn if_brief(generators: &[Transformation], base: &[(usize, u8)]) -> Option<Chain> {
        let mut chain = Chain::start(generators, base);
        chain.advance(BRIEF_WORK).then_some(chain)
    }

    /// Does about this much more `work`. Returns whether the chain is complete.
    ///
    /// The deepest link goes first, so that the links which a product is sifted through are complete.
    pub fn advance(&mut self, work: u64) -> bool {
        let places = self.links.first().map_or(1, |link| link.shifts[0].0.0.len());
        let mut products = (work / places as u64).max(1);
        while products > 0 {
            let Some(level) = self.settled_from.checked_sub(1) else {
                let Some(generator) = self.waiting.pop() else { return true };
                self.include(0, 0, generator, &mut products);
                continue;
            };
            let link = &mut self.links[level];
            let Some((generator, shift)) = link.untried.pop() else {
                self.settled_from = level;
                continue;
            };
            let member =
                link.generators[usize::from(generator)].then(&link.shifts[usize::from(shift)].0);
            products -= 1;
            if link.shift_like(&member).is_none() {
                let shift = link.shifts.len() as u16;
                link.untried.extend((0..link.generators.len() as u16).map(|it| (it, shift)));
                link.add_shift(member);
            } else {
                self.include(level, level + 1, member, &mut products);
            }
        }
        false
    }

    /// Strips shifts off `member` from the link `level` on. If a link has none for what is left, that
    /// becomes a generator of the links from `first` to that one.
    fn include(
        &mut self,
        level: usize,
        first: usize,
        mut member: Transformation,
        products: &mut u64,
    ) {
        for last in level..self.links.len() {
            match self.links[last].shift_like(&member) {
                Some(0) => {}
                Some(shift) => {
                    member = self.links[last].shifts[shift].1.then(&member);
                    *products = products.saturating_sub(1);
                }
                None => {
                    for link in &mut self.links[first..=last] {
                        let new = link.generators.len() as u16;
                        link.generators.push(member.clone());
                        link.untried
                            .extend((0..link.shifts.len() as u16).map(|shift| (new, shift)));
                    }
                    return self.settled_from = last + 1;
                }
            }
        }
    }

    /// How many members the first `links` links tell apart: at least, until it is complete.
    pub fn count(&self, links: usize) -> f64 {
        self.links[..links].iter().map(|link| link.shifts.len() as f64).product()
    }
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
        let (whole, mut parted) =
            (Chain::if_brief(&generators, &[]).unwrap(), Chain::start(&generators, &[]));
        let shares = (0..).take_while(|_| !parted.advance(1)).count();
        assert!(
            shares > 20 && whole.links.iter().zip(&parted.links).all(|(a, b)| a.shifts == b.shifts)
        );
        // Both are even permutations, and make all of those.
        assert_eq!(whole.count(9), 181_440.0);
    }
}
