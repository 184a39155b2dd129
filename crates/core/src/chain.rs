//! The Schreier-Sims algorithm: a chain of stabilisers for the group that some permutations
//! generate.
//!
//! It is incremental, as in Knuth's "Efficient representation of perm groups". Each link of the
//! chain watches one place, and holds the members that fix what the earlier links watch. A chain on
//! some hundred places takes minutes, so it can be built a share of the work at a time.

/// A rearrangement of pieces among places, which may twist them too.
pub trait Permutation: Clone {
    /// How its chains are built.
    const STRATEGY: Strategy;

    /// How many places there are.
    fn places(&self) -> usize;
    /// The place whose piece it brings to `place`, and the twist that it adds.
    fn source(&self, place: usize) -> (usize, u8);
    /// This one, and then `next`.
    fn then(&self, next: &Self) -> Self;
    /// The one that undoes it.
    fn inverse(&self) -> Self;
}

/// What a chain does with a product that it does not have yet.
///
/// Both give the same group, but other coset representatives in another order. A seed's cubes and
/// the numbering of a stored table depend on those, so a type must keep its strategy.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strategy {
    /// It becomes a generator of the next link, whose products are tried oldest first.
    NextLink,
    /// It is sifted as far as it goes, and what is left becomes a generator of each link on the
    /// way. Their products are tried newest first.
    Residue,
}

/// A group. Once it is complete, each of its members is the product of one representative from each
/// link, in order.
pub struct Chain<P> {
    /// In the order of the base.
    pub links: Vec<Link<P>>,
    /// The generators that are still to be added, the next one last.
    waiting: Vec<P>,
    /// No link from this one on has untried products.
    settled_from: usize,
}

/// The members that change nothing that an earlier link watches.
pub struct Link<P> {
    /// The place that this link watches.
    pub place: usize,
    /// It watches the twist there modulo this.
    modulus: u8,
    pub(crate) generators: Vec<P>,
    /// For each piece and twist that can come to the place: a member that brings it, called its
    /// *representative*, and the inverse of that. The identity is first.
    pub transversal: Vec<(P, P)>,
    /// By source and twist, the number of the representative plus one.
    numbers: Vec<u16>,
    /// The generators and representatives, by number, whose products are still to be tried; the
    /// next one last.
    untried: Vec<(u16, u16)>,
}

impl<P: Permutation> Link<P> {
    /// The number of the representative that brings the piece from a place, with a twist.
    pub fn representative(&self, source: (usize, u8)) -> Option<usize> {
        usize::from(self.numbers[self.key(source)]).checked_sub(1)
    }

    fn key(&self, (from, twist): (usize, u8)) -> usize {
        from * usize::from(self.modulus) + usize::from(twist % self.modulus)
    }

    fn add_representative(&mut self, member: P) {
        let (key, new) = (self.key(member.source(self.place)), self.transversal.len() as u16);
        self.numbers[key] = new + 1;
        self.transversal.push((member.clone(), member.inverse()));
        self.try_later((0..self.generators.len() as u16).map(|generator| (generator, new)));
    }

    fn add_generator(&mut self, generator: P) {
        let new = self.generators.len() as u16;
        self.generators.push(generator);
        self.try_later((0..self.transversal.len() as u16).map(|known| (new, known)));
    }

    fn try_later(&mut self, products: impl DoubleEndedIterator<Item = (u16, u16)>) {
        match P::STRATEGY {
            Strategy::NextLink => self.untried.extend(products.rev()),
            Strategy::Residue => self.untried.extend(products),
        }
    }
}

impl<P: Permutation> Chain<P> {
    /// The start of the group of `generators`. Its links watch `base`: places, each with a modulus
    /// for its twist. Only `identity` may fix them all.
    pub fn start(identity: &P, generators: &[P], base: &[(usize, u8)]) -> Chain<P> {
        let link = |&(place, modulus): &(usize, u8)| {
            let numbers = vec![0; identity.places() * usize::from(modulus)];
            let (generators, transversal, untried) = Default::default();
            let mut link = Link { place, modulus, generators, transversal, numbers, untried };
            link.add_representative(identity.clone());
            link
        };
        let waiting = generators.iter().rev().cloned().collect();
        Chain { links: base.iter().map(link).collect(), waiting, settled_from: 0 }
    }

    /// Does about this much more `work`, counted in the places of the permutations that it
    /// multiplies. Returns whether the chain is complete.
    ///
    /// The deepest link goes first, so that the links which a product is sifted through are
    /// complete.
    pub fn advance(&mut self, work: u64) -> bool {
        let places = self.links.first().map_or(1, |link| link.transversal[0].0.places());
        let mut products = (work / places as u64).max(1);
        while products > 0 {
            let Some(level) = self.settled_from.checked_sub(1) else {
                let Some(generator) = self.waiting.pop() else { return true };
                self.include(0, generator, &mut products);
                continue;
            };
            let link = &mut self.links[level];
            let Some((generator, known)) = link.untried.pop() else {
                self.settled_from = level;
                continue;
            };
            let generator = &link.generators[usize::from(generator)];
            let member = generator.then(&link.transversal[usize::from(known)].0);
            products -= 1;
            match link.representative(member.source(link.place)) {
                None => link.add_representative(member),
                Some(number) => {
                    let member = strip(link, number, member, &mut products);
                    self.include(level + 1, member, &mut products);
                }
            }
        }
        false
    }

    /// Adds `member`, which fixes what the links before `first` watch, unless it is there already.
    fn include(&mut self, first: usize, member: P, products: &mut u64) {
        let unsifted = (P::STRATEGY == Strategy::NextLink).then(|| (first, member.clone()));
        if let Some(residue) = self.sift(first, member, products) {
            let (last, generator) = unsifted.unwrap_or(residue);
            self.links[first..=last].iter_mut().for_each(|it| it.add_generator(generator.clone()));
            self.settled_from = last + 1;
        }
    }

    /// Strips a representative off `member` at each link from `first` on. If a link has none for
    /// what is left, returns that link and what is left.
    fn sift(&self, first: usize, mut member: P, products: &mut u64) -> Option<(usize, P)> {
        for (level, link) in self.links.iter().enumerate().skip(first) {
            let Some(number) = link.representative(member.source(link.place)) else {
                return Some((level, member));
            };
            member = strip(link, number, member, products);
        }
        None
    }

    /// Whether `member` is in the group, once the chain is complete.
    pub fn contains(&self, member: P) -> bool {
        self.sift(0, member, &mut 0).is_none()
    }

    /// How many members the first `links` links tell apart: at least, until it is complete.
    pub fn count(&self, links: usize) -> f64 {
        self.links[..links].iter().map(|link| link.transversal.len() as f64).product()
    }
}

/// `member` with its representative, which has this `number`, taken off.
fn strip<P: Permutation>(link: &Link<P>, number: usize, member: P, products: &mut u64) -> P {
    if number == 0 {
        return member;
    }
    *products = products.saturating_sub(1);
    link.transversal[number].1.then(&member)
}
