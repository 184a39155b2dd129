//! The shortcut for what nearly every big file holds: bare face turns, or 54 face letters.
//!
//! It gives up on anything else, mistakes included, and the general parser takes over.

use super::{FaceOrder, MAX_MOVES, Options, reid};
use crate::{Cube, Face, Move, Stickers};

/// By byte, the face that it names.
const FACES: [Option<Face>; 256] = {
    let mut faces = [None; 256];
    let mut i = 0;
    while i < 6 {
        faces[Face::ALL[i].letter() as usize] = Some(Face::ALL[i]);
        i += 1;
    }
    faces
};

/// By byte, the quarter turns that it stands for after a face, or 0.
const SUFFIXES: [u8; 256] = {
    let mut quarters = [0; 256];
    quarters[b'1' as usize] = 1;
    quarters[b'2' as usize] = 2;
    quarters[b'3' as usize] = 3;
    quarters[b'\'' as usize] = 3;
    quarters
};

pub(super) fn parse(text: &[u8], options: &Options) -> Option<Cube> {
    stickers(text, options).or_else(|| face_turns(text))
}

fn stickers(text: &[u8], options: &Options) -> Option<Cube> {
    let letters: &[u8; 54] = text.try_into().ok()?;
    let centred =
        Face::ALL.iter().all(|&face| letters[9 * face as usize + 4] == face.letter() as u8);
    if !centred || options.moves_only || options.face_order != FaceOrder::URFDLB {
        return None;
    }
    Stickers(letters.map(|letter| FACES[usize::from(letter)])).to_cube().ok()
}

fn face_turns(text: &[u8]) -> Option<Cube> {
    if text.len() > MAX_MOVES {
        return None;
    }
    let byte = |at: usize| usize::from(text.get(at).copied().unwrap_or(0));
    let (mut at, mut suffixes) = (0, 0);
    // Whether a suffix or a space follows is a coin toss, so neither is a branch.
    let cube = Cube::SOLVED.after(std::iter::from_fn(|| {
        let face = FACES[byte(at)]?;
        let suffix = SUFFIXES[byte(at + 1)];
        suffixes += usize::from(suffix != 0);
        at += 1 + usize::from(suffix != 0);
        at += usize::from(byte(at) == usize::from(b' '));
        Some(Move::turn(face, suffix.max(1)))
    }));
    // Bare letters may be stickers or Reid's list if they are many, and cycles if they are unspaced.
    // One digit among them may be a misread sticker.
    let may_not_be_moves =
        suffixes <= 1 && (text.len() >= 2 * reid::FEWEST_GROUPS || FACES[byte(1)].is_some());
    (at == text.len() && !may_not_be_moves).then_some(cube)
}
