//! What turns do to the net, as an onlooker sees it: wide and slice turns move centres too.

use std::sync::{LazyLock, OnceLock};

use tripole_core::{
    Face, Stickers,
    notation::{self, Layers, Turn},
    piece::Piece,
};

use crate::net;

/// For each sticker's place, the place that its new sticker comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion(pub [u8; 54]);

/// For each sticker, the faces that its piece touches, one bit each.
static PIECES: LazyLock<[u8; 54]> = LazyLock::new(|| {
    let mut pieces = std::array::from_fn(|sticker| bits([net::face_of(sticker)]));
    for place in Piece::all() {
        Stickers::indices(place).for_each(|i| pieces[i] = bits(place.faces().iter().copied()));
    }
    pieces
});

fn bits(faces: impl IntoIterator<Item = Face>) -> u8 {
    faces.into_iter().map(|face| 1 << face as u8).sum()
}

/// Where the sticker now at `sticker` was before one quarter of `turn`.
fn source(sticker: usize, turn: Turn) -> usize {
    let touches = |face: &Face| PIECES[sticker] & bits([*face]) != 0;
    let (near, far) = (turn.face(), turn.face().opposite());
    let moves = match turn.layers() {
        Layers::Face => touches(&near),
        Layers::Wide => !touches(&far),
        Layers::Slice => !touches(&near) && !touches(&far),
        Layers::Rotation => true,
    };
    if !moves {
        return sticker;
    }
    let piece = bits(Face::ALL.into_iter().filter(touches).map(|face| face.turned_about(far)));
    let first = 9 * net::face_of(sticker).turned_about(far) as usize;
    (first..first + 9).find(|&i| PIECES[i] == piece).expect("a turn takes stickers to stickers")
}

impl Motion {
    fn of(turn: Turn) -> Motion {
        static KNOWN: [[[OnceLock<Motion>; 3]; 6]; 4] =
            [const { [const { [const { OnceLock::new() }; 3] }; 6] }; 4];
        let origin = |sticker| (0..turn.quarters()).fold(sticker, |at, _| source(at, turn)) as u8;
        let known = &KNOWN[turn.layers() as usize][turn.face() as usize];
        *known[usize::from(turn.quarters()) - 1].get_or_init(|| Motion(std::array::from_fn(origin)))
    }

    /// `stickers` after this motion.
    pub fn apply(&self, stickers: &Stickers) -> Stickers {
        Stickers(self.0.map(|from| stickers.0[usize::from(from)]))
    }
}

/// One move of a solution, under the name that the solution gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnimatedMove {
    /// Such as `R'`, `r2` or `(U)`.
    pub name: String,
    /// What it does.
    pub motion: Motion,
}

impl AnimatedMove {
    /// The steps of `solution`: its words if each stands alone, or else its turns written out.
    pub fn all(solution: &str) -> Result<Vec<AnimatedMove>, notation::Error> {
        let turns = notation::parse_turns(solution)?;
        let words: Vec<&str> = solution.split_whitespace().collect();
        let word_for_word = words.len() == turns.len()
            && words
                .iter()
                .zip(&turns)
                .all(|(word, &t)| notation::parse_turns(word) == Ok(vec![t]));
        let mut steps: Vec<AnimatedMove> = turns.into_iter().map(AnimatedMove::from).collect();
        if word_for_word {
            steps.iter_mut().zip(words).for_each(|(step, word)| step.name = word.to_owned());
        }
        Ok(steps)
    }
}

impl From<Turn> for AnimatedMove {
    fn from(turn: Turn) -> AnimatedMove {
        AnimatedMove { name: turn.to_string(), motion: Motion::of(turn) }
    }
}

#[cfg(test)]
mod tests {
    use tripole_core::{Cube, Scrambler, notation::HeldCube};

    use super::*;

    #[test]
    fn stickers_move_as_the_pieces_of_a_held_cube_do() {
        let mut random = Scrambler::new(3);
        let mut held = HeldCube::new(Cube::SOLVED);
        let mut stickers = held.colours();
        for _ in 0..400 {
            let layers = [Layers::Face, Layers::Wide, Layers::Slice, Layers::Rotation];
            let (layers, face) = (layers[random.below(4)], Face::ALL[random.below(6)]);
            let turn = Turn::new(layers, face, 1 + random.below(3) as u8);
            held.apply(turn);
            stickers = AnimatedMove::from(turn).motion.apply(&stickers);
            assert_eq!(stickers, held.colours(), "{turn}");
        }
    }

    #[test]
    fn steps_keep_the_solutions_spelling_where_they_can() {
        let names = |text| -> Vec<_> {
            AnimatedMove::all(text).unwrap().into_iter().map(|s| s.name).collect()
        };
        assert_eq!(names("(U2) r M'"), ["(U2)", "r", "M'"]);
        assert_eq!(names("(R U)'"), ["U'", "R'"]);
        assert!(names("").is_empty());
    }
}
