//! What a move does: where each place takes its piece from, and how it twists it.

/// A rearrangement of a puzzle's places, which are numbered through all its orbits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Transformation(pub Vec<Source>);

/// What comes to one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Source {
    /// The place that the piece leaves.
    pub from: u16,
    /// What is added to its orientation, modulo `sides`.
    pub twist: u8,
    /// The orientations that a piece has here.
    pub sides: u8,
}

/// `a + b` modulo `sides`, of which `a` is a residue.
#[inline(always)]
pub(crate) fn add_twists(a: u8, b: u8, sides: u8) -> u8 {
    let b = if b < sides { b } else { b % sides };
    let sum = u16::from(a) + u16::from(b);
    sum.min(sum.wrapping_sub(sides.into())) as u8
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Transformation {
    /// The transformation of the same places that changes nothing.
    pub fn identity(&self) -> Transformation {
        let still = |(from, source): (u16, &Source)| Source { from, twist: 0, ..*source };
        Transformation((0..).zip(&self.0).map(still).collect())
    }

    /// This one, and then `next`.
    pub fn then(&self, next: &Transformation) -> Transformation {
        let through = |second: &Source| {
            let first = self.0[usize::from(second.from)];
            Source { twist: add_twists(first.twist, second.twist, first.sides), ..first }
        };
        Transformation(next.0.iter().map(through).collect())
    }

    pub fn inverse(&self) -> Transformation {
        let mut inverse = self.clone();
        for (place, &Source { from, twist, sides }) in (0..).zip(&self.0) {
            let twist = if twist == 0 { 0 } else { sides - twist };
            inverse.0[usize::from(from)] = Source { from: place, twist, sides };
        }
        inverse
    }

    /// This one `times` over; a negative number repeats its inverse.
    pub fn power(&self, times: i32) -> Transformation {
        let mut square = if times < 0 { self.inverse() } else { self.clone() };
        let (mut power, mut left) = (self.identity(), times.unsigned_abs());
        while left > 0 {
            if left % 2 == 1 {
                power = power.then(&square);
            }
            (square, left) = (square.then(&square), left / 2);
        }
        power
    }

    /// Its powers from the identity on, if there are at most `most` different ones.
    pub fn powers(&self, most: usize) -> Option<Vec<Transformation>> {
        let mut powers = vec![self.identity()];
        while powers.len() <= most {
            let next = powers[powers.len() - 1].then(self);
            if next == powers[0] {
                return Some(powers);
            }
            powers.push(next);
        }
        None
    }

    /// Whether it moves or twists the piece at `place`.
    pub fn touches(&self, place: usize) -> bool {
        usize::from(self.0[place].from) != place || self.0[place].twist != 0
    }

    pub fn commutes_with(&self, other: &Transformation) -> bool {
        self.then(other) == other.then(self)
    }

    /// What it does among `places`, which it maps to themselves, numbered as they are listed.
    pub fn restricted(&self, places: &[usize]) -> Transformation {
        let mut numbers = vec![0; self.0.len()];
        (0..).zip(places).for_each(|(number, &place)| numbers[place] = number);
        let renumbered = |&place: &usize| Source {
            from: numbers[usize::from(self.0[place].from)],
            ..self.0[place]
        };
        Transformation(places.iter().map(renumbered).collect())
    }
}

/// Whether `items`, which are the numbers below their count in some order, are an odd permutation.
pub(crate) fn is_odd(items: impl IntoIterator<Item = usize>) -> bool {
    let mut items: Vec<usize> = items.into_iter().collect();
    let mut odd = false;
    for place in 0..items.len() {
        while items[place] != place {
            let home = items[place];
            items.swap(place, home);
            odd = !odd;
        }
    }
    odd
}
