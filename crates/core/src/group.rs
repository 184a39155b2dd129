//! The group that some cubes generate, as a Schreier-Sims chain of stabilisers.
//!
//! This is the incremental form of Knuth's "Efficient representation of perm groups". A place is
//! named by its byte in a [`Cube`], and what sits there by that byte's value.

use crate::{
    Cube, Scrambler,
    goal::{Constraint, Goal, bits, has_matching, lane, places, turned},
};

/// A group of cubes. Each of its members is a product of one coset representative from each link,
/// in order.
pub struct Group(Vec<Link>);

/// The members that leave the places of all earlier links alone.
struct Link {
    place: usize,
    generators: Vec<Cube>,
    /// For each value that can come to `place`, one member that brings it.
    transversal: Vec<Representative>,
    /// For every place, the values that can come to it.
    orbits: [u64; 32],
}

struct Representative {
    cube: Cube,
    inverse: Cube,
}

impl Link {
    fn representative_of(&self, cube: &Cube) -> Option<&Representative> {
        self.transversal.iter().find(|member| member.cube.byte(self.place) == cube.byte(self.place))
    }

    fn orbit(&self, place: usize) -> u64 {
        let mut orbit = 1 << Cube::SOLVED.byte(place);
        loop {
            let before = orbit;
            for value in bits(before) {
                for generator in &self.generators {
                    orbit |= 1 << brought(generator, place, value);
                }
            }
            if orbit == before {
                return orbit;
            }
        }
    }

    /// Whether the pieces of `cube` could be shared out as `constraint` asks, each within its
    /// orbit.
    fn may_reach(&self, cube: &Cube, constraint: &Constraint) -> bool {
        let sources = |place: usize| {
            let fits = |&value: &u8| constraint.allows(place, brought(cube, place, value));
            bits(self.orbits[place]).filter(fits).fold(0, |set, value| set | 1 << (value % 16))
        };
        [0..8, 16..32].into_iter().all(|lane| has_matching(&lane.map(sources).collect::<Vec<_>>()))
    }
}

/// What `cube * other` has at `place`, where `other` has `value`.
pub(crate) fn brought(cube: &Cube, place: usize, value: u8) -> u8 {
    turned(place, cube.byte(lane(place) + usize::from(value % 16)), value / 16)
}

impl Group {
    /// The group that `generators` generate.
    pub fn new(generators: impl IntoIterator<Item = Cube>) -> Group {
        Group::with_base(generators, places().collect())
    }

    /// The same group, laid out so that [`Group::reaches`] meets the choosiest places first.
    pub fn toward(generators: impl IntoIterator<Item = Cube>, goal: &Goal) -> Group {
        let choices = |place| goal.constraints().first().map(|it| it.row(place).count_ones());
        let mut base: Vec<usize> = places().collect();
        base.sort_by_key(|&place| (place < Cube::DIAGONALS, lane(place), choices(place)));
        Group::with_base(generators, base)
    }

    fn with_base(generators: impl IntoIterator<Item = Cube>, base: Vec<usize>) -> Group {
        let link = |place| {
            let transversal = vec![Representative { cube: Cube::SOLVED, inverse: Cube::SOLVED }];
            Link { place, generators: Vec::new(), transversal, orbits: [0; 32] }
        };
        let mut group = Group(base.into_iter().map(link).collect());
        generators.into_iter().for_each(|generator| group.add_generator(0, generator));
        for link in &mut group.0 {
            places().for_each(|place| link.orbits[place] = link.orbit(place));
        }
        group
    }

    fn add_generator(&mut self, level: usize, generator: Cube) {
        if !self.sifts(level, generator) {
            self.0[level].generators.push(generator);
            for known in 0..self.0[level].transversal.len() {
                self.add_member(level, generator * self.0[level].transversal[known].cube);
            }
        }
    }

    fn add_member(&mut self, level: usize, cube: Cube) {
        if let Some(member) = self.0[level].representative_of(&cube) {
            return self.add_generator(level + 1, member.inverse * cube);
        }
        self.0[level].transversal.push(Representative { cube, inverse: cube.inverse() });
        for known in 0..self.0[level].generators.len() {
            self.add_member(level, self.0[level].generators[known] * cube);
        }
    }

    fn sifts(&self, level: usize, cube: Cube) -> bool {
        let strip = |cube: Cube, link: &Link| Some(link.representative_of(&cube)?.inverse * cube);
        self.0[level..].iter().try_fold(cube, strip).is_some()
    }

    /// Whether `cube` is a member.
    pub fn contains(&self, cube: &Cube) -> bool {
        self.sifts(0, *cube)
    }

    /// How many members it has.
    pub fn order(&self) -> u128 {
        self.0.iter().map(|link| link.transversal.len() as u128).product()
    }

    /// A member that is as likely as any other.
    pub fn draw(&self, random: &mut Scrambler) -> Cube {
        let shift = |link: &Link| link.transversal[random.below(link.transversal.len())].cube;
        self.0.iter().map(shift).fold(Cube::SOLVED, |cube, shift| cube * shift)
    }

    /// The values that its members have at `place`.
    pub(crate) fn orbit(&self, place: usize) -> u64 {
        self.0[0].orbits[place]
    }

    /// Whether some member takes `cube` to `goal`.
    pub fn reaches(&self, cube: &Cube, goal: &Goal) -> bool {
        goal.constraints().iter().any(|constraint| backtrack(&self.0, cube, constraint))
    }
}

/// Fills the first link's place in each way that `constraint` allows. Later links cannot disturb
/// it.
fn backtrack(links: &[Link], cube: &Cube, constraint: &Constraint) -> bool {
    let [link, later @ ..] = links else { return true };
    let fits = |member: &&Representative| {
        constraint.allows(link.place, brought(cube, link.place, member.cube.byte(link.place)))
    };
    let mut choices = link.transversal.iter().filter(fits);
    (choices.clone().count() < 2 || link.may_reach(cube, constraint))
        && choices.any(|member| backtrack(later, &(*cube * member.cube), constraint))
}
