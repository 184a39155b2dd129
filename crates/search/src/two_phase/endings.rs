//! The short sequences that a solution may end with, after its second phase.

use hashbrown::{HashMap, HashSet};
use tripole_core::{
    Cube, Depth, Metric, Path, Steps, Symmetry,
    piece::{Kind, Piece},
};
use tripole_tables::lens::{Lens, Masked};

/// The endings that the first phase cannot tell apart, such as `R U` and `R' U`.
/// One search for first phases serves them all.
pub(super) struct Ending {
    /// The effect of the first spelling.
    pub cube: Cube,
    pub spellings: Vec<Spelling>,
}

pub(super) struct Spelling {
    pub path: Path,
    /// The element of the domino group that, put before [`Ending::cube`], gives this one's effect.
    pub shift: Cube,
}

/// The longest ending: there are a few hundred of that length.
pub(super) fn longest(metric: Metric) -> Depth {
    match metric {
        Metric::Htm => 3,
        Metric::Qtm => 4,
        Metric::Axial | Metric::Stm => 2,
    }
}

/// The endings of exactly `length` moves, less those that look like a shorter one.
pub(super) fn of_length(steps: &Steps, length: Depth) -> Vec<Ending> {
    let lens = first_phase_lens();
    let mut places = HashMap::new();
    let mut endings: Vec<Ending> = Vec::new();
    for depth in 0..=length {
        for path in steps.prefixes(depth).into_iter().filter(|path| steps.length(path) == depth) {
            let cube = steps.cube_of(&path);
            let place = places.entry(lens.key_of(&cube)).or_insert_with(|| {
                (depth == length).then(|| {
                    endings.push(Ending { cube, spellings: Vec::new() });
                    endings.len() - 1
                })
            });
            if let &mut Some(place) = place {
                let ending = &mut endings[place];
                let shift = cube * ending.cube.inverse();
                if ending.spellings.iter().all(|spelling| spelling.shift != shift) {
                    ending.spellings.push(Spelling { path, shift });
                }
            }
        }
    }
    endings
}

/// The indices of the first ending of each family that `symmetries` carry into each other.
pub(super) fn distinct(endings: &[Ending], symmetries: &[Symmetry]) -> Vec<usize> {
    let lens = first_phase_lens();
    let mut seen = HashSet::new();
    let is_new = |&index: &usize| {
        let images = symmetries.iter().map(|symmetry| symmetry.cube(&endings[index].cube));
        seen.insert(images.map(|image| lens.key_of(&image)).min())
    };
    (0..endings.len()).filter(is_new).collect()
}

/// What the first phase sees, without symmetry.
fn first_phase_lens() -> Masked {
    Masked::new(|piece| {
        let between_u_and_d = piece.kind == Kind::Edge && piece.number >= 8;
        (Piece { number: u8::from(between_u_and_d), ..piece }, true)
    })
}
