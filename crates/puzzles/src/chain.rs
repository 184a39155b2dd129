//! The group that some transformations generate, as a Schreier-Sims chain of stabilisers.
//!
//! It is Knuth's incremental form, as in core's group of cubes, for any number of places and with
//! links that may ignore orientation.

use crate::transformation::Transformation;

/// A group. Each of its members is a product of one shift from each link, in order.
pub(crate) struct Chain(pub Vec<Link>);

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
    /// The group of `generators`, whose first links watch `base`: places, each with a modulus.
    pub fn new(generators: &[Transformation], base: &[(usize, u8)]) -> Chain {
        let identity = generators[0].identity();
        let all = identity.0.iter().enumerate().map(|(place, source)| (place, source.sides));
        let link = |(place, modulus): (usize, u8)| {
            let numbers = vec![0; identity.0.len() * usize::from(modulus)];
            let mut link = Link { place, modulus, generators: vec![], shifts: vec![], numbers };
            link.add_shift(identity.clone());
            link
        };
        let rest = all.filter(|watched| !base.contains(watched));
        let mut chain = Chain(base.iter().copied().chain(rest).map(link).collect());
        for generator in generators {
            if let Some((level, residue)) = chain.sift(0, generator.clone()) {
                chain.extend(0, level, residue);
            }
        }
        chain
    }

    /// Strips shifts off `member` from link `first` on. Returns the link that has none for what is
    /// left, with that, or nothing if `member` is already in the group.
    fn sift(&self, first: usize, mut member: Transformation) -> Option<(usize, Transformation)> {
        for (level, link) in self.0.iter().enumerate().skip(first) {
            match link.shift_like(&member) {
                None => return Some((level, member)),
                Some(0) => {}
                Some(shift) => member = link.shifts[shift].1.then(&member),
            }
        }
        None
    }

    /// Adds `generator`, which the links before `last` do not see, to the links from `first` to
    /// `last`. The links from `first` on are complete before, and again after.
    fn extend(&mut self, first: usize, last: usize, generator: Transformation) {
        for level in (first..=last).rev() {
            let link = &mut self.0[level];
            let new = link.generators.len();
            link.generators.push(generator.clone());
            let mut pairs: Vec<_> = (0..link.shifts.len()).map(|shift| (new, shift)).collect();
            while let Some((generator, shift)) = pairs.pop() {
                let link = &mut self.0[level];
                let member = link.generators[generator].then(&link.shifts[shift].0);
                if link.shift_like(&member).is_none() {
                    pairs.extend((0..link.generators.len()).map(|it| (it, link.shifts.len())));
                    link.add_shift(member);
                } else if let Some((deeper, residue)) = self.sift(level, member) {
                    self.extend(level + 1, deeper, residue);
                }
            }
        }
    }

    /// How many members the first `links` links tell apart.
    pub fn count(&self, links: usize) -> f64 {
        self.0[..links].iter().map(|link| link.shifts.len() as f64).product()
    }
}
