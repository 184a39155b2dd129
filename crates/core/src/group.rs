//! The group that some cubes generate, and whether it can take a cube to a goal.
//!
//! A place is named by its byte in a [`Cube`], and what sits there by that byte's value.

use crate::{
    ColdSort, Cube, Scrambler,
    chain::{Chain, Link, Permutation, Strategy},
    goal::{Constraint, Goal, bits, has_matching, lane, places, turned},
};

/// A group of cubes.
pub struct Group {
    chain: Chain<Cube>,
    /// By link and place: the values that the link's members can bring there.
    orbits: Vec<[u64; 32]>,
}

impl Permutation for Cube {
    const STRATEGY: Strategy = Strategy::NextLink;

    fn places(&self) -> usize {
        self.bytes().0.len()
    }

    fn source(&self, place: usize) -> (usize, u8) {
        (lane(place) + usize::from(self.byte(place) % 16), self.byte(place) / 16)
    }

    fn then(&self, next: &Cube) -> Cube {
        *self * *next
    }

    fn inverse(&self) -> Cube {
        Cube::inverse(self)
    }
}

/// The values that products of `generators` have at `place`.
fn orbit(generators: &[Cube], place: usize) -> u64 {
    let mut orbit = 1 << Cube::SOLVED.byte(place);
    loop {
        let before = orbit;
        for value in bits(before) {
            for generator in generators {
                orbit |= 1 << brought(generator, place, value);
            }
        }
        if orbit == before {
            return orbit;
        }
    }
}

/// Whether the pieces of `cube` can be matched to places as `constraint` asks, each within its
/// orbit.
fn may_reach(orbits: &[u64; 32], cube: &Cube, constraint: &Constraint) -> bool {
    let sources = |place: usize| {
        let fits = |&value: &u8| constraint.allows(place, brought(cube, place, value));
        bits(orbits[place]).filter(fits).fold(0, |set, value| set | 1 << (value % 16))
    };
    [0..8, 16..32].into_iter().all(|lane| has_matching(&lane.map(sources).collect::<Vec<_>>()))
}

/// What `cube * other` has at `place`, where `other` has `value`.
pub(crate) fn brought(cube: &Cube, place: usize, value: u8) -> u8 {
    turned(place, cube.byte(lane(place) + usize::from(value % 16)), value / 16)
}

impl Group {
    /// The group that `generators` generate.
    pub fn new(generators: impl IntoIterator<Item = Cube>) -> Group {
        Group::with_base(&Vec::from_iter(generators), places().collect())
    }

    /// The same group, laid out so that [`Group::reaches`] first fills the places that allow fewest
    /// pieces.
    pub fn toward(generators: impl IntoIterator<Item = Cube>, goal: &Goal) -> Group {
        let choices = |place| goal.constraints().first().map(|it| it.row(place).count_ones());
        let mut base: Vec<usize> = places().collect();
        base.cold_sort_by_key(|&place| (place < Cube::DIAGONALS, lane(place), choices(place)));
        Group::with_base(&Vec::from_iter(generators), base)
    }

    fn with_base(generators: &[Cube], base: Vec<usize>) -> Group {
        // No orientation is above 2, so modulo 3 tells all of them apart, on edges too.
        let base = Vec::from_iter(base.into_iter().map(|place| (place, 3)));
        let mut chain = Chain::start(&Cube::SOLVED, generators, &base);
        chain.advance(u64::MAX);
        let of_link = |link: &Link<Cube>| {
            let mut orbits = [0; 32];
            places().for_each(|place| orbits[place] = orbit(&link.generators, place));
            orbits
        };
        Group { orbits: chain.links.iter().map(of_link).collect(), chain }
    }

    /// Whether `cube` is a member.
    pub fn contains(&self, cube: &Cube) -> bool {
        self.chain.contains(*cube)
    }

    /// How many members it has.
    pub fn order(&self) -> u128 {
        self.chain.links.iter().map(|link| link.transversal.len() as u128).product()
    }

    /// A member that is as likely as any other.
    pub fn draw(&self, random: &mut Scrambler) -> Cube {
        let any = |link: &Link<Cube>| link.transversal[random.below(link.transversal.len())].0;
        self.chain.links.iter().map(any).fold(Cube::SOLVED, |cube, next| cube * next)
    }

    /// The values that its members have at `place`.
    pub(crate) fn orbit(&self, place: usize) -> u64 {
        self.orbits[0][place]
    }

    /// Whether some member takes `cube` to `goal`.
    pub fn reaches(&self, cube: &Cube, goal: &Goal) -> bool {
        goal.constraints().iter().any(|constraint| self.backtrack(0, cube, constraint))
    }

    /// Fills the place of the link `level` in each way that `constraint` allows. Later links cannot
    /// disturb it.
    fn backtrack(&self, level: usize, cube: &Cube, constraint: &Constraint) -> bool {
        let Some(&Link { place, ref transversal, .. }) = self.chain.links.get(level) else {
            return true;
        };
        let fits =
            |member: &&Cube| constraint.allows(place, brought(cube, place, member.byte(place)));
        let mut choices = transversal.iter().map(|(member, _)| member).filter(fits);
        (choices.clone().count() < 2 || may_reach(&self.orbits[level], cube, constraint))
            && choices.any(|member| self.backtrack(level + 1, &(*cube * *member), constraint))
    }
}
