//! Values for a coordinate of one part that has too many to list.

use tripole_core::simd::Bytes;

use crate::{
    Pattern,
    chain::{self, BRIEF_WORK, Link},
    layout::{Child, StateLayout, StatePart},
    pattern::{Class, Piece},
    transformation::{Transformation, add_twists},
};

/// A way to number the states of a layout that has one part.
pub(super) enum Ranker {
    Tracked(Tracked),
    Multiset(Multiset),
}

impl Ranker {
    /// The tightest ranking that covers all of `targets`, if one does.
    pub fn new(layout: &StateLayout, branches: usize, targets: &[Pattern]) -> Option<Ranker> {
        let part = &layout.parts[0];
        let home = targets[0].restricted(&part.places);
        let effects: Vec<_> =
            (0..branches).map(|branch| layout.effect(branch, 0).clone()).collect();
        let covers = |ranking: &Ranker| {
            let ranked = |target| ranking.rank(layout, &layout.state(target)?);
            // A coordinate with this many values is never used, and only its count is needed.
            ranking.count() > super::MAX_NUMBERS || targets.iter().all(|it| ranked(it).is_some())
        };
        let multiset = |least| {
            Some(Ranker::Multiset(Multiset { least, ..Multiset::new(part, &home) })).filter(covers)
        };
        let Some(base) = Tracked::base(&home) else { return multiset(None) };
        let mut chain = chain::start(&effects, &base);
        if !chain.advance(BRIEF_WORK) {
            return multiset(Some(chain.count(base.len())));
        }
        let tracked = Ranker::Tracked(Tracked::new(&home, &effects, &chain.links[..base.len()]));
        Some(tracked).filter(covers).or_else(|| multiset(None))
    }

    /// Whether it is a fallback, used because the stabiliser chain of a tighter ranking would take
    /// too long to build.
    pub fn is_makeshift(&self) -> bool {
        matches!(self, Ranker::Multiset(Multiset { least: Some(_), .. }))
    }

    pub fn count(&self) -> f64 {
        match self {
            Ranker::Tracked(it) => it.digits.iter().map(|it| it.transversal.len() as f64).product(),
            Ranker::Multiset(it) => it.arrangements * it.twists,
        }
    }

    /// How many of its values the branches are known to reach.
    pub fn reached(&self) -> f64 {
        match self {
            Ranker::Tracked(_) => self.count(),
            Ranker::Multiset(multiset) => multiset.least.unwrap_or(1.0),
        }
    }

    /// The value of `state`, unless that is no state of this coordinate.
    pub fn rank(&self, layout: &StateLayout, state: &[Bytes]) -> Option<u64> {
        let part = &layout.parts[0];
        let bytes = &bytemuck::cast_slice(state)[..part.places.len()];
        match self {
            Ranker::Tracked(tracked) => tracked.rank(part, bytes),
            Ranker::Multiset(multiset) => multiset.rank(part, bytes),
        }
    }

    /// Writes what `value` is after each branch.
    pub fn after(&self, layout: &StateLayout, value: u64, after: &mut [u64]) {
        match self {
            Ranker::Tracked(tracked) => tracked.after(value, after),
            Ranker::Multiset(multiset) => {
                let mut parent = vec![Bytes::default(); layout.width];
                multiset.unrank(&layout.parts[0], value, bytemuck::cast_slice_mut(&mut parent));
                let mut child = parent.clone();
                for (branch, after) in (0..).zip(after) {
                    layout.expand_plainly(&parent, &[Child { parent: 0, branch }], &mut child);
                    *after = self.rank(layout, &child).expect("a branch keeps the pieces");
                }
            }
        }
    }
}

/// A map of *points*. A point is `place * sides + twist`, for where a piece is and how it must be
/// twisted to be as it is at home.
type PointMap = [u8; 256];

/// Distinct pieces among blank ones, ranked by the representatives of a stabiliser chain that take
/// them home. That counts just what the group can do, with its laws of parity and twist.
pub(super) struct Tracked {
    /// The pieces, as they are at home.
    pieces: Vec<Piece>,
    sides: u8,
    /// For each piece.
    digits: Vec<ChainDigit>,
    /// The later pieces than this many have no choice left.
    free: usize,
    branches: Vec<PointMap>,
}

struct ChainDigit {
    home: u8,
    /// By the piece's point once the earlier ones are home, the representative that takes it home
    /// too.
    by_point: [Option<u8>; 256],
    /// Each representative and its inverse.
    transversal: Vec<(PointMap, PointMap)>,
}

fn point_map(effect: &Transformation) -> PointMap {
    let mut map = [0; 256];
    let points = effect.0.iter().flat_map(|source| {
        (0..source.sides).map(|twist| {
            source.from as u8 * source.sides + add_twists(twist, source.twist, source.sides)
        })
    });
    map.iter_mut().zip(points).for_each(|(image, point)| *image = point);
    map
}

impl Tracked {
    /// The places of the pieces to track, each with its modulus, unless `home` has identical pieces
    /// other than one unoriented class.
    fn base(home: &Pattern) -> Option<Vec<(usize, u8)>> {
        let count = |class: Class| home.0.iter().filter(|piece| piece.class == class).count();
        let (tracked, others): (Vec<usize>, Vec<usize>) =
            (0..home.0.len()).partition(|&place| count(home.0[place].class) == 1);
        let blank = others.first().map(|&place| home.0[place].class);
        if blank.is_some_and(|blank| blank.modulus > 1 || count(blank) < others.len()) {
            return None;
        }
        Some(tracked.iter().map(|&at| (at, home.0[at].class.modulus)).collect())
    }

    /// The ranking around `home`, by the `links` of a complete chain that watch those places.
    fn new(home: &Pattern, effects: &[Transformation], links: &[Link]) -> Tracked {
        let sides = effects[0].0[0].sides;
        let digit = |link: &Link| ChainDigit {
            home: link.place as u8 * sides,
            by_point: std::array::from_fn(|point| {
                let (place, twist) = (point / usize::from(sides), point % usize::from(sides));
                let number =
                    (place < home.0.len()).then(|| link.representative((place, twist as u8)));
                Some(number?? as u8)
            }),
            transversal: link
                .transversal
                .iter()
                .map(|(a, b)| (point_map(a), point_map(b)))
                .collect(),
        };
        let digits: Vec<ChainDigit> = links.iter().map(digit).collect();
        Tracked {
            pieces: links.iter().map(|link| home.0[link.place]).collect(),
            sides,
            free: digits
                .iter()
                .rposition(|digit| digit.transversal.len() > 1)
                .map_or(0, |it| it + 1),
            digits,
            branches: effects.iter().map(|effect| point_map(&effect.inverse())).collect(),
        }
    }

    fn rank(&self, part: &StatePart, bytes: &[u8]) -> Option<u64> {
        let point = |home: &Piece| {
            let pieces = bytes.iter().map(|&byte| part.piece(byte)).enumerate();
            let mut found = pieces.filter(|(_, piece)| piece.class == home.class);
            let (place, piece) = found.next().filter(|_| found.next().is_none())?;
            let twist =
                add_twists(home.twist, home.class.modulus - piece.twist, home.class.modulus);
            Some(place as u8 * self.sides + twist)
        };
        self.rank_points(&mut self.pieces.iter().map(point).collect::<Option<Vec<u8>>>()?)
    }

    #[inline]
    fn rank_points(&self, mut points: &mut [u8]) -> Option<u64> {
        let mut value = 0;
        for digit in &self.digits {
            let Some((point, later)) = points.split_first_mut() else { break };
            let number = usize::from(digit.by_point[usize::from(*point)]?);
            let home = &digit.transversal[number].1;
            later.iter_mut().for_each(|point| *point = home[usize::from(*point)]);
            value = value * digit.transversal.len() as u64 + number as u64;
            points = later;
        }
        Some(value)
    }

    fn after(&self, mut value: u64, after: &mut [u64]) {
        let (mut points, mut moved) = ([0; 256], [0; 256]);
        let (points, moved) = (&mut points[..self.free], &mut moved[..self.free]);
        for (at, digit) in self.digits[..self.free].iter().enumerate().rev() {
            let radix = digit.transversal.len() as u64;
            let away = &digit.transversal[(value % radix) as usize].0;
            (points[at], value) = (digit.home, value / radix);
            points[at..].iter_mut().for_each(|point| *point = away[usize::from(*point)]);
        }
        for (branch, after) in self.branches.iter().zip(after) {
            moved.iter_mut().zip(&*points).for_each(|(to, &from)| *to = branch[usize::from(from)]);
            *after = self.rank_points(moved).expect("a branch stays in the group");
        }
    }
}

/// Any arrangement of the pieces in dictionary order, each with any twists.
pub(super) struct Multiset {
    /// By class, how many pieces it has.
    counts: Vec<u64>,
    arrangements: f64,
    twists: f64,
    /// If it is makeshift, how many values the unfinished chain had found.
    least: Option<f64>,
}

impl Multiset {
    fn new(part: &StatePart, home: &Pattern) -> Multiset {
        let count = |&class: &Class| home.0.iter().filter(|it| it.class == class).count() as u64;
        let counts: Vec<u64> = part.classes.iter().map(count).collect();
        let ranks = counts.iter().flat_map(|&count| 1..=count);
        let arrangements = (1..).zip(ranks).map(|(n, k)| f64::from(n) / k as f64).product::<f64>();
        let twists = home.0.iter().map(|piece| f64::from(piece.class.modulus)).product();
        Multiset { counts, arrangements: arrangements.round(), twists, least: None }
    }

    fn rank(&self, part: &StatePart, bytes: &[u8]) -> Option<u64> {
        let (mut left, mut ways) = (self.counts.clone(), self.arrangements as u64);
        let (mut rank, mut twists) = (0, 0);
        for (&byte, places) in bytes.iter().zip((1..=bytes.len() as u64).rev()) {
            let (class, piece) = (usize::from(byte) % left.len(), part.piece(byte));
            rank += ways * left[..class].iter().sum::<u64>() / places;
            ways = ways * left[class] / places;
            left[class] = left[class].checked_sub(1)?;
            twists = twists * u64::from(piece.class.modulus) + u64::from(piece.twist);
        }
        Some(rank * self.twists as u64 + twists)
    }

    fn unrank(&self, part: &StatePart, value: u64, bytes: &mut [u8]) {
        let (mut rank, mut twists) = (value / self.twists as u64, value % self.twists as u64);
        let (mut left, mut ways) = (self.counts.clone(), self.arrangements as u64);
        let bytes = &mut bytes[..part.places.len()];
        for (places, byte) in (1..=bytes.len() as u64).rev().zip(bytes.iter_mut()) {
            let mut class = 0;
            while rank >= ways * left[class] / places {
                rank -= ways * left[class] / places;
                class += 1;
            }
            ways = ways * left[class] / places;
            left[class] -= 1;
            *byte = class as u8;
        }
        for byte in bytes.iter_mut().rev() {
            let modulus = u64::from(part.classes[usize::from(*byte)].modulus);
            *byte += (twists % modulus * left.len() as u64) as u8;
            twists /= modulus;
        }
    }
}
