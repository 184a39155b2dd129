//! Solutions as they are printed, and their lengths.

use std::{str::FromStr, sync::LazyLock};

use crate::geometry::{self, BACK, DOWN, FRONT, LEFT, Movement, Point, RIGHT, UP};

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// A face turn or a wide turn. A slice turn is two.
    Htm,
    /// A quarter of a face turn or a wide turn. A quarter of a slice turn is two.
    Qtm,
    /// Any run of turns about one axis.
    Axial,
    /// A face, wide or slice turn.
    Stm,
    /// Any run of turns about one axis, or two if it leaves a face half a turn from the slice.
    AxialQtm,
}

impl FromStr for Metric {
    type Err = String;

    fn from_str(name: &str) -> Result<Metric, String> {
        match name {
            "htm" => Ok(Metric::Htm),
            "qtm" => Ok(Metric::Qtm),
            "axial" => Ok(Metric::Axial),
            "axial-qtm" => Ok(Metric::AxialQtm),
            "stm" => Ok(Metric::Stm),
            _ => Err(format!("{name:?} is not a metric")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layers {
    Face,
    Wide,
    Slice,
    Whole,
}

/// What a letter turns.
#[derive(Debug)]
struct Letter {
    letter: char,
    pole: Point,
    layers: Layers,
    quarter: Movement,
}

static LETTERS: LazyLock<Vec<Letter>> = LazyLock::new(|| {
    let faces = [UP, RIGHT, FRONT, DOWN, LEFT, BACK];
    let families = [
        ("URFDLB", &faces[..], Layers::Face, 2..=3),
        ("urfdlb", &faces[..], Layers::Wide, 0..=3),
        ("MES", &[LEFT, DOWN, FRONT][..], Layers::Slice, 0..=0),
        ("xyz", &[RIGHT, UP, FRONT][..], Layers::Whole, -3..=3),
    ];
    let mut all = Vec::new();
    for (letters, poles, layers, heights) in families {
        for (letter, &pole) in letters.chars().zip(poles) {
            let quarter = geometry::quarter_turn(pole, heights.clone());
            all.push(Letter { letter, pole, layers, quarter });
        }
    }
    all
});

#[derive(Clone, Copy, Debug)]
struct Turn {
    letter: &'static Letter,
    /// Clockwise quarters, from 1 to 3.
    quarters: u32,
    /// Whether it is a turn of U in parentheses, which is not counted.
    free: bool,
}

impl Turn {
    fn parse(word: &str) -> Option<Turn> {
        let bare = word.strip_prefix('(').and_then(|word| word.strip_suffix(')'));
        let mut chars = bare.unwrap_or(word).chars();
        let (letter, suffix) = match (chars.next()?, chars.as_str().strip_prefix('w')) {
            (face, Some(suffix)) if "URFDLB".contains(face) => (face.to_ascii_lowercase(), suffix),
            (letter, _) => (letter, chars.as_str()),
        };
        let quarters = match suffix {
            "" | "1" => 1,
            "2" | "2'" => 2,
            "'" | "3" => 3,
            _ => return None,
        };
        let letter = LETTERS.iter().find(|known| known.letter == letter)?;
        Some(Turn { letter, quarters, free: bare.is_some() })
    }
}

/// Face, wide and slice turns and rotations, separated by spaces: `(U) R Fw' M2 x (U2)`.
#[derive(Clone, Debug)]
pub struct Sequence(Vec<Turn>);

impl FromStr for Sequence {
    type Err = String;

    fn from_str(text: &str) -> Result<Sequence, String> {
        let parse = |word| Turn::parse(word).ok_or_else(|| format!("{word:?} is not a move"));
        let turns = text.split_whitespace().map(parse).collect::<Result<Vec<_>, _>>()?;
        // Rotations are no moves, so they may stand outside the free turns.
        let moves: Vec<_> = turns.iter().filter(|it| it.letter.layers != Layers::Whole).collect();
        let mut inner = moves.iter().take(moves.len().saturating_sub(1)).skip(1);
        if inner.any(|it| it.free) || turns.iter().any(|it| it.free && it.letter.letter != 'U') {
            return Err("only a first and a last turn of U may be in parentheses".to_owned());
        }
        Ok(Sequence(turns))
    }
}

impl Sequence {
    /// The quarter turns that it is made of.
    pub(crate) fn movements(&self) -> impl Iterator<Item = &'static Movement> {
        self.0.iter().flat_map(|turn| (0..turn.quarters).map(|_| &turn.letter.quarter))
    }

    /// Whether each counted turn is a power of one in `list`. A rotation before such a turn would change
    /// what its letter means, so there may be none, but for the first ones if it `may_regrip`.
    pub fn keeps_to(&self, list: &Sequence, may_regrip: bool) -> bool {
        let is_rotation = |turn: &&Turn| turn.letter.layers == Layers::Whole;
        let counted = self.0.iter().filter(|turn| !turn.free);
        let counted: Vec<&Turn> =
            counted.skip_while(|turn| may_regrip && is_rotation(turn)).collect();
        counted.into_iter().rev().skip_while(is_rotation).all(|turn| {
            let mut same = list.0.iter().filter(|it| it.letter.letter == turn.letter.letter);
            same.any(|listed| listed.quarters != 2 || turn.quarters == 2)
        })
    }

    /// Its length as it is written. Rotations and turns in parentheses count for nothing.
    pub fn length(&self, metric: Metric) -> u32 {
        let mut runs: Vec<Vec<Turn>> = Vec::new();
        let mut last_axis = None;
        for &turn in self.0.iter().filter(|turn| !turn.free) {
            let axis = Some(turn.letter.pole.map(i8::abs));
            match runs.last_mut().filter(|_| last_axis == axis) {
                _ if turn.letter.layers == Layers::Whole => {
                    last_axis = last_axis.filter(|_| last_axis == axis)
                }
                Some(run) => run.push(turn),
                None => {
                    runs.push(vec![turn]);
                    last_axis = axis;
                }
            }
        }
        let faces = |turn: &Turn| if turn.letter.layers == Layers::Slice { 2 } else { 1 };
        let turns = runs.iter().flatten();
        match metric {
            Metric::Htm => turns.map(faces).sum(),
            Metric::Qtm => turns.map(|it| faces(it) * it.quarters.min(4 - it.quarters)).sum(),
            Metric::Axial => runs.len() as u32,
            Metric::Stm => turns.count() as u32,
            Metric::AxialQtm => runs.iter().map(|run| 1 + u32::from(has_half_turn(run))).sum(),
        }
    }
}

/// Whether these turns about one axis leave either face half a turn from the slice between them.
fn has_half_turn(run: &[Turn]) -> bool {
    // Clockwise quarters as the first turn's face sees them: of that face, the slice and the other.
    let mut layers = [0; 3];
    for Turn { letter, quarters, .. } in run {
        let is_near = letter.pole == run[0].letter.pole;
        let (face, quarters) = if is_near { (0, *quarters) } else { (2, 4 - quarters) };
        layers[face] += if letter.layers == Layers::Slice { 0 } else { quarters };
        layers[1] += if letter.layers == Layers::Face { 0 } else { quarters };
    }
    [layers[0], layers[2]].iter().any(|face| face.abs_diff(layers[1]) % 4 == 2)
}
