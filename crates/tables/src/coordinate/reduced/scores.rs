//! Choosing one of up to 48 views of a key, without forming them.
//!
//! Each label at each place has a random number, and a key's score is the sum of its numbers. The
//! chosen view is the one whose image scores least. A view moves each label by itself, so the
//! scores of sixteen images are one vector sum over the places of the key as it stands.

use std::array::from_fn;

use tripole_core::{Scrambler, piece::PieceKind, simd::Bytes};

use super::view::SymmetricView;

const LANES: usize = 16;
/// A lane has a score above these bits, and in them the number of its view.
const VIEW_BITS: u32 = 6;
const NUMBER: u16 = (1 << VIEW_BITS) - 1;

/// With up to this many aliases to a key, scoring more places would cost more than it saves.
const FEW_ALIASES: f64 = 1.1;

type ScoreLanes = [u16; LANES];

/// What each label adds to the scores of sixteen views.
#[repr(align(32))]
struct ScoreBlock {
    /// By place, corners first, and label.
    terms: [[ScoreLanes; 64]; 20],
    /// The number of each lane's view. A lane with no view has every bit set and no terms.
    numbers: ScoreLanes,
}

/// The kinds of piece that are scored. A view keeps each kind among its own places.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scored {
    Corners,
    Edges,
    Both,
}

impl Scored {
    /// Tries the choices, quickest first, until one has few `aliases` to a key. Yields how many.
    pub fn choose(mut aliases: impl FnMut(Scored) -> f64) -> f64 {
        let few = [Scored::Corners, Scored::Edges]
            .into_iter()
            .map(&mut aliases)
            .find(|&it| it <= FEW_ALIASES);
        few.unwrap_or_else(|| aliases(Scored::Both))
    }
}

pub(super) struct Scores {
    blocks: Vec<ScoreBlock>,
    views: usize,
    scored: Scored,
}

impl Scores {
    /// The scores of `views`. Labels that one of `renamings` takes to each other count the same. So
    /// do places, by their bytes, that have the same `family`. Table files depend on the numbers.
    pub fn new(
        views: &[SymmetricView],
        renamings: &[SymmetricView],
        family: fn(usize) -> usize,
    ) -> Scores {
        let mut random = Scrambler::new(0);
        let numbers: [[u16; 64]; 32] =
            from_fn(|_| from_fn(|_| (random.below(1 << (16 - VIEW_BITS)) << VIEW_BITS) as u16));
        let everywhere = |label: usize| Bytes([label as u8; 32]);
        let least_renamed: [[u8; 2]; 48] = from_fn(|label| {
            let images = renamings.iter().map(|view| view.image(&everywhere(label)).0);
            images
                .fold([label as u8; 2], |[corner, edge], it| [corner.min(it[0]), edge.min(it[16])])
        });
        let block = |(first, views): (usize, &[SymmetricView])| {
            let mut block =
                ScoreBlock { terms: [[[0; LANES]; 64]; 20], numbers: [u16::MAX; LANES] };
            for (lane, view) in views.iter().enumerate() {
                block.numbers[lane] = (first + lane) as u16;
                for label in 0..48 {
                    let image = view.image(&everywhere(label));
                    for place in PieceKind::ALL.into_iter().flat_map(PieceKind::pieces) {
                        let (kind, byte) = (place.kind as usize, place.byte());
                        let seen = least_renamed[usize::from(image.0[byte])][kind];
                        let source = 8 * kind + usize::from(view.sources.0[byte]);
                        block.terms[source][label][lane] = numbers[family(byte)][usize::from(seen)];
                    }
                }
            }
            block
        };
        let blocks = (0..).step_by(LANES).zip(views.chunks(LANES)).map(block).collect();
        Scores { blocks, views: views.len(), scored: Scored::Both }
    }

    /// Scores these kinds from now on, and yields the mean number of views that tie on `sample`.
    pub fn try_on(&mut self, scored: Scored, sample: &[Bytes]) -> f64 {
        self.scored = scored;
        let aliases: u32 = sample.iter().map(|labels| self.all_best(labels).count_ones()).sum();
        f64::from(aliases) / sample.len() as f64
    }

    #[inline(always)]
    fn lanes(&self, block: &ScoreBlock, labels: &Bytes) -> ScoreLanes {
        let mut sums = block.numbers;
        if self.scored != Scored::Edges {
            add_terms(&mut sums, &block.terms[..8], &labels.0[..8]);
        }
        if self.scored != Scored::Corners {
            add_terms(&mut sums, &block.terms[8..], &labels.0[16..28]);
        }
        sums
    }

    /// The first view whose image of `labels` scores least.
    #[inline(always)]
    pub fn best(&self, labels: &Bytes) -> usize {
        let mut least = [u16::MAX; LANES];
        for block in &self.blocks {
            keep_least(&mut least, &self.lanes(block, labels), 0);
        }
        usize::from(least_lane(&least) & NUMBER)
    }

    /// Every such view, one bit each.
    #[inline(always)]
    pub fn all_best(&self, labels: &Bytes) -> u64 {
        // Flipping the bits of the numbers makes the last of the tied views least, not the first.
        let (mut first, mut last) = ([u16::MAX; LANES], [u16::MAX; LANES]);
        for block in &self.blocks {
            let lanes = self.lanes(block, labels);
            keep_least(&mut first, &lanes, 0);
            keep_least(&mut last, &lanes, NUMBER);
        }
        let (first, last) = (least_lane(&first), least_lane(&last));
        if first == last ^ NUMBER { 1 << (first & NUMBER) } else { self.tied(labels, first) }
    }

    #[cold]
    fn tied(&self, labels: &Bytes, least: u16) -> u64 {
        let lanes = self.blocks.iter().flat_map(|block| self.lanes(block, labels)).take(self.views);
        lanes.filter(|lane| lane | NUMBER == least | NUMBER).map(|lane| 1 << (lane & NUMBER)).sum()
    }
}

#[inline(always)]
fn keep_least(least: &mut ScoreLanes, lanes: &ScoreLanes, flipped: u16) {
    for (least, lane) in least.iter_mut().zip(lanes) {
        *least = (*least).min(lane ^ flipped);
    }
}

#[inline(always)]
fn least_lane(lanes: &ScoreLanes) -> u16 {
    let mut least = u16::MAX;
    for &lane in lanes {
        least = least.min(lane);
    }
    least
}

#[inline(always)]
fn add_terms(sums: &mut ScoreLanes, terms: &[[ScoreLanes; 64]], labels: &[u8]) {
    for (terms, label) in terms.iter().zip(labels) {
        for (sum, term) in sums.iter_mut().zip(&terms[usize::from(label % 64)]) {
            *sum = sum.wrapping_add(*term);
        }
    }
}
