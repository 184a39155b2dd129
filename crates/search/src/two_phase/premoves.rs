//! Premoves: short sequences that are made before the scramble, and so end the solution.

use hashbrown::{HashMap, HashSet};
use tripole_core::{
    Branches, Cube, Depth, Metric, Move, Path, Symmetry,
    piece::{Piece, PieceKind},
};
use tripole_tables::{
    coordinate::{Coordinate, MaskedCoordinate},
    pruning::Probes,
};

use super::mask_search;

/// A class keeps no more spellings than this, so that a chunk of first phases is one round of
/// probes.
const MAX_SPELLINGS: usize = Probes::CAPACITY / mask_search::CHUNK;

/// Premoves that have one phase-1 coordinate, such as `R U` and `R' U`. One search for first phases
/// serves them all.
pub(super) struct PremoveClass {
    /// The effect of the first spelling.
    pub cube: Cube,
    pub spellings: Vec<Spelling>,
    /// The most that a spelling's shift costs, if each is a turn of one axis.
    pub radius: Option<Depth>,
}

pub(super) struct Spelling {
    pub path: Path,
    /// The element of the domino group for which `shift * class.cube` is this spelling's effect.
    pub shift: Cube,
}

/// The longest premove: there are a few hundred of that length.
pub(super) fn longest(metric: Metric) -> Depth {
    match metric {
        Metric::Htm | Metric::AxialQtm => 3,
        Metric::Qtm => 4,
        Metric::Axial | Metric::Stm => 2,
    }
}

/// The classes of the premoves of exactly `length` moves, less those that a shorter one is in.
pub(super) fn of_length(branches: &Branches, metric: Metric, length: Depth) -> Vec<PremoveClass> {
    let coord = first_phase_coord();
    let mut classes = HashMap::new();
    let mut premoves: Vec<PremoveClass> = Vec::new();
    for depth in 0..=length {
        for path in
            branches.prefixes(depth).into_iter().filter(|path| branches.length(path) == depth)
        {
            let cube = branches.cube_of(&path);
            let class = classes.entry(coord.key_of(&cube)).or_insert_with(|| {
                (depth == length).then(|| {
                    premoves.push(PremoveClass { cube, spellings: Vec::new(), radius: Some(0) });
                    premoves.len() - 1
                })
            });
            if let &mut Some(class) = class {
                let premove = &mut premoves[class];
                let shift = cube * premove.cube.inverse();
                let is_new = premove.spellings.iter().all(|spelling| spelling.shift != shift);
                if is_new && premove.spellings.len() < MAX_SPELLINGS {
                    let turn = Move::all().find(|turn| *turn.cube() == shift);
                    let cost =
                        if shift.is_solved() { Some(0) } else { turn.map(|it| metric.cost(it)) };
                    premove.radius = premove.radius.zip(cost).map(|(a, b)| a.max(b));
                    premove.spellings.push(Spelling { path, shift });
                }
            }
        }
    }
    premoves
}

/// The indices of the first class of each orbit under `symmetries`.
pub(super) fn distinct(premoves: &[PremoveClass], symmetries: &[Symmetry]) -> Vec<usize> {
    let coord = first_phase_coord();
    let mut seen = HashSet::new();
    let is_new = |&index: &usize| {
        let images = symmetries.iter().map(|symmetry| symmetry.cube(&premoves[index].cube));
        seen.insert(images.map(|image| coord.key_of(&image)).min())
    };
    (0..premoves.len()).filter(is_new).collect()
}

/// The first phase's coordinate, without symmetry.
fn first_phase_coord() -> MaskedCoordinate {
    MaskedCoordinate::new(|piece| {
        let between_u_and_d = piece.kind == PieceKind::Edge && piece.number >= 8;
        (Piece { number: u8::from(between_u_and_d), ..piece }, true)
    })
}
