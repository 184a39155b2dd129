//! The stickers.

use std::{array, fmt, str::FromStr, sync::LazyLock};

use crate::{
    Sequence,
    geometry::{self, Movement},
};

const FACES: [char; 6] = ['U', 'R', 'F', 'D', 'L', 'B'];
pub const GRAY: char = 'X';

/// The 24 ways to hold a cube.
static GRIPS: LazyLock<Vec<Sequence>> = LazyLock::new(|| {
    let tops = ["", "x", "x2", "x'", "z", "z'"];
    let grips = tops.iter().flat_map(|top| ["", "y", "y2", "y'"].map(|y| format!("{top} {y}")));
    grips.map(|grip| grip.parse().expect("these are rotations")).collect()
});

/// 54 stickers, face by face in URFDLB order, each a face's letter or `X` for gray.
///
/// Slice turns, wide turns and rotations carry the centres along, as on a real cube.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cube(pub(crate) [char; 54]);

impl Cube {
    /// The solved cube.
    pub fn solved() -> Cube {
        Cube(array::from_fn(|place| FACES[place / 9]))
    }

    fn moved(&self, movement: &Movement) -> Cube {
        let mut moved = *self;
        for (&sticker, &to) in self.0.iter().zip(movement) {
            moved.0[usize::from(to)] = sticker;
        }
        moved
    }

    /// This cube after `sequence`.
    pub fn after(&self, sequence: &Sequence) -> Cube {
        sequence.movements().fold(*self, |cube, movement| cube.moved(movement))
    }

    /// This cube after `sequence` has been made on its inverse, unless that shifts the centres.
    ///
    /// Such moves leave every sticker in its place, and change where it belongs.
    pub fn after_on_inverse(&self, sequence: &Sequence) -> Option<Cube> {
        let pieces = &*crate::goals::PIECES;
        let recoloured = |place: usize| {
            let colours = Vec::from_iter(
                (0..54).filter(|&it| pieces[it] == pieces[place]).map(|it| self.0[it]),
            );
            let is_its_piece = |faces: &str| {
                faces.len() == colours.len() && colours.iter().all(|&it| faces.contains(it))
            };
            let home =
                (0..54).find(|&it| FACES[it / 9] == self.0[place] && is_its_piece(&pieces[it]));
            let home = if place % 9 == 4 { Some(place) } else { home };
            home.map_or(GRAY, |home| {
                FACES[sequence.movements().fold(home, |at, movement| movement[at].into()) / 9]
            })
        };
        match sequence.movements().next() {
            None => Some(*self),
            Some(_) => Some(Cube(array::from_fn(recoloured))).filter(|it| it.centres() == FACES),
        }
    }

    /// This cube in a mirror that swaps left and right.
    pub fn mirrored(&self) -> Cube {
        self.moved(&geometry::mirror())
    }

    /// This cube held in each of the 24 ways, starting with the present one.
    pub fn grips(&self) -> impl Iterator<Item = Cube> {
        GRIPS.iter().map(|grip| self.after(grip))
    }

    /// The colours of the centres, in URFDLB order.
    pub fn centres(&self) -> [char; 6] {
        array::from_fn(|face| self.0[9 * face + 4])
    }

    /// This cube held so that each centre is on its own face, unless it is a mirror image.
    pub fn upright(&self) -> Option<Cube> {
        self.grips().find(|cube| cube.centres() == FACES)
    }

    /// This cube as it is held, with each sticker named after the face that has its centre.
    pub fn renamed(&self) -> Cube {
        let centres = self.centres();
        let face_of = |sticker| centres.iter().position(|&centre| centre == sticker);
        Cube(self.0.map(|sticker| face_of(sticker).map_or(GRAY, |face| FACES[face])))
    }
}

impl FromStr for Cube {
    type Err = String;

    /// A gray centre is taken to be its own face's, since the centres are what names the rest.
    fn from_str(text: &str) -> Result<Cube, String> {
        let stickers = <[char; 54]>::try_from(Vec::from_iter(text.chars())).ok();
        let mut stickers = stickers
            .filter(|all| all.iter().all(|sticker| *sticker == GRAY || FACES.contains(sticker)))
            .ok_or_else(|| format!("{text:?} is not 54 of the letters URFDLB and X"))?;
        for (face, letter) in FACES.into_iter().enumerate() {
            let centre = std::mem::replace(&mut stickers[9 * face + 4], letter);
            if centre != letter && centre != GRAY {
                return Err(format!("the centre of {letter} is {centre} in {text}"));
            }
        }
        Ok(Cube(stickers))
    }
}

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(self.0))
    }
}

impl fmt::Debug for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
