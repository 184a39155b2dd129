//! Choosing one of many renamings of the pieces, by the order of the corners.
//!
//! Half-turn reduction has 96 renamings and 48 symmetries, which are too many views to score.

use tripole_core::{
    Cube, Equivalence, Symmetry,
    piece::{Piece, PieceKind},
    simd::{Bytes, Kernel},
};

use super::view::SymmetricView;

const ORDERS: usize = 40_320;

pub(super) struct Renaming {
    pub views: Vec<SymmetricView>,
    /// By rank of the corners' order: the view that gives the standard order of its family.
    choices: Vec<u8>,
}

impl Renaming {
    /// The choice among the group `lefts`, if every corner is its own class and no two of `lefts`
    /// order the corners alike. Then exactly one of them leads from any order to the standard one.
    pub fn new(equivalence: &impl Fn(Piece) -> Equivalence, lefts: &[Cube]) -> Option<Renaming> {
        let mut ranks: Vec<usize> = lefts.iter().map(|left| rank(left.bytes())).collect();
        ranks.sort_unstable();
        ranks.dedup();
        if ranks.len() < lefts.len()
            || PieceKind::Corner.pieces().any(|it| equivalence(it).class != it)
        {
            return None;
        }
        let inverses: Vec<Cube> = lefts.iter().map(Cube::inverse).collect();
        let mut choices = vec![None; ORDERS];
        for standard in 0..ORDERS {
            if choices[standard].is_none() {
                let cube = corners_of_rank(standard);
                for (choice, &inverse) in (0..=u8::MAX).zip(&inverses) {
                    choices[rank((inverse * cube).bytes())] = Some(choice);
                }
            }
        }
        let views =
            lefts.iter().map(|left| SymmetricView::new(equivalence, left, Symmetry::IDENTITY));
        Some(Renaming {
            views: views.collect::<Option<_>>()?,
            choices: choices.into_iter().collect::<Option<_>>()?,
        })
    }

    /// The standard one among the renamings of `labels`.
    #[inline(always)]
    pub fn apply<K: Kernel>(&self, k: K, labels: K::Vector) -> K::Vector {
        self.views[usize::from(self.choices[rank(&k.store(labels))])].apply(k, labels)
    }
}

/// The place of the corners' order among all, by its Lehmer code.
#[inline(always)]
fn rank(labels: &Bytes) -> usize {
    // Four bits for each corner: how many lesser ones are still to come.
    let (mut lesser, mut rank) = (0x7654_3210_u32, 0);
    for place in 0..7 {
        let shift = 4 * u32::from(labels.0[place] % 8);
        rank = rank * (8 - place) + (lesser >> shift & 7) as usize;
        lesser = lesser.wrapping_sub(0x1111_1110 << shift);
    }
    rank
}

fn corners_of_rank(mut rank: usize) -> Cube {
    let (mut cube, mut unplaced) = (Cube::SOLVED, Vec::from_iter(PieceKind::Corner.pieces()));
    let mut orders = ORDERS;
    for place in PieceKind::Corner.pieces() {
        orders /= unplaced.len();
        cube.put(place, unplaced.remove(rank / orders), 0);
        rank %= orders;
    }
    cube
}
