//! The coordinate of any goal, reduced by whatever symmetries that goal and its branches have.
//!
//! A *view* is a map of keys that keeps their distance to the goal: a rotation or reflection, then
//! a renaming of the pieces. The views form a group, and a table holds one key of each orbit: the
//! image that [scores](scores) least. Where several tie, it holds them all, as aliases.

mod axis;
mod renaming;
mod scores;
mod stabiliser;
mod view;

pub use axis::{AxisCoordinate, PartialAxisKey};
use renaming::Renaming;
use scores::{Scored, Scores};
use stabiliser::Stabiliser;
use tripole_core::{
    Branch, Branches, Cube, Equivalence, Scrambler,
    piece::Piece,
    simd::{Bytes, Kernel, Plain},
};
use view::SymmetricView;

use super::{Coordinate, Key, KeySink, MaskedCoordinate, PartialKey};

const MAX_VIEWS: usize = 48;
/// Marks the choice of a view that is known to have no tie.
const UNTIED: u8 = 0x80;

/// A [`MaskedCoordinate`] under which keys that a symmetry of the goal relates are the same.
pub struct ReducedCoordinate {
    masked: MaskedCoordinate,
    views: Vec<SymmetricView>,
    scores: Scores,
    /// The renamings, where they are too many to be among the views.
    renaming: Option<Renaming>,
    redundancy: f64,
}

impl ReducedCoordinate {
    /// Treats each piece as `equivalence` says, for a table of the distance in `branches` to any of
    /// `goals`.
    pub fn new(
        equivalence: impl Fn(Piece) -> Equivalence,
        goals: &[Cube],
        branches: &Branches,
    ) -> ReducedCoordinate {
        let Stabiliser { symmetries, mut renamings } =
            Stabiliser::find(&equivalence, goals, branches);
        let mut renaming = None;
        if symmetries.len() * renamings.len() > MAX_VIEWS {
            renaming = Renaming::new(&equivalence, &renamings);
            renamings = vec![Cube::SOLVED];
        }
        let pairs = renamings.iter().flat_map(|left| symmetries.iter().map(move |&it| (left, it)));
        let views: Vec<SymmetricView> = pairs
            .map(|(left, symmetry)| {
                SymmetricView::new(&equivalence, left, symmetry).expect("each factor fits")
            })
            .collect();
        let masked = MaskedCoordinate::of_equivalences(&equivalence);
        let renamings = renaming.as_ref().map_or(&[][..], |renaming| &renaming.views);
        let mut scores = Scores::new(&views, renamings, |place| place);
        let sample = sample(&masked, goals, branches);
        let redundancy = Scored::choose(|scored| scores.try_on(scored, &sample));
        ReducedCoordinate { masked, views, scores, renaming, redundancy }
    }

    /// How many keys of the masked coordinate share one of its own, at most.
    pub fn symmetries(&self) -> usize {
        self.views.len() * self.renaming.as_ref().map_or(1, |renaming| renaming.views.len())
    }

    #[inline(always)]
    fn key_in_view<K: Kernel>(&self, k: K, labels: &Bytes, view: usize) -> Key {
        let image = self.views[view].apply(k, k.load(labels));
        match &self.renaming {
            Some(renaming) => Key::held(k, renaming.apply(k, image)),
            None => Key::held(k, image),
        }
    }
}

/// The labels along one seeded walk from a goal.
fn sample(masked: &MaskedCoordinate, goals: &[Cube], branches: &Branches) -> Vec<Bytes> {
    let (all, mut random): (Vec<Branch>, _) = (branches.all().collect(), Scrambler::new(0));
    let mut cube = *goals.first().unwrap_or(&Cube::SOLVED);
    let walk = std::iter::repeat_with(|| {
        cube = cube * *branches.cube(all[random.below(all.len())]);
        Bytes(masked.labels(Plain, &cube))
    });
    walk.skip(24).take(1000).collect()
}

impl Coordinate for ReducedCoordinate {
    #[inline(always)]
    fn labels<K: Kernel>(&self, k: K, cube: &Cube) -> K::Vector {
        self.masked.labels(k, cube)
    }

    #[inline(always)]
    fn partial_key<K: Kernel>(&self, k: K, labels: K::Vector, right: &Cube) -> PartialKey {
        let labels = k.store(right.applied_to(labels, k));
        let view = if self.views.len() == 1 { 0 } else { self.scores.best(&labels) };
        PartialKey { labels, choice: view as u8 }
    }

    /// A build calls this and then `aliases`, so noting here that no views tie saves scoring them
    /// twice.
    #[inline(always)]
    fn partial_key_of<K: Kernel>(&self, k: K, cube: &Cube) -> PartialKey {
        let labels = k.store(self.labels(k, cube));
        let views = self.scores.all_best(&labels);
        let untied = if views.is_power_of_two() { UNTIED } else { 0 };
        PartialKey { labels, choice: views.trailing_zeros() as u8 | untied }
    }

    #[inline(always)]
    fn finish_key<K: Kernel>(&self, k: K, partial: &PartialKey) -> Key {
        self.key_in_view(k, &partial.labels, usize::from(partial.choice & !UNTIED))
    }

    #[inline(always)]
    fn aliases<K: Kernel>(&self, k: K, partial: &PartialKey, each: &mut impl KeySink) {
        if partial.choice & UNTIED != 0 {
            return each.take(k, self.finish_key(k, partial));
        }
        let mut views = self.scores.all_best(&partial.labels);
        while views != 0 {
            each.take(k, self.key_in_view(k, &partial.labels, views.trailing_zeros() as usize));
            views &= views - 1;
        }
    }

    fn redundancy(&self) -> f64 {
        self.redundancy
    }
}
